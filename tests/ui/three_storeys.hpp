#pragma once

#include <format>

#include "tests/support/scenes.hpp"

namespace throng::test {

/// "ground", "first" and "second", of 20 × 12 m and 3 m apart, with a dog-leg stair outside the east wall and
/// a lift outside the west one. The surfaces are the storeys, two landings, then the flights from the bottom
/// up, and the lift.
inline Scenario threeStoreys() {
    Scenario tower{
        .name = "tower", .exits = {lineExit("street", {9, 0}, {11, 0})}, .lifts = {{.name = "car"}}};
    for (const char* name : {"ground", "first", "second"}) {
        tower.levels.push_back({name, 3.0 * static_cast<double>(tower.levels.size()), box(0, 0, 20, 12)});
        tower.lifts[0].stops.push_back({name, upright(0, 1.1, 6)});
    }
    for (std::size_t i = 0; i < 2; ++i) {
        const std::string landing = std::format("landing{}", i + 1);
        tower.levels.push_back({landing, tower.levels[i].elevation + 1.5, box(23, 4, 24.3, 6.6)});
        tower.stairs.push_back({std::format("lower{}", i + 1),
                                {tower.levels[i].name, upright(20, 1.2, 6)},
                                {landing, upright(23, 1.2, 6)}});
        tower.stairs.push_back({std::format("upper{}", i + 1),
                                {landing, upright(23, 1.2, 4.6)},
                                {tower.levels[i + 1].name, upright(20, 1.2, 4.6)}});
    }
    for (const char* name : {"first", "second"}) {
        tower.crowds.push_back(
            crowdIn(name, 10 * static_cast<int>(tower.crowds.size() + 1), box(10, 2, 18, 10)));
        tower.crowds.back().level = name;
    }
    return tower;
}

}  // namespace throng::test
