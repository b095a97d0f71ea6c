#pragma once

#include "core/scenario/scenario.hpp"
#include "core/scenario/value_checks.hpp"

namespace throng::detail {

/// The levels, stairs, lifts and refuges, and every `level` that names one.
void checkBuilding(const Scenario& scenario, ValueChecks& checks);

/// Only that their coordinates are within the limits.
void checkBuildingCoordinates(const Scenario& scenario, ValueChecks& checks);

}  // namespace throng::detail
