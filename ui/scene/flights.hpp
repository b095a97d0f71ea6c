#pragma once

#include "core/scenario/flight_shape.hpp"
#include "ui/scene/solid.hpp"

namespace throng::scene {

inline constexpr render::Colour kWallSide = 0xe4e7eb;
inline constexpr render::Colour kSlabSide = 0xa9b1ba;
inline constexpr render::Colour kRail = 0x57606a;
inline constexpr double kSlab = 0.2;
inline constexpr double kRailHeight = 0.9;

/// A stair has its own number of risers, and a ramp is one slope. What people walk on goes into `floor`.
void addFlight(const Flight& flight, const detail::FlightShape& shape, Solid& floor, Solid& structure);

}  // namespace throng::scene
