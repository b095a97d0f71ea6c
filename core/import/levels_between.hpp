#pragma once

#include "core/import/track_storeys.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::imports {

/// The extent of some points, out to the next half metre.
Region boxRound(const Box& extent);

/// Adds a level for each gap between `elevations`, which rise, that holds rows of kBetweenStoreys, and puts
/// those rows on it. Rows on stairs and lifts are renumbered to suit. Returns how many rows it has placed.
std::size_t addLevelsBetween(std::vector<double> elevations, TrackRows& rows, Scenario& scenario);

}  // namespace throng::imports
