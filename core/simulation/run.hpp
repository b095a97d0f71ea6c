#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "core/simulation/simulation.hpp"

namespace throng {

struct RunOptions {
    std::optional<double> until;  ///< simulated seconds
    std::stop_token stop;
    FrameSink* frames = nullptr;  ///< gets one at each of the record's frame intervals while anyone is inside
    std::function<void(const Simulation&)> afterStep;
};

/// Steps a new simulation until it ends, reaches the time limit or is stopped, and concludes its record.
/// Returns the wall-clock seconds spent stepping.
double run(Simulation& simulation, const RunOptions& options = {});

}  // namespace throng
