#pragma once

#include "core/input_error.hpp"
#include "core/navigation/plan.hpp"

namespace throng::detail {

class SolidWalls;

/// Adds a scenario's doors to a plan that has its walls, and a problem for each that is no way through.
void placeDoors(const Scenario& scenario, const SolidWalls& walls, Plan& plan,
                std::vector<Problem>& problems);

}  // namespace throng::detail
