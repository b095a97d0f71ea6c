#include "ui/render/flow_layer.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/planar.hpp"
#include "core/geometry/point_hash.hpp"

namespace throng::render {
namespace {

using detail::leftNormal;

/// Cells with a direction, about `stride` cells apart: on a regular lattice where it has data, and as near to
/// it as there is room elsewhere, so that narrow passages get arrows too.
std::vector<Eigen::Index> thinnedCells(const Fields& fields, const detail::CellRange& range,
                                       std::int64_t stride) {
    const auto spacing = static_cast<double>(stride);
    const auto placeOf = [&](Eigen::Index cell) { return Point(fields.grid.cells[cell].cast<double>()); };
    const std::int64_t skip = 1 + stride / 6;  // bounds the work by the size of the canvas
    std::vector<std::pair<double, Eigen::Index>> candidates;
    detail::forEachCellIn(fields.grid, range, [&](Eigen::Index i) {
        if (!fields.directionX.hasData[i] || fields.walkableFraction.values[i] < 0.5) return;
        const Point node = (placeOf(i) / spacing).array().floor() * spacing + std::floor(spacing / 2);
        const Eigen::Vector2i offset = (placeOf(i) - node).cast<int>();
        if (offset.x() % skip != 0 || offset.y() % skip != 0) return;
        const double cutByWall = fields.walkableFraction.values[i] < 0.9 ? 2 * spacing * spacing : 0;
        candidates.emplace_back(offset.squaredNorm() + cutByWall, i);
    });
    std::ranges::sort(candidates);

    std::vector<Eigen::Index> chosen;
    detail::PointHash taken(spacing, candidates.size() / 4);
    for (const auto& candidate : candidates) {
        const Point place = placeOf(candidate.second);
        const Point local = place - placeOf(0);
        if (taken.anyNear(local, [&](std::size_t other) {
                return (placeOf(chosen[other]) - place).norm() < 0.95 * spacing;
            }))
            continue;
        chosen.push_back(candidate.second);
        taken.add(local);
    }
    return chosen;
}

Mesh arrowheadsOn(const std::vector<Polyline>& lines, double size) {
    constexpr double kInterval = 260;
    Mesh heads;
    for (const Polyline& line : lines) {
        double due = 24;
        for (std::size_t i = 1; i < line.size(); ++i) {
            due -= (line[i] - line[i - 1]).norm();
            if (due > 0) continue;
            due = kInterval;
            const Point along = size * (line[i] - line[i - 1]).normalized();
            const Point neck = line[i] - 0.7 * along;
            heads.addTriangle(neck - 0.65 * leftNormal(along), line[i] + 1.2 * along,
                              neck + 0.65 * leftNormal(along));
        }
    }
    return heads;
}

}  // namespace

void paintArrows(Canvas& canvas, const std::vector<Segment>& shafts) {
    canvas.fillArrows(shafts);
}

std::vector<Segment> arrowsOf(const FieldDrawing& drawing, const Box& metres, double spacing,
                              double longest) {
    const Fields& fields = *drawing.fields;
    const auto stride = static_cast<std::int64_t>(std::ceil(spacing / fields.grid.cellSize));
    const double full = std::min(0.8 * static_cast<double>(stride) * fields.grid.cellSize, longest);
    std::vector<Segment> shafts;
    for (const Eigen::Index cell : thinnedCells(fields, drawing.cellsIn(metres), stride)) {
        const Point way(fields.directionX.values[cell], fields.directionY.values[cell]);
        const Point half = way * full * std::lerp(0.3, 1.0, fields.coherence.values[cell]) / 2;
        shafts.push_back({fields.grid.centre(cell) - half, fields.grid.centre(cell) + half});
    }
    return shafts;
}

void paintArrows(Canvas& canvas, const Viewport& view, const FieldDrawing& drawing, double spacing) {
    constexpr double kLongest = 64;
    const Box shown = view.metres();
    // With a margin, so that the edge of the view does not crowd the lattice.
    const Box around = detail::bounds({shown.min(), shown.max()}, 2 * spacing / view.scale);
    std::vector<Segment> shafts = arrowsOf(drawing, around, spacing / view.scale, kLongest / view.scale);
    for (Segment& shaft : shafts) shaft = view.toCanvas(shaft);
    canvas.fillArrows(shafts);
}

void paintStreamlines(Canvas& canvas, const std::vector<Polyline>& lines) {
    canvas.stroke(lines, 5, kBlack);
    canvas.fill(arrowheadsOn(lines, 12), kBlack);
    canvas.stroke(lines, 2.4, kWhite);
    canvas.fill(arrowheadsOn(lines, 9), kWhite);
}

}  // namespace throng::render
