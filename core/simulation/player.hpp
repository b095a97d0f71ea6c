#pragma once

#include "core/simulation/paces.hpp"

namespace throng::detail {

/// Puts the wish in the place of the player's heading and free speed, and returns their index or -1.
int obeyPlayer(RunState& run, const Paces& paces);

}  // namespace throng::detail
