#pragma once

#include <QWidget>

#include "ui/jobs/workspace.hpp"

namespace throng::gui {

/// Asks for another variant or a history file, and opens a PairWindow of the current variant and that. `stem`
/// is where files are looked for, and how exports are named.
void askForPair(Workspace& workspace, const QString& stem, QWidget& parent);

}  // namespace throng::gui
