#pragma once

#include "ui/render/plan_drawing.hpp"

namespace throng::render {

/// What people stand on or in: treads, the cars of lifts, and refuges. Stairs have lines across them, ramps a
/// wedge that narrows uphill, and escalators chevrons that point the way they run.
void paintBuildingParts(Canvas& canvas, const Viewport& view, const PlanDrawing& plan);

/// Arrows that lead away from the storey along its flights.
void paintFlightArrows(Canvas& canvas, const Viewport& view, const PlanDrawing& plan);

/// In metres. That of an escalator points the way it runs.
Segment arrowOf(const PlanDrawing& plan, const PlanDrawing::FlightMark& mark);

/// Such as "down", "ramp up" or "east: escalator down until 60 s".
std::string captionOf(const PlanDrawing::FlightMark& mark, bool named);

}  // namespace throng::render
