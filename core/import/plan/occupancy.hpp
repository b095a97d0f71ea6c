#pragma once

#include "core/import/plan/notes.hpp"
#include "core/import/plan_import.hpp"

namespace throng::imports {

/// Puts a crowd in the rooms of each of the `storeys` that have a way out, unless the plan has its own.
/// Reports the other rooms and whatever keeps the scenario from running, and writes the summary. Throws
/// InputError.
void finishBuilding(ImportedPlan& plan, const std::vector<std::string>& storeys, const PlanOptions& options,
                    Notes& notes);

/// Warns of what would keep a scenario from running. It is written all the same, since it is easier to mend
/// than the drawing.
void tryOut(const Scenario& scenario, Notes& notes);

}  // namespace throng::imports
