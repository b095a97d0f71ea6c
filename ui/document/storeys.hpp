#pragma once

#include <optional>
#include <vector>

#include "core/scenario/levels.hpp"

// The levels of a scenario that is being edited, and so may be faulty. One without levels has level 0 alone.

namespace throng::gui {

template <typename AnyScenario>
auto& walkableOf(AnyScenario& scenario, std::size_t level) {
    return scenario.levels.empty() ? scenario.walkable : scenario.levels.at(level).walkable;
}

template <typename AnyScenario>
auto& obstaclesOf(AnyScenario& scenario, std::size_t level) {
    return scenario.levels.empty() ? scenario.obstacles : scenario.levels.at(level).obstacles;
}

/// A faulty file may have levels beside its room.
inline bool isPlainRoom(const Scenario& scenario) {
    return scenario.room && scenario.levels.empty();
}

/// The walkable area of a level, or the rectangle of a plain room.
Region wholeFloorOf(const Scenario& scenario, std::size_t level);

/// By level, whether it is a mere landing.
std::vector<bool> landingsOf(const Scenario& scenario);

/// What the plan of a level shows. A landing's has the flights that meet it.
detail::Storey storeyOf(const Scenario& scenario, std::size_t level);

bool shows(const detail::Storey& storey, std::size_t surface);

/// The level of the storey whose plan shows a surface. Nothing for a lift.
std::optional<std::size_t> storeyShowing(const Scenario& scenario, std::size_t surface);

// The nearest level that is no landing.
std::optional<std::size_t> storeyBelow(const Scenario& scenario, std::size_t level);
std::optional<std::size_t> storeyAbove(const Scenario& scenario, std::size_t level);

/// Down to the storey below, or else up to the one above, or else a usual one.
double storeyHeightAt(const Scenario& scenario, std::size_t level);

}  // namespace throng::gui
