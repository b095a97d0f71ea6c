#pragma once

#include <iosfwd>

#include "analysis/evidence/margins.hpp"
#include "analysis/hydraulic/hydraulic.hpp"

namespace throng::evidence {

/// What a report finds in the runs of one layout.
struct Evidence {
    std::shared_ptr<const study::Study> study;
    std::string headline;
    std::vector<Problem> warnings;
    std::vector<std::size_t> headCounts;  ///< by crowd
    detail::Hydraulic hydraulic;
    std::vector<std::string> comparison;  ///< of the hand calculation with the simulation
    std::optional<Margins> margins;       ///< with smoke
    std::string scenarioHash;             ///< SHA-256 of the scenario's file in the report's folder
    std::string runsHash;                 ///< of runs.csv

    [[nodiscard]] const Scenario& scenario() const { return study->design.layouts.front().scenario; }
    [[nodiscard]] const study::Ensemble& ensemble() const { return study->ensembles.front(); }

    /// Everyone got out in every run, ahead of any smoke and within the dose limit.
    [[nodiscard]] bool isFavourable() const;
};

/// Of a study's first layout.
Evidence gatherEvidence(std::shared_ptr<const study::Study> study);

/// The time of a run in its parts, which are those of the last person to be safe.
struct RsetParts {
    double detection = 0;
    double alarm = 0;
    double preTravel = 0;
    double queuing = 0;
    double moving = 0;

    [[nodiscard]] double total() const { return detection + alarm + preTravel + queuing + moving; }
};

/// Nothing for a run that left people inside.
std::optional<RsetParts> partsOf(const Scenario& scenario, const study::RunResult& run);

/// Over the runs; nothing if any left people inside.
std::optional<RsetParts> meanPartsOf(const Evidence& evidence);

/// The summaries of the first so many runs, for up to `points` counts that end with all. Empty if any left
/// people inside.
std::vector<std::pair<std::size_t, study::TimeSummary>> convergenceOf(const study::Ensemble& ensemble,
                                                                      std::size_t points);

/// The rows of the table of convergence.
inline constexpr std::size_t kConvergenceRows = 5;

/// docs/report.md describes it.
void writeEvidenceJson(std::ostream& out, const Evidence& evidence);

}  // namespace throng::evidence
