#include "core/scenario/scenario.hpp"

#include <algorithm>

#include "core/scenario/solid_walls.hpp"

namespace throng {

Region floorOf(const Scenario& scenario) {
    const detail::SolidWalls walls(scenario);
    Region cuts;
    const auto cut = [&](detail::Reveal reveal) { std::ranges::move(reveal.cut, std::back_inserter(cuts)); };
    for (const Exit& exit : scenario.exits) {
        if (const auto* line = std::get_if<Segment>(&exit.shape)) cut(walls.revealOfExit(*line));
    }
    for (const Door& door : scenario.doors) cut(walls.revealOfDoor(door.line));
    return walls.opened(cuts);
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
