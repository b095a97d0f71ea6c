#pragma once

#include <array>
#include <cstddef>

#include "core/geometry/region.hpp"

namespace throng {

/// What a person can see from where they stand. Places are relative to them, in the scenario's axes.
struct Surroundings {
    static constexpr std::size_t kRays = 16;
    static constexpr std::size_t kNeighbours = 6;
    static constexpr double kWallRange = 8;  ///< metres
    static constexpr double kPeopleRange = 6;
    static constexpr double kNearRange = 2;

    /// A direction, and the sector round it.
    struct Ray {
        double wall = kWallRange;      ///< the distance to the first wall or shut door
        double person = kPeopleRange;  ///< to the centre of the nearest in the sector
        int near = 0;                  ///< the people in the sector within kNearRange
        int far = 0;                   ///< and from there to kPeopleRange
    };

    struct Neighbour {
        Point offset = Point::Zero();
        Point velocity = Point::Zero();
    };

    Point position = Point::Zero();  ///< in the scenario's coordinates
    std::size_t surface = 0;
    Point velocity = Point::Zero();
    double freeSpeed = 0;

    Point heading =
        Point::Zero();   ///< the unit direction of the crowd's own rule; zero while they wait or stay
    double wayLeft = 0;  ///< metres
    Point waypoint = Point::Zero();  ///< the middle of the exit, or the corner before it
    Point onward = Point::Zero();    ///< the unit direction from there
    double passage = 0;              ///< the width that is free for a body's centre there

    std::array<Ray, kRays> rays;                    ///< anticlockwise from `heading`, or else from east
    std::array<Neighbour, kNeighbours> neighbours;  ///< the nearest first
    std::size_t neighbourCount = 0;
};

}  // namespace throng
