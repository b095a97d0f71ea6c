#include "analysis/study/verdict.hpp"

#include <algorithm>

namespace throng::study {
namespace {

bool isSlower(const std::vector<Ensemble>& all, std::size_t one, std::size_t than) {
    return !all[one].times || isShownSlower(all, one, than);
}

/// From the fastest on.
std::vector<std::size_t> tiesWith(const std::vector<Ensemble>& all, std::size_t best) {
    std::vector<std::size_t> ties = rankingOf(all);
    std::erase_if(ties, [&](std::size_t i) { return i == best || isSlower(all, i, best); });
    return ties;
}

}  // namespace

bool isShownSlower(const std::vector<Ensemble>& all, std::size_t one, std::size_t than) {
    // Any two may turn out the fastest and the slowest, so all pairs share the rate (Bonferroni). So do the
    // two rounds of a study with finalists, of which two layouts need only one.
    const std::size_t pairs = all.size() * (all.size() - 1) / 2;
    const auto difference =
        differenceOf(all[one], all[than], kErrorRate / static_cast<double>(pairs > 1 ? 2 * pairs : 1));
    return difference && difference->low() > 0;
}

std::vector<std::size_t> finalistsOf(const std::vector<Ensemble>& ensembles) {
    constexpr std::size_t kMostFromTop = 5;
    const std::vector<std::size_t> ranking = rankingOf(ensembles);
    std::vector<std::size_t> finalists;
    for (const std::size_t i : ranking) {
        const bool contends = finalists.size() < 2 ||
                              (finalists.size() < kMostFromTop && !isSlower(ensembles, i, ranking.front()));
        if (ensembles[i].times && (contends || i == 0)) finalists.push_back(i);
    }
    return finalists;
}

Verdict verdictOf(const std::vector<Ensemble>& ensembles, const std::vector<std::size_t>& finalists,
                  const std::vector<Ensemble>& fresh) {
    const std::size_t winner = rankingOf(ensembles).front();
    if (!ensembles[winner].times) return {};
    if (finalists.empty()) return {winner, tiesWith(ensembles, winner)};

    const std::size_t freshest = rankingOf(fresh).front();
    if (!fresh[freshest].times) return {};
    const bool holds = !isSlower(fresh, 0, freshest);
    const std::size_t leader = holds ? 0 : freshest;
    // One run cannot show that anything is slower, so it confirms nothing.
    Verdict verdict{.best = finalists[leader], .confirmed = holds && fresh[0].runs.size() > 1};
    for (const std::size_t i : tiesWith(fresh, leader)) verdict.ties.push_back(finalists[i]);
    for (const std::size_t i : tiesWith(ensembles, finalists[leader])) {
        if (std::ranges::count(finalists, i) == 0) verdict.ties.push_back(i);
    }
    return verdict;
}

}  // namespace throng::study
