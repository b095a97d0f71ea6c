#pragma once

#include "tests/support/scenes.hpp"

namespace throng::test {

/// 12 × 8 m over all, as an import gives it: outer walls of 0.5 m, and one of 0.3 m round x = 6. It has no
/// openings, rooms or people.
inline Scenario bareHouse() {
    Polygon shell = box(0, 0, 12, 8).front();
    shell.holes = {box(0.5, 0.5, 11.5, 7.5).front().outline};
    return {.name = "House", .walkable = box(0, 0, 12, 8), .obstacles = {{shell}, box(5.85, 0.5, 6.15, 7.5)}};
}

/// With 30 people in its western room, who pass a door of 1 m and then an exit of 1.2 m in the east.
inline Scenario house() {
    Scenario scenario = bareHouse();
    scenario.exits = {lineExit("street", {12, 5}, {12, 6.2})};
    scenario.doors = {{.name = "inner", .line = {{6, 2}, {6, 3}}}};
    scenario.rooms = {{"office", box(0.5, 0.5, 5.85, 7.5)}, {"lobby", box(6.15, 0.5, 11.5, 7.5)}};
    scenario.crowds = {{.name = "staff", .count = 30, .room = "office"}};
    return scenario;
}

}  // namespace throng::test
