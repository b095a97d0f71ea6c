#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

#include "core/navigation/route_map.hpp"
#include "core/navigation/tree_search.hpp"

namespace throng::detail {
namespace {

/// Where the routes come from that bend round a turning point's corner without cutting it; nothing if none
/// can.
std::optional<Horizon> wedgeBehind(const Waypoint& turn, double clearance) {
    constexpr double kSlack = 1e-3;  // radians; takes in the routes that run straight on
    const Point inward = turn.corner - turn.span.from;
    const double grazing = std::asin((clearance - 2 * Sight::kTolerance) / inward.norm());
    const double toStraight = std::atan2(cross(inward, -turn.onward), inward.dot(-turn.onward));
    const double angle = std::abs(toStraight) + kSlack - grazing;
    if (angle <= 0) return {};
    const Point right = Eigen::Rotation2Dd(toStraight > 0 ? grazing : toStraight - kSlack) * inward;
    return Horizon(turn.span.from, right, angle, clearance);
}

Eigen::KdBVH<double, 2, int> treeOfTurns(const std::vector<Waypoint>& waypoints) {
    std::vector<int> turns;
    std::vector<Box> boxes;
    for (int i = 0; std::cmp_less(i, waypoints.size()); ++i) {
        if (waypoints[i].isGate()) continue;
        turns.push_back(i);
        boxes.push_back(bounds(waypoints[i].span));
    }
    return {turns.begin(), turns.end(), boxes.begin(), boxes.end()};
}

}  // namespace

// Dijkstra's algorithm. The edges are never stored: one is tested only when it would shorten a route.
void RouteMap::solve() {
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    std::vector<int> suspects(waypoints_.size(), 0);
    const auto relax = [&](int index, int next) {
        Waypoint& waypoint = waypoints_[index];
        const Waypoint& via = waypoints_[next];
        const Point& from = waypoint.span.from;
        const double total = lengthVia(via, from);
        if (total >= waypoint.remaining || !reaches(from, via, suspects[index])) return;
        waypoint.remaining = total;
        waypoint.next = next;
        waypoint.exit = via.exit;
        waypoint.onward = direction({from, closestPoint(via.span, from)});
        queue.emplace(total, index);
    };

    const auto count = static_cast<int>(waypoints_.size());
    for (int gate = 0; gate < count && waypoints_[gate].isGate(); ++gate) {
        for (int index = gate + 1; index < count; ++index) relax(index, gate);
    }
    const auto turns = treeOfTurns(waypoints_);
    while (!queue.empty()) {
        const Entry settled = queue.top();
        queue.pop();
        if (settled.first != waypoints_[settled.second].remaining) continue;
        auto horizon = wedgeBehind(waypoints_[settled.second], clearance_);
        if (!horizon) continue;
        sight_->narrow(*horizon);
        anyInTree(
            turns, [&](const Box& box) { return horizon->distanceTo(box) <= horizon->farthest(); },
            [&](int index) {
                if (horizon->includes(waypoints_[index].span.from)) relax(index, settled.second);
                return false;
            });
    }
}

}  // namespace throng::detail
