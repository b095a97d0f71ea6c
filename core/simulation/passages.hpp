#pragma once

#include <span>

#include "core/simulation/leaving.hpp"
#include "core/simulation/run_state.hpp"
#include "core/transport/lifts.hpp"

namespace throng::detail {

/// Moves those who have crossed a seam onto the surface beyond it, and those who have crossed a lift's door
/// into its car. Anyone who has slipped through without leave stays where they were. `lifts` may be null.
/// Returns who is on a new surface.
std::vector<int> carryOver(RunState& run, std::span<const std::pair<int, Crossing>> passages, Lifts* lifts);

}  // namespace throng::detail
