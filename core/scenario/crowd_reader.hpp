#pragma once

#include "core/scenario/json_values.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// The profiles and crowds. Needs the stairs.
void readPeople(const JsonNode& root, Sources& sources, Scenario& scenario);

}  // namespace throng::detail
