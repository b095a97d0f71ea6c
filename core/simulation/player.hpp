#pragma once

#include "core/simulation/run_state.hpp"

namespace throng::detail {

/// Puts the wish in the place of the player's heading and free speed, and returns their index or -1.
int obeyPlayer(RunState& run);

}  // namespace throng::detail
