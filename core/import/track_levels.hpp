#pragma once

#include "core/import/tracks.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::imports {

/// Gives a row without z that of its neighbour in the track, and likewise one whose z leaps for that row
/// alone. The rows are sorted by person and time, and in metres. Returns the warnings.
std::vector<Problem> mendHeights(Tracks& tracks, double secondsPerUnit);

/// Turns each row's `level` into its surface. A scenario with levels keeps them, and one with a single floor
/// gets a level with that floor for each storey of the tracks, if they have several. `ids` are the people's.
/// Returns the warnings. Throws InputError.
std::vector<Problem> placeOnLevels(Tracks& tracks, const std::vector<std::string>& ids, Scenario& scenario);

/// In the scenario of tracks with levels, a line or area that names no level becomes one on each storey that
/// it reaches. Throws InputError.
Gauges onEveryStorey(const Scenario& scenario, const Gauges& gauges);

}  // namespace throng::imports
