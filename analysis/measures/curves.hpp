#pragma once

#include <vector>

#include "core/history/record.hpp"

namespace throng::detail {

/// A run over time, at a round interval that gives at most 500 steps, and at its end.
struct Curves {
    std::vector<double> times;
    std::vector<double> remaining;
    std::vector<std::vector<double>> flows;  ///< persons per second, by exit
    double window = 0;  ///< the seconds round each time that a flow is the mean of; fewer at the run's ends
};

Curves curvesOf(const RunRecord& record);

/// When the last person left, or else when the run stopped.
double endOf(const RunRecord& record);

/// The least of 1, 2 and 5 times a power of ten that is not below `rough`.
double roundStep(double rough);

}  // namespace throng::detail
