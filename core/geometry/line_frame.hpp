#pragma once

#include <optional>

#include "core/geometry/planar.hpp"

namespace throng::detail {

/// Coordinates in which a line runs along x from the origin, so that y points to its left.
class LineFrame {
public:
    explicit LineFrame(const Segment& line) : origin_(line.from), along_(direction(line)) {}

    [[nodiscard]] Point local(const Point& point) const {
        return {along_.dot(point - origin_), cross(along_, point - origin_)};
    }
    [[nodiscard]] Segment local(const Segment& segment) const {
        return {local(segment.from), local(segment.to)};
    }
    [[nodiscard]] Point world(const Point& point) const {
        return origin_ + (point.x() * along_ + point.y() * leftNormal(along_));
    }

private:
    Point origin_;
    Point along_;
};

/// The part of a segment that lies in a box (Liang and Barsky, 1984).
inline std::optional<Segment> clipped(const Segment& segment, const Box& box) {
    if (!box.intersects(bounds(segment))) return {};
    double first = 0;
    double last = 1;
    for (const int axis : {0, 1}) {
        const double span = segment.to[axis] - segment.from[axis];
        if (span == 0) continue;
        const double a = (box.min()[axis] - segment.from[axis]) / span;
        const double b = (box.max()[axis] - segment.from[axis]) / span;
        first = std::max(first, std::min(a, b));
        last = std::min(last, std::max(a, b));
    }
    if (first > last) return {};
    return Segment{pointAt(segment, first), pointAt(segment, last)};
}

}  // namespace throng::detail
