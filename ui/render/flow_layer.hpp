#pragma once

#include "ui/render/field_drawing.hpp"

namespace throng::render {

/// The mean headings in a part of the plan, at least `spacing` metres apart. Each shows the one cell that it
/// stands on, never a mean across a wall.
std::vector<Segment> arrowsOf(const FieldDrawing& drawing, const Box& metres, double spacing, double longest);

/// The same, `spacing` points apart.
void paintArrows(Canvas& canvas, const Viewport& view, const FieldDrawing& drawing, double spacing);

/// White arrows with a dark outline.
void paintArrows(Canvas& canvas, const std::vector<Segment>& shafts);

/// Lines on the canvas, with arrowheads at intervals.
void paintStreamlines(Canvas& canvas, const std::vector<Polyline>& lines);

}  // namespace throng::render
