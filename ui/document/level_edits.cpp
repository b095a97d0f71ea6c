#include "ui/document/level_edits.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "ui/document/edits.hpp"
#include "ui/document/name_pool.hpp"
#include "ui/document/references.hpp"
#include "ui/document/staircases.hpp"

namespace throng::gui {
namespace {

/// Empty ones too, where they stand for the first level.
std::vector<std::string*> levelNamesIn(Scenario& scenario) {
    std::vector<std::string*> names;
    const auto add = [&](auto&... lists) {
        (std::ranges::transform(lists, std::back_inserter(names), [](auto& part) { return &part.level; }),
         ...);
    };
    add(scenario.exits, scenario.doors, scenario.rooms, scenario.zones, scenario.refuges, scenario.smoke,
        scenario.gauges.lines, scenario.gauges.areas);
    for (CrowdSpec& crowd : scenario.crowds) {
        if (crowd.room.empty() || !crowd.level.empty()) names.push_back(&crowd.level);
        add(crowd.via);
    }
    for (Flight& flight : scenario.stairs)
        names.insert(names.end(), {&flight.bottom.level, &flight.top.level});
    for (Lift& lift : scenario.lifts) {
        add(lift.stops);
        if (!lift.discharge.empty()) names.push_back(&lift.discharge);
    }
    return names;
}

void replaceLevelName(Scenario& scenario, const std::string& old, const std::string& name) {
    for (std::string* used : levelNamesIn(scenario)) {
        if (*used == old) *used = name;
    }
}

std::vector<Staircase> staircasesAt(const Scenario& scenario, std::size_t level) {
    std::vector<Staircase> staircases = staircasesOf(scenario);
    std::erase_if(staircases, [&](const Staircase& staircase) {
        return std::ranges::count(staircase.storeys, level) + std::ranges::count(staircase.landings, level) ==
               0;
    });
    return staircases;
}

/// Of a level without stairs.
void clearLevel(Scenario& scenario, std::size_t level) {
    const std::string name = scenario.levels[level].name;
    if (level == 0) replaceLevelName(scenario, "", name);
    removeCrowds(scenario, [&](const CrowdSpec& crowd) {
        return crowd.level.empty() ? detail::levelIndex(scenario, crowd) == level : crowd.level == name;
    });
    const auto clear = [&](auto&... lists) {
        (std::erase_if(lists, [&](const auto& part) { return part.level == name; }), ...);
    };
    removeExits(scenario, [&](const Exit& exit) { return exit.level == name; });
    clear(scenario.doors, scenario.rooms, scenario.zones, scenario.refuges, scenario.smoke,
          scenario.gauges.lines, scenario.gauges.areas);
    for (CrowdSpec& crowd : scenario.crowds) clear(crowd.via);
    std::erase_if(scenario.lifts, [&](const Lift& lift) {
        return lift.stops.size() <= 2 && std::ranges::count(lift.stops, name, &LevelLine::level) > 0;
    });
    // A lift that discharged here keeps that name, which shows as a problem for the user to settle.
    for (Lift& lift : scenario.lifts) {
        if (lift.discharge.empty() && !lift.stops.empty() && lift.stops.front().level == name)
            lift.discharge = name;
        clear(lift.stops);
    }
}

}  // namespace

void makeBuilding(Scenario& scenario) {
    if (!scenario.levels.empty()) return;
    expandRoom(scenario);
    scenario.levels = {{NamePool::ofPlaces(scenario).take("ground"), 0, std::exchange(scenario.walkable, {}),
                        std::exchange(scenario.obstacles, {})}};
}

Item addLevel(Scenario& scenario, std::size_t model) {
    makeBuilding(scenario);
    const auto top = std::ranges::max_element(scenario.levels, {}, &Level::elevation);
    const double height = storeyHeightAt(scenario, static_cast<std::size_t>(top - scenario.levels.begin()));
    const auto storeys = std::ranges::count(landingsOf(scenario), false);
    Level level{NamePool::ofPlaces(scenario).take(std::format("level {}", storeys)),
                tidied(top->elevation + height), scenario.levels[model].walkable};
    scenario.levels.push_back(std::move(level));
    return {Kind::Level, scenario.levels.size() - 1};
}

void renameLevel(Scenario& scenario, std::size_t level, const std::string& name) {
    if (!NamePool::ofPlaces(scenario).isFree(name)) return;
    const std::string old = std::exchange(scenario.levels[level].name, name);
    if (!old.empty() && std::ranges::count(scenario.levels, old, &Level::name) == 0)
        replaceLevelName(scenario, old, name);
}

void setElevation(Scenario& scenario, std::size_t level, double elevation) {
    std::vector<Level>& levels = scenario.levels;
    const double old = levels[level].elevation;
    for (const Staircase& staircase : staircasesAt(scenario, level)) {
        const std::vector<std::size_t>& ends = staircase.storeys;
        if (ends.size() != 2 || std::ranges::count(ends, level) == 0) continue;
        const double fixed = levels[ends[0] == level ? ends[1] : ends[0]].elevation;
        for (const std::size_t landing : staircase.landings) {
            const double share = old != fixed ? (levels[landing].elevation - fixed) / (old - fixed) : 0.5;
            levels[landing].elevation = tidied(fixed + share * (elevation - fixed));
        }
    }
    levels[level].elevation = elevation;
}

void removeLevel(Scenario& scenario, std::size_t level) {
    if (scenario.levels.size() < 2) return;
    if (const std::vector<Staircase> staircases = staircasesAt(scenario, level); !staircases.empty()) {
        std::size_t removedBefore = 0;
        bool isLanding = false;
        for (const Staircase& staircase : staircases) {
            removedBefore +=
                std::ranges::count_if(staircase.landings, [&](std::size_t other) { return other < level; });
            isLanding = isLanding || std::ranges::count(staircase.landings, level) > 0;
        }
        removeStaircases(scenario, staircases);
        if (isLanding || scenario.levels.size() < 2) return;
        level -= removedBefore;
    }
    // Of two with one name, the parts stay with the other.
    if (std::ranges::count(scenario.levels, scenario.levels[level].name, &Level::name) == 1)
        clearLevel(scenario, level);
    scenario.levels.erase(scenario.levels.begin() + static_cast<std::ptrdiff_t>(level));
}

}  // namespace throng::gui
