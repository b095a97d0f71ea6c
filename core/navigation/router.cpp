#include "core/navigation/router.hpp"

#include <cmath>
#include <utility>

namespace throng::detail {

double clearanceFor(double radius) {
    return std::ceil(radius * 100 - 1e-4) / 100 + 0.005;
}

Router::Router(Plan plan) : plan_(std::move(plan)), sight_(plan_.walls) {}

/// The sides from which doors cannot be passed, or null if there are none.
const Sight* Router::barsWith(const std::vector<int>& shutDoors) const {
    std::vector<Wall> bars;
    for (int i = 0; std::cmp_less(i, plan_.doors.size()); ++i) {
        const Doorway& door = plan_.doors[i];
        const bool shut = std::ranges::binary_search(shutDoors, i);
        if (shut || door.oneWay) bars.push_back({door.line});
        if (shut) bars.push_back({{door.line.to, door.line.from}});
    }
    return bars.empty() ? nullptr : &bars_.try_emplace(shutDoors, std::move(bars)).first->second;
}

const RouteMap& Router::mapFor(double clearance, const Goal& goal, const SetUpOptions& options) const {
    const Point spot = goal.spot.value_or(Point::Constant(kUnreachable));
    const std::scoped_lock lock(mutex_);
    const Roadmap& roadmap =
        roadmaps_.try_emplace(clearance, plan_, sight_, clearance, options).first->second;
    return maps_
        .try_emplace({clearance, goal.exits, spot.x(), spot.y(), goal.shutDoors, goal.byTime}, roadmap,
                     barsWith(goal.shutDoors), goal, options)
        .first->second;
}

}  // namespace throng::detail
