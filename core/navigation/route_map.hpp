#pragma once

#include <optional>
#include <vector>

#include "core/navigation/roadmap.hpp"
#include "core/navigation/view.hpp"

namespace throng::detail {

/// The shortest or quickest ways out for bodies of one size: a visibility graph, solved once from the exits
/// backwards. Its cost grows with the corners and what each sees, and not with the floor's area.
class RouteMap {
public:
    /// `bars` has the doors that bar the way, and may be null. It and the roadmap must outlive the map.
    RouteMap(const Roadmap& roadmap, const Sight* bars, Goal goal, const SetUpOptions& options);

    /// The first waypoint of the shortest route from a point; nothing if there is no route.
    [[nodiscard]] std::optional<int> search(const Point& from) const;

    /// The metres of level floor that take as long as the route by this waypoint.
    [[nodiscard]] double effortVia(const Waypoint& waypoint, const Point& from) const {
        return plan_->terrain.effort({from, closestPoint(waypoint.span, from)}) + waypoint.effort;
    }

    /// Never above the distance to the nearest wall, opening or door that bars the way.
    [[nodiscard]] double leastWallDistance(const Point& point) const;

    /// The nearest place that keeps the clearance from all walls, or as near to one as a few steps get.
    [[nodiscard]] Point stepClear(Point from) const;

    /// Whether no wall or door that bars the way lies between two points.
    [[nodiscard]] bool isOpenBetween(const Point& from, const Point& to) const {
        return allows({{from, to}}, nullptr);
    }

    /// The waypoint for someone who was heading for `current` and has moved since. It keeps to that route
    /// while it can, which is far cheaper than a search and stops people from dithering between two ways.
    [[nodiscard]] std::optional<int> review(const Point& from, int current) const;

    /// The turning points within `range` at which a route from here that is shorter than `longest` could
    /// first
    /// bend, if they are in sight.
    [[nodiscard]] std::vector<int> turnsNear(const Point& from, double range, double longest) const;
    [[nodiscard]] bool isInSight(const Point& from, int waypoint) const;

    [[nodiscard]] const std::vector<Waypoint>& waypoints() const { return waypoints_; }
    [[nodiscard]] const Plan& plan() const { return *plan_; }
    [[nodiscard]] double clearance() const { return clearance_; }
    [[nodiscard]] const Goal& goal() const { return goal_; }

private:
    struct Search;
    class Solver;

    void solve(const SetUpOptions& options);
    void index();

    /// What the map makes least: the length, or the effort.
    [[nodiscard]] double costOf(const Waypoint& waypoint) const {
        return goal_.byTime ? waypoint.effort : waypoint.remaining;
    }
    [[nodiscard]] double costVia(const Waypoint& waypoint, const Point& from) const {
        return goal_.byTime ? effortVia(waypoint, from) : lengthVia(waypoint, from);
    }

    /// Never above `costVia`, and cheap.
    [[nodiscard]] double leastCostVia(const Waypoint& waypoint, const Point& from) const {
        return distance(waypoint.span, from) + costOf(waypoint);
    }

    [[nodiscard]] std::optional<int> reviewByTime(const Point& from, int current) const;
    [[nodiscard]] std::optional<int> sidestep(const Point& from, const Segment& wall, double expected) const;
    [[nodiscard]] std::vector<Wall> wallsTooNear(const Point& point, const Sight* among) const;
    [[nodiscard]] bool allows(const Walk& walk, int* blocker) const;
    [[nodiscard]] Point doorstepOf(const Waypoint& gate, const Point& from) const;

    /// `blocker`, if given, receives a wall that is in the way.
    [[nodiscard]] bool reaches(const Point& from, const Waypoint& waypoint, int* blocker = nullptr) const;

    const Plan* plan_;
    const Sight* sight_;
    const Sight* bars_;
    double clearance_;
    Goal goal_;
    std::vector<Waypoint> waypoints_;  ///< the gates come first
    int gates_ = 0;
    Landmarks turns_;                    ///< the waypoints after the gates
    Eigen::KdBVH<double, 3, int> tree_;  ///< over (x, y, cost)
};

}  // namespace throng::detail
