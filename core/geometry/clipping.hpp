#pragma once

#include <functional>
#include <vector>

#include "core/geometry/region.hpp"

namespace throng::detail {

/// Writes the part of `ring` where normal · x ≤ limit to `part` (Sutherland and Hodgman 1974). Unless the
/// ring is convex, the part may run along itself. Each new vertex passes through `snap`.
template <typename Snap = std::identity>
inline void cut(const Ring& ring, const Point& normal, double limit, Ring& part, const Snap& snap = {}) {
    part.clear();
    if (ring.empty()) return;
    const Point* previous = &ring.back();
    double before = normal.dot(*previous) - limit;
    for (const Point& vertex : ring) {
        const double now = normal.dot(vertex) - limit;
        if (before * now < 0)
            part.emplace_back(snap(*previous + before / (before - now) * (vertex - *previous)));
        if (now <= 0) part.push_back(vertex);
        previous = &vertex;
        before = now;
    }
}

/// A region that can be cut along the axes again and again, and knows its area.
/// Cut rings may run along themselves, so they serve for areas only, which makes a cut cheap and exact.
class AreaCutter {
public:
    explicit AreaCutter(const Region& region);

    /// The part below or above `at` on an axis (0 for x, 1 for y).
    [[nodiscard]] AreaCutter below(int axis, double at) const { return keep(axis, at, 1); }
    [[nodiscard]] AreaCutter above(int axis, double at) const { return keep(axis, at, -1); }

    [[nodiscard]] double area() const;

private:
    AreaCutter() = default;
    [[nodiscard]] AreaCutter keep(int axis, double at, double outward) const;

    std::vector<Ring> rings_;
};

}  // namespace throng::detail
