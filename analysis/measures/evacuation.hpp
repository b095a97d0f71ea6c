#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/history/record.hpp"

namespace throng {

/// Persons per second: the slope between crossings number ceil(0.1 N) and ceil(0.9 N).
/// Nothing when those two fall at one time.
std::optional<double> flowOf(std::vector<double> crossingTimes);

struct ExitUse {
    std::string name;
    std::size_t count = 0;
    std::optional<double> flow;
};

/// The head count of a run: people = evacuated + remaining.
struct Evacuation {
    std::size_t people = 0;
    std::size_t evacuated = 0;
    std::size_t remaining = 0;
    std::size_t trapped = 0;     ///< those of the remaining who have no route
    std::optional<double> time;  ///< of the last departure or arrival in a refuge, if nobody else is left
    std::vector<ExitUse> exits;
    std::size_t sheltered = 0;  ///< those of the remaining who wait in a refuge
};

Evacuation summarise(const RunRecord& record);

/// How the run ended, in one sentence.
std::string describeOutcome(const RunRecord& record);

}  // namespace throng
