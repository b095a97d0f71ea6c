#include "core/behaviour/bends.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace throng::detail {
namespace {

/// In a hall, people keep to a wall that is far off only as far as a crowd makes them. Alone, each has a
/// limit of their own, or all would meet at that distance.
float widestLane(const Waypoint::Face& innerWall, int id, float hindrance) {
    constexpr double kCorridor = 3.6;  // metres; the widest in which all keep their lane
    constexpr double kHall = 5;
    constexpr double kUnhindered = 0.1;
    constexpr double kCrowded = 0.3;
    const auto ramp = [](double value, double from, double to) {
        return std::clamp((value - from) / (to - from), 0.0, 1.0);
    };
    const double width = 2 * innerWall.room;
    const double own = std::lerp(0.4, 2.0, std::fmod(id * std::numbers::phi, 1));
    return static_cast<float>(
        std::lerp(width, own, ramp(width, kCorridor, kHall) * (1 - ramp(hindrance, kUnhindered, kCrowded))));
}

/// The last of the turning points round the same corner.
const Waypoint& lastTurnAt(const RouteMap& map, const Waypoint& turn) {
    const Waypoint* last = &turn;
    for (const Waypoint* next = &map.waypoints()[turn.next]; !next->isGate() && next->corner == turn.corner;
         next = &map.waypoints()[next->next])
        last = next;
    return *last;
}

}  // namespace

Bends::Bends(const Habits& habits, const PathFollower& follower, std::size_t people)
    : follower_(follower),
      margin_(static_cast<float>(habits.cornerMargin)),
      laneShare_(static_cast<float>(habits.laneShare)),
      slowing_(static_cast<float>(habits.bendSlowing)),
      cut_(static_cast<float>(habits.bendCut)),
      bends_(habits.cornerMargin > 0 ? people : 0) {}

float Bends::laneAt(const Waypoint& turn, const Waypoint::Face& innerWall, const Crowd& crowd, int i) const {
    const Vec fromCorner = crowd.motion.position(i) - turn.corner.cast<float>();
    const float body = crowd.radius[i];
    const auto room = static_cast<float>(turn.room);
    const float least = std::min(body + margin_, room);
    const float offWall = std::min(fromCorner.dot(innerWall.normal), 2 * innerWall.room);
    // Where the passage narrows, so do its lanes. A pillar's short side is no wall to keep a lane along.
    const float lane = std::min({offWall * room / std::max(innerWall.room, body), innerWall.length,
                                 widestLane(innerWall, crowd.id[i], crowd.hindrance[i])});
    const float radius =
        std::min(least + laneShare_ * std::max(0.0F, lane - least), std::max(room, 2 * room - least));
    return std::min(radius, std::max(offWall, 0.7F * fromCorner.norm()));
}

/// A wider circle through the same lanes passes nearer to the corner, by at most `spare`.
float Bends::cutAt(const Waypoint& turn, float spare) const {
    const auto& [in, out] = turn.faces;
    const float cosine = std::max(1e-3F, (in.normal + out.normal).norm() / 2);  // of half the corner's angle
    return std::min(
        {cut_, in.length / 2, out.length / 2, std::max(0.0F, spare) * cosine / std::max(1e-3F, 1 - cosine)});
}

void Bends::renew(const Crowd& crowd, int i) {
    constexpr float kLeastGap = 0.1F;  // metres between a body and the corner
    const Course& course = crowd.course(i);
    const Waypoint& turn = follower_.waypointOf(course);
    const Vec corner = turn.corner.cast<float>();
    Bend& bend = bends_[crowd.id[i]];
    if (turn.isGate() || turn.room == 0) return dismiss(crowd, i);
    bend.target = course.target;
    const bool onTheLeft = cross(turn.onward, turn.corner - turn.span.from) > 0;
    const Waypoint::Face& innerWall = turn.faces[onTheLeft ? 1 : 0];
    const Vec fromCorner = crowd.motion.position(i) - corner;
    const bool entered = fromCorner.norm() < 2 * bend.lane + cut_;
    if (bend.corner == corner && entered) return;

    const RouteMap& map = follower_.mapOf(course);
    const Waypoint& last = lastTurnAt(map, turn);
    const Waypoint& beyond = map.waypoints()[last.next];
    float lane = laneAt(turn, innerWall, crowd, i);
    if (beyond.isGate()) lane = std::min(lane, static_cast<float>(distance(beyond.span, turn.corner)));
    const float cut = cutAt(turn, lane - crowd.radius[i] - kLeastGap);
    const auto& [in, out] = turn.faces;
    const float sharpness = std::min(1.0F, 1 + fromCorner.normalized().dot(last.onward.cast<float>()));
    bend = {
        .centre = corner - cut / std::max(1e-3F, 1 + in.normal.dot(out.normal)) * (in.normal + out.normal),
        .radius = onTheLeft ? lane + cut : -lane - cut,
        .target = course.target,
        .slowing = std::max(slowing_ * sharpness, bend.corner == corner ? bend.slowing : 0),
        .lane = lane,
        .corner = corner};
}

void Bends::dismiss(const Crowd& crowd, int i) {
    if (!bends_.empty()) bends_[crowd.id[i]] = {.target = crowd.course(i).target};
}

}  // namespace throng::detail
