#pragma once

#include <optional>
#include <vector>

#include "core/geometry/planar.hpp"

namespace throng::render {

struct RayHit {
    Segment edge;
    double distance = 0;
};

/// The first of `edges` that a ray along a unit direction meets, no farther than `reach`.
inline std::optional<RayHit> firstHit(const std::vector<Segment>& edges, const Point& from, const Point& way,
                                      double reach) {
    std::optional<RayHit> first;
    for (const Segment& edge : edges) {
        const double before = detail::cross(way, edge.from - from);
        const double after = detail::cross(way, edge.to - from);
        if (before == after || before * after > 0) continue;
        const double distance = way.dot(detail::pointAt(edge, before / (before - after)) - from);
        if (distance < 0 || distance > reach) continue;
        first = {edge, distance};
        reach = distance;
    }
    return first;
}

}  // namespace throng::render
