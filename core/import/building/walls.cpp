#include "core/import/building/walls.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/import/building/wall_faces.hpp"
#include "core/scenario/limits.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

/// Anything narrower is a wall. Anything wider may be a corridor, and needs more to go by.
constexpr double kPlainWall = 0.86;

/// Across the open end of a wall that is drawn as two faces.
struct Cap {
    Segment line;
    Point heading;
    std::size_t first = 0;
    std::size_t second = 0;
};

std::vector<Cap> possibleCaps(const std::vector<LooseEnd>& ends) {
    const detail::BoxIndex index = indexOf(ends);
    std::vector<Cap> caps;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        for (const std::size_t j :
             index.meeting(detail::bounds({ends[i].at, ends[i].at}, detail::kThickestWall))) {
            const Point span = ends[j].at - ends[i].at;
            const double across = std::abs(detail::cross(ends[i].heading, span));
            if (j > i && ends[i].heading.dot(ends[j].heading) > 0.95 && across > 1e-3 &&
                span.norm() <= detail::kThickestWall &&
                std::abs(ends[i].heading.dot(span)) <= std::max(0.15, across / 2))
                caps.push_back({{ends[i].at, ends[j].at}, ends[i].heading, i, j});
        }
    }
    std::ranges::stable_sort(caps, {}, [](const Cap& cap) { return detail::length(cap.line); });
    return caps;
}

/// Takes the ends that it joins out of the list. Each takes its nearest partner; a wall of several layers
/// has an end to spare, which shares one.
std::vector<Segment> capsFor(std::vector<LooseEnd>& ends, double widest) {
    const std::vector<Cap> caps = possibleCaps(ends);
    std::vector<bool> taken(ends.size());
    std::vector<Segment> lines;
    for (const bool sharing : {false, true}) {
        for (const Cap& cap : caps) {
            const bool free =
                sharing ? taken[cap.first] != taken[cap.second] : !taken[cap.first] && !taken[cap.second];
            if (!free || detail::length(cap.line) > (sharing ? std::min(widest, 0.45) : widest)) continue;
            taken[cap.first] = taken[cap.second] = true;
            lines.push_back(cap.line);
        }
    }
    std::vector<LooseEnd> left;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        if (!taken[i]) left.push_back(ends[i]);
    }
    ends = left;
    return lines;
}

/// Tells whether a segment is a part of some others.
class SegmentSet {
public:
    explicit SegmentSet(std::vector<Segment> segments)
        : segments_(std::move(segments)), index_(indexOf(segments_)) {}

    [[nodiscard]] bool covers(const Segment& part) const {
        constexpr double kRounding = 1e-4;
        return std::ranges::any_of(index_.meeting(detail::bounds(part, kRounding)), [&](std::size_t i) {
            return std::max(detail::distance(segments_[i], part.from),
                            detail::distance(segments_[i], part.to)) < kRounding;
        });
    }

private:
    std::vector<Segment> segments_;
    detail::BoxIndex index_;
};

using EdgeKey = std::pair<std::pair<double, double>, std::pair<double, double>>;

EdgeKey keyOfEdge(const Segment& edge) {
    const auto from = keyOf(edge.from);
    const auto to = keyOf(edge.to);
    return {std::min(from, to), std::max(from, to)};
}

struct Face {
    Polygon polygon;
    std::vector<Segment> edges;
    double area = 0;
    double thickness = 0;  ///< on average, if it is long and thin
};

class FaceSorter {
public:
    FaceSorter(const Figure& figure, Enclosed rule, const SignsOfUse& signs, const std::vector<Segment>& caps)
        : rule_(rule),
          signs_(signs),
          sheet_(figure.extent().volume()),
          fills_(Shape(figure.fills)),
          caps_(caps) {
        for (const Path& path : figure.paths) {
            if (const Region within = isClosed(path) ? areaWithin(path) : Region(); !within.empty())
                outlines_.emplace(area(within), bounds(within));
        }
    }

    /// From the thinnest, so that a room is known by the walls round it.
    void sort(const Region& polygons, Walls& walls) {
        std::vector<Face> faces;
        for (const Polygon& polygon : polygons) {
            Face& face = faces.emplace_back(polygon, detail::edges({polygon}), area({polygon}));
            face.thickness = 2 * face.area / lengthOf(face.edges);
        }
        std::ranges::stable_sort(faces, {}, &Face::thickness);
        for (const Face& face : faces) {
            if (face.thickness > kPlainWall) break;
            for (const Segment& edge : face.edges) thinEdges_.emplace(keyOfEdge(edge), &face);
        }
        for (const Face& face : faces) {
            const Shape shape(Region{face.polygon});
            const bool filled = fills_.contains(shape.innerPoint());
            const bool thin = fitsIn(face, shape, rule_ == Enclosed::OnlyThin ? kBodyWidth : kPlainWall);
            if (!filled && !thin && !isSolidThoughWide(face, shape)) continue;
            if (!filled && thin && isCupboard(face, shape)) continue;
            if (!filled && !thin) walls.blocks.push_back(shape.innerPoint());
            if (!filled && thin) walls.thickest = std::max(walls.thickest, face.thickness);
            walls.thick.push_back(face.polygon);
            for (const Segment& edge : face.edges) solidEdges_.insert(keyOfEdge(edge));
        }
    }

    [[nodiscard]] bool boundsSolid(const Segment& edge) const {
        return solidEdges_.contains(keyOfEdge(edge));
    }
    [[nodiscard]] bool isCap(const Segment& edge) const { return caps_.covers(edge); }

private:
    static bool fitsIn(const Face& face, const Shape& shape, double width) {
        return face.thickness <= width && area(shape.offset(-width / 2).region()) < 1e-3;
    }

    /// As narrow as a wall, but with a name in it, or with walls round it and a door.
    [[nodiscard]] bool isCupboard(const Face& face, const Shape& shape) const {
        constexpr double kFront = 0.2;
        constexpr double kNarrowestPassage = 0.6;
        if (face.thickness < kBodyWidth || face.area < 0.9 * area(shape.convexHull().region())) return false;
        if (face.thickness >= kNarrowestPassage && holds(shape, signs_.names)) return true;
        double walled = 0;
        for (const Segment& edge : face.edges) walled += bordersWall(edge, face) ? detail::length(edge) : 0;
        return walled > 0.9 * lengthOf(face.edges) && holdsSign(shape.offset(kFront));
    }

    [[nodiscard]] bool bordersWall(const Segment& edge, const Face& own) const {
        const auto [first, last] = thinEdges_.equal_range(keyOfEdge(edge));
        return std::any_of(first, last, [&](const auto& entry) { return entry.second != &own; });
    }

    [[nodiscard]] bool isSolidThoughWide(const Face& face, const Shape& shape) const {
        if (rule_ == Enclosed::OnlyThin) return false;
        const double hull = area(shape.convexHull().region());
        const bool surrounds = face.area < 0.4 * hull && hull > 0.3 * sheet_;
        const bool capped = std::ranges::any_of(face.edges, [&](const Segment& edge) { return isCap(edge); });
        if (rule_ == Enclosed::AllSolid) return !capped;
        double walled = 0;
        for (const Segment& edge : face.edges) walled += boundsSolid(edge) ? detail::length(edge) : 0;
        if (walled > 0.6 * lengthOf(face.edges) || (capped && !surrounds)) return false;
        const bool wallLike = fitsIn(face, shape, detail::kThickestWall + 0.01);
        if (surrounds &&
            (face.thickness < kPlainWall / 2 || (wallLike && (capped || !face.polygon.holes.empty()))))
            return true;
        if (!wallLike && !isSmallOutline(face)) return false;
        return (surrounds && wallLike && !holdsSign(shape.offset(-0.1))) || !holdsSign(shape.offset(0.1));
    }

    static bool holds(const Shape& shape, const std::vector<Point>& points) {
        const detail::Locator inside(shape);
        return std::ranges::any_of(points, [&](const Point& point) { return inside.contains(point); });
    }

    [[nodiscard]] bool holdsSign(const Shape& shape) const {
        return holds(shape, signs_.names) || holds(shape, signs_.doors);
    }

    [[nodiscard]] bool isSmallOutline(const Face& face) const {
        const Point middle = bounds({face.polygon}).center();
        return face.area < 0.2 * sheet_ &&
               std::any_of(
                   outlines_.lower_bound(0.99 * face.area), outlines_.upper_bound(1.01 * face.area),
                   [&](const auto& outline) {
                       return (outline.second.center() - middle).norm() < kNearMiss;
                   });
    }

    Enclosed rule_;
    const SignsOfUse& signs_;
    double sheet_;
    detail::Locator fills_;
    SegmentSet caps_;
    std::multimap<double, Box> outlines_;  ///< by area
    std::set<EdgeKey> solidEdges_;
    std::multimap<EdgeKey, const Face*> thinEdges_;  ///< while faces are sorted
};

/// Long slots between the leaves of a wall, which are open to the floor at its doors.
Region cavitiesOf(const Shape& walls) {
    constexpr double kShortest = 1.5;
    const Shape closed = walls.offset(kBodyWidth / 2 - 0.01).offset(0.01 - kBodyWidth / 2);
    Region slots = closed.minus(walls.offset(1e-3)).region();
    std::erase_if(slots, [](const Polygon& slot) { return bounds({slot}).diagonal().norm() < kShortest; });
    return slots.empty() ? slots : Shape(slots).offset(2e-3).intersected(closed).region();
}

}  // namespace

Region Walls::solid() const {
    Region all = thick;
    if (!lines.empty()) {
        const Shape thin = Shape(lines).joined().offset(kLineThickness / 2);
        const Shape merged = thin.offset(kBodyWidth / 2).offset(-kBodyWidth / 2);
        // Only what closing adds, so that its rounding does not fray the faces.
        for (const Polygon& between : merged.minus(thin.offset(1e-3)).region()) {
            for (const Polygon& part : Shape(Region{between}).offset(2e-3).intersected(merged).region())
                all.push_back(part);
        }
        for (const Polygon& part : thin.region()) all.push_back(part);
    }
    // Walls that are drawn one by one, and meant to touch, miss each other by rounding.
    constexpr double kHairline = 1e-3;
    const Shape whole = Shape(all).offset(kHairline).offset(-kHairline).simplified(2e-4);
    const Region cavities = cavitiesOf(whole);
    return cavities.empty() ? whole.region() : whole.united(Shape(cavities)).simplified(2e-4).region();
}

Walls wallsOf(const Figure& figure, Enclosed rule, const SignsOfUse& signsOfUse) {
    if (figure.paths.empty()) return {.thick = figure.fills};
    Walls walls;
    Linework linework(segmentsOf(figure.strokes()));
    walls.closedGaps = linework.linksFrom(linework.looseEnds(), kNearMiss);
    linework = linework.with(walls.closedGaps);
    std::vector<LooseEnd> ends = linework.looseEnds();
    std::erase_if(ends, [](const LooseEnd& end) { return end.stub; });
    std::vector<Segment> caps = capsFor(ends, rule == Enclosed::OnlyThin ? kBodyWidth : kPlainWall);
    std::vector<Segment> links = linework.linksFrom(ends, kBodyWidth - 0.01);
    if (rule == Enclosed::ByShape)
        std::ranges::copy(capsFor(ends, detail::kThickestWall), std::back_inserter(caps));
    walls.closedGaps.insert(walls.closedGaps.end(), links.begin(), links.end());
    std::erase_if(walls.closedGaps, [](const Segment& gap) { return detail::length(gap) < 1e-3; });
    links.insert(links.end(), caps.begin(), caps.end());
    linework = linework.with(links);

    FaceSorter sorter(figure, rule, signsOfUse, caps);
    // The fills are among the faces, with their points on the same grid as the rest.
    sorter.sort(linework.faces(), walls);
    std::set<std::size_t> stubs;
    for (const LooseEnd& end : linework.looseEnds()) {
        if (end.stub) stubs.insert(end.line);
    }
    const detail::Locator inWall{Shape(walls.thick)};
    for (std::size_t i = 0; i < linework.lines().size(); ++i) {
        if (stubs.contains(i)) continue;
        std::ranges::copy_if(segmentsOf({linework.lines()[i]}), std::back_inserter(walls.lines),
                             [&](const Segment& line) {
                                 return !sorter.boundsSolid(line) && !sorter.isCap(line) &&
                                        !inWall.contains(detail::pointAt(line, 0.5));
                             });
    }
    return walls;
}

}  // namespace throng::imports
