#pragma once

#include <array>
#include <vector>

#include "core/geometry/planar.hpp"

namespace throng::detail {

/// A convex polygon, anticlockwise.
using Convex = Ring;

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
