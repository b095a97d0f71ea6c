#include "core/navigation/navigator.hpp"

#include <cmath>

namespace throng::detail {

double clearanceFor(double radius) {
    return std::ceil(radius * 100 - 1e-4) / 100 + 0.005;
}

Navigator::Navigator(Plan plan) : plan_(std::move(plan)), sight_(plan_.walls) {}

const RouteMap& Navigator::routes(double radius, int exit) const {
    const double clearance = clearanceFor(radius);
    const std::scoped_lock lock(mutex_);
    return maps_.try_emplace({clearance, exit}, plan_, sight_, clearance, exit).first->second;
}

}  // namespace throng::detail
