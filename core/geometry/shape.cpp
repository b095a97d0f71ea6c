#include "core/geometry/shape.hpp"

#include <geos_c.h>
#include <tbb/parallel_for.h>

#include <stdexcept>
#include <utility>

#include "core/geometry/planar.hpp"
#include "core/input_error.hpp"

namespace throng::detail {
namespace {

/// From here on it pays to keep apart the rings that do not meet.
constexpr std::size_t kManyRings = 1000;

class Context {
public:
    Context() {
        GEOSContext_setErrorMessageHandler_r(
            handle_.get(), [](const char* text, void* target) { *static_cast<std::string*>(target) = text; },
            &lastError_);
    }

    [[nodiscard]] GEOSContextHandle_t handle() const { return handle_.get(); }

    /// Without the name of the exception in front.
    [[nodiscard]] std::string lastError() const {
        const std::size_t colon = lastError_.find("Exception: ");
        return colon == std::string::npos ? lastError_ : lastError_.substr(lastError_.find(' ', colon) + 1);
    }

private:
    std::unique_ptr<GEOSContextHandle_HS, void (*)(GEOSContextHandle_t)> handle_{GEOS_init_r(),
                                                                                 GEOS_finish_r};
    std::string lastError_;
};

Context& context() {
    thread_local Context instance;
    return instance;
}

GEOSContextHandle_t geos() {
    return context().handle();
}

template <typename T>
T* checked(T* result) {
    if (result == nullptr) throw std::runtime_error("geometry operation failed: " + context().lastError());
    return result;
}

struct Destroy {
    void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(geos(), geometry); }
};
using Owned = std::unique_ptr<GEOSGeometry, Destroy>;

GEOSCoordSequence* makeSequence(const std::vector<Point>& points) {
    return checked(GEOSCoordSeq_copyFromBuffer_r(geos(), points.front().data(), points.size(), 0, 0));
}

GEOSGeometry* makeRing(Ring ring) {
    ring.push_back(ring.front());
    return checked(GEOSGeom_createLinearRing_r(geos(), makeSequence(ring)));
}

GEOSGeometry* makePolygon(const Polygon& polygon) {
    std::vector<GEOSGeometry*> holes;
    holes.reserve(polygon.holes.size());
    for (const Ring& hole : polygon.holes) holes.push_back(makeRing(hole));
    return checked(GEOSGeom_createPolygon_r(geos(), makeRing(polygon.outline), holes.data(), holes.size()));
}

GEOSGeometry* makeLine(const Segment& segment) {
    return checked(GEOSGeom_createLineString_r(geos(), makeSequence({segment.from, segment.to})));
}

template <typename Item>
GEOSGeometry* makeCollection(int type, const std::vector<Item>& items, GEOSGeometry* (*make)(const Item&)) {
    std::vector<GEOSGeometry*> parts;
    parts.reserve(items.size());
    for (const Item& item : items) parts.push_back(make(item));
    return checked(GEOSGeom_createCollection_r(geos(), type, parts.data(), parts.size()));
}

std::vector<Point> pointsOf(const GEOSGeometry* line) {
    std::vector<Point> points(GEOSGeomGetNumPoints_r(geos(), line));
    if (!points.empty()) {
        GEOSCoordSeq_copyToBuffer_r(geos(), GEOSGeom_getCoordSeq_r(geos(), line), points.front().data(), 0,
                                    0);
    }
    return points;
}

Ring ringOf(const GEOSGeometry* line) {
    Ring ring = pointsOf(line);
    if (!ring.empty()) ring.pop_back();
    return ring;
}

Polygon polygonOf(const GEOSGeometry* geometry) {
    Polygon polygon{.outline = ringOf(GEOSGetExteriorRing_r(geos(), geometry))};
    for (int i = 0; i < GEOSGetNumInteriorRings_r(geos(), geometry); ++i) {
        polygon.holes.push_back(ringOf(GEOSGetInteriorRingN_r(geos(), geometry, i)));
    }
    return polygon;
}

/// Calls `visit(part, type)` for each non-empty geometry that is not itself a collection.
template <typename Visit>
void forEachPart(const GEOSGeometry* geometry, const Visit& visit) {
    const int type = GEOSGeomTypeId_r(geos(), geometry);
    if (type >= GEOS_MULTIPOINT && type <= GEOS_GEOMETRYCOLLECTION) {
        for (int i = 0; i < GEOSGetNumGeometries_r(geos(), geometry); ++i) {
            forEachPart(GEOSGetGeometryN_r(geos(), geometry, i), visit);
        }
    } else if (GEOSisEmpty_r(geos(), geometry) == 0) {
        visit(geometry, type);
    }
}

Region regionOf(const GEOSGeometry* geometry) {
    Region region;
    forEachPart(geometry, [&](const GEOSGeometry* part, int type) {
        if (type == GEOS_POLYGON) region.push_back(polygonOf(part));
    });
    return region;
}

/// GEOS parses by recursion, so unbounded nesting would overflow the stack.
void refuseDeepNesting(const std::string& wkt) {
    constexpr int kDeepest = 32;
    int depth = 0;
    for (const char letter : wkt) {
        if (letter == ')') --depth;
        if (letter == '(' && ++depth > kDeepest) throw InputError("", "brackets nest more than 32 deep");
    }
}

}  // namespace

Region readPolygons(const std::string& wkt) {
    refuseDeepNesting(wkt);
    GEOSWKTReader* reader = checked(GEOSWKTReader_create_r(geos()));
    GEOSWKTReader_setFixStructure_r(geos(), reader, 1);  // closes a ring that lacks its last vertex
    const Owned geometry(GEOSWKTReader_read_r(geos(), reader, wkt.c_str()));
    GEOSWKTReader_destroy_r(geos(), reader);
    if (!geometry) {
        throw InputError("", "not WKT such as \"POLYGON ((0 0, 4 0, 4 3, 0 3, 0 0))\": " +
                                 context().lastError().substr(0, 200));
    }
    Region region;
    forEachPart(geometry.get(), [&](const GEOSGeometry* part, int type) {
        if (type != GEOS_POLYGON) {
            throw InputError("",
                             "only polygons are allowed, not points, lines or curves; "
                             "draw a thin wall as a polygon 1 cm wide");
        }
        region.push_back(polygonOf(part));
    });
    if (region.empty()) throw InputError("", "holds no polygon");
    return region;
}

std::optional<PolygonFlaw> flawIn(const Polygon& polygon) {
    const auto tooShort = [](const Ring& ring) { return ring.size() < 3; };
    if (tooShort(polygon.outline) || std::ranges::any_of(polygon.holes, tooShort)) {
        return PolygonFlaw{"a ring has fewer than three vertices"};
    }
    char* reason = nullptr;
    GEOSGeometry* location = nullptr;
    if (GEOSisValidDetail_r(geos(), Owned(makePolygon(polygon)).get(), 0, &reason, &location) == 1) return {};
    const Owned spot(checked(location));
    const std::string text = reason;
    GEOSFree_r(geos(), reason);
    Point at;
    GEOSGeomGetX_r(geos(), spot.get(), &at.x());
    GEOSGeomGetY_r(geos(), spot.get(), &at.y());
    return PolygonFlaw{text + " at " + describe(at), at};
}

Region mended(const Polygon& polygon) {
    if (polygon.outline.size() < 3) return {};
    const Owned valid(checked(GEOSMakeValid_r(geos(), Owned(makePolygon(polygon)).get())));
    return regionOf(valid.get());
}

Region bandAlong(const std::vector<Point>& points, double width) {
    const Owned line(checked(GEOSGeom_createLineString_r(geos(), makeSequence(points))));
    const Owned band(checked(
        GEOSBufferWithStyle_r(geos(), line.get(), width / 2, 8, GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_MITRE, 3)));
    return regionOf(band.get());
}

std::vector<Point> thinned(const std::vector<Point>& points, double tolerance) {
    if (points.size() < 3) return points;
    const Owned line(checked(GEOSGeom_createLineString_r(geos(), makeSequence(points))));
    return pointsOf(Owned(checked(GEOSSimplify_r(geos(), line.get(), tolerance))).get());
}

Shape::Shape(GEOSGeometry* owned) : geometry_(checked(owned), Destroy()) {}

Shape::Shape(const Region& region)
    : Shape((region.size() < kManyRings ? GEOSUnaryUnion_r : GEOSDisjointSubsetUnion_r)(
          geos(), Owned(makeCollection(GEOS_MULTIPOLYGON, region, makePolygon)).get())) {}

Shape::Shape(const std::vector<Segment>& segments)
    : Shape(makeCollection(GEOS_MULTILINESTRING, segments, makeLine)) {}

Shape Shape::minus(const Shape& other) const {
    return Shape(GEOSDifference_r(geos(), geometry_.get(), other.geometry_.get()));
}

Shape Shape::intersected(const Shape& other) const {
    return Shape(GEOSIntersection_r(geos(), geometry_.get(), other.geometry_.get()));
}

Shape Shape::united(const Shape& other) const {
    return Shape(GEOSUnion_r(geos(), geometry_.get(), other.geometry_.get()));
}

Shape Shape::grown(double distance) const {
    constexpr int kSegmentsPerQuadrant = 24;  // the chords stay within 0.06 % of the arc
    return Shape(GEOSBuffer_r(geos(), geometry_.get(), distance, kSegmentsPerQuadrant));
}

Shape Shape::shrunk(double distance) const {
    const auto grownBy = [](const GEOSGeometry* geometry, double metres) {
        return Shape(
            GEOSBufferWithStyle_r(geos(), geometry, metres, 8, GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_MITRE, 1.01));
    };
    if (GEOSGeomTypeId_r(geos(), geometry_.get()) != GEOS_POLYGON ||
        std::cmp_less(GEOSGetNumInteriorRings_r(geos(), geometry_.get()), kManyRings))
        return grownBy(geometry_.get(), -distance);

    // For a whole polygon, GEOS takes time with the square of its holes.
    const Polygon whole = polygonOf(geometry_.get());
    std::vector<Region> grown(whole.holes.size());
    tbb::parallel_for(std::size_t{0}, grown.size(), [&](std::size_t i) {
        grown[i] = grownBy(Owned(makePolygon({whole.holes[i]})).get(), distance).region();
    });
    Region holes;
    for (Region& hole : grown) std::ranges::move(hole, std::back_inserter(holes));
    return grownBy(Owned(makePolygon({whole.outline})).get(), -distance).minus(Shape(holes));
}

Shape Shape::offset(double distance) const {
    return Shape(
        GEOSBufferWithStyle_r(geos(), geometry_.get(), distance, 8, GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_MITRE, 5));
}

Shape Shape::simplified(double tolerance) const {
    return Shape(GEOSTopologyPreserveSimplify_r(geos(), geometry_.get(), tolerance));
}

Region Shape::faces(double tolerance) const {
    return Shape(GEOSSnap_r(geos(), geometry_.get(), geometry_.get(), tolerance)).noded(1e-4).faces();
}

Shape Shape::noded(double grid) const {
    return Shape(GEOSUnaryUnionPrec_r(geos(), geometry_.get(), grid));
}

Region Shape::faces() const {
    const GEOSGeometry* all = geometry_.get();
    return Shape(GEOSPolygonize_r(geos(), &all, 1)).region();
}

Shape Shape::filled() const {
    return Shape(GEOSBuildArea_r(geos(), geometry_.get()));
}

Shape Shape::joined() const {
    return Shape(GEOSLineMerge_r(geos(), geometry_.get()));
}

Shape Shape::canonical() const {
    constexpr double kStraight = 1e-6;
    const auto normalised = [](GEOSGeometry* geometry) {
        GEOSNormalize_r(geos(), checked(geometry));
        return Shape(geometry);
    };
    const Shape ordered = normalised(GEOSGeom_clone_r(geos(), geometry_.get()));
    return normalised(GEOSTopologyPreserveSimplify_r(geos(), ordered.geometry_.get(), kStraight));
}

Shape Shape::convexHull() const {
    return Shape(GEOSConvexHull_r(geos(), geometry_.get()));
}

Shape Shape::triangulated() const {
    return Shape(GEOSConstrainedDelaunayTriangulation_r(geos(), geometry_.get()));
}

Region Shape::region() const {
    return regionOf(geometry_.get());
}

std::vector<Segment> Shape::segments() const {
    std::vector<Segment> segments;
    forEachPart(geometry_.get(), [&](const GEOSGeometry* part, int type) {
        if (type != GEOS_LINESTRING) return;
        const std::vector<Point> points = pointsOf(part);
        for (std::size_t i = 1; i < points.size(); ++i) segments.push_back({points[i - 1], points[i]});
    });
    return segments;
}

std::vector<std::vector<Point>> Shape::lines() const {
    std::vector<std::vector<Point>> found;
    forEachPart(geometry_.get(), [&](const GEOSGeometry* part, int type) {
        if (type == GEOS_LINESTRING) found.push_back(pointsOf(part));
    });
    return found;
}

Point Shape::innerPoint() const {
    const Owned spot(checked(GEOSPointOnSurface_r(geos(), geometry_.get())));
    Point at = Point::Zero();
    GEOSGeomGetX_r(geos(), spot.get(), &at.x());
    GEOSGeomGetY_r(geos(), spot.get(), &at.y());
    return at;
}

Locator::Locator(Shape shape)
    : shape_(std::move(shape)),
      prepared_(checked(GEOSPrepare_r(geos(), shape_.geometry_.get())),
                [](const GEOSPreparedGeometry* prepared) { GEOSPreparedGeom_destroy_r(geos(), prepared); }) {}

bool Locator::contains(const Point& point) const {
    return GEOSPreparedIntersectsXY_r(geos(), prepared_.get(), point.x(), point.y()) == 1;
}

bool Locator::meets(const Shape& other) const {
    return GEOSPreparedIntersects_r(geos(), prepared_.get(), other.geometry_.get()) == 1;
}

Point Locator::nearest(const Point& point) const {
    if (contains(point)) return point;
    const Owned query(checked(GEOSGeom_createPointFromXY_r(geos(), point.x(), point.y())));
    GEOSCoordSequence* pair = checked(GEOSPreparedNearestPoints_r(geos(), prepared_.get(), query.get()));
    Point found;
    GEOSCoordSeq_getXY_r(geos(), pair, 0, &found.x(), &found.y());
    GEOSCoordSeq_destroy_r(geos(), pair);
    return found;
}

BoxIndex::BoxIndex(const std::vector<Box>& boxes)
    : places_(std::make_shared<std::vector<std::size_t>>(boxes.size())),
      tree_(checked(GEOSSTRtree_create_r(geos(), 10)),
            [](GEOSSTRtree* tree) { GEOSSTRtree_destroy_r(geos(), tree); }) {
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        (*places_)[i] = i;
        if (boxes[i].isEmpty()) continue;
        const Owned diagonal(makeLine({boxes[i].min(), boxes[i].max()}));  // the tree copies its bounds
        GEOSSTRtree_insert_r(geos(), tree_.get(), diagonal.get(), &(*places_)[i]);
    }
}

std::vector<std::size_t> BoxIndex::meeting(const Box& box) const {
    std::vector<std::size_t> found;
    const auto collect = [](void* place, void* list) {
        static_cast<std::vector<std::size_t>*>(list)->push_back(*static_cast<std::size_t*>(place));
    };
    GEOSSTRtree_query_r(geos(), tree_.get(), Owned(makeLine({box.min(), box.max()})).get(), collect, &found);
    std::ranges::sort(found);
    return found;
}

}  // namespace throng::detail
