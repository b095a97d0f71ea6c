#include "core/geometry/clipping.hpp"

#include <utility>

#include "core/geometry/planar.hpp"

namespace throng::detail {

AreaCutter::AreaCutter(const Region& region) : rings_(orientedRings(region)) {}

// Sutherland and Hodgman (1974), against one half-plane.
AreaCutter AreaCutter::keep(int axis, double at, double sign) const {
    AreaCutter part;
    for (const Ring& ring : rings_) {
        Ring kept;
        Point previous = ring.back();
        for (const Point& vertex : ring) {
            const double before = sign * (previous[axis] - at);
            const double now = sign * (vertex[axis] - at);
            if (before * now < 0) {
                kept.push_back(pointAt({previous, vertex}, before / (before - now)));
                kept.back()[axis] = at;
            }
            if (now >= 0) kept.push_back(vertex);
            previous = vertex;
        }
        if (kept.size() >= 3) part.rings_.push_back(std::move(kept));
    }
    return part;
}

double AreaCutter::area() const {
    double sum = 0;
    for (const Ring& ring : rings_) sum += signedArea(ring);
    return sum;
}

}  // namespace throng::detail
