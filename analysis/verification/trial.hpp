#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/measures/measures.hpp"
#include "core/history/history_file.hpp"

namespace throng::verification {

/// The files of data/verification and data/validation, which are built in, by their names without ending.
const std::map<std::string, std::string>& scenarioFiles();

Scenario scenarioOf(const std::string& name, const std::vector<std::string>& overrides = {});

/// One run with its lines and areas, without Voronoi values.
struct Trial {
    RunRecord record;
    Measures measures;
    std::vector<Frame> frames;

    /// Of the last departure, or infinity if anyone is left.
    [[nodiscard]] double time() const;
};

struct TrialPlan {
    int seeds = 20;
    std::optional<double> until;
    bool keepFrames = false;
    std::uint64_t firstSeed = 1;
};

std::vector<Trial> runTrials(const Scenario& scenario, const TrialPlan& plan = {});

/// As a trial's are taken, at the gauges of the history's scenario.
Measures measuresOf(HistoryReader& history);

/// The density and speed of the first area over a time.
AreaState stateBetween(const Measures& measures, double from, double to);

/// The same from a fifth to nine tenths of the crossings of the first line, when a stream is steady.
AreaState steadyState(const Measures& measures);

template <typename Value>
double meanOf(const std::vector<Trial>& trials, const Value& valueOf) {
    double sum = 0;
    for (const Trial& trial : trials) sum += std::invoke(valueOf, trial);
    return sum / static_cast<double>(trials.size());
}

/// The mean speed in the first area from a time to the end, over the seeds.
double speedFrom(const std::vector<Trial>& trials, double from);

}  // namespace throng::verification
