#pragma once

#include "core/import/plan/sheet.hpp"

namespace throng::imports {

/// A building of all of a drawing's `levels`, which are those of levelsOf. Throws InputError.
ImportedPlan stackedPlan(const Drawing& drawing, const std::vector<std::string>& levels,
                         const PlanOptions& options, Notes& notes);

}  // namespace throng::imports
