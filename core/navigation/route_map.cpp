#include "core/navigation/route_map.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "core/assertion.hpp"
#include "core/geometry/planar.hpp"
#include "core/navigation/tree_search.hpp"

namespace throng::detail {
namespace {

/// Whether a route from `from` through a turning point bends round its corner. If not, it can be cut short.
bool wraps(const Waypoint& turn, const Point& from) {
    const Point back = from - turn.span.from;
    const Point inward = turn.corner - turn.span.from;
    const double hand = cross(turn.onward, inward);
    return hand * cross(turn.onward, back) > 0 && hand * cross(inward, back) > 0;
}

Box footprint(const Eigen::AlignedBox3d& box) {
    return {box.min().head<2>(), box.max().head<2>()};
}

}  // namespace

/// Branch and bound: tests the sight only of waypoints that would beat the best one so far.
struct RouteMap::Search {
    using Scalar = double;
    const RouteMap* map;
    Point from;
    double shortest = kUnreachable;
    int best = Waypoint::kNone;

    int misses = 0;  ///< sight tests that failed
    int mostMisses = std::numeric_limits<int>::max();

    /// Among many corners, most that would be shorter may be out of sight, and then it pays to look round.
    void run() {
        constexpr int kManyTurns = 200;
        constexpr int kHopelessTurns = 5000;
        constexpr int kPatience = 24;
        const auto turns = std::ssize(map->waypoints_) - map->gates_;
        if (turns > kManyTurns) mostMisses = turns > kHopelessTurns ? 0 : kPatience;
        if (mostMisses > 0) Eigen::BVMinimize(map->tree_, *this);
        if (misses < mostMisses) return;
        mostMisses = std::numeric_limits<int>::max();
        lookRound();
    }

    void lookRound() {
        thread_local std::vector<int> seen;
        thread_local std::vector<std::pair<double, int>> offers;
        const Sight& sight = *map->sight_;
        const double clearance =
            sight.anyWallWithin(from, map->clearance_) ? sight.wallDistance(from) : map->clearance_;
        seen.clear();
        map->turns_.listInView({from, clearance}, seen);
        offers.clear();
        for (const int turn : seen)
            offers.emplace_back(map->leastCostVia(map->waypoints_[map->gates_ + turn], from),
                                map->gates_ + turn);
        for (int gate = 0; gate < map->gates_; ++gate)
            offers.emplace_back(map->leastCostVia(map->waypoints_[gate], from), gate);
        // Mostly one of the first few is in sight, so sorting all would be a waste.
        constexpr std::ptrdiff_t kFirstFew = 4;
        for (auto offer = offers.begin(), sorted = offer; offer != offers.end(); ++offer) {
            if (offer == sorted) {
                sorted += std::min(kFirstFew + 4 * (offer - offers.begin()), offers.end() - offer);
                std::partial_sort(offer, sorted, offers.end());
            }
            if (offer->first >= shortest) return;
            minimumOnObject(offer->second);
        }
    }

    [[nodiscard]] double minimumOnVolume(const Eigen::AlignedBox3d& box) const {
        return footprint(box).exteriorDistance(from) + box.min().z();
    }

    double minimumOnObject(int index) {
        if (misses >= mostMisses) return -kUnreachable;  // which ends the search
        const Waypoint& waypoint = map->waypoints_[index];
        if (map->leastCostVia(waypoint, from) >= shortest) return shortest;
        const double total = map->costVia(waypoint, from);
        if (total >= shortest) return shortest;
        if (!map->reaches(from, waypoint)) return ++misses < mostMisses ? shortest : -kUnreachable;
        best = index;
        return shortest = total;
    }
};

RouteMap::RouteMap(const Roadmap& roadmap, const Sight* bars, Goal goal, const SetUpOptions& options)
    : plan_(&roadmap.plan()),
      sight_(&roadmap.sight()),
      bars_(bars),
      clearance_(roadmap.clearance()),
      goal_(std::move(goal)),
      waypoints_(roadmap.waypointsFor(goal_)) {
    if (bars != nullptr)
        std::ranges::move(findWaysRound(bars->walls(), *sight_, clearance_), std::back_inserter(waypoints_));
    std::vector<Point> turns;
    for (const Waypoint& waypoint : waypoints_) {
        if (!waypoint.isGate()) turns.push_back(waypoint.span.from);
    }
    gates_ = static_cast<int>(waypoints_.size() - turns.size());
    THRONG_ASSERT(std::ranges::is_partitioned(waypoints_, &Waypoint::isGate));
    turns_ = Landmarks(*sight_, std::move(turns));
    solve(options);
    index();
}

bool RouteMap::allows(const Walk& walk, int* blocker) const {
    if (sight_->allows(walk)) return bars_ == nullptr || bars_->allows(walk);
    if (blocker != nullptr) *blocker = sight_->wallInTheWay(walk, *blocker);
    return false;
}

/// A clearance in front of the gate's closest point, on the side of `from`.
Point RouteMap::doorstepOf(const Waypoint& gate, const Point& from) const {
    const Segment& line = plan_->thresholds[gate.threshold].segment;
    return closestPoint(gate.span, from) +
           (side(line, from) >= 0 ? clearance_ : -clearance_) * leftNormal(direction(line));
}

bool RouteMap::reaches(const Point& from, const Waypoint& waypoint, int* blocker) const {
    if (waypoint.threshold < 0) return allows({{from, waypoint.span.from}, clearance_}, blocker);

    const Threshold& threshold = plan_->thresholds[waypoint.threshold];
    if (side(threshold.segment, from) < 0 && threshold.kind == Threshold::Kind::Opening) return false;
    // Seen from the side, no straight walk to a door clears its jamb. It is enough to reach the doorstep:
    // people then head for the door itself and slide round the jamb.
    return allows({{from, doorstepOf(waypoint, from)}, clearance_, threshold.exit}, blocker) ||
           allows({{from, closestPoint(waypoint.span, from)}, clearance_, threshold.exit}, blocker);
}

void RouteMap::index() {
    std::vector<int> reachable;
    std::vector<Eigen::AlignedBox3d> boxes;
    for (std::size_t i = 0; i < waypoints_.size(); ++i) {
        const double remaining = costOf(waypoints_[i]);
        if (remaining == kUnreachable) continue;
        const Box box = bounds(waypoints_[i].span);
        reachable.push_back(static_cast<int>(i));
        boxes.emplace_back(Eigen::Vector3d(box.min().x(), box.min().y(), remaining),
                           Eigen::Vector3d(box.max().x(), box.max().y(), remaining));
    }
    tree_.init(reachable.begin(), reachable.end(), boxes.begin(), boxes.end());
}

std::vector<Wall> RouteMap::wallsTooNear(const Point& point, const Sight* among) const {
    if (among == nullptr) return {};
    std::vector<Wall> walls = among->wallsNear(bounds({point, point}, clearance_));
    std::erase_if(walls, [&](const Wall& wall) {
        return side(wall.segment, point) <= 0 ||
               distance(wall.segment, point) >= clearance_ - Sight::kTolerance;
    });
    return walls;
}

double RouteMap::leastWallDistance(const Point& point) const {
    return std::min(sight_->leastWallDistance(point),
                    bars_ != nullptr ? bars_->wallDistance(point) : HUGE_VAL);
}

Point RouteMap::stepClear(Point from) const {
    constexpr int kRounds = 6;
    for (int round = 0; round < kRounds; ++round) {
        for (const Sight* among : {bars_, sight_}) {
            for (const auto& [wall, exit] : wallsTooNear(from, among)) {
                const Point away = from - closestPoint(wall, from);
                from += std::max(0.0, clearance_ - away.norm()) * away.normalized();
            }
        }
    }
    return from;
}

std::optional<int> RouteMap::search(const Point& from) const {
    Search route{this, from};
    route.run();
    // From a doorway that has shut, a walk along the wall grazes a jamb, but a step back avoids that.
    if (const Point clear = plan_->hasDoorsThatShut && route.best != Waypoint::kNone ? stepClear(from) : from;
        clear != from) {
        constexpr double kWorthAStepBack = 1;
        Search stepped{this, clear, route.shortest - kWorthAStepBack};
        stepped.run();
        if (stepped.best != Waypoint::kNone) return stepped.best;
    }
    if (route.best == Waypoint::kNone) return {};
    return route.best;
}

std::vector<int> RouteMap::turnsNear(const Point& from, double range, double longest) const {
    std::vector<int> turns;
    anyInTree(
        tree_,
        [&](const Eigen::AlignedBox3d& box) {
            const double away = footprint(box).exteriorDistance(from);
            return away < range && away + box.min().z() < longest;
        },
        [&](int index) {
            const Waypoint& turn = waypoints_[index];
            if (!turn.isGate() && wraps(turn, from) &&
                lengthVia(turn, from) < std::min(longest, turn.remaining + range))
                turns.push_back(index);
            return false;
        });
    return turns;
}

bool RouteMap::isInSight(const Point& from, int waypoint) const {
    return reaches(from, waypoints_[waypoint]);
}

/// Across zones a straight walk is not always the quicker, so a waypoint in sight may not be worth taking.
std::optional<int> RouteMap::reviewByTime(const Point& from, int current) const {
    constexpr double kHardlySlower = 0.3;  // metres of level floor
    bool inSight = false;
    while (!waypoints_[current].isGate()) {
        const Waypoint& turn = waypoints_[current];
        const Waypoint& next = waypoints_[turn.next];
        const bool there = (turn.span.from - from).norm() <= clearance_;
        if ((!there && effortVia(next, from) > effortVia(turn, from) + kHardlySlower) || !reaches(from, next))
            break;
        current = turn.next;
        inSight = true;
    }
    return inSight || reaches(from, waypoints_[current]) ? current : search(from);
}

std::optional<int> RouteMap::review(const Point& from, int current) const {
    if (goal_.byTime) return reviewByTime(from, current);
    int blocker = 0;
    bool inSight = false;
    while (!waypoints_[current].isGate()) {
        const Waypoint& turn = waypoints_[current];
        const bool needed = wraps(turn, from);
        // Close to a turning point the next one may be in sight before the bend is behind.
        if (needed && (turn.span.from - from).norm() > 2 * clearance_) break;
        if (!reaches(from, waypoints_[turn.next], &blocker)) {
            if (needed) break;
            return sidestep(from, sight_->wall(blocker).segment, lengthVia(turn, from));
        }
        current = turn.next;
        inSight = true;
    }
    if (inSight || reaches(from, waypoints_[current], &blocker)) return current;
    return sidestep(from, sight_->wall(blocker).segment, lengthVia(waypoints_[current], from));
}

/// Round an end of the wall that got in the way, if that is hardly longer than `expected`; else by a search.
std::optional<int> RouteMap::sidestep(const Point& from, const Segment& wall, double expected) const {
    constexpr double kHardlyLonger = 0.1;
    Search route{this, from, expected + kHardlyLonger};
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
    return route.best != Waypoint::kNone ? route.best : search(from);
}

}  // namespace throng::detail
