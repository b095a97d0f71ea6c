#pragma once

#include "ui/jobs/workspace.hpp"

// What the window draws on a figure while it is edited, and an exported picture leaves out.

namespace throng::gui {

/// Lines at the least multiple of `spacing` that leaves room between them.
void paintGrid(render::Canvas& canvas, const render::Viewport& view, double spacing);

/// The walls of the storey under the one on show, faintly.
void paintLevelBelow(render::Canvas& canvas, const render::Viewport& view, const Document& document);

/// Crowd areas, and a glow along the selection and what is at fault. For below the walls.
void paintHighlights(render::Canvas& canvas, const render::Viewport& view, const Workspace& workspace);

/// A mark at the place of each problem on the shown level.
void paintProblemSpots(render::Canvas& canvas, const render::Viewport& view, const Workspace& workspace);

}  // namespace throng::gui
