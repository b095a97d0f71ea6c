#pragma once

#include <functional>
#include <map>

#include "analysis/verification/passage_measures.hpp"
#include "analysis/verification/trial.hpp"

namespace throng::verification {

/// A way to spoil the simulation, which a check must notice.
struct Fault {
    std::string description;
    std::function<void(Scenario&)> spoil;
};

/// The model that the cases are run on.
struct Subject {
    ModelChoice model;
    const Fault* fault = nullptr;
    const std::map<std::string, Paths>* tracks = nullptr;  ///< of the real runs that are at hand, by name

    /// With this model, or its design set if the scenario asks for one, and with the fault.
    [[nodiscard]] Scenario adapted(Scenario scenario) const;

    [[nodiscard]] std::vector<Trial> trials(const Scenario& scenario, const TrialPlan& plan = {}) const {
        return runTrials(adapted(scenario), plan);
    }

    /// Of one run, which is enough where nothing is drawn by chance.
    [[nodiscard]] double aloneTime(const Scenario& scenario) const {
        return trials(scenario, {.seeds = 1}).front().time();
    }
};

}  // namespace throng::verification
