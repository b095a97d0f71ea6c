#include "core/navigation/navigator.hpp"

#include <cmath>

namespace throng::detail {

double clearanceFor(double radius) {
    return std::ceil(radius * 100 - 1e-4) / 100 + 0.005;
}

Navigator::Navigator(Plan plan) : plan_(std::move(plan)), sight_(plan_.walls) {}

const RouteMap& Navigator::mapFor(double clearance, const Goal& goal) const {
    const Point spot = goal.spot.value_or(Point::Constant(kUnreachable));
    const std::scoped_lock lock(mutex_);
    return maps_.try_emplace({clearance, goal.exits, spot.x(), spot.y()}, plan_, sight_, clearance, goal)
        .first->second;
}

}  // namespace throng::detail
