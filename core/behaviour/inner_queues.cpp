#include "core/behaviour/inner_queues.hpp"

#include <algorithm>
#include <ranges>

#include "core/navigation/bottlenecks.hpp"

namespace throng::detail {
namespace {

constexpr double kWidestBottleneck = 6;  // metres
constexpr double kAlike = 1.02;          // the ratio within which two flows are the same
constexpr double kOwnPlace = 1e-6;       // seconds; nobody waits behind themselves

}  // namespace

InnerQueues::InnerQueues(const Router& router, const std::vector<Door>& doors, double doorFlow,
                         double greatestExitFlow)
    : terrain_(&router.plan().terrain) {
    const Plan& plan = router.plan();
    const double greatest = kAlike * greatestExitFlow;
    lines_ = findBottlenecks(plan, router.sight(), std::min(kWidestBottleneck, greatest / doorFlow));
    for (const Segment& line : lines_) flows_.push_back(doorFlow * length(line));
    for (std::size_t i = 0; i < doors.size(); ++i) {
        if (const double limit = doors[i].flowLimit.value_or(kUnreachable); limit < greatest) {
            lines_.push_back(plan.doors[i].line);
            flows_.push_back(limit);
        }
    }
    strips_ = StripIndex(router.sight().strips().lattice(), lines_);
    queues_.resize(lines_.size());
}

/// Puts a leg in front of a route. A bottleneck counts only if it is narrower than all that follow: else the
/// queue forms there.
void InnerQueues::extend(Crossings& crossings, const Waypoint& to, const Point& from) const {
    constexpr double kAtExit = 1;  // metres, within which the exit's own queue is counted
    const Segment leg{from, closestPoint(to.span, from)};
    thread_local Crossings met;
    met.clear();
    strips_.forEachNear(leg, 0, [&](const StripIndex::Entry& entry) {
        const Segment& line = lines_[entry.index];
        if (meet(line, leg)) {
            const double share = side(line, leg.to) / (side(line, leg.to) - side(line, leg.from));
            met.push_back({entry.index, to.remaining + share * length(leg),
                           to.effort + terrain_->effort({pointAt(leg, 1 - share), leg.to})});
        }
    });
    std::ranges::sort(met, {}, [](const Crossing& one) { return std::pair(one.beyond, one.bottleneck); });
    for (const Crossing& crossing : met) {
        if (crossing.beyond > kAtExit &&
            (crossings.empty() || kAlike * flows_[crossing.bottleneck] < flows_[crossings.back().bottleneck]))
            crossings.push_back(crossing);
    }
}

const InnerQueues::Crossings& InnerQueues::crossingsFrom(const RouteMap& map, int waypoint) {
    std::vector<const Waypoint*> unknown;
    const Waypoint* next = &map.waypoints()[waypoint];
    for (; !next->isGate() && !known_.contains(next); next = &map.waypoints()[next->next])
        unknown.push_back(next);
    for (const Waypoint* turn : std::views::reverse(unknown)) {
        Crossings crossings = known_[next];
        extend(crossings, *next, turn->span.from);
        known_[next = turn] = std::move(crossings);
    }
    return known_[next];
}

template <typename Visit>
void InnerQueues::forEachQueue(const Way& way, const Visit& visit) {
    if (lines_.empty()) return;
    const Waypoint& first = way.map->waypoints()[way.waypoint];
    ahead_ = crossingsFrom(*way.map, way.waypoint);
    extend(ahead_, first, way.from);
    for (const Crossing& crossing : ahead_)
        visit(queues_[crossing.bottleneck], (lengthVia(first, way.from) - crossing.beyond) / way.speed,
              crossing);
}

void InnerQueues::count(const std::vector<Way>& ways) {
    for (auto& queue : queues_) queue.clear();
    for (const Way& way : ways)
        forEachQueue(way, [](auto& queue, double seconds, const Crossing&) { queue.push_back(seconds); });
    for (auto& queue : queues_) std::ranges::sort(queue);
}

void InnerQueues::join(const Way& way) {
    forEachQueue(way, [](auto& queue, double seconds, const Crossing&) {
        queue.insert(std::ranges::lower_bound(queue, seconds), seconds);
    });
}

void InnerQueues::leave(const Way& way) {
    forEachQueue(way, [](auto& queue, double seconds, const Crossing&) {
        if (const auto own = std::ranges::lower_bound(queue, seconds - kOwnPlace); own != queue.end())
            queue.erase(own);
    });
}

double InnerQueues::secondsOn(const Way& way, double byJams) {
    double least = 0;
    double asLast = 0;
    forEachQueue(way, [&](const auto& queue, double seconds, const Crossing& crossing) {
        const double flow = flows_[crossing.bottleneck];
        const double wait =
            static_cast<double>(std::ranges::lower_bound(queue, seconds - kOwnPlace) - queue.begin()) / flow;
        const double onward = crossing.effort / way.speed;
        least = std::max(least, wait + onward);
        if (wait > seconds) asLast = std::max(asLast, static_cast<double>(queue.size()) / flow + onward);
    });
    // The back of a queue hardly moves, which says little of how long it will last.
    return std::max(least, asLast > 0 ? std::min(byJams, asLast) : byJams);
}

}  // namespace throng::detail
