#pragma once

#include <array>

namespace throng::verification {

/// A run of Forschungszentrum Jülich's archive (doi:10.34735/ped.da), as measured at the gauges of its
/// scenario in data/validation: the flow at the last line, and the steady state.
struct Experiment {
    const char* name;
    const char* topic;
    bool fitted;
    double flow;
    double density;
    double speed;
};

inline constexpr auto kExperiments = std::to_array<Experiment>({
    {"gate", "a gate of 0.5 m", true, 1.16, 7.33, 0.14},
    {"counterflow", "counterflow in 4 m", false, 4.08, 1.01, 1.03},
});

}  // namespace throng::verification
