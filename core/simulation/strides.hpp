#pragma once

#include <vector>

#include "core/crowd/crowd.hpp"
#include "core/geometry/segment_grid.hpp"

namespace throng::detail {

/// Adds the step just made to each person's distance and hindrance. Lists, in order, those who have left or
/// are near one of the `thresholds`.
void countStrides(Crowd& crowd, Slice people, float seconds, const SegmentGrid& thresholds,
                  std::vector<int>& atExits);

}  // namespace throng::detail
