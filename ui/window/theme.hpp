#pragma once

#include <QMenu>

namespace throng::gui {

/// Adds a choice of system, light and dark, applies the one that was chosen last, and remembers the next.
void addThemeMenu(QMenu& menu);

}  // namespace throng::gui
