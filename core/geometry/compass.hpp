#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <string>

#include "core/geometry/region.hpp"

namespace throng::detail {

/// The nearest of the eight, such as "north-east".
inline std::string compassPointOf(const Point& direction) {
    constexpr std::array kPoints{"east", "north-east", "north", "north-west",
                                 "west", "south-west", "south", "south-east"};
    const long eighths = std::lround(std::atan2(direction.y(), direction.x()) / (std::numbers::pi / 4));
    return kPoints.at((eighths + 8) % 8);
}

}  // namespace throng::detail
