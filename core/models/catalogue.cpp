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

struct Parameter : ParameterInfo {
    double HeadwayParameters::* member;
};

// Nobody may close more than half a gap in a step, so the time step is at most half the least time gap.
constexpr std::array kHeadwayParameters{
    Parameter{{"time_step", "The time that one step simulates", {0.01, 0.1, "s"}},
              &HeadwayParameters::timeStep},
    Parameter{
        {"time_gap", "The time that people keep behind the one ahead; less gives more flow", {0.2, 3, "s"}},
        &HeadwayParameters::timeGap},
    Parameter{
        {"standstill_gap", "The space that people leave to the one ahead when they stand", {0, 0.5, "m"}},
        &HeadwayParameters::standstillGap},
    Parameter{{"repulsion_length", "The distance over which people veer away from each other", {0, 1, "m"}},
              &HeadwayParameters::repulsionLength},
    Parameter{{"smoothing_time", "The time that people take to change their velocity", {0.01, 2, "s"}},
              &HeadwayParameters::smoothingTime},
};

}  // namespace

std::vector<std::string> modelNames() {
    return {kHeadway};
}

std::vector<ParameterInfo> parametersOf(const std::string& model) {
    if (model != kHeadway) return {};
    return {kHeadwayParameters.begin(), kHeadwayParameters.end()};
}

std::vector<Problem> problemsIn(const ModelChoice& choice) {
    if (choice.name != kHeadway) {
        return {{"model", std::format("there is no model \"{}\"; {}", choice.name,
                                      suggestion(choice.name, modelNames()))}};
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
