#pragma once

#include <string>

#include "ui/document/item.hpp"

// Changes to the levels of a scenario. One without levels becomes a building, with its plan as the level
// "ground".

namespace throng::gui {

void makeBuilding(Scenario& scenario);

/// A storey on top, with the outline of `model` and nothing on it.
Item addLevel(Scenario& scenario, std::size_t model);

/// All that names it follows. A name that is empty or taken is refused.
void renameLevel(Scenario& scenario, std::size_t level, const std::string& name);

/// The landings of its stairs keep their share of the height.
void setElevation(Scenario& scenario, std::size_t level, double elevation);

/// With all that stands on it, its stairs, and lifts that would have one stop left. The last level stays.
void removeLevel(Scenario& scenario, std::size_t level);

/// Puts copies over a level, and lifts the levels above to make room. Each has its walls, doors, rooms,
/// crowds, zones, refuges and lift stops, and the stairs that lead down from it. Returns the highest. Throws
/// InputError if the scenario would pass a limit.
Item repeatLevel(Scenario& scenario, std::size_t level, std::size_t times);

}  // namespace throng::gui
