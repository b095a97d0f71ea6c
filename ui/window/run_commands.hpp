#pragma once

#include <QMenu>
#include <QToolBar>

#include "ui/jobs/runner.hpp"

namespace throng::gui {

void addRunCommands(QMenu& menu, QToolBar& bar, Runner& runner);

}  // namespace throng::gui
