#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "core/crowd/crowd.hpp"
#include "core/navigation/router.hpp"

namespace throng::detail {

/// Keeps each person of a run heading for the next waypoint of their route.
/// A step costs a few multiplications; walls are consulted only when someone has strayed or nears a turn.
class PathFollower {
public:
    /// A Waypoint in the form that a step needs. headings.cpp loads its first twelve words as they lie.
    struct Target {
        Vec from = Vec::Zero();
        Vec along = Vec::Zero();
        float length = 0;
        float spare = 0;  ///< how far the threshold goes on past a gate's ends
        float clearance = 0;
        float room = 0;  ///< half the width of the passage or gate
        Vec across = Vec::Zero();
        Vec onward = Vec::Zero();  ///< the heading of someone who stands exactly on it
        float remaining = 0;
        int first = 0;  ///< the number of its map's first waypoint
        const RouteMap* map = nullptr;
        int goal = 0;  ///< the same for all maps that lead to the same places

        /// Slim people may use more of a door than the map's clearance leaves.
        [[nodiscard]] Vec aim(const Vec& position, float radius) const {
            const float extra = std::min(spare, clearance - radius);
            return from + std::min(std::max(along.dot(position - from), -extra), length + extra) * along;
        }
    };

    static constexpr float kStray = 0.1F;  ///< metres aside from the line that was found clear
    static constexpr float kShortestLegSquared = 1e-12F;

    /// Makes a map ready to be followed. It must outlive this.
    void learn(const RouteMap& map);

    /// Sets someone on the route that begins at this waypoint.
    void follow(Course& course, const RouteMap& map, int waypoint, const Vec& position) const;

    [[nodiscard]] const RouteMap& mapOf(const Course& course) const { return *targets_[course.target].map; }
    [[nodiscard]] int indexOf(const Course& course) const {
        return course.target - targets_[course.target].first;
    }
    [[nodiscard]] const Waypoint& waypointOf(const Course& course) const {
        return mapOf(course).waypoints()[indexOf(course)];
    }

    /// By Course::target.
    [[nodiscard]] const Target* targets() const { return targets_.data(); }

    /// Whether any route so far bends, and so may have another beside it.
    [[nodiscard]] bool knowsTurns() const { return knowsTurns_; }

    [[nodiscard]] bool knowsSeveralGoals() const { return goals_.size() > 1; }

    /// The straight way to the waypoint ahead, for someone who is walking or lost. Never of length zero.
    Vec legAhead(Course& course, const Vec& position, float radius) const {
        if (dueForReview(course, position)) review(course, position);
        const Target& target = targets_[course.target];
        const Vec leg =
            (course.stage == Course::Stage::Lost ? course.anchor : target.aim(position, radius)) - position;
        return leg.squaredNorm() > kShortestLegSquared ? leg : Vec(1e-6F * target.onward);
    }

    /// The walking distance to the exit, given the leg ahead.
    [[nodiscard]] float wayLeft(const Course& course, const Vec& leg) const {
        return leg.norm() + targets_[course.target].remaining;
    }

private:
    static bool dueForReview(const Course& course, const Vec& position) {
        const Vec moved = position - course.anchor;
        const float aside = moved.x() * course.halfLeg.y() - moved.y() * course.halfLeg.x();
        const float halfLeg = course.halfLeg.squaredNorm();
        return moved.squaredNorm() >= course.leeway &&
               (moved.squaredNorm() >= halfLeg || aside * aside > kStray * kStray * halfLeg);
    }

    void review(Course& course, const Vec& position) const;
    void anchor(Course& course, const Vec& position) const;

    std::vector<Target> targets_{1};  ///< the first is for those without a route
    std::map<const RouteMap*, int> firstTargets_;
    std::map<std::tuple<std::vector<int>, double, double>, int> goals_;  ///< by exits and spot
    bool knowsTurns_ = false;
};

}  // namespace throng::detail
