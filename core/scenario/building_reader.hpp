#pragma once

#include "core/scenario/json_values.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// Reads the levels, stairs, lifts and refuges of a scenario file.
void readBuilding(const JsonNode& root, Sources& sources, Scenario& scenario);

}  // namespace throng::detail
