#pragma once

#include "core/import/plan/notes.hpp"
#include "core/import/plan_import.hpp"

namespace throng::imports::ifc {

/// Of a drawing that has a model. Throws InputError.
ImportedPlan planOfModel(const Drawing& drawing, const PlanOptions& options, Notes& notes);

}  // namespace throng::imports::ifc
