#include "core/behaviour/lookouts.hpp"

#include <algorithm>
#include <set>

namespace throng::detail {

std::vector<Lookout> findLookouts(const Building& building) {
    constexpr double kOffWall = 0.55;  // metres; the widest body fits
    std::set<int> levels;
    for (const Portal& portal : building.portals()) {
        if (portal.kind == Portal::Kind::Exit) levels.insert(portal.surface);
    }
    std::vector<std::pair<double, Lookout>> candidates;  // with the length of their wall
    for (const int level : levels) {
        const Sight& sight = building.routerOf(level).sight();
        for (const auto& [wall, exit] : sight.walls()) {
            const Point point = pointAt(wall, 0.5) + kOffWall * leftNormal(direction(wall));
            if (exit == kNoExit && !sight.anyWallWithin(point, kOffWall - 0.01))
                candidates.emplace_back(length(wall), Lookout{level, point});
        }
    }
    std::ranges::stable_sort(candidates, std::greater(), &std::pair<double, Lookout>::first);
    std::vector<Lookout> lookouts;
    for (const auto& entry : candidates) {
        const Lookout& candidate = entry.second;
        const auto seesIt = [&](const Lookout& other) {
            return other.surface == candidate.surface &&
                   building.routerOf(other.surface).sight().allows({{other.point, candidate.point}});
        };
        if (lookouts.size() < kMostLookouts && std::ranges::none_of(lookouts, seesIt))
            lookouts.push_back(candidate);
    }
    return lookouts;
}

}  // namespace throng::detail
