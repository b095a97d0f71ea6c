#pragma once

#include <string>
#include <vector>

#include "core/scenario/scenario.hpp"

namespace throng::verification {

struct GateFigures {
    double flow = 0;     ///< persons per second
    double density = 0;  ///< in the scenario's first area
};

/// A crowd that stands north of a gate on y = 0, and is let through.
struct GateRun {
    std::string name;
    Scenario scenario;
    GateFigures real;
};

/// The one value that is fitted to the wide gates alone.
inline constexpr double kWideGateUrgency = 1;

/// Hermes 2009, doi:10.34735/ped.2009.6.
std::vector<GateRun> wideGateRuns();

/// Urged and calm queues in Wuppertal 2018, doi:10.34735/ped.2018.1.
std::vector<GateRun> queueRuns();

/// The calm queue in the widest corridor again, with its density where it is greatest.
GateRun packedQueueRun();

/// Means from the scenario's seed on.
GateFigures rerun(const Scenario& scenario, int seeds);

}  // namespace throng::verification
