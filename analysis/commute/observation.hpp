#pragma once

#include <array>
#include <cstdint>

#include "core/simulation/surroundings.hpp"

namespace throng::commute {

/// Where each part of an observation begins. docs/commuting.md defines them.
enum Part : std::uint8_t {
    Heading = 0,
    Velocity = 2,
    FreeSpeed = 4,
    WayLeft = 5,
    Waypoint = 6,
    Onward = 8,
    Passage = 10,
    Walls = 11,
    Nearest = Walls + Surroundings::kRays,
    Near = Nearest + Surroundings::kRays,
    Far = Near + Surroundings::kRays,
    Neighbours = Far + Surroundings::kRays,
    End = Neighbours + 4 * Surroundings::kNeighbours,
};

/// Numbers from -1 to 1. All but the heading are turned so that it points along the first axis.
using Observation = std::array<float, Part::End>;

Observation observationOf(const Surroundings& seen);

}  // namespace throng::commute
