#pragma once

#include "core/import/building/marks.hpp"
#include "core/import/plan/sheet.hpp"

namespace throng::imports {

/// Gathers all that may show a door or a window. A door that is drawn among the walls is then no longer one
/// of them.
std::vector<Mark> marksOn(Sheet& sheet, const Drawing& drawing, Notes& notes);

}  // namespace throng::imports
