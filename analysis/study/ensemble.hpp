#pragma once

#include "analysis/study/piece_store.hpp"
#include "analysis/study/statistics.hpp"

namespace throng::study {

/// People inside over time, across runs.
struct Band {
    std::vector<double> times;
    std::vector<double> mean;
    std::vector<double> least;
    std::vector<double> most;
};

/// One layout on many seeds.
struct Ensemble {
    std::vector<RunResult> runs;
    std::size_t complete = 0;
    std::optional<TimeSummary>
        times;  ///< only if every run is complete: leaving out the others would flatter it
    Band curve;
    double frameInterval = 0;
    double lastFrame = 0;  ///< the time of the latest in any run
};

Ensemble ensembleOf(const Design& design, std::size_t layout, const PieceStore& store, bool fresh);

/// The mean of `other` less `reference`, seed by seed. Nothing unless both are complete.
std::optional<Estimate> differenceOf(const Ensemble& other, const Ensemble& reference,
                                     double errorRate = kErrorRate);

/// Indices from the fastest on. Equal means keep their order, and so do the incomplete, which come last.
std::vector<std::size_t> rankingOf(const std::vector<Ensemble>& ensembles);

}  // namespace throng::study
