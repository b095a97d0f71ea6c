#pragma once

#include "core/import/plan/structure.hpp"

namespace throng::imports {

/// The exits that the plan shows or the options give.
struct GivenExits {
    Region areas;
    std::vector<Segment> lines;
};

GivenExits givenExitsOf(Sheet& sheet, const PlanOptions& options);

/// Gives the plan its doors and exits, and lists the outer doors that are none.
void addOpenings(const Structure& structure, const GivenExits& given, bool autoExits, ImportedPlan& plan,
                 Notes& notes);

}  // namespace throng::imports
