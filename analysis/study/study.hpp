#pragma once

#include "analysis/study/maps.hpp"
#include "analysis/study/shares.hpp"
#include "analysis/study/verdict.hpp"

namespace throng::study {

/// A design with its results. Lists go by layout unless they say otherwise.
struct Study {
    Design design;
    PieceStore store;
    std::vector<Ensemble> ensembles;
    std::vector<Ensemble> fresh;  ///< by finalist
    std::vector<std::size_t> ranking;
    Verdict verdict;
    Maps maps;

    /// From 1.
    [[nodiscard]] std::size_t rankOf(std::size_t layout) const;

    /// Whether every run, the fresh ones too, got everyone out.
    [[nodiscard]] bool isComplete() const;

    /// Up to `most` layouts to show, in their order: the first, the best, the worst, and then by rank.
    [[nodiscard]] std::vector<std::size_t> featured(std::size_t most) const;
};

/// Called from any thread, but `progress` from one at a time.
struct Watcher {
    std::function<void(const std::string& stage, std::size_t done, std::size_t total)> progress =
        [](auto&&...) {};
    std::function<bool()> stopped = [] { return false; };
    std::function<void(const std::string&)> warn = [](auto&&) {};
};

/// `prepare` under a watcher's eye. Nothing if it is stopped.
std::optional<std::vector<World>> prepareWatched(Design& design, const Watcher& watcher);

/// Runs what the store lacks of a prepared design, several runs at once. Nothing if it is stopped; the
/// pieces so far are kept.
std::optional<Study> conduct(Design design, const std::vector<World>& worlds, const PieceStore& store,
                             const Watcher& watcher);

/// Runs what a folder lacks of one share, while other programs may run the others. False if it is stopped.
/// Throws InputError before any run.
bool conductShare(Design design, const Share& share, const std::filesystem::path& folder,
                  const Watcher& watcher);

/// Reads a finished study, and simulates nothing. Throws InputError.
Study openStudy(const std::filesystem::path& folder);

}  // namespace throng::study
