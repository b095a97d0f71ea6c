#pragma once

#include "analysis/study/study.hpp"

// What a study finds only with levels.

namespace throng::study {

/// When the people who start on a storey have left it, or are in its refuge.
struct Clearing {
    std::string level;
    double elevation = 0;
    std::size_t runs = 0;              ///< in which it cleared
    std::optional<TimeSummary> times;  ///< only if it did in all
};

/// Of the storeys that have a crowd, from the bottom up.
std::vector<Clearing> clearingsOf(const Scenario& scenario, const Ensemble& ensemble);

std::size_t trappedIn(const RunResult& run);

/// Such as "12 people have no way out: 10 on “third” and 2 on “second”", of the run with most; empty if none
/// has.
std::string describeTrapped(const Ensemble& ensemble);

/// Sentences on those who are trapped, or wait in refuges.
std::vector<std::string> buildingCautionsOf(const Study& study);

/// Up to `most` of storeyNamesOf to show, by their places in it: the lowest, and those with the densest
/// cells.
std::vector<std::size_t> featuredStoreys(const Study& study, std::size_t most);

}  // namespace throng::study
