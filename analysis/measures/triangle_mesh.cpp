#include "analysis/measures/triangle_mesh.hpp"

#include <algorithm>
#include <map>

#include "core/geometry/clipping.hpp"
#include "core/geometry/shape.hpp"

namespace throng::detail {

TriangleMesh::TriangleMesh(const Region& region) : extent_(bounds(region)) {
    const auto keyOf = [](const Point& from, const Point& to) {
        return std::array{from.x(), from.y(), to.x(), to.y()};
    };
    std::map<std::array<double, 4>, int> owners;
    for (const Ring& ring : orientedRings(Shape(region).triangulated().region())) {
        const Triangle& triangle = triangles_.emplace_back(Triangle{{ring[0], ring[1], ring[2]}});
        for (std::size_t i = 0; i < 3; ++i)
            owners[keyOf(triangle.edge(i).from, triangle.edge(i).to)] =
                static_cast<int>(triangles_.size()) - 1;
    }
    side_ = std::clamp(static_cast<int>(std::sqrt(triangles_.size())), 1, 64);
    buckets_.resize(side_ * side_);
    for (int index = 0; index < std::ssize(triangles_); ++index) {
        Triangle& triangle = triangles_[index];
        for (std::size_t i = 0; i < 3; ++i) {
            if (const auto other = owners.find(keyOf(triangle.edge(i).to, triangle.edge(i).from));
                other != owners.end())
                triangle.neighbours[i] = other->second;
        }
        const Box box = bounds(triangle.edge(0)).extend(triangle.corners[2]);
        for (int y = bucketOf(box.min()).y(); y <= bucketOf(box.max()).y(); ++y) {
            for (int x = bucketOf(box.min()).x(); x <= bucketOf(box.max()).x(); ++x)
                buckets_[y * side_ + x].push_back(index);
        }
    }
}

Eigen::Array2i TriangleMesh::bucketOf(const Point& point) const {
    return ((point - extent_.min()).array() / extent_.sizes().array() * side_).cast<int>().min(side_ - 1);
}

int TriangleMesh::locate(const Point& point) const {
    constexpr double kRounding = -1e-12;
    if (!extent_.contains(point)) return kNone;
    const Eigen::Array2i bucket = bucketOf(point);
    for (const int index : buckets_[bucket.y() * side_ + bucket.x()]) {
        const Triangle& triangle = triangles_[index];
        if (std::min({side(triangle.edge(0), point), side(triangle.edge(1), point),
                      side(triangle.edge(2), point)}) >= kRounding)
            return index;
    }
    return kNone;
}

Convex TriangleMesh::partIn(int triangle, Convex polygon) const {
    Convex part;
    part.reserve(polygon.size() + 3);
    for (std::size_t i = 0; i < 3; ++i) {
        const Segment edge = triangles_[triangle].edge(i);
        const Point outward = leftNormal(edge.from - edge.to);
        cut(polygon, outward, outward.dot(edge.from), part);
        std::swap(polygon, part);
    }
    return polygon;
}

double TriangleMesh::overlapWith(const Convex& polygon) const {
    Box box;
    for (const Point& vertex : polygon) box.extend(vertex);
    double total = 0;
    for (int i = 0; i < std::ssize(triangles_) && box.intersects(extent_); ++i) {
        if (const Convex part = partIn(i, polygon); part.size() > 2) total += signedArea(part);
    }
    return total;
}

}  // namespace throng::detail
