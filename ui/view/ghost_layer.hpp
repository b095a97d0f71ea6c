#pragma once

#include "ui/jobs/workspace.hpp"

namespace throng::gui {

/// No person or mark of the plan has it.
inline constexpr render::Colour kGhostMagenta = 0xd6008f;

/// The learned commuter of a race, with their trail up to the moment on show, as far as they are on `plan`.
void paintGhost(render::Canvas& canvas, const render::Viewport& view, const render::PlanDrawing& plan,
                const Workspace& workspace);

}  // namespace throng::gui
