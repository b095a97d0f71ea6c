#include "core/behaviour/path_follower.hpp"

#include "core/assertion.hpp"
#include "core/geometry/planar.hpp"

namespace throng::detail {

void PathFollower::follow(Course& course, const RouteMap& map, int waypoint, const Vec& position) const {
    THRONG_ASSERT(waypoint >= 0 && waypoint < std::ssize(map.waypoints()));
    course.target = firstTargets_.at(&map) + waypoint;
    course.rerouted = true;
    course.staysBack = false;
    if (course.stage == Course::Stage::Lost) course.stage = Course::Stage::Walking;
    anchor(course, position);
}

void PathFollower::learn(const RouteMap& map) {
    const auto [entry, added] = firstTargets_.try_emplace(&map, static_cast<int>(targets_.size()));
    if (!added) return;
    const Point spot = map.goal().spot.value_or(Point::Zero());
    const int goal = goals_.try_emplace({map.goal().exits, spot.x(), spot.y()}, goals_.size()).first->second;
    for (const Waypoint& waypoint : map.waypoints()) {
        Target target{.from = waypoint.span.from.cast<float>(),
                      .along = direction(waypoint.span).cast<float>(),

                      .length = static_cast<float>(length(waypoint.span)),

                      .clearance = static_cast<float>(map.clearance()),
                      .room = static_cast<float>(std::min(waypoint.room, waypoint.remaining / 2)),
                      .across = waypoint.across.cast<float>(),
                      .onward = waypoint.onward.cast<float>(),
                      .remaining = static_cast<float>(waypoint.remaining),
                      .first = entry->second,
                      .map = &map,
                      .goal = goal};
        knowsTurns_ = knowsTurns_ || !waypoint.isGate();
        if (waypoint.threshold == Waypoint::kSpot) target.onward = Vec::UnitX();
        if (waypoint.threshold >= 0) {
            target.room = target.length / 2;
            const Segment& threshold = map.plan().thresholds[waypoint.threshold].segment;
            target.onward = -leftNormal(direction(threshold)).cast<float>();
            target.spare = static_cast<float>(
                std::min(distance(waypoint.span, threshold.from), distance(waypoint.span, threshold.to)));
        }
        targets_.push_back(target);
    }
}

void PathFollower::review(Course& course, const Vec& position) const {
    const Target& target = targets_[course.target];
    const auto waypoint = target.map->review(widened(position), course.target - target.first);
    course.stage = waypoint ? Course::Stage::Walking : Course::Stage::Lost;
    if (waypoint) {
        course.target = target.first + *waypoint;
        anchor(course, position);
    } else {
        course.askForReview();
    }
}

void PathFollower::anchor(Course& course, const Vec& position) const {
    const Target& target = targets_[course.target];
    const auto wall = static_cast<float>(target.map->leastWallDistance(widened(position)));
    const float free = std::max(0.0F, wall - 2 * target.clearance) / 2;
    course.anchor = position;
    course.halfLeg = (target.aim(position, target.clearance) - position) / 2;
    // A route may bend at a zone far from any wall.
    course.leeway = target.map->goal().byTime ? 0 : free * free;
}

}  // namespace throng::detail
