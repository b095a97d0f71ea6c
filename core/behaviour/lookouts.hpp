#pragma once

#include <vector>

#include "core/navigation/building.hpp"

namespace throng::detail {

/// A place that people go to when they search for an exit.
struct Lookout {
    int surface = 0;
    Point point = Point::Zero();
};

/// Each costs a route map.
inline constexpr std::size_t kMostLookouts = 64;

/// Places on the levels with exits, of which none is in sight of another: about one to a room or corridor.
std::vector<Lookout> findLookouts(const Building& building);

}  // namespace throng::detail
