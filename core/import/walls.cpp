#include "core/import/walls.hpp"

#include <algorithm>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

constexpr double kMeeting = 0.01;  // metres within which two ends are meant to meet

bool isClosed(const Path& path) {
    return path.size() > 3 && (path.front() - path.back()).norm() <= 5 * kMeeting;
}

Region areaWithin(Path path) {
    if (path.front() == path.back()) path.pop_back();
    Region region = detail::mended({.outline = std::move(path)});
    std::erase_if(region, [](const Polygon& part) { return area({part}) < 1e-4; });
    return region;
}

void append(const Region& more, Region& region) {
    region.insert(region.end(), more.begin(), more.end());
}

std::vector<Segment> segmentsOf(const std::vector<Path>& paths) {
    std::vector<Segment> segments;
    for (const Path& path : paths) {
        for (std::size_t i = 1; i < path.size(); ++i) segments.push_back({path[i - 1], path[i]});
    }
    return segments;
}

Shape withoutHoles(const Shape& shape) {
    Region region = shape.region();
    for (Polygon& polygon : region) polygon.holes.clear();
    return Shape(region);
}

double totalLength(const std::vector<Segment>& segments) {
    double total = 0;
    for (const Segment& segment : segments) total += detail::length(segment);
    return total;
}

/// Bridges gaps no wider than it must to take in nearly all that wider bridges would.
Region envelopeOf(const Shape& walls) {
    Region best;
    for (const double gap : {12.0, 6.0, 3.0, 1.5, 0.1}) {
        const Region inside = withoutHoles(walls.offset(gap / 2))
                                  .offset(-gap / 2 - kMeeting / 2)
                                  .intersected(walls.convexHull())
                                  .canonical()
                                  .region();
        if (!best.empty() && area(inside) < 0.9 * area(best)) break;
        best = inside;
    }
    std::erase_if(best, [](const Polygon& part) { return area({part}) < 1; });
    return best;
}

}  // namespace

Outlines outlinesIn(const Layer& layer, bool closeAll) {
    Outlines outlines{layer.fills};
    std::vector<Path> open;
    for (const Path& path : layer.paths) {
        if (isClosed(path)) append(areaWithin(path), outlines.areas);
        if (!isClosed(path)) open.push_back(path);
    }
    if (open.empty()) return outlines;
    Region faces = Shape(segmentsOf(open)).faces(kMeeting);
    for (Polygon& face : faces) face.holes.clear();
    append(faces, outlines.areas);
    const Shape bounding = Shape(detail::edges(faces)).grown(2 * kMeeting);
    for (const Path& path : open) {
        if (totalLength(Shape(segmentsOf({path})).minus(bounding).segments()) < 5 * kMeeting) continue;
        const Region closed = closeAll ? areaWithin(path) : Region();
        append(closed, outlines.areas);
        if (closed.empty()) outlines.leftOver.push_back(path);
    }
    return outlines;
}

Region wallsAlong(const std::vector<Path>& paths) {
    constexpr double kHalfBody = 0.15;
    if (paths.empty()) return {};
    const Shape thin = Shape(segmentsOf(paths)).offset(kLineThickness / 2);
    Region walls = thin.offset(kHalfBody).offset(-kHalfBody).region();
    append(thin.region(), walls);
    return Shape(walls).simplified(1e-3).region();
}

Building buildingOf(const Layer& walls, const Box& box) {
    // A small closed outline is a pillar, a piece of wall or a room without a door; a large one is the
    // building's.
    Region solid = walls.fills;
    std::vector<Path> lines;
    for (const Path& path : walls.paths) {
        const Region within = isClosed(path) ? areaWithin(path) : Region();
        if (!within.empty() && area(within) < 0.2 * box.volume()) {
            append(within, solid);
        } else {
            lines.push_back(path);
        }
    }
    append(wallsAlong(lines), solid);
    const Shape all(solid);
    Building building{.outline = envelopeOf(all)};
    // The envelope leaves slivers of floor outside some corners.
    for (const Polygon& part : Shape(building.outline).minus(all).region()) {
        if (area({part}) < 0.05) append(Shape(Region{part}).offset(1e-3).region(), solid);
    }
    building.walls = Shape(solid).canonical().region();
    const std::vector<Segment> edges = detail::edges(building.outline);
    if (!edges.empty()) building.gaps = Shape(edges).minus(all.offset(kMeeting / 10)).segments();
    if (edges.empty() || totalLength(building.gaps) > totalLength(edges) / 2)
        return {rectangle(box), building.walls, {}, false};
    std::erase_if(building.gaps, [](const Segment& gap) { return detail::length(gap) < 0.5; });
    return building;
}

}  // namespace throng::imports
