#pragma once

#include "ui/document/item.hpp"

// What becomes of exits and doors when they, or their walls, move.

namespace throng::gui {

/// Has those that lie in or on a wall of a floor or obstacle go with that wall, at the same width. Other
/// levels keep theirs.
void carryOpenings(Scenario& scenario, Item moved, const Outline& before, const Outline& after);

/// The exits and doors that would go with `walls`, which are of the kind and on the level of `holder`.
std::vector<Item> openingsIn(const Scenario& scenario, Item holder, const Outline& walls);

/// A one-way direction turns with the door.
void setLine(Door& door, const Segment& line);

}  // namespace throng::gui
