#pragma once

#include <string>

#include "ui/document/item.hpp"

namespace throng::gui {

/// With a door at `line` on every storey that has floor there. It discharges on the lowest of them that has
/// an exit. Throws InputError unless that makes two stops.
Item addLift(Scenario& scenario, const Segment& line, std::size_t level);

/// Moves the door on the item's level, and those that lie right over and under it.
void setLiftDoor(Scenario& scenario, Item item, const Segment& line);

/// A new stop has its door where the lift has it on the item's level.
void setStops(Scenario& scenario, Item item, const std::vector<std::string>& levels);

}  // namespace throng::gui
