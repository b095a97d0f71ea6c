#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scenario/scenario.hpp"

// What the levels of a scenario hold. Surfaces are numbered as by surfaceNamesOf.

namespace throng::detail {

/// Metres by which footprints are grown before they are taken out, so that rounding leaves no sliver beside
/// them.
inline constexpr double kFootprintMargin = 1e-6;

/// Whether the `level` of an item names this one.
bool isOnLevel(const Scenario& scenario, const std::string& name, std::size_t level);

/// The places in a list of those that are on a level.
template <typename Item>
std::vector<std::size_t> indicesOn(const Scenario& scenario, const std::vector<Item>& items,
                                   std::size_t level) {
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (isOnLevel(scenario, items[i].level, level)) indices.push_back(i);
    }
    return indices;
}

std::vector<std::size_t> crowdsOn(const Scenario& scenario, std::size_t level);

/// The first for an empty name; nothing if there is no such level. A scenario without levels has level 0
/// alone.
std::optional<std::size_t> findLevel(const Scenario& scenario, const std::string& name);

/// The same, or else 0.
std::size_t levelIndex(const Scenario& scenario, const std::string& name);

/// Their own level, or else that of their room.
std::size_t levelIndex(const Scenario& scenario, const CrowdSpec& crowd);

/// For results: empty without levels.
std::string levelName(const Scenario& scenario, std::size_t level);

inline std::size_t surfaceOfFlight(const Scenario& scenario, std::size_t flight) {
    return scenario.levels.size() + flight;
}

inline std::size_t surfaceOfLift(const Scenario& scenario, std::size_t lift) {
    return scenario.levels.size() + scenario.stairs.size() + lift;
}

/// The stop at which a valid lift lets people out.
std::size_t dischargeStopOf(const Scenario& scenario, const Lift& lift);

/// One level as a scenario without levels, stairs or lifts: its walls, and all that stands on it. Its
/// walkable area takes in the footprints of its stairs, so that a door beside one opens only its own wall.
Scenario scenarioOfLevel(const Scenario& scenario, std::size_t level);

/// Those of the stairs that begin or end on a level.
Region footprintsOn(const Scenario& scenario, std::size_t level);

Region withoutFootprints(const Region& floor, const Region& footprints);

/// What one plan shows of a building.
struct Storey {
    std::size_t level = 0;

    /// The level first, and then the flights and landings that lead down from it to the next storey. The
    /// flights that lead up come last, and only where they cover none of those.
    std::vector<std::uint32_t> surfaces;
};

/// From the bottom up. A landing is no storey: that is a small level with stairs both up and down, and with
/// no room, crowd, exit, lift or refuge. Stairs that name no level are left out.
std::vector<Storey> storeysOf(const Scenario& scenario);

/// The flights that make one way through a building.
struct Stairwell {
    std::string name;
    std::vector<std::size_t> flights;
};

/// Flights that name no stairwell share one if a landing joins them or they lie within a metre in plan. It is
/// named after the first.
std::vector<Stairwell> stairwellsOf(const Scenario& scenario);

}  // namespace throng::detail
