#pragma once

#include "core/history/frame.hpp"
#include "core/simulation/run_state.hpp"
#include "core/transport/lift_car.hpp"

namespace throng::detail {

/// Gives the frame the ids and positions of those on the floor, by rising id.
void listThoseInside(const RunState& run, Frame& frame);

/// The same for a building, with their surfaces and elevations, and with those in these cars.
void listThoseInBuilding(const RunState& run, std::span<const LiftCar> cars, Frame& frame);

}  // namespace throng::detail
