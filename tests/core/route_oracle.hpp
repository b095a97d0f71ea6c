#pragma once

#include <vector>

#include "core/geometry/region.hpp"

namespace throng::test {

/// Shortest routes by brute force, which shares no code with the route maps: a fine polygon round every
/// corner, every pair of its vertices tried against every wall, and Bellman and Ford's relaxation.
class RouteOracle {
public:
    /// Each exit lies on the floor's edge, with the floor on its left.
    RouteOracle(const Region& floor, const std::vector<Segment>& exits, double clearance);

    /// Whether a point keeps the clearance from all walls. It may lie inside one.
    [[nodiscard]] bool fits(const Point& point) const { return isClear({point, point}); }

    /// Infinite if there is no route.
    [[nodiscard]] double lengthFrom(const Point& start) const;

private:
    [[nodiscard]] bool isClear(const Segment& walk) const;

    std::vector<Segment> walls_;
    double clearance_;
    std::vector<Point> nodes_;
    std::vector<double> lengths_;
};

}  // namespace throng::test
