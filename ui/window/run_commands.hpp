#pragma once

#include <QMenu>
#include <QToolBar>

#include "ui/jobs/racer.hpp"
#include "ui/jobs/runner.hpp"

namespace throng::gui {

void addRunCommands(QMenu& menu, QToolBar& bar, Runner& runner, Racer& racer);

}  // namespace throng::gui
