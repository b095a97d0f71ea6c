#pragma once

#include "core/import/imported_plan.hpp"
#include "core/import/plan/notes.hpp"

namespace throng::imports {

/// Warns that these rooms are `what`, and get no people.
void reportShut(const std::vector<Space>& rooms, const char* what, Notes& notes);

/// Of the parts of the `whole` floor, those that people can leave; in a plan without exits, the one that the
/// suggested exit serves. Lists and reports the rest.
Region floorWithAWayOut(const Region& whole, ImportedPlan& plan, Notes& notes);

}  // namespace throng::imports
