#pragma once

#include <QMenu>
#include <QToolBar>

#include "ui/view/plan_view.hpp"

namespace throng::gui {

/// Undo, redo, the ways to select, and what can be done to the selection.
void addEditCommands(QMenu& menu, QToolBar& bar, Document& document, const ToolSettings& settings,
                     PlanView& view);

}  // namespace throng::gui
