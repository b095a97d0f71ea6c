#include "ui/render/marks.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "core/geometry/planar.hpp"
#include "ui/render/building_marks.hpp"
#include "ui/render/labeller.hpp"

namespace throng::render {
namespace {

/// Returns the part of the canvas that it covers.
Box paintExit(Canvas& canvas, const Viewport& view, const PlanDrawing::ExitDoor& door, Labeller& labels) {
    const Exit& exit = door.exit;
    constexpr double kWidth = 9;
    const Colour paper = canvas.palette().paper;
    if (const auto* region = std::get_if<Region>(&exit.shape)) {
        const std::vector<Polyline> outlines = view.toCanvas(outlinesOf(*region));
        canvas.stroke(outlines, kWidth + 2, paper);
        canvas.stroke(outlines, kWidth - 3, kExitGreen);
        labels.keepClear(outlines, kWidth);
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
    labels.keepClear({{line.from, line.to}}, kWidth);
    return covered.extend(detail::bounds(line, kWidth / 2));
}

/// When and how fast an exit or a door lets people through; empty if it holds nobody back.
template <typename Passage>
std::string limitsOf(const Passage& passage) {
    return (passage.opensAt > 0 ? std::format(" from {:g} s", passage.opensAt.value_or(0)) : "") +
           (passage.closesAt ? std::format(" until {:g} s", *passage.closesAt) : "") +
           (passage.flowLimit ? std::format(", max {:g}/s", *passage.flowLimit) : "");
}

/// Unless all are wanted, names need a scale at which they hide little.
bool namesDoorsAndStairs(const Viewport& view) {
    constexpr double kScaleForNames = 75;
    return view.namesAll || view.scale >= kScaleForNames;
}

/// A thin line across each opening, with an arrow if it is one-way. A door that holds people back is always
/// named.
void paintDoors(Canvas& canvas, const Viewport& view, const std::vector<Door>& doors, Labeller& labels) {
    constexpr double kHalfWall = 0.1;  // metres
    Mesh halos;
    Mesh bars;
    std::vector<Polyline> arrows;
    std::vector<Polyline> lines;
    std::vector<Box> marks;
    for (const Door& door : doors) {
        const Segment line = view.toCanvas(door.line);
        if (!view.miniature) halos.addLine(line, 7);
        bars.addLine(line, view.miniature ? 2 : 4);
        lines.push_back({line.from, line.to});
        marks.push_back(detail::bounds(line, kHalfWall * view.scale));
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
    labels.keepClear(lines, 4);
    labels.keepClear(arrows, 4);
    for (const bool limited : {true, false}) {
        for (std::size_t i = 0; i < doors.size() && (limited || namesDoorsAndStairs(view)); ++i) {
            const std::string limits = limitsOf(doors[i]);
            if (limits.empty() == limited) continue;
            labels.add({doors[i].name, limits, marks[i], detail::leftNormal(detail::direction(doors[i].line)),
                        kDoorViolet});
        }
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
        labels.keepClear(lines, 4);
        labels.add({.name = zone.name,
                    .note = zone.stair ? "" : std::format(" × {:g}", zone.speedFactor),
                    .mark = box,
                    .colour = kZoneOchre});
    }
    for (const auto& [name, via] : plan.vias) {
        const Point at = view.toCanvas(via.point);
        const auto radius = static_cast<float>(via.radius * view.scale);
        canvas.fillDiscs(
            {{at.cast<float>(), radius, withOpacity(kZoneOchre, 0.2)}, {at.cast<float>(), 9, kZoneOchre}}, 0,
            kWhite);
        labels.keepClear({{at, at}}, 18);
        if (radius > 8)
            labels.add({.name = name, .mark = detail::bounds({at, at}, 10), .colour = kZoneOchre});
    }
}

void labelFlights(const Viewport& view, const PlanDrawing& plan, Labeller& labels) {
    constexpr std::size_t kLongestName = 24;
    constexpr double kScaleForCaptions = 20;
    for (const PlanDrawing::FlightMark& mark : plan.flights) {
        const Segment arrow = view.toCanvas(arrowOf(plan, mark));
        labels.keepClear({{arrow.from, arrow.to}}, std::min(0.4 * view.scale, 18.0));
        if (!mark.flight.closesAt && (!mark.meetsLevel || view.scale < kScaleForCaptions)) continue;
        const bool named = namesDoorsAndStairs(view) && mark.flight.name.size() <= kLongestName;
        // At the end that meets the storey, where it is plain which of two flights it means.
        const Point off =
            mark.leadsUp ? mark.outline[0] - mark.outline[3] : mark.outline[3] - mark.outline[0];
        labels.add({"", captionOf(mark, named), detail::bounds(arrow, std::min(0.2 * view.scale, 9.0)), off,
                    kZoneOchre});
    }
}

void labelLiftsAndRefuges(const Viewport& view, const PlanDrawing& plan, Labeller& labels) {
    const auto add = [&](const std::string& name, const Region& shape, const Point& away, Colour colour) {
        labels.keepClear(view.toCanvas(outlinesOf(shape)), 5);
        labels.add({.name = name, .mark = view.toCanvas(bounds(shape)), .away = away, .colour = colour});
    };
    for (const PlanDrawing::LiftDoor& lift : plan.lifts)
        add(lift.name, {{lift.car}}, lift.car[3] - lift.car[0], kLiftBlue);
    for (const Refuge& refuge : plan.refuges) add(refuge.name, refuge.area, {0, 1}, kRefugeGreen);
}

void paintGauges(Canvas& canvas, const Viewport& view, const PlanDrawing& plan, const Gauges& gauges,
                 Labeller& labels) {
    const auto add = [&](const std::string& name, const Region& shape, const Point& away) {
        const std::vector<Polyline> lines = view.toCanvas(outlinesOf(shape));
        canvas.stroke(lines, view.miniature ? 4 : 9, kWhite);
        canvas.stroke(lines, view.miniature ? 2 : 5, kGaugeTeal);
        labels.keepClear(lines, 5);
        const Box box = view.toCanvas(bounds(shape));
        labels.add(
            {name, "", detail::bounds({box.min(), box.max()}, 3), away, kGaugeTeal, Label::Rank::Major});
    };
    for (const MeasurementArea& gauge : gauges.areas) {
        if (plan.shows(gauge.level)) add(gauge.name, gauge.area, {0, 1});
    }
    for (const auto& [name, line, level] : gauges.lines) {
        if (plan.shows(level))
            add(name, {{.outline = {line.from, line.to}}}, detail::direction(line).cwiseAbs());
    }
}

/// Every place has its dot, and the first few in view their number.
void paintAlarms(Canvas& canvas, const Viewport& view, const std::vector<StuckPlace>& stuck,
                 Labeller& labels) {
    constexpr std::size_t kMostLabels = 12;
    const float radius = view.miniature ? 9 : 14;
    std::vector<Disc> dots;
    for (const StuckPlace& place : stuck) {
        const Point at = view.toCanvas(place.position);
        const Box mark = detail::bounds({at, at}, radius);
        if (!mark.intersects(view.frame)) continue;
        dots.push_back({at.cast<float>(), radius, kAlarm});
        labels.keepClear({{at, at}}, 2 * radius);
        if (dots.size() > kMostLabels) continue;
        labels.add({.name = std::format("{} {}", place.people, place.trapped ? "trapped" : "stuck"),
                    .mark = mark,
                    .colour = kAlarm,
                    .rank = Label::Rank::Alarm});
    }
    canvas.fillDiscs(dots, 3, kWhite);
}

}  // namespace

void paintMarks(Canvas& canvas, const Viewport& view, const PlanDrawing& plan, const Gauges& gauges,
                std::vector<StuckPlace> stuck) {
    Labeller labels(view, canvas);
    for (const PlanDrawing::ExitDoor& door : plan.doors)
        labels.add({door.exit.name, limitsOf(door.exit), paintExit(canvas, view, door, labels), door.outward,
                    kExitGreen, Label::Rank::Major});
    labelFlights(view, plan, labels);
    labelLiftsAndRefuges(view, plan, labels);
    paintZonesAndVias(canvas, view, plan, labels);
    paintDoors(canvas, view, plan.innerDoors, labels);
    paintGauges(canvas, view, plan, gauges, labels);
    std::erase_if(stuck, [&](const StuckPlace& place) { return !plan.shows(place.level); });
    paintAlarms(canvas, view, stuck, labels);
    labels.paint(plan);
}

}  // namespace throng::render
