#include "ui/render/building_marks.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/geometry/planar.hpp"
#include "core/scenario/names.hpp"

namespace throng::render {
namespace {

using FlightMark = PlanDrawing::FlightMark;

/// `along` goes from 0 at the bottom to 1 at the top, and `across` from left to right.
Point placeOn(const FlightMark& mark, double along, double across) {
    const Ring& corners = mark.outline;
    return detail::pointAt({detail::pointAt({corners[0], corners[1]}, across),
                            detail::pointAt({corners[3], corners[2]}, across)},
                           along);
}

bool pointsUp(const FlightMark& mark) {
    return mark.flight.kind == Flight::Kind::Escalator ? mark.flight.direction == Flight::Direction::Up
                                                       : mark.leadsUp;
}

/// Fewer than there are, where they would run together.
void addTreads(const FlightMark& mark, double scale, std::vector<Polyline>& lines) {
    constexpr double kClosest = 5;  // points
    const double run = (placeOn(mark, 1, 0.5) - placeOn(mark, 0, 0.5)).norm();
    const bool moves = mark.flight.kind == Flight::Kind::Escalator;
    const double going = moves ? 0.6 : std::max(0.1, mark.flight.tread.value_or(0.28));
    const int steps =
        static_cast<int>(std::clamp(std::round(run / std::max(going, kClosest / scale)), 1.0, 2000.0));
    if (mark.flight.kind == Flight::Kind::Ramp)
        lines.push_back({placeOn(mark, 0, 0), placeOn(mark, 1, 0.5), placeOn(mark, 0, 1)});
    for (int i = 0; i <= steps; ++i) {
        const double share = 1.0 * i / steps;
        const bool isEnd = i == 0 || i == steps;
        if (!isEnd && mark.flight.kind == Flight::Kind::Ramp) continue;
        const double lead = moves && !isEnd ? (pointsUp(mark) ? 0.8 : -0.8) / steps : 0;
        lines.push_back({placeOn(mark, share, 0), placeOn(mark, share + lead, 0.5), placeOn(mark, share, 1)});
    }
}

}  // namespace

Segment arrowOf(const PlanDrawing& plan, const FlightMark& mark) {
    // Two flights that lie over one another have half of the length each.
    const double reach = std::ranges::any_of(plan.flights, &FlightMark::covered) ? 0.44 : 0.9;
    const Segment away = mark.leadsUp ? Segment{placeOn(mark, 0.04, 0.5), placeOn(mark, reach, 0.5)}
                                      : Segment{placeOn(mark, 0.96, 0.5), placeOn(mark, 1 - reach, 0.5)};
    return pointsUp(mark) == mark.leadsUp ? away : Segment{away.to, away.from};
}

std::string captionOf(const FlightMark& mark, bool named) {
    const Flight& flight = mark.flight;
    std::string caption = named ? flight.name + ": " : "";
    if (flight.kind != Flight::Kind::Stair)
        caption += detail::flightKindNames().at(static_cast<std::size_t>(flight.kind)) + " ";
    caption += pointsUp(mark) ? "up" : "down";
    return flight.closesAt ? std::format("{} until {:g} s", caption, *flight.closesAt) : caption;
}

void paintBuildingParts(Canvas& canvas, const Viewport& view, const PlanDrawing& plan) {
    if (plan.places.empty()) return;
    const double weight = view.miniature ? 0.5 : 1;
    std::vector<Polyline> treads;
    for (const FlightMark& mark : plan.flights) {
        if (!mark.covered) addTreads(mark, view.scale, treads);
    }
    canvas.stroke(view.toCanvas(treads), 1.4 * weight, withOpacity(canvas.palette().ink, 0.45));

    Mesh cars;
    std::vector<Polyline> frames;
    for (const PlanDrawing::LiftDoor& lift : plan.lifts) {
        const Ring& car = lift.car;
        cars.addTriangle(view.toCanvas(car[0]), view.toCanvas(car[1]), view.toCanvas(car[2]));
        cars.addTriangle(view.toCanvas(car[0]), view.toCanvas(car[2]), view.toCanvas(car[3]));
        frames.insert(frames.end(), {{car[0], car[1], car[2], car[3], car[0], car[2]}, {car[1], car[3]}});
    }
    canvas.fill(cars, withOpacity(canvas.palette().paper, 0.85));
    canvas.stroke(view.toCanvas(frames), 2 * weight, kLiftBlue);
    for (const auto& [width, colour] : {std::pair(11.0, kWhite), std::pair(7.0, kLiftBlue)}) {
        Mesh doors;
        for (const PlanDrawing::LiftDoor& lift : plan.lifts)
            doors.addLine(view.toCanvas(lift.line), width * weight);
        canvas.fill(doors, colour);
    }
    for (const Refuge& refuge : plan.refuges) {
        const std::vector<Polyline> lines = view.toCanvas(outlinesOf(refuge.area));
        canvas.stroke(lines, 9 * weight, kWhite);
        canvas.stroke(lines, 5 * weight, kRefugeGreen);
    }
}

void paintFlightArrows(Canvas& canvas, const Viewport& view, const PlanDrawing& plan) {
    constexpr double kLeastScale = 20;  // below which they would hide what is on the flights
    if (plan.flights.empty() || view.scale < kLeastScale) return;
    const double weight = view.miniature ? 0.5 : 1;
    std::vector<Polyline> arrows;
    for (const FlightMark& mark : plan.flights) {
        const Segment shaft = view.toCanvas(arrowOf(plan, mark));
        if (detail::length(shaft) < 12 || !detail::bounds(shaft).intersects(view.frame)) continue;
        const Point back = -std::clamp(0.3 * view.scale, 4.0, 14.0) * detail::direction(shaft);
        const Point barb = 0.6 * detail::leftNormal(back);
        arrows.insert(arrows.end(),
                      {{shaft.from, shaft.to}, {shaft.to + back + barb, shaft.to, shaft.to + back - barb}});
    }
    canvas.stroke(arrows, 6 * weight, withOpacity(kWhite, 0.85));
    canvas.stroke(arrows, 3 * weight, kZoneOchre);
}

}  // namespace throng::render
