#include "analysis/study/ensemble.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "analysis/measures/curves.hpp"

namespace throng::study {
namespace {

/// After its last frame, a run keeps those who never left.
Band bandOf(const std::vector<std::vector<std::uint32_t>>& insides, const Ensemble& ensemble) {
    const double step = detail::roundStep(std::max(ensemble.frameInterval, ensemble.lastFrame / 300));
    Band band;
    for (int i = 0; (i - 1) * step <= ensemble.lastFrame; ++i) {
        const auto frame = static_cast<std::size_t>(i * step / ensemble.frameInterval + 1e-6);
        Eigen::ArrayXd counts(insides.size());
        for (std::size_t run = 0; run < insides.size(); ++run) {
            const RunResult& result = ensemble.runs[run];
            counts[run] = static_cast<double>(frame < insides[run].size() ? insides[run][frame]
                                                                          : result.people - result.evacuated);
        }
        band.times.push_back(i * step);
        band.mean.push_back(counts.mean());
        band.least.push_back(counts.minCoeff());
        band.most.push_back(counts.maxCoeff());
    }
    return band;
}

}  // namespace

Ensemble ensembleOf(const Design& design, std::size_t layout, const PieceStore& store, bool fresh) {
    Ensemble ensemble;
    std::vector<std::vector<std::uint32_t>> insides;
    std::vector<double> times;
    for (int run = 0; run < design.settings.runs; ++run) {
        Piece piece = store.read(design.layouts[layout], design.seedOf(run, fresh));
        ensemble.runs.push_back(piece.result);
        ensemble.frameInterval = piece.frameInterval;
        ensemble.lastFrame =
            std::max(ensemble.lastFrame, static_cast<double>(piece.inside.size() - 1) * piece.frameInterval);
        insides.push_back(std::move(piece.inside));
        if (piece.result.time) times.push_back(*piece.result.time);
    }
    ensemble.complete = times.size();
    if (times.size() == ensemble.runs.size()) ensemble.times = summariseTimes(std::move(times));
    ensemble.curve = bandOf(insides, ensemble);
    return ensemble;
}

std::optional<Estimate> differenceOf(const Ensemble& other, const Ensemble& reference, double errorRate) {
    if (!other.times || !reference.times) return {};
    Moments differences;
    for (std::size_t run = 0; run < other.runs.size(); ++run)
        differences.add(other.runs[run].time.value_or(0) - reference.runs[run].time.value_or(0));
    return estimateOf(differences, errorRate);
}

std::vector<std::size_t> rankingOf(const std::vector<Ensemble>& ensembles) {
    std::vector<std::size_t> order(ensembles.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        const auto& times = ensembles[i].times;
        return times ? times->mean.mean : std::numeric_limits<double>::infinity();
    });
    return order;
}

}  // namespace throng::study
