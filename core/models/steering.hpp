#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/geometry/region.hpp"

namespace throng {

/// One of the things that a person wants, as a velocity.
struct Wish {
    std::string name;
    Point wanted = Point::Zero();
    Point granted = Point::Zero();  ///< the part that wishes of higher priority leave room for
};

/// Why a person moves as they do in the step that begins at `time`.
struct Steering {
    double time = 0;
    std::vector<Wish> wishes;      ///< in order of priority; none for someone who stands
    Point merged = Point::Zero();  ///< the velocity that they would take if nothing were in the way
};

/// What a person knows.
struct Perception {
    struct Neighbour {
        std::uint32_t id = 0;
        Point position = Point::Zero();
        Point velocity = Point::Zero();
    };

    Point position = Point::Zero();
    Point velocity = Point::Zero();
    Point exit = Point::Zero();   ///< the closest point of any exit that they may take, even behind a wall
    Point route = Point::Zero();  ///< the unit direction of their way out; zero if they have none
    std::vector<Neighbour> neighbours;  ///< by rising id
};

}  // namespace throng
