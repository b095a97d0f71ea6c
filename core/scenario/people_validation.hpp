#pragma once

#include "core/scenario/scenario.hpp"
#include "core/scenario/value_checks.hpp"

namespace throng::detail {

/// What the profiles and the crowds say of their people: bodies, delays, groups and exits.
void checkPeople(const Scenario& scenario, ValueChecks& checks);

}  // namespace throng::detail
