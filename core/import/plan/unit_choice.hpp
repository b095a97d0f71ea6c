#pragma once

#include "core/import/plan/notes.hpp"
#include "core/import/plan_import.hpp"

namespace throng::imports {

/// The metres in one of the drawing's units, in which the plan has this `size`. Throws InputError if that
/// would make it no building.
double chooseUnit(const Drawing& drawing, const PlanOptions& options, const Point& size, Notes& notes);

}  // namespace throng::imports
