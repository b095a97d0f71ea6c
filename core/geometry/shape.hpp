#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/region.hpp"

struct GEOSGeom_t;
struct GEOSPrepGeom_t;
struct GEOSSTRtree_t;

namespace throng::detail {

/// The polygons of a WKT text, as written. Throws InputError.
Region readPolygons(const std::string& wkt);

struct PolygonFlaw {
    std::string reason;
    std::optional<Point> point;
};

/// Why a polygon is not valid, with the spot; nothing when it is.
std::optional<PolygonFlaw> flawIn(const Polygon& polygon);

/// What a polygon covers that may cross or touch itself.
Region mended(const Polygon& polygon);

/// A strip of `width` along two or more points, with flat ends and sharp corners.
Region bandAlong(const std::vector<Point>& points, double width);

/// A line with fewer points, which stays within `tolerance` of the given one.
std::vector<Point> thinned(const std::vector<Point>& points, double tolerance);

/// An immutable GEOS geometry, for set operations.
class Shape {
public:
    /// The union of valid polygons.
    explicit Shape(const Region& region);
    explicit Shape(const std::vector<Segment>& segments);

    [[nodiscard]] Shape minus(const Shape& other) const;
    [[nodiscard]] Shape intersected(const Shape& other) const;
    [[nodiscard]] Shape united(const Shape& other) const;

    /// Everything within `distance` of the shape.
    [[nodiscard]] Shape grown(double distance) const;

    /// What lies at least `distance` inside. Corners are cut by one straight line that touches the true arc.
    [[nodiscard]] Shape shrunk(double distance) const;

    /// Grown, or for a negative distance shrunk, with sharp corners. Lines get flat ends.
    [[nodiscard]] Shape offset(double distance) const;

    /// With fewer vertices, and no edge moved by more than `tolerance`.
    [[nodiscard]] Shape simplified(double tolerance) const;

    /// The faces that its lines enclose, once ends within `tolerance` of each other are joined.
    [[nodiscard]] Region faces(double tolerance) const;

    /// Its lines without repeats, split wherever they meet, and with their points on a grid of this spacing.
    [[nodiscard]] Shape noded(double grid) const;

    /// The faces that noded lines enclose.
    [[nodiscard]] Region faces() const;

    /// What noded lines enclose, where a ring within another is a hole.
    [[nodiscard]] Shape filled() const;

    /// Noded lines, joined wherever just two meet.
    [[nodiscard]] Shape joined() const;

    /// Without vertices on straight lines, and in a vertex order that does not depend on the input's.
    [[nodiscard]] Shape canonical() const;

    [[nodiscard]] Shape convexHull() const;
    [[nodiscard]] Shape triangulated() const;

    /// The parts that have an area.
    [[nodiscard]] Region region() const;

    /// The parts that are lines.
    [[nodiscard]] std::vector<Segment> segments() const;
    [[nodiscard]] std::vector<std::vector<Point>> lines() const;

    /// A point well inside a shape that is not empty.
    [[nodiscard]] Point innerPoint() const;

private:
    friend class Locator;
    explicit Shape(GEOSGeom_t* owned);

    std::shared_ptr<GEOSGeom_t> geometry_;
};

/// Answers many questions about points and one shape. For one thread at a time.
class Locator {
public:
    explicit Locator(Shape shape);

    /// The boundary counts.
    [[nodiscard]] bool contains(const Point& point) const;

    /// Touching counts.
    [[nodiscard]] bool meets(const Shape& other) const;

    /// The point itself if it is contained.
    [[nodiscard]] Point nearest(const Point& point) const;

private:
    Shape shape_;
    std::shared_ptr<const GEOSPrepGeom_t> prepared_;
};

/// Finds the boxes that meet a box. For one thread at a time.
class BoxIndex {
public:
    explicit BoxIndex(const std::vector<Box>& boxes);

    /// Their places in the list, in rising order.
    [[nodiscard]] std::vector<std::size_t> meeting(const Box& box) const;

private:
    std::shared_ptr<std::vector<std::size_t>> places_;  ///< what the tree's entries point to
    std::shared_ptr<GEOSSTRtree_t> tree_;
};

}  // namespace throng::detail
