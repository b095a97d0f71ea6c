#include "core/import/entity.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

constexpr double kLongestStep = std::numbers::pi / 18;
constexpr double kShortestStep = std::numbers::pi / 3600;

std::size_t stretchesIn(const Curve& curve) {
    return curve.vertices.empty() ? 0 : curve.vertices.size() - (curve.closed ? 0 : 1);
}

const Point& endOfStretch(const Curve& curve, std::size_t i) {
    return curve.vertices[(i + 1) % curve.vertices.size()].at;
}

bool isArc(const CurveVertex& from, const Point& to) {
    return std::abs(from.bulge) > 1e-6 && from.at != to;
}

Point centreOfArc(const CurveVertex& from, const Point& to) {
    return (from.at + to) / 2 + detail::leftNormal(to - from.at) * (1 / from.bulge - from.bulge) / 4;
}

/// Adds all but its first point.
void addStretch(const CurveVertex& from, const Point& to, double tolerance, Path& path) {
    if (isArc(from, to)) {
        const Point centre = centreOfArc(from, to);
        const Point spoke = from.at - centre;
        const double angle = 4 * std::atan(from.bulge);
        const double step = std::clamp(std::sqrt(8 * tolerance / spoke.norm()), kShortestStep, kLongestStep);
        const int steps = static_cast<int>(std::ceil(std::abs(angle) / step - 1e-6));
        for (int i = 1; i < steps; ++i)
            path.emplace_back(centre + Eigen::Rotation2Dd(angle * i / steps) * spoke);
    }
    if (to != path.back()) path.push_back(to);
}

Region taperAlong(const Path& path, double startWidth, double endWidth) {
    Ring left;
    Ring right;
    const std::size_t last = path.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
        const Point along = (path[std::min(i + 1, last)] - path[i == 0 ? 0 : i - 1]).normalized();
        const Point half = detail::leftNormal(along) * std::lerp(startWidth, endWidth, 1.0 * i / last) / 2;
        left.emplace_back(path[i] + half);
        right.emplace_back(path[i] - half);
    }
    left.insert(left.end(), right.rbegin(), right.rend());
    return detail::mended({.outline = left});
}

/// Stretches of one width are taken together, so that their corners are sharp.
void addWithWidths(const Curve& curve, double tolerance, double thinnest, Figure& figure) {
    const auto isEven = [](const CurveVertex& vertex, double width) {
        return vertex.startWidth == width && vertex.endWidth == width;
    };
    for (std::size_t i = 0; i < stretchesIn(curve);) {
        const CurveVertex& first = curve.vertices[i];
        const bool even = isEven(first, first.startWidth);
        Path run{first.at};
        do {
            addStretch(curve.vertices[i], endOfStretch(curve, i), tolerance, run);
            ++i;
        } while (i < stretchesIn(curve) && even && isEven(curve.vertices[i], first.startWidth));
        if (run.size() < 2) continue;
        if (std::max(first.startWidth, first.endWidth) <= thinnest) {
            figure.paths.push_back(std::move(run));
        } else {
            figure.add({even ? detail::bandAlong(run, first.startWidth)
                             : taperAlong(run, first.startWidth, first.endWidth)});
        }
    }
}

/// What lies within an odd number of the rings.
Region areaOfRings(const std::vector<Path>& rings, double grid) {
    if (rings.size() == 1) return detail::mended({.outline = {rings[0].begin(), rings[0].end() - 1}});
    const std::vector<Segment> segments = segmentsOf(rings);
    return segments.empty() ? Region() : Shape(segments).noded(grid).filled().region();
}

/// Where a face passes through a height.
void addSection(const SpatialFace& face, double height, std::vector<Path>& lines) {
    Path crossings;
    for (std::size_t i = 0; i < face.size(); ++i) {
        const auto [low, high] = std::minmax(face[i], face[(i + 1) % face.size()],
                                             [](const auto& a, const auto& b) { return a.z() < b.z(); });
        if (low.z() <= height && high.z() > height)
            crossings.emplace_back(
                (low + (high - low) * (height - low.z()) / (high.z() - low.z())).head<2>());
    }
    if (crossings.size() < 2) return;
    const Point along = crossings[1] - crossings[0];
    std::ranges::sort(crossings, {}, [&](const Point& point) { return along.dot(point); });
    for (std::size_t i = 1; i < crossings.size(); i += 2) {
        if (crossings[i - 1] != crossings[i]) lines.push_back({crossings[i - 1], crossings[i]});
    }
}

Figure figureOfFaces(const Entity& entity, const Flattening& flattening, double grid) {
    Figure figure;
    const double height = entity.top - entity.bottom;
    if (height <= 100 * grid) {
        for (const SpatialFace& face : entity.faces) {
            Polygon flat;
            for (const Eigen::Vector3d& corner : face) flat.outline.emplace_back(corner.head<2>());
            figure.add({detail::mended(flat)});
        }
        return figure;
    }
    const double cut = std::clamp(flattening.cut.value_or(entity.bottom + height / 2),
                                  entity.bottom + height / 100, entity.top - height / 100);
    for (const SpatialFace& face : entity.faces) addSection(face, cut, figure.paths);
    return figure;
}

void addArcs(const Curve& curve, Figure& figure) {
    for (std::size_t i = 0; i < stretchesIn(curve); ++i) {
        const CurveVertex& from = curve.vertices[i];
        const Point& to = endOfStretch(curve, i);
        if (isArc(from, to))
            figure.arcs.push_back({centreOfArc(from, to), from.at, to, 4 * std::atan(std::abs(from.bulge))});
    }
}

Figure figureOfCurves(const Entity& entity, const Flattening& flattening, double scale) {
    constexpr double kHairline = 0.02;  // metres
    const double tolerance = flattening.tolerance.value_or(INFINITY) / scale;
    Figure figure;
    for (Curve curve : entity.curves) {
        curve.closed = curve.closed || entity.filled;
        if (!entity.filled) addArcs(curve, figure);
        if (flattening.widths && !entity.filled && !curve.sampled) {
            addWithWidths(curve, tolerance, flattening.tolerance ? kHairline / scale : 0, figure);
        } else if (Path path = pathOf(curve, tolerance); path.size() > 1) {
            figure.paths.push_back(std::move(path));
        }
    }
    if (entity.filled) return {areaOfRings(figure.paths, 1e-6 / scale)};
    return figure;
}

template <typename Move>
void movePoints(Figure& figure, const Move& move) {
    for (Path& path : figure.paths) std::ranges::for_each(path, move);
    for (Polygon& polygon : figure.fills) {
        std::ranges::for_each(polygon.outline, move);
        for (Ring& hole : polygon.holes) std::ranges::for_each(hole, move);
    }
    for (Arc& arc : figure.arcs) {
        for (Point* point : {&arc.centre, &arc.from, &arc.to}) move(*point);
    }
}

}  // namespace

Box Figure::extent() const {
    Box box = bounds(fills);
    for (const Path& path : paths) {
        for (const Point& point : path) box.extend(point);
    }
    return box;
}

std::size_t Figure::vertices() const {
    std::size_t count = 0;
    for (const Path& path : paths) count += path.size();
    for (const Polygon& polygon : fills) {
        count += polygon.outline.size();
        for (const Ring& hole : polygon.holes) count += hole.size();
    }
    return count;
}

std::vector<Path> Figure::strokes() const {
    std::vector<Path> all = paths;
    for (Ring& ring : detail::orientedRings(fills)) {
        ring.push_back(ring.front());
        all.push_back(std::move(ring));
    }
    return all;
}

void Figure::add(const Figure& more) {
    fills.insert(fills.end(), more.fills.begin(), more.fills.end());
    paths.insert(paths.end(), more.paths.begin(), more.paths.end());
    arcs.insert(arcs.end(), more.arcs.begin(), more.arcs.end());
}

Figure figureOf(const Entity& entity, const Flattening& flattening) {
    Figure figure;
    if (const double stretch = entity.placement.linear().colwise().norm().maxCoeff(); stretch > 0)
        figure = figureOfCurves(entity, flattening, flattening.scale * stretch);
    movePoints(figure, [&](Point& point) { point = entity.placement * point; });
    figure.add({entity.polygons});
    figure.add(figureOfFaces(entity, flattening, 1e-5 / flattening.scale));
    if (!flattening.tolerance) return figure;

    movePoints(figure, [&](Point& point) { point = (point * flattening.scale * 1e6).array().round() / 1e6; });
    for (const Polygon& polygon : std::exchange(figure.fills, {})) figure.add({detail::mended(polygon)});
    for (Path& path : figure.paths) path.erase(std::ranges::unique(path).begin(), path.end());
    std::erase_if(figure.paths, [](const Path& path) { return path.size() < 2; });
    return figure;
}

Path pathOf(const Curve& curve, double tolerance) {
    if (curve.vertices.empty()) return {};
    Path path{curve.vertices.front().at};
    for (std::size_t i = 0; i < stretchesIn(curve); ++i)
        addStretch(curve.vertices[i], endOfStretch(curve, i), tolerance, path);
    return curve.sampled && std::isfinite(tolerance) ? detail::thinned(path, tolerance) : path;
}

std::vector<Segment> segmentsOf(const std::vector<Path>& paths) {
    std::vector<Segment> segments;
    for (const Path& path : paths) {
        for (std::size_t i = 1; i < path.size(); ++i) segments.push_back({path[i - 1], path[i]});
    }
    return segments;
}

}  // namespace throng::imports
