#pragma once

#include <vector>

#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// Counts and coordinates past the limits. A scenario without these can be drawn, even if it cannot be run.
std::vector<Problem> pastLimits(const Scenario& scenario);

/// What a scenario needs that is measured on and not run. Throws InputError.
void checkFloorAndGauges(const Scenario& scenario);

}  // namespace throng::detail
