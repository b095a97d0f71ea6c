#pragma once

#include "ui/document/item.hpp"

// Changes to a scenario. A room stays a room while it can, and otherwise becomes a floor with exits.

namespace throng::gui {

/// To the micrometre, so that 3 × 0.1 is saved as 0.3.
Point tidied(const Point& point);
inline double tidied(double value) {
    return tidied(Point(value, 0)).x();
}

/// Makes a floor and an exit of a plain room.
void expandRoom(Scenario& scenario);

// Each returns the new item.
Item addFloor(Scenario& scenario, const Polygon& polygon, std::size_t level = 0);
Item addObstacle(Scenario& scenario, Region region, std::size_t level = 0);
Item addLine(Scenario& scenario, const Segment& line, std::size_t level = 0);
Item addZone(Scenario& scenario, Zone zone, std::size_t level = 0);
Item addArea(Scenario& scenario, Region area, std::size_t level = 0);
Item addExit(Scenario& scenario, std::variant<Segment, Region> shape, std::size_t level = 0);
Item addDoor(Scenario& scenario, Door door, std::size_t level = 0);
Item addRoom(Scenario& scenario, Region area, std::size_t level = 0);
Item addCrowd(Scenario& scenario, Region area, std::size_t level = 0);
Item addRefuge(Scenario& scenario, Region area, std::size_t level = 0);
Item addSmoke(Scenario& scenario, SmokeSource source, std::size_t level = 0);
Item addCrowdIn(Scenario& scenario, std::size_t room);
Item duplicate(Scenario& scenario, Item item, const Point& offset);

/// Takes a valid region out of all obstacles of a level.
void cutGap(Scenario& scenario, const Region& gap, std::size_t level = 0);

/// Crowds that were sent to a removed exit keep its name, which shows as a problem for the user to settle.
/// Those of a removed room keep its area, and those of a removed profile its values.
void remove(Scenario& scenario, Item item);

/// Exits and doors that lie in a wall that moves go with it.
void reshape(Scenario& scenario, Item item, Outline outline);
void move(Scenario& scenario, Item item, const Point& offset);

/// Stretches an item to fill a box.
void fitInto(Scenario& scenario, Item item, const Box& box);

/// Keeps the middle of an item that is a line, as far as a room's wall allows.
void setWidth(Scenario& scenario, Item item, double width);

void setExitFlowLimit(Scenario& scenario, std::size_t index, std::optional<double> limit);

}  // namespace throng::gui
