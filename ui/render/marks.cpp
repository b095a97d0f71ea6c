#include "ui/render/marks.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "core/geometry/planar.hpp"

namespace throng::render {
namespace {

/// Puts labels beside their marks, where they cover no other label and stay inside the frame.
class Labeller {
public:
    Labeller(Canvas& canvas, const Box& frame) : canvas_(&canvas), frame_(frame) {}

    /// Tries the side of `mark` that `away` points to first. Where all sides are taken, it uses that one.
    void add(const std::string& name, const Box& mark, const Point& away, Colour colour) {
        constexpr double kLongest = 420;
        if (!mark.intersects(frame_)) return;
        // Along the nearest axis or diagonal.
        const Point first =
            (away.isZero() ? Point(0, 1) : Point(away / away.cwiseAbs().maxCoeff())).array().round();
        const bool diagonal = first.x() != 0 && first.y() != 0;
        const TextStyle style{.size = 28, .colour = kWhite, .bold = true, .upright = first.y() == 0};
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
        canvas_->fillBox(place, colour);
        canvas_->write(text, place.center(), {0.5, 0.5}, style);
    }

private:
    Canvas* canvas_;
    Box frame_;
    std::vector<Box> taken_;
};

/// Returns the part of the canvas that it covers.
Box paintExit(Canvas& canvas, const Viewport& view, const Exit& exit) {
    constexpr double kWidth = 9;
    const Colour paper = canvas.palette().paper;
    if (const auto* region = std::get_if<Region>(&exit.shape)) {
        const std::vector<Polyline> outlines = view.toCanvas(outlinesOf(*region));
        canvas.stroke(outlines, kWidth + 2, paper);
        canvas.stroke(outlines, kWidth - 3, kExitGreen);
        const Box extent = view.toCanvas(bounds(*region));
        return detail::bounds({extent.min(), extent.max()}, kWidth / 2);
    }
    Segment line = view.toCanvas(std::get<Segment>(exit.shape));
    const Point stretch = detail::direction(line) * std::max(0.0, kWidth - detail::length(line)) / 2;
    line = {line.from - stretch, line.to + stretch};
    for (const auto& [width, colour] : {std::pair(kWidth + 5, paper), std::pair(kWidth, kExitGreen)}) {
        Mesh mesh;
        mesh.addLine(line, width);
        canvas.fill(mesh, colour);
    }
    return detail::bounds(line, kWidth / 2);
}

std::string labelOf(const Exit& exit) {
    return exit.name + (exit.opensAt > 0 ? std::format(" from {:g} s", exit.opensAt.value_or(0)) : "") +
           (exit.closesAt ? std::format(" until {:g} s", *exit.closesAt) : "");
}

/// A stair gets an arrow that points up it.
void paintZonesAndVias(Canvas& canvas, const Viewport& view, const PlanDrawing& plan, Labeller& labels) {
    for (const Zone& zone : plan.zones) {
        std::vector<Polyline> lines = view.toCanvas(outlinesOf(zone.area));
        const Box box = view.toCanvas(bounds(zone.area));
        if (zone.stair) {
            const Point up = 0.35 * std::min(120.0, box.sizes().minCoeff()) * zone.stair->up.normalized();
            const Point tip = box.center() + up;
            const Point barb = detail::leftNormal(up) / 2;
            lines.insert(lines.end(),
                         {{box.center() - up, tip}, {tip - up / 2 + barb, tip, tip - up / 2 - barb}});
        }
        canvas.stroke(lines, 8, kWhite);
        canvas.stroke(lines, 4, kZoneOchre);
        labels.add(zone.stair ? zone.name : std::format("{} × {:g}", zone.name, zone.speedFactor), box,
                   {0, 1}, kZoneOchre);
    }
    for (const auto& [name, via] : plan.vias) {
        const Point at = view.toCanvas(via.point);
        const auto radius = static_cast<float>(via.radius * view.scale);
        canvas.fillDiscs(
            {{at.cast<float>(), radius, withOpacity(kZoneOchre, 0.2)}, {at.cast<float>(), 9, kZoneOchre}}, 0,
            kWhite);
        labels.add(name, detail::bounds({at, at}, 12), {0, 1}, kZoneOchre);
    }
}

}  // namespace

void paintMarks(Canvas& canvas, const Viewport& view, const PlanDrawing& plan, const Gauges& gauges,
                const std::vector<StuckPlace>& stuck) {
    constexpr std::size_t kMostStuckLabels = 12;
    constexpr float kDot = 14;
    std::vector<Box> exitMarks;
    exitMarks.reserve(plan.doors.size());
    for (const PlanDrawing::Door& door : plan.doors)
        exitMarks.push_back(paintExit(canvas, view, door.exit).intersection(view.frame));
    std::vector<Disc> dots;
    dots.reserve(stuck.size());
    for (const StuckPlace& place : stuck)
        dots.push_back({view.toCanvas(place.position).cast<float>(), kDot, kAlarm});
    canvas.fillDiscs(dots, 3, kWhite);

    Labeller labels(canvas, view.frame);
    for (std::size_t i = 0; i < plan.doors.size(); ++i) {
        if (!exitMarks[i].isEmpty())
            labels.add(labelOf(plan.doors[i].exit), exitMarks[i], plan.doors[i].outward, kExitGreen);
    }
    paintZonesAndVias(canvas, view, plan, labels);
    const auto addGauge = [&](const std::string& name, const Region& shape, const Point& away) {
        const std::vector<Polyline> lines = view.toCanvas(outlinesOf(shape));
        canvas.stroke(lines, 9, kWhite);
        canvas.stroke(lines, 5, kGaugeTeal);
        const Box box = view.toCanvas(bounds(shape));
        labels.add(name, detail::bounds({box.min(), box.max()}, 5), away, kGaugeTeal);
    };
    for (const auto& [name, region] : gauges.areas) addGauge(name, region, {0, 1});
    for (const auto& [name, line] : gauges.lines)
        addGauge(name, {{.outline = {line.from, line.to}}}, detail::direction(line).cwiseAbs());
    for (std::size_t i = 0; i < std::min(stuck.size(), kMostStuckLabels); ++i) {
        const Point at = view.toCanvas(stuck[i].position);
        labels.add(std::format("{} {}", stuck[i].people, stuck[i].trapped ? "trapped" : "stuck"),
                   detail::bounds({at, at}, kDot), {0, 1}, kAlarm);
    }
}

}  // namespace throng::render
