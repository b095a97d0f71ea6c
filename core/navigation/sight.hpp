#pragma once

#include <unsupported/Eigen/BVH>
#include <vector>

#include "core/geometry/strip_index.hpp"
#include "core/navigation/plan.hpp"

namespace throng::detail {

/// A straight walk to be tested against the walls.
struct Walk {
    Segment path;
    double clearance = 0;
    int through = kNoExit;  ///< the exit whose openings are not in the way
};

/// Tells which straight walks a body can make. Works on the walls themselves, so no grid enters a route.
class Sight {
public:
    /// By this much a walk may fall short of its clearance, since routes run exactly along it.
    static constexpr double kTolerance = 1e-3;

    explicit Sight(std::vector<Wall> walls);

    /// Whether the walk keeps its clearance from every wall. Someone who already stands closer to a wall
    /// may keep that distance from it, but come no closer.
    [[nodiscard]] bool allows(const Walk& walk) const;

    /// A wall that blocks a walk which is not allowed: `suspect`, if that does.
    [[nodiscard]] int wallInTheWay(const Walk& walk, int suspect) const;

    /// Whether a wall or opening is within `distance`. Far cheaper than `wallDistance`.
    [[nodiscard]] bool anyWallWithin(const Point& point, double distance) const;

    /// To the nearest wall or opening.
    [[nodiscard]] double wallDistance(const Point& point) const;

    /// Never above `wallDistance`, and read from a table.
    [[nodiscard]] double leastWallDistance(const Point& point) const;

    [[nodiscard]] const Wall& wall(int index) const { return walls_[index]; }

    [[nodiscard]] const std::vector<Wall>& walls() const { return walls_; }

    /// Of the walls.
    [[nodiscard]] const StripIndex& strips() const { return strips_; }

    /// Those whose bounding box may meet `box`, in the plan's order.
    [[nodiscard]] std::vector<Wall> wallsNear(const Box& box) const;

private:
    std::vector<Wall> walls_;
    Eigen::KdBVH<double, 2, int> tree_;
    StripIndex strips_;
    Point corner_;
    double spacing_;
    Eigen::ArrayXXf wallDistances_;  ///< on a lattice from corner_
};

}  // namespace throng::detail
