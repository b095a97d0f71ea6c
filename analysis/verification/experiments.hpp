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
    {"uo-050-180-180", "a corridor of 1.8 m", true, 1.28, 0.51, 1.37},
    {"uo-070-180-180", "a corridor of 1.8 m", false, 1.60, 0.67, 1.34},
    {"uo-145-180-180", "a corridor of 1.8 m", true, 2.79, 1.56, 1.00},
    {"uo-180-180-120", "a corridor with an exit of 1.2 m", true, 2.34, 2.06, 0.66},
    {"uo-180-180-070", "a corridor with an exit of 0.7 m", true, 1.62, 3.00, 0.37},
    {"counterflow", "counterflow in 4 m", true, 4.08, 1.01, 1.03},
    {"corner", "a corner of 3 m", false, 3.11, 0.94, 1.12},
});

}  // namespace throng::verification
