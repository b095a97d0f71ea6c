#pragma once

#include "core/scenario/levels.hpp"

namespace throng::detail {

/// A problem of `scenarioOfLevel`, at its place in the whole scenario. Exits past the level's own stand for
/// its lifts' stops, in their order.
Problem inBuilding(Problem problem, const Scenario& scenario, std::size_t level);

/// Calls `work` with the scenario of one level, and puts what that throws in the terms of the whole.
template <typename Work>
auto workOnLevel(const Scenario& scenario, std::size_t level, const Work& work) {
    if (scenario.levels.empty()) return work(scenario);
    try {
        return work(scenarioOfLevel(scenario, level));
    } catch (const InputError& error) {
        std::vector<Problem> problems = error.problems();
        for (Problem& problem : problems) problem = inBuilding(std::move(problem), scenario, level);
        throw InputError(std::move(problems));
    }
}

}  // namespace throng::detail
