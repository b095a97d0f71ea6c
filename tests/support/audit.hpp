#pragma once

#include <string>
#include <vector>

#include "analysis/measures/evacuation.hpp"
#include "core/simulation/run.hpp"

namespace throng::test {

/// Runs to the end.
RunRecord simulate(const Scenario& scenario);

/// Runs seeds 1 to `count` side by side.
std::vector<RunRecord> simulateSeeds(const Scenario& scenario, int count);

/// What an observer who shares no code with the simulation saw of a run, at every step.
struct Audit {
    RunRecord record;
    double deepestOverlap = 0;  ///< between two bodies
    double deepestInWall = 0;   ///< away from the exits
    int wallCrossings = 0;
    int jumps = 0;      ///< steps longer than the person's speed allows
    int miscounts = 0;  ///< steps at which those in sight, those who left and those to come do not add up

    /// Empty for a run in which all got out, overlaps stayed under 1 cm, and nothing else went wrong.
    [[nodiscard]] std::string faults() const;
};

Audit audit(const Scenario& scenario);

double median(std::vector<double> values);

/// Infinite when not everyone got out.
double evacuationTime(const RunRecord& record);

/// The message of the InputError that `action` throws, or "no error".
template <typename Action>
std::string refusalOf(const Action& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace throng::test
