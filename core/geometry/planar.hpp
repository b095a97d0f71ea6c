#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/geometry/region.hpp"

namespace throng::detail {

/// Eigen's own cast of two floats goes through memory in a way that stalls the processor.
inline Point widened(const Eigen::Vector2f& point) {
    return {point.x(), point.y()};
}

/// Positive when `b` points to the left of `a`.
inline double cross(const Point& a, const Point& b) {
    return a.x() * b.y() - a.y() * b.x();
}

inline Point leftNormal(const Point& direction) {
    return {-direction.y(), direction.x()};
}

inline double length(const Segment& segment) {
    return (segment.to - segment.from).norm();
}

inline Point direction(const Segment& segment) {
    return (segment.to - segment.from).normalized();
}

inline Point pointAt(const Segment& segment, double share) {
    return segment.from + share * (segment.to - segment.from);
}

/// Positive to the left of the segment's line; the distance from it times the segment's length.
inline double side(const Segment& segment, const Point& point) {
    return cross(segment.to - segment.from, point - segment.from);
}

inline Point closestPoint(const Segment& segment, const Point& point) {
    const Point span = segment.to - segment.from;
    const double reach = span.dot(point - segment.from);
    if (reach <= 0) return segment.from;
    if (reach >= span.squaredNorm()) return segment.to;
    return pointAt(segment, reach / span.squaredNorm());
}

inline double distance(const Segment& segment, const Point& point) {
    return (closestPoint(segment, point) - point).norm();
}

/// Whether two segments that are not collinear meet; touching counts.
inline bool meet(const Segment& a, const Segment& b) {
    const double fromSide = side(a, b.from);
    const double toSide = side(a, b.to);
    return fromSide != toSide && fromSide * toSide <= 0 && side(b, a.from) * side(b, a.to) <= 0;
}

inline Box bounds(const Segment& segment, double margin = 0) {
    return {segment.from.cwiseMin(segment.to) - Point::Constant(margin),
            segment.from.cwiseMax(segment.to) + Point::Constant(margin)};
}

/// By winding number, which unlike GEOS also answers for a polygon that crosses itself.
inline bool encloses(const std::vector<Segment>& edges, const Point& point) {
    int winding = 0;
    for (const Segment& edge : edges) {
        const bool rises = edge.to.y() > point.y();
        if (rises != (edge.from.y() > point.y()) && rises == (side(edge, point) > 0))
            winding += rises ? 1 : -1;
    }
    return winding != 0;
}

/// Positive for an anticlockwise ring.
double signedArea(const Ring& ring);

/// Every ring, turned so that the region lies to its left.
std::vector<Ring> orientedRings(const Region& region);

/// Every edge, directed so that the region lies to its left.
std::vector<Segment> edges(const Region& region);

Region translated(Region region, const Point& offset);

/// "(12.0, 20.5)", to the millimetre, for messages.
std::string describe(const Point& point);

}  // namespace throng::detail
