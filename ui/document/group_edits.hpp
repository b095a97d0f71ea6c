#pragma once

#include "ui/document/selection.hpp"

// Changes to all of a selection at once. For a single item they are those of edits.hpp.

namespace throng::gui {

/// Each part moves once, though it may also go with its wall or its staircase. The parts keep their indices.
void moveAll(Scenario& scenario, const Selection& selection, const Point& offset);

void removeAll(Scenario& scenario, const Selection& selection);

bool canDuplicate(Kind kind);

/// Returns the copies. Openings keep their places in walls that are copied with them, and the copy of a crowd
/// starts in the copy of its room.
Selection duplicateAll(Scenario& scenario, const Selection& selection, const Point& offset);

}  // namespace throng::gui
