#pragma once

#include <vector>

#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// The zones of a scenario in the form that routes and steps need.
class Terrain {
public:
    Terrain() = default;
    Terrain(const std::vector<Zone>& zones, const Point& origin);

    [[nodiscard]] bool isEven() const { return patches_.empty(); }

    /// The speed factor of the last zone that holds the position, or 1.
    [[nodiscard]] float paceAt(const Eigen::Vector2f& position, const Eigen::Vector2f& heading) const;

    /// The metres of level floor that take as long as this walk.
    [[nodiscard]] double effort(const Segment& walk) const;

    /// Places just outside the zones, at their corners and along their edges. The quickest way bends there.
    [[nodiscard]] std::vector<Point> rim() const;

private:
    [[nodiscard]] double factorAt(const Point& position, const Point& heading) const;

    struct Patch {
        Box extent;
        std::vector<Segment> edges;
        Region area;
        Stair factors;
    };

    std::vector<Patch> patches_;  ///< the last zone first
};

}  // namespace throng::detail
