#pragma once

#include "core/import/plan/sheet.hpp"

namespace throng::imports {

/// Throws InputError for a head count or an area for each person that cannot be.
void checkHeadCount(const PlanOptions& options);

/// Those that the plan shows, at 1 person/m² unless it says otherwise.
std::vector<CrowdSpec> drawnCrowds(Sheet& sheet, Notes& notes);

/// Applies the head count or area for each person, if one is given. `areas` is the floor that each crowd has.
void settleHeadCounts(std::vector<CrowdSpec>& crowds, const std::vector<double>& areas,
                      const PlanOptions& options, Notes& notes);

/// Those that the plan shows, or else one in `usual`, which is empty for all of the `floor`.
std::vector<CrowdSpec> crowdsOf(Sheet& sheet, const Region& floor, const Region& usual,
                                const PlanOptions& options, Notes& notes);

}  // namespace throng::imports
