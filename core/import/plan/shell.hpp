#pragma once

#include "core/import/plan/structure.hpp"

namespace throng::imports {

/// One level's walls, rooms, doors and exits, with nobody in it yet.
struct Shell {
    ImportedPlan plan;
    Structure structure;
};

/// Throws InputError.
Shell shellOf(Sheet& sheet, const Drawing& drawing, const PlanOptions& options, Notes& notes);

}  // namespace throng::imports
