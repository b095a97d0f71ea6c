// Runs what calibrate.py asks for, as: throng-evaluator FOLDER_OF_TRACKS
// Each line of input is a list of requests in JSON, and gets a line with the list of answers. It uses one
// thread.

#include <tbb/task_arena.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "analysis/measures/evacuation.hpp"
#include "analysis/verification/gate_runs.hpp"
#include "analysis/verification/passage_runs.hpp"
#include "analysis/verification/real_paths.hpp"
#include "analysis/verification/trial.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/scenario_file.hpp"

namespace {

using namespace throng;
using namespace throng::verification;
using Json = nlohmann::json;

Json toJson(const PassageFigures& figures) {
    return {{"flow", figures.flow},
            {"density", figures.density},
            {"speed", figures.speed},
            {"at_wall", figures.atWall},
            {"turning", figures.turning}};
}

Json toJson(const GateFigures& figures) {
    return {{"flow", figures.flow}, {"density", figures.density}};
}

class Evaluator {
public:
    explicit Evaluator(std::filesystem::path tracks) : tracks_(std::move(tracks)) {
        std::ranges::move(queueRuns(), std::back_inserter(gates_));
        gates_.push_back(packedQueueRun());
    }

    /// A request has `model`, `seed`, `seeds`, and a `run` by its name or a `scenario` with what to `set` in
    /// it. Without those it asks which runs there are.
    Json answer(const Json& request) {
        if (request.contains("scenario")) return runScenario(request);
        if (!request.contains("run")) return catalogue(prepared({}, request).model);
        const std::string name = request["run"];
        if (const auto gate = std::ranges::find(gates_, name, &GateRun::name); gate != gates_.end()) {
            Scenario scenario = prepared(gate->scenario, request);
            if (request.contains("urgency")) scenario.crowds[0].urgency = request["urgency"];
            return toJson(rerun(scenario, request["seeds"]));
        }
        const PassageRun& run = *std::ranges::find(passageRuns(), name, &PassageRun::name);
        const Rerun simulated = rerun(prepared(run.scenario(), request), run.passage(), request["seeds"]);
        Json figures = toJson(simulated.figures);
        figures["misplaced"] = misplaced(simulated.occupancy, realMapOf(run));
        return figures;
    }

private:
    static Scenario prepared(Scenario scenario, const Json& request) {
        scenario.model = {};
        for (const auto& [key, value] : request["model"].items()) {
            if (value.is_string()) {
                scenario.model.options[key] = value;
            } else {
                scenario.model.parameters[key] = value;
            }
        }
        scenario.seed = request["seed"];
        return scenario;
    }

    [[nodiscard]] Json catalogue(const ModelChoice& model) const {
        Json runs;
        for (const detail::ParameterInfo& parameter : detail::parametersOf(detail::modelOf(model)))
            runs["parameters"][parameter.name] = {detail::withDefaults(model).parameters.at(parameter.name),
                                                  parameter.allowed.min, parameter.allowed.max};
        runs["parameters"]["wide_gate_urgency"] = {kWideGateUrgency, 0, 1};
        for (const PassageRun& run : passageRuns())
            runs[run.use == Use::Fitted ? "fitted" : "set_aside"][run.name] = toJson(run.real);
        for (const GateRun& run : gates_) runs["gates"][run.name] = toJson(run.real);
        return runs;
    }

    static Json runScenario(const Json& request) {
        const Scenario scenario = prepared(parseScenario(request["scenario"].dump(), {}, {}), request);
        const double until = request["until"];
        const std::vector<Trial> trials =
            runTrials(scenario, {.seeds = request["seeds"], .until = until, .firstSeed = scenario.seed});
        Json figures{
            {"time", meanOf(trials, [=](const Trial& trial) { return std::min(trial.time(), until); })},
            {"inside", meanOf(trials,
                              [](const Trial& trial) {
                                  return static_cast<double>(trial.record.people.size() -
                                                             summarise(trial.record).evacuated);
                              })},
            {"flow", meanOf(trials, [](const Trial& trial) {
                 return (trial.measures.lines.empty() ? summarise(trial.record).exits[0].flow
                                                      : trial.measures.lines[0].flow)
                     .value_or(0);
             })}};
        if (!scenario.gauges.areas.empty()) {
            figures["speed"] = speedFrom(trials, until / 2);
            figures["density"] = meanOf(trials, [=](const Trial& trial) {
                return stateBetween(trial.measures, until / 2, until).density;
            });
        }
        return figures;
    }

    const Occupancy& realMapOf(const PassageRun& run) {
        const auto [entry, added] = realMaps_.try_emplace(run.name);
        if (!added) return entry->second;
        const auto paths = readPaths(tracks_, run);
        if (!paths) throw std::runtime_error("the tracks of " + run.name + " are not in " + tracks_.string());
        addOccupancy(*paths, run.passage(), entry->second);
        return entry->second;
    }

    std::filesystem::path tracks_;
    std::vector<GateRun> gates_ = wideGateRuns();
    std::map<std::string, Occupancy> realMaps_;
};

}  // namespace

int main(int argc, char** argv) try {
    Evaluator evaluator(std::vector<std::string>(argv + 1, argv + argc).at(0));
    tbb::task_arena(1).execute([&] {
        for (std::string line; std::getline(std::cin, line);) {
            Json answers = Json::array();
            for (const Json& request : Json::parse(line)) answers.push_back(evaluator.answer(request));
            std::cout << answers << '\n' << std::flush;
        }
    });
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
