#pragma once

#include <optional>
#include <vector>

#include "core/models/headway.hpp"

namespace throng::test {

struct Walker {
    Point position;
    Point velocity;
    Point wish;
    Point heading;  ///< zero for someone who stands
    double radius = 0;
    double freeSpeed = 0;
    int exit = detail::kNoExit;
    std::optional<Point> leftAt;  ///< a point of the line that they crossed, along `heading`
    double heldUp = 0;
};

struct Move {
    Point velocity;
    Point wish;  ///< before any nudge
};

/// Steps 1 to 5 of docs/other-models.md at a step of 0.1 s, written plainly: doubles, all pairs, all walls.
Move headwayOracle(const std::vector<Walker>& walkers, std::size_t index,
                   const std::vector<detail::Wall>& walls, const detail::HeadwayParameters& set);

}  // namespace throng::test
