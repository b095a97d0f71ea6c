#pragma once

#include <array>
#include <vector>

#include "core/geometry/planar.hpp"

namespace throng::detail {

/// A convex polygon, anticlockwise.
using Convex = Ring;

/// Writes the part of `polygon` where normal · x ≤ limit to `part` (Sutherland and Hodgman 1974).
inline void cut(const Convex& polygon, const Point& normal, double limit, Convex& part) {
    part.clear();
    if (polygon.empty()) return;
    const Point* previous = &polygon.back();
    double before = normal.dot(*previous) - limit;
    for (const Point& vertex : polygon) {
        const double now = normal.dot(vertex) - limit;
        if (before * now < 0) part.emplace_back(*previous + before / (before - now) * (vertex - *previous));
        if (now <= 0) part.push_back(vertex);
        previous = &vertex;
        before = now;
    }
}

/// A region as triangles that know their neighbours.
class TriangleMesh {
public:
    static constexpr int kNone = -1;

    struct Triangle {
        std::array<Point, 3> corners;                        ///< anticlockwise
        std::array<int, 3> neighbours{kNone, kNone, kNone};  ///< across the edge that starts at each corner

        [[nodiscard]] Segment edge(std::size_t i) const { return {corners[i], corners[(i + 1) % 3]}; }
    };

    explicit TriangleMesh(const Region& region);

    [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }
    [[nodiscard]] const Box& extent() const { return extent_; }

    /// One that holds the point, its edge included; or kNone.
    [[nodiscard]] int locate(const Point& point) const;

    /// The area that a polygon shares with the region.
    [[nodiscard]] double overlapWith(const Convex& polygon) const;

    /// The part of a polygon within one triangle.
    [[nodiscard]] Convex partIn(int triangle, Convex polygon) const;

private:
    [[nodiscard]] Eigen::Array2i bucketOf(const Point& point) const;

    std::vector<Triangle> triangles_;
    Box extent_;
    int side_ = 1;
    std::vector<std::vector<int>> buckets_;
};

}  // namespace throng::detail
