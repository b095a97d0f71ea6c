#pragma once

#include "ui/jobs/workspace.hpp"

// What the window draws on a figure while it is edited, and an exported picture leaves out.

namespace throng::gui {

/// Lines at the least multiple of `spacing` that leaves room between them.
void paintGrid(render::Canvas& canvas, const render::Viewport& view, double spacing);

/// Crowd areas, polygons that are not valid, the places of problems, and the selection.
void paintEditorMarks(render::Canvas& canvas, const render::Viewport& view, const Workspace& workspace);

}  // namespace throng::gui
