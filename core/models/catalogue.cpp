#include "core/models/catalogue.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "core/models/headway.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"

namespace throng::detail {
namespace {

constexpr const char* kHeadway = "headway";

struct Parameter {
    const char* name;
    double HeadwayParameters::* member;
    Range allowed;
};

// Nobody may close more than half a gap in a step, so the time step is at most half the least time gap.
constexpr std::array kHeadwayParameters{
    Parameter{"time_step", &HeadwayParameters::timeStep, {0.01, 0.1, "s"}},
    Parameter{"time_gap", &HeadwayParameters::timeGap, {0.2, 3, "s"}},
    Parameter{"standstill_gap", &HeadwayParameters::standstillGap, {0, 0.5, "m"}},
    Parameter{"repulsion_length", &HeadwayParameters::repulsionLength, {0, 1, "m"}},
    Parameter{"smoothing_time", &HeadwayParameters::smoothingTime, {0.01, 2, "s"}},
};

}  // namespace

std::vector<Problem> problemsIn(const ModelChoice& choice) {
    if (choice.name != kHeadway) {
        return {{"model", std::format("there is no model \"{}\"; {}", choice.name,
                                      suggestion(choice.name, {kHeadway}))}};
    }
    std::vector<Problem> problems;
    for (const auto& [name, value] : choice.parameters) {
        const auto* known = std::ranges::find(kHeadwayParameters, name, &Parameter::name);
        if (known == kHeadwayParameters.end()) {
            problems.push_back(
                {"model." + name, "unknown key; " + suggestion(name, namesOf(kHeadwayParameters))});
        } else if (!known->allowed.contains(value)) {
            problems.push_back({"model." + name, known->allowed.refusal(value)});
        }
    }
    return problems;
}

ModelChoice withDefaults(ModelChoice choice) {
    if (choice.name != kHeadway) return choice;
    const HeadwayParameters defaults;
    for (const Parameter& parameter : kHeadwayParameters) {
        choice.parameters.try_emplace(parameter.name, defaults.*parameter.member);
    }
    return choice;
}

std::unique_ptr<MovementModel> makeModel(const ModelChoice& choice) {
    const ModelChoice complete = withDefaults(choice);
    HeadwayParameters parameters;
    for (const Parameter& parameter : kHeadwayParameters) {
        parameters.*parameter.member = complete.parameters.at(parameter.name);
    }
    return std::make_unique<Headway>(parameters);
}

}  // namespace throng::detail
