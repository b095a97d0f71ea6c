#pragma once

#include "core/behaviour/journeys.hpp"
#include "core/simulation/run_state.hpp"
#include "core/simulation/surroundings.hpp"

namespace throng::detail {

/// Of the person at index `i`, whose route has the direction `heading`.
Surroundings lookRound(const RunState& run, const Situation& now, int i, const Vec& heading,
                       const PathFollower& follower, const Journeys& journeys);

}  // namespace throng::detail
