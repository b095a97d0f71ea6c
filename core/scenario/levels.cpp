#include "core/scenario/levels.hpp"

#include <algorithm>

#include "core/geometry/planar.hpp"
#include "core/scenario/flight_shape.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/solid_walls.hpp"

namespace throng::detail {
namespace {

/// The lines of a level's flights, each with the level on its left.
std::vector<Segment> flightLinesOn(const Scenario& scenario, std::size_t level) {
    std::vector<Segment> lines;
    for (const Flight& flight : scenario.stairs) {
        const FlightShape shape(flight);
        if (isOnLevel(scenario, flight.bottom.level, level) && shape.isConvex())
            lines.push_back({shape.bottom.to, shape.bottom.from});
        if (isOnLevel(scenario, flight.top.level, level) && shape.isConvex()) lines.push_back(shape.top);
    }
    return lines;
}

/// The floor that is missing between a flight's line and an edge that it just fails to touch.
Region lipOf(const Segment& line, const Region& walkable) {
    constexpr double kNegligible = 1e-9;  // m²
    const Point depth = (kOnWall + 1e-3) * leftNormal(direction(line));
    const Shape strip(Region{{{line.from, line.to, line.to + depth, line.from + depth}}});
    const Shape lip = strip.intersected(Shape(translated(walkable, -depth)));
    return area(lip.minus(Shape(walkable)).region()) < kNegligible ? Region()
                                                                   : lip.offset(kFootprintMargin).region();
}

template <typename Item>
std::vector<Item> thoseOn(const Scenario& scenario, const std::vector<Item>& items, std::size_t level) {
    std::vector<Item> own;
    for (const std::size_t index : indicesOn(scenario, items, level))
        own.emplace_back(items[index]).level.clear();
    return own;
}

}  // namespace

bool isOnLevel(const Scenario& scenario, const std::string& name, std::size_t level) {
    return name.empty() ? level == 0 : level < scenario.levels.size() && scenario.levels[level].name == name;
}

std::optional<std::size_t> findLevel(const Scenario& scenario, const std::string& name) {
    if (name.empty()) return 0;
    const auto found = std::ranges::find(scenario.levels, name, &Level::name);
    if (found == scenario.levels.end()) return {};
    return found - scenario.levels.begin();
}

std::size_t levelIndex(const Scenario& scenario, const std::string& name) {
    return findLevel(scenario, name).value_or(0);
}

std::size_t levelIndex(const Scenario& scenario, const CrowdSpec& crowd) {
    if (scenario.levels.empty() || !crowd.level.empty() || crowd.room.empty())
        return levelIndex(scenario, crowd.level);
    const auto room = std::ranges::find(scenario.rooms, crowd.room, &Space::name);
    return room != scenario.rooms.end() ? levelIndex(scenario, room->level) : 0;
}

std::vector<std::size_t> crowdsOn(const Scenario& scenario, std::size_t level) {
    const std::vector<std::size_t> rooms = indicesOn(scenario, scenario.rooms, level);
    const auto isHere = [&](const CrowdSpec& crowd) {
        if (!crowd.level.empty() || crowd.room.empty()) return isOnLevel(scenario, crowd.level, level);
        return std::ranges::any_of(rooms,
                                   [&](std::size_t room) { return scenario.rooms[room].name == crowd.room; });
    };
    std::vector<std::size_t> crowds;
    for (std::size_t i = 0; i < scenario.crowds.size(); ++i) {
        if (isHere(scenario.crowds[i])) crowds.push_back(i);
    }
    return crowds;
}

std::string levelName(const Scenario& scenario, std::size_t level) {
    return scenario.levels.empty() ? "" : scenario.levels[level].name;
}

std::size_t dischargeStopOf(const Scenario& scenario, const Lift& lift) {
    const auto found =
        std::ranges::find(lift.stops, levelIndex(scenario, lift.discharge),
                          [&](const LevelLine& stop) { return levelIndex(scenario, stop.level); });
    return lift.discharge.empty() || found == lift.stops.end() ? 0 : found - lift.stops.begin();
}

Region footprintsOn(const Scenario& scenario, std::size_t level) {
    Region footprints;
    for (const Flight& flight : scenario.stairs) {
        if (!isOnLevel(scenario, flight.bottom.level, level) && !isOnLevel(scenario, flight.top.level, level))
            continue;
        if (const FlightShape shape(flight); shape.isConvex()) footprints.push_back({shape.outline()});
    }
    return footprints;
}

Scenario scenarioOfLevel(const Scenario& scenario, std::size_t level) {
    if (scenario.levels.empty()) return scenario;
    const Level& own = scenario.levels[level];
    Scenario flat{.name = scenario.name,
                  .walkable = own.walkable,
                  .obstacles = own.obstacles,
                  .exits = thoseOn(scenario, scenario.exits, level),
                  .model = scenario.model,
                  .seed = scenario.seed,
                  .background = scenario.background,
                  .gauges = {thoseOn(scenario, scenario.gauges.lines, level),
                             thoseOn(scenario, scenario.gauges.areas, level)},
                  .zones = thoseOn(scenario, scenario.zones, level),
                  .walkOn = scenario.walkOn,
                  .doors = thoseOn(scenario, scenario.doors, level),
                  .rooms = thoseOn(scenario, scenario.rooms, level),
                  .refuges = thoseOn(scenario, scenario.refuges, level)};
    for (const std::size_t index : crowdsOn(scenario, level)) {
        CrowdSpec& crowd = flat.crowds.emplace_back(scenario.crowds[index]);
        crowd.level.clear();
        crowd.via = thoseOn(scenario, crowd.via, level);
    }
    std::ranges::copy(footprintsOn(scenario, level), std::back_inserter(flat.walkable));
    if (own.walkable.empty() ||
        std::ranges::any_of(own.walkable, [](const Polygon& part) { return flawIn(part).has_value(); }))
        return flat;
    for (const Segment& line : flightLinesOn(scenario, level))
        std::ranges::copy(lipOf(line, own.walkable), std::back_inserter(flat.walkable));
    return flat;
}

Region withoutFootprints(const Region& floor, const Region& footprints) {
    if (footprints.empty()) return floor;
    return Shape(floor).minus(Shape(footprints).offset(kFootprintMargin)).canonical().region();
}

}  // namespace throng::detail
