#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

#include "core/assertion.hpp"
#include "core/navigation/progress_meter.hpp"
#include "core/navigation/route_map.hpp"
#include "core/scenario/limits.hpp"

namespace throng::detail {
namespace {

/// Where the routes come from that bend round a turning point's corner without cutting it; nothing if none
/// can.
std::optional<Wedge> wedgeBehind(const Waypoint& turn, const Point& onward, double clearance) {
    constexpr double kSlack = 1e-3;  // radians; takes in the routes that run straight on
    const Point inward = turn.corner - turn.span.from;
    const double grazing = std::asin((clearance - 2 * Sight::kTolerance) / inward.norm());
    const double toStraight = std::atan2(cross(inward, -onward), inward.dot(-onward));
    const double angle = std::abs(toStraight) + kSlack - grazing;
    if (angle <= 0) return {};
    const Point right = Eigen::Rotation2Dd(toStraight > 0 ? grazing : toStraight - kSlack) * inward;
    return Wedge{right, Eigen::Rotation2Dd(angle) * right};
}

}  // namespace

/// Dijkstra's algorithm. The edges are never stored: one is tested only when it would shorten a route.
class RouteMap::Solver {
public:
    Solver(RouteMap& map, const SetUpOptions& options)
        : map_(map), waypoints_(map.waypoints_), meter_(options, kShareOfRoadmap, 1, waypoints_.size()) {}

    void solve() {
        const auto count = static_cast<int>(waypoints_.size());
        for (int gate = 0; gate < map_.gates_; ++gate) offerGate(gate);
        if (map_.goal_.byTime) {
            // Between zones a route that is not taut may be the quicker.
            settle([&](int turn) { offerWithin(Wedge(), turn, 0); });
            return;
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
        if (map_.costVia(waypoints_[next], from) + leastGain >= map_.costOf(waypoints_[index]) ||
            !map_.reaches(from, waypoints_[next]))
            return;
        link(index, next);
        queue_.emplace(map_.costOf(waypoints_[index]), index);
    }

    void link(int index, int next) {
        THRONG_ASSERT(index >= map_.gates_ && map_.costOf(waypoints_[next]) < kUnreachable);
        Waypoint& waypoint = waypoints_[index];
        const Waypoint& via = waypoints_[next];
        const Point& from = waypoint.span.from;
        waypoint.remaining = lengthVia(via, from);
        waypoint.effort = map_.effortVia(via, from);
        costs_[index - map_.gates_] = map_.costOf(waypoint);
        waypoint.next = next;
        waypoint.exit = via.exit;
        waypoint.onward = direction({from, closestPoint(via.span, from)});
    }

    template <typename Offer>
    void settle(const Offer& offer) {
        while (!queue_.empty()) {
            const auto [cost, turn] = queue_.top();
            queue_.pop();
            if (cost != map_.costOf(waypoints_[turn])) continue;
            meter_.count();
            offer(turn);
        }
    }

    void offerToListed(int next, double leastGain = 0, const Wedge& wedge = {}) {
        const Waypoint& via = waypoints_[next];
        for (const int turn : listed_) {
            // Most lose at once, which these compact lists tell without a look at their waypoints.
            if (map_.leastCostVia(via, map_.turns_[turn]) + leastGain < costs_[turn] &&
                wedge.includes(map_.turns_[turn] - via.span.from))
                relax(map_.gates_ + turn, next, leastGain);
        }
        listed_.clear();
    }

    void offerWithin(const std::optional<Wedge>& wedge, int turn, double leastGain) {
        if (!wedge) return;
        map_.turns_.listInView({waypoints_[turn].span.from, map_.clearance_, *wedge}, listed_);
        offerToListed(turn, leastGain, *wedge);
    }

    /// A gate is walked to at one of its ends, or else at right angles.
    void offerGate(int gate) {
        meter_.count();
        const Waypoint& own = waypoints_[gate];
        if (own.threshold < 0) {
            offerWithin(Wedge(), gate, 0);
            return;
        }
        const Threshold& threshold = map_.plan_->thresholds[own.threshold];
        const Point inward = leftNormal(direction(threshold.segment));
        const double behind = threshold.kind == Threshold::Kind::Opening ? 0 : 1;
        for (const Point& end : {own.span.from, own.span.to}) {
            for (const double hand : {0, 1, -1}) {
                if (hand >= -behind)
                    map_.turns_.listInView(
                        {end + hand * map_.clearance_ * inward, map_.clearance_, {}, threshold.exit},
                        listed_);
            }
        }
        const Point middle = pointAt(own.span, 0.5);
        const Point far = 2 * kLargestExtent * inward;
        map_.turns_.listNear({middle - behind * far, middle + far}, length(own.span) / 2 + Sight::kTolerance,
                             listed_);
        std::ranges::sort(listed_);
        listed_.erase(std::ranges::unique(listed_).begin(), listed_.end());
        offerToListed(gate);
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
            offerWithin(Wedge(), turn, kLeastGain);
            return;
        }
        if (const Waypoint& next = waypoints_[own.next]; next.threshold >= 0) {
            const Point onward = direction({place, map_.doorstepOf(next, place)});
            offerWithin(wedgeBehind(own, onward, map_.clearance_), turn, kLeastGain);
        }
        const Box around = bounds(own.span, 4 * map_.clearance_);
        map_.turns_.listNear(own.span, around.diagonal().norm(), listed_);
        std::erase_if(listed_,
                      [&](int other) { return !around.contains(waypoints_[map_.gates_ + other].span.from); });
        offerToListed(turn, kLeastGain);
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
    ProgressMeter meter_;
    std::vector<double> costs_ = std::vector(waypoints_.size() - map_.gates_, kUnreachable);  ///< by turn
    std::vector<int> listed_;  ///< among the turns
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

void RouteMap::solve(const SetUpOptions& options) {
    Solver(*this, options).solve();
}

}  // namespace throng::detail
