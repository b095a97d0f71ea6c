#pragma once

#include "analysis/study/ensemble.hpp"

namespace throng::study {

/// Which layout wins.
struct Verdict {
    std::optional<std::size_t> best;  ///< none if every layout left someone inside
    std::vector<std::size_t> ties;    ///< those that the runs cannot show to be slower
    bool confirmed = false;           ///< the search's winner has held on fresh seeds
};

/// So strictly that, among layouts that are all alike, at most one study in twenty shows any such difference.
bool isShownSlower(const std::vector<Ensemble>& all, std::size_t one, std::size_t than);

/// The fastest of many is fast partly by luck, so these run again on fresh seeds: the winner, the runner-up,
/// a few more that tie, and the reference.
std::vector<std::size_t> finalistsOf(const std::vector<Ensemble>& ensembles);

/// `fresh` has an ensemble for each finalist, if there are any.
Verdict verdictOf(const std::vector<Ensemble>& ensembles, const std::vector<std::size_t>& finalists,
                  const std::vector<Ensemble>& fresh);

}  // namespace throng::study
