#include "core/behaviour/route_choice.hpp"
#include "core/assertion.hpp"
#include "core/geometry/planar.hpp"

#include <numeric>
#include <utility>

namespace throng::detail {
namespace {

constexpr int kLongestQueue = 200;  // metres; those beyond count as that far away

int placeInQueue(const Waypoint& waypoint, const Point& from) {
    return static_cast<int>(std::min<double>(lengthVia(waypoint, from), kLongestQueue - 1));
}

}  // namespace

RouteChoice::RouteChoice(const Building& building, const Doors& doors, Journeys& journeys,
                         PathFollower& follower, const Habits& habits, const Scenario& scenario)
    : router_(&building.whole()),
      doors_(&doors),
      journeys_(&journeys),
      follower_(&follower),
      habits_(habits),
      congestion_(bounds(router_->plan().floor)),
      loads_(scenario, building, habits.doorFlow),
      firstFlight_(std::max(1, static_cast<int>(scenario.levels.size()))) {
    if (journeys.anyTakeQuickest())
        innerQueues_.emplace(*router_, scenario.doors, habits.doorFlow, std::ranges::max(capacities_));
}

void RouteChoice::countQueues(const Crowd& crowd) {
    queues_.setZero(kLongestQueue + 1, std::ssize(capacities_));
    std::vector<InnerQueues::Way> ways;
    for (int i = 0; i < crowd.size; ++i) {
        const Course& course = crowd.course(i);
        if (course.stage != Course::Stage::Walking || course.exit == kNoExitYet) continue;
        const Waypoint& waypoint = follower_->waypointOf(course);
        ++queues_(placeInQueue(waypoint, widened(crowd.motion.position(i))) + 1, waypoint.exit);
        ways.push_back({&follower_->mapOf(course), follower_->indexOf(course),
                        widened(crowd.motion.position(i)), crowd.freeSpeed[i]});
    }
    if (innerQueues_) innerQueues_->count(ways);
    if (router_->plan().isInBuilding()) loads_.count(crowd, *journeys_, *follower_);
    for (auto queue : queues_.colwise()) std::partial_sum(queue.begin(), queue.end(), queue.begin());
}

void RouteChoice::joinQueue(const Waypoint& waypoint, const Point& from, float people) {
    queues_.col(waypoint.exit).tail(kLongestQueue - placeInQueue(waypoint, from)) += people;
}

/// A jam is measured against the pace of the floor that it is on, so the two multiply.
double RouteChoice::effortTo(const Waypoint& waypoint, const Point& from) const {
    const Segment walk{from, closestPoint(waypoint.span, from)};
    const Terrain& terrain = router_->plan().terrain;
    return congestion_.effort(walk) *
           (terrain.isEven() || length(walk) == 0 ? 1 : terrain.effort(walk) / length(walk));
}

double RouteChoice::effortBeyond(const RouteMap& map, int waypoint) {
    std::vector<const Waypoint*> chain{&map.waypoints()[waypoint]};
    while (!chain.back()->isGate() && !efforts_.contains(chain.back()))
        chain.push_back(&map.waypoints()[chain.back()->next]);
    double effort = efforts_[chain.back()];
    for (std::size_t i = chain.size() - 1; i > 0; --i) {
        effort += effortTo(*chain[i], chain[i - 1]->span.from);
        efforts_[chain[i - 1]] = effort;
    }
    return effort;
}

/// The congestion tells of jams that stand, and the head count of those that are yet to form.
double RouteChoice::secondsVia(const RouteMap& map, int waypoint, const Chooser& chooser) {
    const Waypoint& first = map.waypoints()[waypoint];
    const Point& from = chooser.position;
    const double walking = (effortTo(first, from) + effortBeyond(map, waypoint)) / chooser.speed;
    if (!chooser.quickest || !innerQueues_) return walking;
    const int place = placeInQueue(first, from);
    const double ahead = std::lerp<double>(queues_(place, first.exit), queues_(place + 1, first.exit),
                                           std::min(1.0, lengthVia(first, from) - place));
    return std::max(ahead / capacities_[first.exit],
                    innerQueues_->secondsOn({&map, waypoint, from, chooser.speed}, walking));
}

void RouteChoice::tryDetours(const Option& present, const Chooser& chooser, Option& best) {
    constexpr double kLookRound = 20;  // metres
    const RouteMap& map = *present.map;
    const int exit = map.waypoints()[present.waypoint].exit;
    for (const int turn : map.turnsNear(chooser.position, kLookRound, best.seconds * chooser.speed)) {
        if (map.waypoints()[turn].exit != exit || effortBeyond(map, turn) >= best.seconds * chooser.speed)
            continue;
        const double seconds = secondsVia(map, turn, chooser);
        if (seconds < best.seconds && map.isInSight(chooser.position, turn)) best = {&map, turn, seconds};
    }
}

void RouteChoice::tryOtherExits(const Option& present, const Chooser& chooser, Option& best) {
    std::vector<bool> tried(capacities_.size());
    tried[present.map->waypoints()[present.waypoint].exit] = true;
    for (const auto& [line, exit, kind] : router_->plan().thresholds) {
        if (tried[exit] || !doors_->isOpen(exit) ||
            distance(line, chooser.position) >= best.seconds * chooser.speed)
            continue;
        tried[exit] = true;
        const RouteMap& map = router_->quickestLike(*present.map, {exit});
        const auto waypoint = map.search(chooser.position);
        if (!waypoint) continue;
        if (const double seconds = secondsVia(map, *waypoint, chooser); seconds < best.seconds)
            best = {&map, *waypoint, seconds};
    }
}

double RouteChoice::secondsBeyond(int portal, double onward, const Chooser& chooser) const {
    return std::max(onward / chooser.speed,
                    loads_.secondsBeyond(*journeys_->itineraryOf(chooser.id), portal));
}

void RouteChoice::tryOtherLegs(int present, const Chooser& chooser, Option& best) {
    for (const Leg& leg : journeys_->itineraryOf(chooser.id)->legs[chooser.surface]) {
        if (leg.onward >= best.seconds * chooser.speed) return;
        if (leg.portal == present || leg.portal == kNoExit || !doors_->isOpen(leg.portal)) continue;
        const double beyond = secondsBeyond(leg.portal, leg.onward, chooser);
        const auto waypoint = beyond < best.seconds ? leg.map->search(chooser.position) : std::nullopt;
        if (!waypoint) continue;
        if (const double seconds = secondsVia(*leg.map, *waypoint, chooser) + beyond; seconds < best.seconds)
            best = {leg.map, *waypoint, seconds, &leg};
    }
}

/// Each change of mind makes the next one need a greater gain, which ends any dithering.
void RouteChoice::choose(Crowd& crowd, int i, const Chooser& chooser) {
    Course& course = crowd.course(i);
    std::uint8_t& changes = changes_[journeys_->parties().headOf(chooser.id)];
    const int party = journeys_->parties().sizeOf(chooser.id);
    Option present{&follower_->mapOf(course), follower_->indexOf(course)};
    present.seconds = secondsVia(*present.map, present.waypoint, chooser);
    const auto toBeat = [&](double seconds, double share) {
        const double reluctance = 1 + habits_.resolve * changes;
        return (present.seconds - reluctance * seconds) / (1 + reluctance * share);
    };
    Option best{.seconds = toBeat(2, 0.1)};
    if (chooser.quickest && journeys_->itineraryOf(chooser.id) == nullptr) {
        tryOtherExits(present, chooser, best);
    } else if (chooser.quickest && chooser.surface < firstFlight_) {
        const int portal = follower_->waypointOf(course).exit;
        best.seconds += secondsBeyond(portal, journeys_->onwardOf(chooser.id), chooser);
        tryOtherLegs(portal, chooser, best);
    }
    if (best.map == nullptr && journeys_->takesDetours(chooser.id)) {
        best.seconds = toBeat(5, 0.3);
        tryDetours(present, chooser, best);
    }
    if (best.map == nullptr) return;
    THRONG_ASSERT(best.leg != nullptr || best.seconds < present.seconds);
    if (chooser.quickest && innerQueues_) {
        innerQueues_->leave({present.map, present.waypoint, chooser.position, chooser.speed});
        innerQueues_->join({best.map, best.waypoint, chooser.position, chooser.speed});
        joinQueue(follower_->waypointOf(course), chooser.position, -static_cast<float>(party));
        joinQueue(best.map->waypoints()[best.waypoint], chooser.position, static_cast<float>(party));
    }
    follower_->learn(*best.map);
    if (best.leg != nullptr) {
        journeys_->lead(crowd, i, {best.leg, best.waypoint, chooser.position});
    } else {
        follower_->follow(course, *best.map, best.waypoint, chooser.position.cast<float>());
    }
    changes = static_cast<std::uint8_t>(std::min(changes + 1, 100));
}

void RouteChoice::reconsider(Crowd& crowd, std::span<const Body> bodies, const Random& random) {
    constexpr double kExitInterval = 2;  // mean seconds between two looks round
    constexpr double kDetourInterval = 8;
    constexpr float kJammed = 0.6F;
    changes_.resize(crowd.courses.size());
    congestion_.observe(crowd, bodies);
    efforts_.clear();
    if (journeys_->anyTakeQuickest()) countQueues(crowd);
    for (int i = 0; i < crowd.size; ++i) {
        const Course& course = crowd.course(i);
        if (course.stage != Course::Stage::Walking) continue;
        const bool quickest =
            queues_.size() > 0 && course.exit != kNoExitYet && journeys_->takesQuickest(crowd.id[i]);
        if (!quickest && (!habits_.avoidsJams || crowd.hindrance[i] < kJammed)) continue;
        if (journeys_->parties().headOf(crowd.id[i]) == crowd.id[i] &&
            random.with(crowd.id[i]).uniform() < kInterval / (quickest ? kExitInterval : kDetourInterval) &&
            journeys_->mayLead(crowd, i))
            choose(crowd, i,
                   {crowd.id[i], widened(crowd.motion.position(i)), crowd.freeSpeed[i], quickest,
                    crowd.surface(i)});
    }
    journeys_->updateRoutes(crowd);
}

}  // namespace throng::detail
