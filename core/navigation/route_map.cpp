#include "core/navigation/route_map.hpp"

#include <cmath>
#include <limits>
#include <numeric>

#include "core/geometry/planar.hpp"
#include "core/navigation/tree_search.hpp"

namespace throng::detail {
namespace {

constexpr double kUnreachable = std::numeric_limits<double>::infinity();

/// Whether a route from `from` through a turning point bends round its corner. If not, it can be cut short.
bool wraps(const Waypoint& turn, const Point& from) {
    const Point back = from - turn.span.from;
    const Point inward = turn.corner - turn.span.from;
    const double hand = cross(turn.onward, inward);
    return hand * cross(turn.onward, back) > 0 && hand * cross(inward, back) > 0;
}

double lengthVia(const Waypoint& waypoint, const Point& from) {
    return distance(waypoint.span, from) + waypoint.remaining;
}

Box footprint(const Eigen::AlignedBox3d& box) {
    return {box.min().head<2>(), box.max().head<2>()};
}

/// Branch and bound: tests the sight only of waypoints that would beat the best one so far.
template <typename Reaches>
struct ShortestRoute {
    using Scalar = double;
    const std::vector<Waypoint>* waypoints;
    Point from;
    Reaches reaches;
    double shortest = kUnreachable;
    std::optional<int> best = std::nullopt;

    [[nodiscard]] double minimumOnVolume(const Eigen::AlignedBox3d& box) const {
        return footprint(box).exteriorDistance(from) + box.min().z();
    }

    double minimumOnObject(int index) {
        const Waypoint& waypoint = (*waypoints)[index];
        const double total = lengthVia(waypoint, from);
        if (total < shortest && reaches(waypoint)) {
            shortest = total;
            best = index;
        }
        return shortest;
    }
};

}  // namespace

RouteMap::RouteMap(const Plan& plan, const Sight& sight, double clearance, int exit)
    : plan_(&plan),
      sight_(&sight),
      clearance_(clearance),
      waypoints_(findGates(plan, sight, clearance, exit)) {
    const std::vector<Waypoint> turns = findTurningPoints(plan, sight, clearance);
    waypoints_.insert(waypoints_.end(), turns.begin(), turns.end());
    solve();
    index();
}

bool RouteMap::reaches(const Point& from, const Waypoint& waypoint, int& suspect) const {
    if (!waypoint.isGate()) return sight_->allows({{from, waypoint.span.from}, clearance_}, suspect);

    const Threshold& threshold = plan_->thresholds[waypoint.threshold];
    const bool onLeft = side(threshold.segment, from) >= 0;
    if (!onLeft && threshold.kind == Threshold::Kind::Opening) return false;
    // Seen from the side, no straight walk to a door clears its jamb. It is enough to reach the doorstep:
    // people then head for the door itself and slide round the jamb.
    const Point aim = closestPoint(waypoint.span, from);
    const Point doorstep =
        aim + (onLeft ? clearance_ : -clearance_) * leftNormal(direction(threshold.segment));
    return sight_->allows({{from, doorstep}, clearance_, threshold.exit}, suspect) ||
           sight_->allows({{from, aim}, clearance_, threshold.exit}, suspect);
}

// Dijkstra's algorithm. The edges are never stored: one is tested only when it would shorten a route.
void RouteMap::solve() {
    std::vector<int> open(waypoints_.size());
    std::iota(open.begin(), open.end(), 0);
    std::vector<int> suspects(waypoints_.size(), 0);
    std::size_t nearest = 0;  // the gates come first, at distance 0
    while (!open.empty() && waypoints_[open[nearest]].remaining < kUnreachable) {
        const int settled = open[nearest];
        const Waypoint& via = waypoints_[settled];
        open[nearest] = open.back();
        open.pop_back();

        nearest = 0;
        for (std::size_t i = 0; i < open.size(); ++i) {
            Waypoint& waypoint = waypoints_[open[i]];
            const Point& from = waypoint.span.from;
            if (via.isGate() || wraps(via, from)) {
                const Point leg = closestPoint(via.span, from) - from;
                const double total = leg.norm() + via.remaining;
                if (total < waypoint.remaining && reaches(from, via, suspects[open[i]])) {
                    waypoint.remaining = total;
                    waypoint.next = settled;
                    waypoint.onward = leg.normalized();
                }
            }
            if (waypoint.remaining < waypoints_[open[nearest]].remaining) nearest = i;
        }
    }
}

void RouteMap::index() {
    std::vector<int> reachable;
    std::vector<Eigen::AlignedBox3d> boxes;
    for (std::size_t i = 0; i < waypoints_.size(); ++i) {
        const double remaining = waypoints_[i].remaining;
        if (remaining == kUnreachable) continue;
        const Box box = bounds(waypoints_[i].span);
        reachable.push_back(static_cast<int>(i));
        boxes.emplace_back(Eigen::Vector3d(box.min().x(), box.min().y(), remaining),
                           Eigen::Vector3d(box.max().x(), box.max().y(), remaining));
    }
    tree_.init(reachable.begin(), reachable.end(), boxes.begin(), boxes.end());
}

std::optional<int> RouteMap::search(const Point& from) const {
    int suspect = 0;
    ShortestRoute route{&waypoints_, from, [&](const Waypoint& to) { return reaches(from, to, suspect); }};
    Eigen::BVMinimize(tree_, route);
    return route.best;
}

std::optional<int> RouteMap::review(const Point& from, int current) const {
    int suspect = 0;
    bool inSight = false;
    while (!waypoints_[current].isGate()) {
        const Waypoint& turn = waypoints_[current];
        const bool needed = wraps(turn, from);
        // Close to a turning point the next one may be in sight before the bend is behind.
        if (needed && (turn.span.from - from).norm() > 2 * clearance_) break;
        if (!reaches(from, waypoints_[turn.next], suspect)) {
            if (needed) break;
            return sidestep(from, sight_->wall(suspect).segment, lengthVia(turn, from));
        }
        current = turn.next;
        inSight = true;
    }
    if (inSight || reaches(from, waypoints_[current], suspect)) return current;
    return sidestep(from, sight_->wall(suspect).segment, lengthVia(waypoints_[current], from));
}

/// Round an end of the wall that got in the way, if that is hardly longer than `expected`; else by a search.
std::optional<int> RouteMap::sidestep(const Point& from, const Segment& wall, double expected) const {
    constexpr double kHardlyLonger = 0.1;
    int suspect = 0;
    ShortestRoute route{&waypoints_, from, [&](const Waypoint& to) { return reaches(from, to, suspect); },
                        expected + kHardlyLonger};
    const Box nearWall = bounds(wall, 2 * clearance_);
    anyInTree(
        tree_,
        [&](const Eigen::AlignedBox3d& box) {
            return nearWall.intersects(footprint(box)) && box.min().z() < route.shortest;
        },
        [&](int index) {
            route.minimumOnObject(index);
            return false;
        });
    return route.best ? route.best : search(from);
}

}  // namespace throng::detail
