#include "core/scenario/scenario.hpp"

#include <algorithm>

#include "core/scenario/solid_walls.hpp"

namespace throng {

Region floorOf(const Scenario& scenario) {
    return detail::SolidWalls(scenario).openedBy(scenario.exits, scenario.doors);
}

const Region& areaOf(const Scenario& scenario, const CrowdSpec& crowd) {
    if (crowd.room.empty()) return crowd.area;
    const auto room = std::ranges::find(scenario.rooms, crowd.room, &Space::name);
    return room != scenario.rooms.end() ? room->area : crowd.area;
}

std::vector<Exit> exitsOf(const Scenario& scenario) {
    if (!scenario.room) return scenario.exits;
    const Room& room = *scenario.room;
    const Point size(room.width, room.height);
    const int along = room.exitWall == Compass::East || room.exitWall == Compass::West ? 1 : 0;
    const bool farWall = room.exitWall == Compass::East || room.exitWall == Compass::North;

    Point start = farWall ? size : Point::Zero();
    start[along] = room.exitPosition * (size[along] - room.exitWidth);
    return {{"exit", Segment{start, start + room.exitWidth * Point::Unit(along)}}};
}

}  // namespace throng
