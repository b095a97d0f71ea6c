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
std::optional<Horizon> wedgeBehind(const Waypoint& turn, const Point& onward, double clearance) {
    constexpr double kSlack = 1e-3;  // radians; takes in the routes that run straight on
    const Point inward = turn.corner - turn.span.from;
    const double grazing = std::asin((clearance - 2 * Sight::kTolerance) / inward.norm());
    const double toStraight = std::atan2(cross(inward, -onward), inward.dot(-onward));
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

/// Dijkstra's algorithm. The edges are never stored: one is tested only when it would shorten a route.
class RouteMap::Solver {
public:
    explicit Solver(RouteMap& map) : map_(map), waypoints_(map.waypoints_), turns_(treeOfTurns(waypoints_)) {}

    void solve() {
        const auto count = static_cast<int>(waypoints_.size());
        for (int gate = 0; gate < count && waypoints_[gate].isGate(); ++gate) {
            for (int index = gate + 1; index < count; ++index) relax(index, gate);
        }
        settle([&](int turn) { offerTautRoutes(turn); });

        for (int turn = 0; turn < count; ++turn) {
            if (!waypoints_[turn].isGate() && waypoints_[turn].remaining < kUnreachable)
                offerSlackRoutes(turn);
        }
        if (queue_.empty()) return;
        settle([&](int turn) {
            offerTautRoutes(turn);
            offerSlackRoutes(turn);
        });
        passOnGains();
    }

private:
    using Entry = std::pair<double, int>;

    void relax(int index, int next, double leastGain = 0) {
        const Point& from = waypoints_[index].span.from;
        if (lengthVia(waypoints_[next], from) + leastGain >= waypoints_[index].remaining ||
            !map_.reaches(from, waypoints_[next]))
            return;
        link(index, next);
        queue_.emplace(waypoints_[index].remaining, index);
    }

    void link(int index, int next) {
        Waypoint& waypoint = waypoints_[index];
        const Waypoint& via = waypoints_[next];
        const Point& from = waypoint.span.from;
        waypoint.remaining = lengthVia(via, from);
        waypoint.next = next;
        waypoint.exit = via.exit;
        waypoint.onward = direction({from, closestPoint(via.span, from)});
    }

    template <typename Offer>
    void settle(const Offer& offer) {
        while (!queue_.empty()) {
            const auto [remaining, turn] = queue_.top();
            queue_.pop();
            if (remaining == waypoints_[turn].remaining) offer(turn);
        }
    }

    void offerWithin(std::optional<Horizon> wedge, int turn, double leastGain) {
        if (!wedge) return;
        map_.sight_->narrow(*wedge);
        anyInTree(
            turns_, [&](const Box& box) { return wedge->distanceTo(box) <= wedge->farthest(); },
            [&](int index) {
                if (wedge->includes(waypoints_[index].span.from)) relax(index, turn, leastGain);
                return false;
            });
    }

    /// To those whose route would bend round this turning point's corner.
    void offerTautRoutes(int turn) {
        if (waypoints_[turn].doorstep) return;
        offerWithin(wedgeBehind(waypoints_[turn], waypoints_[turn].onward, map_.clearance_), turn, 0);
    }

    /// A route that does not bend round a corner can mostly be cut short, but not always: the way to a door
    /// may go by its doorstep and so bend more than the straight line, and in a tight spot the turning point
    /// that would cut it short may have no room.
    void offerSlackRoutes(int turn) {
        constexpr double kLeastGain = 0.02;
        const Waypoint& own = waypoints_[turn];
        const Point& place = own.span.from;
        if (own.doorstep) {
            for (int index = 0; std::cmp_less(index, waypoints_.size()); ++index)
                relax(index, turn, kLeastGain);
            return;
        }
        if (const Waypoint& next = waypoints_[own.next]; next.threshold >= 0) {
            const Point onward = direction({place, map_.doorstepOf(next, place)});
            offerWithin(wedgeBehind(own, onward, map_.clearance_), turn, kLeastGain);
        }
        const Box around = bounds(own.span, 4 * map_.clearance_);
        anyInTree(
            turns_, [&](const Box& box) { return box.intersects(around); },
            [&](int index) {
                if (around.contains(waypoints_[index].span.from)) relax(index, turn, kLeastGain);
                return false;
            });
    }

    /// Those behind a turning point whose route has changed may lie outside its new wedge.
    void passOnGains() {
        std::vector<Entry> order;
        for (int i = 0; std::cmp_less(i, waypoints_.size()); ++i) {
            if (waypoints_[i].next != Waypoint::kNone) order.emplace_back(waypoints_[i].remaining, i);
        }
        std::ranges::sort(order);
        for (const auto& [remaining, turn] : order) link(turn, waypoints_[turn].next);
    }

    RouteMap& map_;
    std::vector<Waypoint>& waypoints_;
    Eigen::KdBVH<double, 2, int> turns_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

void RouteMap::solve() {
    Solver(*this).solve();
}

}  // namespace throng::detail
