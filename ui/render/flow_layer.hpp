#pragma once

#include "ui/render/field_drawing.hpp"

namespace throng::render {

/// Thinned to at least `spacing` points apart. Each shows the one cell that it stands on, never a mean across
/// a wall.
void paintArrows(Canvas& canvas, const Viewport& view, const FieldDrawing& drawing, double spacing);

/// White arrows with a dark outline.
void paintArrows(Canvas& canvas, const std::vector<Segment>& shafts);

/// Lines on the canvas, with arrowheads at intervals.
void paintStreamlines(Canvas& canvas, const std::vector<Polyline>& lines);

}  // namespace throng::render
