#pragma once

#include "analysis/hydraulic/hydraulic.hpp"
#include "core/navigation/building.hpp"

namespace throng::detail {

/// All that may limit a flow in a building, with widths and capacities but nobody in it yet.
struct HydraulicNetwork {
    struct Gate {
        Segment line;
        int element = 0;
    };

    HydraulicNetwork(const Scenario& scenario, const Building& building);

    /// The exits, the doors and the flights in the scenario's order, and then the passages.
    std::vector<HydraulicElement> elements;
    int firstDoor = 0;
    int firstFlight = 0;
    std::vector<std::vector<Gate>> gates;  ///< by surface, the lines of its doors and passages
    std::vector<double> flightSpeeds;      ///< along the slope, unhindered
};

}  // namespace throng::detail
