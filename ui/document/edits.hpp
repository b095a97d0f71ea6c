#pragma once

#include <string>

#include "ui/document/item.hpp"

// Changes to a scenario. A room stays a room while it can, and otherwise becomes a floor with exits.

namespace throng::gui {

/// To the micrometre, so that 3 × 0.1 is saved as 0.3.
Point tidied(const Point& point);

// Each returns the new item.
Item addFloor(Scenario& scenario, const Polygon& polygon);
Item addObstacle(Scenario& scenario, Region region);
Item addLine(Scenario& scenario, const Segment& line);
Item addZone(Scenario& scenario, Zone zone);
Item addArea(Scenario& scenario, Region area);
Item addExit(Scenario& scenario, std::variant<Segment, Region> shape);
Item addDoor(Scenario& scenario, Door door);
Item addRoom(Scenario& scenario, Region area);
Item addCrowd(Scenario& scenario, Region area);
Item addCrowdIn(Scenario& scenario, std::size_t room);
Item duplicate(Scenario& scenario, Item item, const Point& offset);

/// Takes a valid region out of all obstacles.
void cutGap(Scenario& scenario, const Region& gap);

/// Crowds that were sent to a removed exit keep its name, which shows as a problem for the user to settle.
/// Those of a removed room keep its area.
void remove(Scenario& scenario, Item item);

/// Exits and doors that lie in a wall that moves go with it.
void reshape(Scenario& scenario, Item item, Outline outline);
void move(Scenario& scenario, Item item, const Point& offset);

/// Stretches an item to fill a box.
void fitInto(Scenario& scenario, Item item, const Box& box);

/// Keeps the middle of an item that is a line, as far as a room's wall allows.
void setWidth(Scenario& scenario, Item item, double width);

void setExitFlowLimit(Scenario& scenario, std::size_t index, std::optional<double> limit);

/// Its crowds follow. A name that is empty or taken is refused, since they would end up elsewhere.
void renameRoom(Scenario& scenario, std::size_t index, const std::string& name);

/// Crowds that are sent to it follow.
void renameExit(Scenario& scenario, std::size_t index, const std::string& name);

}  // namespace throng::gui
