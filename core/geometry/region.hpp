#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <string>
#include <vector>

namespace throng {

/// Metres; x points east and y north.
using Point = Eigen::Vector2d;
using Box = Eigen::AlignedBox2d;

struct Segment {
    Point from = Point::Zero();
    Point to = Point::Zero();

    bool operator==(const Segment&) const = default;
};

/// A closed outline. The first vertex is not repeated at the end.
using Ring = std::vector<Point>;

struct Polygon {
    Ring outline;
    std::vector<Ring> holes;

    bool operator==(const Polygon&) const = default;
};

/// The union of some polygons.
using Region = std::vector<Polygon>;

/// Reads a WKT polygon, multipolygon or collection of them. Throws InputError.
Region regionFromWkt(const std::string& wkt);

/// WKT from which regionFromWkt restores every coordinate exactly.
std::string toWkt(const Region& region);

Region rectangle(const Box& box);
Box bounds(const Region& region);

/// In m². Where polygons overlap, the overlap counts once for each.
double area(const Region& region);

}  // namespace throng
