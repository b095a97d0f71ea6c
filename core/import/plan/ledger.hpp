#pragma once

#include "core/import/plan/sheet.hpp"

namespace throng::imports {

/// Counts each entity once, under its layer, and gives the plan what is drawn. Warns of what is not
/// understood, unless its layer is switched off.
void account(const Sheet& sheet, const Drawing& drawing, ImportedPlan& plan, Notes& notes);

}  // namespace throng::imports
