#include "ui/render/plan_layers.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <utility>

#include "core/geometry/planar.hpp"
#include "core/geometry/point_hash.hpp"
#include "core/geometry/shape.hpp"

namespace throng::render {
namespace {

using detail::leftNormal;
using detail::Shape;

void addRegion(const Shape& shape, const Viewport& view, Mesh& mesh) {
    for (const Polygon& triangle : shape.triangulated().region()) {
        const Ring& corners = triangle.outline;
        mesh.addTriangle(view.toPixels(corners[0]), view.toPixels(corners[1]), view.toPixels(corners[2]));
    }
}

Mesh outlineOf(const Region& region, const Viewport& view, double width) {
    Mesh mesh;
    for (const Segment& edge : detail::edges(region)) {
        mesh.addLine(view.toPixels(edge), width);
        mesh.addDisc(view.toPixels(edge.from), width / 2);
    }
    return mesh;
}

/// Puts labels beside their marks, where they cover no other label and stay inside the frame.
class Labeller {
public:
    Labeller(Canvas& canvas, const Box& frame) : canvas_(&canvas), frame_(frame) {}

    /// Tries the side of `mark` that `away` points to first. Where all sides are taken, it uses that one.
    void add(const std::string& name, const Box& mark, const Point& away, Colour colour) {
        constexpr double kLongest = 420;
        // Along the nearest axis or diagonal.
        const Point first =
            (away.isZero() ? Point(0, 1) : Point(away / away.cwiseAbs().maxCoeff())).array().round();
        const bool diagonal = first.x() != 0 && first.y() != 0;
        const TextStyle style{.size = 28, .colour = kPaper, .bold = true, .upright = first.y() == 0};
        const Point rim = diagonal ? Point(6, 6) : Point(mark.sizes() / 2);
        const std::string text = canvas_->shortened(name, kLongest, style);
        const Point half = canvas_->sizeOf(text, style) / 2 + (style.upright ? Point(5, 10) : Point(10, 5));

        const auto beside = [&](const Point& way, int row) {
            const Point wanted = mark.center() + way.cwiseProduct(rim + (2 * row + 1) * (half + Point(3, 3)));
            const Point centre = wanted.cwiseMax(frame_.min() + half + Point(4, 4))
                                     .cwiseMin(frame_.max() - half - Point(4, 4));
            return Box(centre - half, centre + half);
        };
        Box place = beside(first, 0);
        for (const Box& candidate :
             {place, beside(-first, 0), beside(first, 1), beside(-first, 1), beside(-first, 2)}) {
            const auto covers = [&](const Box& other) { return candidate.intersects(other); };
            if ((diagonal || !covers(mark)) && std::ranges::none_of(taken_, covers)) {
                place = candidate;
                break;
            }
        }
        taken_.push_back(place);
        canvas_->fill(place, colour);
        canvas_->write(text, place.center(), {0.5, 0.5}, style);
    }

private:
    Canvas* canvas_;
    Box frame_;
    std::vector<Box> taken_;
};

/// Returns the pixels that it covers.
Box paintExit(Canvas& canvas, const Viewport& view, const Exit& exit) {
    constexpr double kWidth = 9;
    if (const auto* region = std::get_if<Region>(&exit.shape)) {
        canvas.fill(outlineOf(*region, view, kWidth + 2), kPaper);
        canvas.fill(outlineOf(*region, view, kWidth - 3), kExitGreen);
        const Box extent = bounds(*region);
        return detail::bounds(view.toPixels(Segment{extent.min(), extent.max()}), kWidth / 2);
    }
    Segment line = view.toPixels(std::get<Segment>(exit.shape));
    const Point stretch = detail::direction(line) * std::max(0.0, kWidth - detail::length(line)) / 2;
    line = {line.from - stretch, line.to + stretch};
    for (const auto& [width, colour] : {std::pair(kWidth + 5, kPaper), std::pair(kWidth, kExitGreen)}) {
        Mesh mesh;
        mesh.addLine(line, width);
        canvas.fill(mesh, colour);
    }
    return detail::bounds(line, kWidth / 2);
}

/// The side of an exit on which its label hides least: off the floor, or else away from the plan's middle.
Point outwardFrom(const Exit& exit, const detail::Locator& floor, const Viewport& view) {
    if (const auto* region = std::get_if<Region>(&exit.shape)) {
        const Point offset = (bounds(*region).center() - view.centre).cwiseQuotient(view.metres().sizes());
        return std::abs(offset.x()) > std::abs(offset.y()) ? Point(offset.x(), 0) : Point(0, offset.y());
    }
    const auto& line = std::get<Segment>(exit.shape);
    const Point middle = detail::pointAt(line, 0.5);
    const Point left = leftNormal(detail::direction(line));
    const bool floorOnLeft = floor.contains(middle + 0.1 * left);
    const bool goRight =
        floorOnLeft == floor.contains(middle - 0.1 * left) ? left.dot(middle - view.centre) < 0 : floorOnLeft;
    return goRight ? Point(-left) : left;
}

/// Cells with a direction, about `stride` cells apart: on a regular lattice where it has data, and as near to
/// it as there is room elsewhere, so that narrow passages get arrows too.
std::vector<Eigen::Index> thinnedCells(const Fields& fields, std::int64_t stride) {
    const auto spacing = static_cast<double>(stride);
    const auto placeOf = [&](Eigen::Index cell) { return Point(fields.grid.cells[cell].cast<double>()); };
    std::vector<std::pair<double, Eigen::Index>> candidates;
    for (Eigen::Index i = 0; i < std::ssize(fields.grid.cells); ++i) {
        if (!fields.directionX.hasData[i] || fields.walkableFraction.values[i] < 0.5) continue;
        const Point node = (placeOf(i) / spacing).array().floor() * spacing + std::floor(spacing / 2);
        const double cutByWall = fields.walkableFraction.values[i] < 0.9 ? 2 * spacing * spacing : 0;
        candidates.emplace_back((placeOf(i) - node).squaredNorm() + cutByWall, i);
    }
    std::ranges::sort(candidates);

    std::vector<Eigen::Index> chosen;
    detail::PointHash taken(spacing, candidates.size() / (stride * stride));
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

}  // namespace

void paintHeat(Canvas& canvas, const Viewport& view, const FieldFigure& figure,
               const std::vector<Colour>& colours, double top) {
    const Fields& fields = *figure.fields;
    const Point half = Point::Constant(fields.grid.cellSize / 2);
    std::map<Colour, Mesh> cells;
    for (Eigen::Index i = 0; i < std::ssize(fields.grid.cells); ++i) {
        if (fields.samples.values[i] == 0) continue;
        const auto shade =
            static_cast<std::size_t>(figure.heat->values[i] / top * static_cast<double>(colours.size()));
        const Point centre = fields.grid.centre(i);
        const Box cell =
            Box(view.toPixels(centre - half), view.toPixels(centre + half)).intersection(view.pixels);
        cells[figure.heat->hasData[i] ? colours[std::min(shade, colours.size() - 1)] : kNoValue].addBox(cell);
    }
    canvas.fill(view.pixels, kUnvisited);
    for (const auto& [colour, mesh] : cells) canvas.fill(mesh, colour);

    Mesh offFloor;
    addRegion(Shape(rectangle(view.metres())).minus(Shape(figure.floor)), view, offFloor);
    canvas.fill(offFloor, kPaper);
}

void paintWalls(Canvas& canvas, const Viewport& view, const Region& floor) {
    canvas.fill(outlineOf(floor, view, std::clamp(0.08 * view.scale, 1.2, 4.0)), kInk);
}

void addArrow(const Segment& shaft, Mesh& face, Mesh& outline) {
    const Point along = detail::direction(shaft);
    const double length = detail::length(shaft);
    const double head = std::min(0.55 * length, 6 + 0.22 * length);
    const auto add = [&](Mesh& mesh, double rim) {
        const Point neck = shaft.to - (head + rim) * along;
        const Point wing = leftNormal(along) * (0.42 * head + 1.6 * rim);
        mesh.addLine({shaft.from - rim * along, neck + along}, 0.24 * head + 2 * rim);
        mesh.addTriangle(neck - wing, shaft.to + 2.6 * rim * along, neck + wing);
    };
    add(outline, 1.2);
    add(face, 0);
}

void paintArrows(Canvas& canvas, const Viewport& view, const Fields& fields) {
    constexpr double kLeastSpacing = 30;  // pixels
    const double cellPixels = fields.grid.cellSize * view.scale;
    const auto stride = static_cast<std::int64_t>(std::ceil(kLeastSpacing / cellPixels));

    const double spacing = static_cast<double>(stride) * cellPixels;
    const double full = std::min(0.74 * spacing, 60.0);
    Mesh faces;
    Mesh outlines;
    for (const Eigen::Index cell : thinnedCells(fields, stride)) {
        const Point way(fields.directionX.values[cell], fields.directionY.values[cell]);
        const Point half = way * full * std::lerp(0.25, 1.0, fields.coherence.values[cell]) / 2;
        const Point centre = view.toPixels(fields.grid.centre(cell));
        addArrow({centre - half, centre + half}, faces, outlines);
    }
    canvas.fill(outlines, kInk);
    canvas.fill(faces, kPaper);
}

void paintMarks(Canvas& canvas, const Viewport& view, const FieldFigure& figure) {
    constexpr std::size_t kMostStuckLabels = 12;
    constexpr double kDot = 11;
    std::vector<Box> exitMarks;
    exitMarks.reserve(figure.exits.size());
    for (const Exit& exit : figure.exits) exitMarks.push_back(paintExit(canvas, view, exit));
    for (const auto& [radius, colour] : {std::pair(kDot + 3, kPaper), std::pair(kDot, kAlarm)}) {
        Mesh dots;
        for (const StuckPlace& place : figure.stuck) dots.addDisc(view.toPixels(place.position), radius);
        canvas.fill(dots, colour);
    }

    const detail::Locator floor{Shape(figure.floor)};
    Labeller labels(canvas, view.pixels);
    for (std::size_t i = 0; i < figure.exits.size(); ++i) {
        labels.add(figure.exits[i].name, exitMarks[i], outwardFrom(figure.exits[i], floor, view), kExitGreen);
    }
    for (std::size_t i = 0; i < std::min(figure.stuck.size(), kMostStuckLabels); ++i) {
        const StuckPlace& place = figure.stuck[i];
        const Point at = view.toPixels(place.position);
        labels.add(std::format("{} {}", place.people, place.trapped ? "trapped" : "stuck"),
                   detail::bounds({at, at}, kDot + 3), {0, 1}, kAlarm);
    }
}

}  // namespace throng::render
