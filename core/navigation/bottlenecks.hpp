#pragma once

#include "core/navigation/sight.hpp"

namespace throng::detail {

/// The lines from each projecting corner straight across to the nearest wall, where that is at most `widest`
/// away. They span the plan's doorways and narrows, whether or not the scenario names them as doors.
std::vector<Segment> findBottlenecks(const Plan& plan, const Sight& sight, double widest);

}  // namespace throng::detail
