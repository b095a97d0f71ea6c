#include "ui/render/marks.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "core/geometry/planar.hpp"
#include "ui/render/building_marks.hpp"

namespace throng::render {
namespace {

/// Puts labels beside their marks, where they cover no other label and stay inside the frame.
class Labeller {
public:
    Labeller(Canvas& canvas, const Viewport& view)
        : canvas_(&canvas), frame_(view.frame), alarmsOnly_(view.miniature) {}

    /// Tries the side of `mark` that `away` points to first. Where all sides are taken, it uses that one.
    void add(const std::string& name, const Box& mark, const Point& away, Colour colour) {
        constexpr double kLongest = 420;
        if (!mark.intersects(frame_) || (alarmsOnly_ && colour != kAlarm)) return;
        // Along the nearest axis or diagonal.
        const Point first =
            (away.isZero() ? Point(0, 1) : Point(away / away.cwiseAbs().maxCoeff())).array().round();
        const bool diagonal = first.x() != 0 && first.y() != 0;
        const TextStyle style{
            .size = alarmsOnly_ ? 20 : 28, .colour = kWhite, .bold = true, .upright = first.y() == 0};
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

    /// Smaller labels keep off it.
    void reserve(const Box& place) { taken_.push_back(place); }

    /// A smaller one, to either side of `mark`, or not at all if both sides are taken.
    void addIfFree(const std::string& name, const Box& mark, const Point& away, Colour colour) {
        if (alarmsOnly_) return;
        const TextStyle style{
            .size = 21, .colour = colour, .upright = std::abs(away.x()) > std::abs(away.y())};
        const std::string text = canvas_->shortened(name, 360, style);
        const Point half = canvas_->sizeOf(text, style) / 2 + (style.upright ? Point(2, 5) : Point(5, 2));
        const Point offset =
            (mark.sizes() / 2 + half + Point(2, 2)).cwiseProduct(Point::Unit(style.upright ? 0 : 1));
        for (const double side : {1.0, -1.0}) {
            const Box place(mark.center() + side * offset - half, mark.center() + side * offset + half);
            if (!frame_.contains(place) ||
                std::ranges::any_of(taken_, [&](const Box& other) { return place.intersects(other); }))
                continue;
            taken_.push_back(place);
            canvas_->fillBox(place, withOpacity(kWhite, 0.85));
            canvas_->write(text, place.center(), {0.5, 0.5}, style);
            return;
        }
    }

private:
    Canvas* canvas_;
    Box frame_;
    bool alarmsOnly_;
    std::vector<Box> taken_;
};

/// Returns the part of the canvas that it covers.
Box paintExit(Canvas& canvas, const Viewport& view, const PlanDrawing::ExitDoor& door) {
    const Exit& exit = door.exit;
    constexpr double kWidth = 9;
    const Colour paper = canvas.palette().paper;
    if (const auto* region = std::get_if<Region>(&exit.shape)) {
        const std::vector<Polyline> outlines = view.toCanvas(outlinesOf(*region));
        canvas.stroke(outlines, kWidth + 2, paper);
        canvas.stroke(outlines, kWidth - 3, kExitGreen);
        const Box extent = view.toCanvas(bounds(*region));
        return detail::bounds({extent.min(), extent.max()}, kWidth / 2);
    }
    Box covered = door.mouth ? detail::bounds(view.toCanvas(*door.mouth)) : Box();
    Segment line = view.toCanvas(std::get<Segment>(exit.shape));
    const Point stretch = detail::direction(line) * std::max(0.0, kWidth - detail::length(line)) / 2;
    line = {line.from - stretch, line.to + stretch};
    for (const auto& [width, colour] : {std::pair(kWidth + 5, paper), std::pair(kWidth, kExitGreen)}) {
        Mesh mesh;
        mesh.addLine(line, width);
        canvas.fill(mesh, colour);
    }
    return covered.extend(detail::bounds(line, kWidth / 2));
}

/// Of an exit or a door.
template <typename Passage>
std::string labelOf(const Passage& passage) {
    return passage.name +
           (passage.opensAt > 0 ? std::format(" from {:g} s", passage.opensAt.value_or(0)) : "") +
           (passage.closesAt ? std::format(" until {:g} s", *passage.closesAt) : "") +
           (passage.flowLimit ? std::format(", max {:g}/s", *passage.flowLimit) : "");
}

/// A thin line across each opening, with an arrow if it is one-way. A door is named if it holds people back,
/// or if the scale is large enough for a name to hide little.
void paintDoors(Canvas& canvas, const Viewport& view, const std::vector<Door>& doors, Labeller& labels) {
    constexpr double kScaleForNames = 60;
    Mesh halos;
    Mesh bars;
    std::vector<Polyline> arrows;
    std::vector<Box> marks;
    for (const Door& door : doors) {
        const Segment line = view.toCanvas(door.line);
        if (!view.miniature) halos.addLine(line, 7);
        bars.addLine(line, view.miniature ? 2 : 4);
        marks.push_back(detail::bounds(line, 6));
        if (!door.oneWay) continue;
        const Point across = detail::leftNormal(detail::direction(line));
        const Point way =
            std::copysign(std::clamp(0.6 * view.scale, 14.0, 26.0), across.dot(*door.oneWay)) * across;
        const Point middle = detail::pointAt(line, 0.5);
        const Point barb = 0.4 * detail::leftNormal(way);
        arrows.push_back({middle - way, middle + way});
        arrows.push_back({middle + 0.45 * way + barb, middle + way, middle + 0.45 * way - barb});
        marks.back().extend(detail::bounds({middle - way, middle + way}, 3));
    }
    canvas.fill(halos, withOpacity(kWhite, 0.8));
    canvas.stroke(arrows, 7, kWhite);
    canvas.fill(bars, kDoorViolet);
    canvas.stroke(arrows, 3.5, kDoorViolet);
    for (std::size_t i = 0; i < doors.size(); ++i) {
        const std::string label = labelOf(doors[i]);
        if (marks[i].intersects(view.frame) && (label != doors[i].name || view.scale >= kScaleForNames))
            labels.addIfFree(label, marks[i], detail::leftNormal(detail::direction(doors[i].line)),
                             kDoorViolet);
    }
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
        canvas.stroke(lines, view.miniature ? 4 : 8, kWhite);
        canvas.stroke(lines, view.miniature ? 2 : 4, kZoneOchre);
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

void labelBuildingParts(const Viewport& view, const PlanDrawing& plan, Labeller& labels) {
    constexpr double kScaleForNames = 45;
    const auto boxOf = [&](const Region& region) { return view.toCanvas(bounds(region)); };
    for (const PlanDrawing::FlightMark& mark : plan.flights)
        labels.reserve(detail::bounds(view.toCanvas(arrowOf(plan, mark)), 0.3 * view.scale));
    for (const PlanDrawing::FlightMark& mark : plan.flights) {
        if (!mark.meetsLevel && !mark.flight.closesAt) continue;
        const Segment arrow = view.toCanvas(arrowOf(plan, mark));
        const Point across = view.scale * (mark.outline[1] - mark.outline[0]) / 2;
        const Point middle = detail::pointAt(arrow, 0.5);
        labels.addIfFree(captionOf(mark, view.scale >= kScaleForNames),
                         detail::bounds({middle - across, middle + across}, 2), across, kZoneOchre);
    }
    for (const PlanDrawing::LiftDoor& lift : plan.lifts)
        labels.addIfFree(lift.name, boxOf({{lift.car}}), lift.car[3] - lift.car[0], kLiftBlue);
    for (const Refuge& refuge : plan.refuges) {
        if (!refuge.area.empty()) labels.addIfFree(refuge.name, boxOf(refuge.area), {0, 1}, kRefugeGreen);
    }
}

}  // namespace

void paintMarks(Canvas& canvas, const Viewport& view, const PlanDrawing& plan, const Gauges& gauges,
                std::vector<StuckPlace> stuck) {
    constexpr std::size_t kMostStuckLabels = 12;
    const float dot = view.miniature ? 9 : 14;
    std::erase_if(stuck, [&](const StuckPlace& place) { return !plan.shows(place.level); });
    std::vector<Box> exitMarks;
    exitMarks.reserve(plan.doors.size());
    for (const PlanDrawing::ExitDoor& door : plan.doors)
        exitMarks.push_back(paintExit(canvas, view, door).intersection(view.frame));
    std::vector<Disc> dots;
    dots.reserve(stuck.size());
    for (const StuckPlace& place : stuck)
        dots.push_back({view.toCanvas(place.position).cast<float>(), dot, kAlarm});
    canvas.fillDiscs(dots, 3, kWhite);

    Labeller labels(canvas, view);
    for (std::size_t i = 0; i < plan.doors.size(); ++i) {
        if (!exitMarks[i].isEmpty())
            labels.add(labelOf(plan.doors[i].exit), exitMarks[i], plan.doors[i].outward, kExitGreen);
    }
    paintDoors(canvas, view, plan.innerDoors, labels);
    paintZonesAndVias(canvas, view, plan, labels);
    labelBuildingParts(view, plan, labels);
    const auto addGauge = [&](const std::string& name, const Region& shape, const Point& away) {
        const std::vector<Polyline> lines = view.toCanvas(outlinesOf(shape));
        canvas.stroke(lines, view.miniature ? 4 : 9, kWhite);
        canvas.stroke(lines, view.miniature ? 2 : 5, kGaugeTeal);
        const Box box = view.toCanvas(bounds(shape));
        labels.add(name, detail::bounds({box.min(), box.max()}, 5), away, kGaugeTeal);
    };
    for (const MeasurementArea& gauge : gauges.areas) {
        if (plan.shows(gauge.level)) addGauge(gauge.name, gauge.area, {0, 1});
    }
    for (const auto& [name, line, level] : gauges.lines) {
        if (plan.shows(level))
            addGauge(name, {{.outline = {line.from, line.to}}}, detail::direction(line).cwiseAbs());
    }
    for (std::size_t i = 0; i < std::min(stuck.size(), kMostStuckLabels); ++i) {
        const Point at = view.toCanvas(stuck[i].position);
        labels.add(std::format("{} {}", stuck[i].people, stuck[i].trapped ? "trapped" : "stuck"),
                   detail::bounds({at, at}, dot), {0, 1}, kAlarm);
    }
}

}  // namespace throng::render
