#pragma once

#include <string>

#include "core/history/record.hpp"

namespace throng::test {

/// "ground" and "upper", each a hall of 20 × 10 m, 3 m apart. A flight named "stair" rises east from x = 8 to
/// x = 8 + `run`, about y = 5. The exit is the ground level's west wall, and there is no crowd.
Scenario twoLevels(double width = 1.2, double run = 4.7);

/// Storeys "0", "1" and so on, 3.2 m apart. Each is an office of 12 × 8 m with a door of 1 m onto a dog-leg
/// stair in the east. Flights are "upper K" and "lower K" below storey K. The exit leads south from the foot
/// of the stair.
Scenario tower(int storeys, int peopleEach, double width = 1.2, double well = 0.1);

/// With its doors in the west wall of each of these levels, from y = `south` on.
Lift liftThrough(const std::vector<std::string>& levels, double south = 2);

Scenario turned(Scenario scenario, double radians, const Point& shift);

/// What an observer who shares no code with the engine saw of a run in a building, at every step.
struct BuildingAudit {
    RunRecord record;
    std::string
        faults;  ///< the first few; empty if nobody was lost, jumped, or entered a wall or another body
};

BuildingAudit auditBuilding(const Scenario& scenario, double until = 3000);

}  // namespace throng::test
