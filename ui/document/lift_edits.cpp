#include "ui/document/lift_edits.hpp"

#include <algorithm>

#include "core/geometry/planar.hpp"
#include "core/scenario/limits.hpp"
#include "ui/document/name_pool.hpp"

namespace throng::gui {
namespace {

bool hasFloorAt(const Level& level, const Point& point) {
    const std::vector<Segment> edges = detail::edges(level.walkable);
    return detail::encloses(edges, point) || std::ranges::any_of(edges, [&](const Segment& edge) {
               return detail::distance(edge, point) <= detail::kOnWall;
           });
}

}  // namespace

Item addLift(Scenario& scenario, const Segment& line, std::size_t level) {
    Lift lift{.name = NamePool::ofPlaces(scenario).take("lift1")};
    for (const detail::Storey& storey :
         scenario.levels.empty() ? std::vector<detail::Storey>() : detail::storeysOf(scenario)) {
        const Level& served = scenario.levels[storey.level];
        if (storey.level != level && !hasFloorAt(served, detail::pointAt(line, 0.5))) continue;
        lift.stops.push_back({served.name, line});
        const auto isHere = [&](const Exit& exit) {
            return detail::findLevel(scenario, exit.level) == storey.level;
        };
        if (lift.discharge.empty() && std::ranges::any_of(scenario.exits, isHere))
            lift.discharge = served.name;
    }
    if (lift.stops.size() < 2)
        throw InputError("", "A lift needs floor at its door on two levels. Levels, Add Level adds one.");
    scenario.lifts.push_back(std::move(lift));
    return {Kind::Lift, scenario.lifts.size() - 1, level};
}

void setLiftDoor(Scenario& scenario, Item item, const Segment& line) {
    const std::vector<Segment> old = outlineOf(scenario, item).edges();
    for (LevelLine& stop : scenario.lifts[item.index].stops) {
        if (!old.empty() && stop.line == old.front()) stop.line = line;
    }
}

void setStops(Scenario& scenario, Item item, const std::vector<std::string>& levels) {
    Lift& lift = scenario.lifts[item.index];
    if (lift.stops.empty() || levels.empty()) return;
    const std::vector<Segment> shown = outlineOf(scenario, item).edges();
    const Segment door = shown.empty() ? lift.stops.front().line : shown.front();
    for (LevelLine& stop : lift.stops) {
        if (stop.level.empty()) stop.level = detail::levelName(scenario, 0);
    }
    if (lift.discharge.empty()) lift.discharge = lift.stops.front().level;
    std::erase_if(lift.stops,
                  [&](const LevelLine& stop) { return std::ranges::count(levels, stop.level) == 0; });
    for (const std::string& level : levels) {
        if (std::ranges::count(lift.stops, level, &LevelLine::level) == 0)
            lift.stops.push_back({level, door});
    }
}

}  // namespace throng::gui
