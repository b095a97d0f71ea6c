#include "core/scenario/scenario.hpp"

#include <algorithm>

#include "core/scenario/flight_shape.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/solid_walls.hpp"

namespace throng {

namespace {

Region floorOfLevel(const Scenario& scenario, std::size_t level) {
    return detail::withoutFootprints(floorOf(detail::scenarioOfLevel(scenario, level)),
                                     detail::footprintsOn(scenario, level));
}

}  // namespace

Region floorOf(const Scenario& scenario) {
    if (!scenario.levels.empty()) return floorOfLevel(scenario, 0);
    return detail::SolidWalls(scenario).openedBy(scenario.exits, scenario.doors);
}

std::vector<std::string> surfaceNamesOf(const Scenario& scenario) {
    std::vector<std::string> names = detail::namesOf(scenario.levels);
    for (const Flight& flight : scenario.stairs) names.push_back(flight.name);
    for (const Lift& lift : scenario.lifts) names.push_back(lift.name);
    return names;
}

std::vector<Region> floorsOf(const Scenario& scenario) {
    if (scenario.levels.empty()) return {floorOf(scenario)};
    std::vector<Region> floors(scenario.levels.size());
    for (std::size_t level = 0; level < floors.size(); ++level) floors[level] = floorOfLevel(scenario, level);
    for (const Flight& flight : scenario.stairs) floors.push_back(detail::FlightShape(flight).footprint());
    return floors;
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
