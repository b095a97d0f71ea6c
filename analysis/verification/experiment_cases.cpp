// Against real crowds. No standard sets limits here, so all are ours.

#include <algorithm>
#include <cmath>
#include <format>

#include "analysis/measures/evacuation.hpp"
#include "analysis/verification/check.hpp"
#include "analysis/verification/experiments.hpp"
#include "analysis/verification/trial.hpp"
#include "core/scenario/names.hpp"

namespace throng::verification {
namespace {

bool isCorridorRun(const Experiment& experiment) {
    return std::string_view(experiment.name).starts_with("uo-");
}

Check rebuilt(const Experiment& real) {
    const std::vector<Trial> trials = runTrials(scenarioOf(real.name));
    if (!std::isfinite(meanOf(trials, &Trial::time))) return {"everyone gets out", "a run stalls", false};
    const double flow =
        meanOf(trials, [](const Trial& trial) { return trial.measures.lines.back().flow.value_or(0); });
    const double density =
        meanOf(trials, [](const Trial& trial) { return steadyState(trial.measures).density; });
    const double speed =
        meanOf(trials, [](const Trial& trial) { return steadyState(trial.measures).speed.value_or(0); });
    const auto figures = [](double f, double d, double s) {
        return std::format("{:.2f} persons/s; {:.2f} m/s at {:.2f} persons/m²", f, s, d);
    };
    return {figures(real.flow, real.density, real.speed) + " (ours: the flow within 10 %)",
            figures(flow, density, speed), std::abs(flow / real.flow - 1) <= 0.1};
}

Check corridorSpeeds() {
    Series real{"Measured"};
    Series simulated{"Throng"};
    std::vector<std::string> wanted;
    std::vector<std::string> found;
    bool passed = true;
    for (const Experiment& run : kExperiments) {
        if (!isCorridorRun(run)) continue;
        const Scenario scenario = scenarioOf("corridor", {std::format("crowds.0.density={}", run.density)});
        const double speed = speedFrom(runTrials(scenario, {.until = 15}), 5);
        real.points.emplace_back(run.density, run.speed);
        simulated.points.emplace_back(run.density, speed);
        wanted.push_back(std::format("{:.2f} at {:.2f}", run.speed, run.density));
        found.push_back(std::format("{:.2f}", speed));
        passed = passed && std::abs(speed - run.speed) <= 0.1;
    }
    return {"m/s at persons/m²: " + detail::joined(wanted, ", ") + " (ours: within 0.1 m/s)",
            detail::joined(found, ", ") + " m/s", passed,
            Plot{"Density (1/m²)", "Speed (m/s)", {simulated, real}}};
}

Check doorFlows(const std::string& set, std::initializer_list<double> widths, double least, double most) {
    Series flows{"Throng"};
    std::vector<std::string> found;
    for (const double width : widths) {
        const Scenario scenario =
            scenarioOf("door", {"model.set=" + set, std::format("room.exit_width={}", width),
                                std::format("crowds.0.count={:.0f}", std::max(1.0, width) * 100)});
        const double flow = meanOf(runTrials(scenario), [](const Trial& trial) {
            return summarise(trial.record).exits[0].flow.value_or(0);
        });
        flows.points.emplace_back(width, flow / width);
        found.push_back(std::format("{:.2f} at {} m", flow / width, width));
    }
    const auto level = [&](const char* name, double flow) {
        return Series{name, {{std::min(widths), flow}, {std::max(widths), flow}}, Series::Look::Limit};
    };
    return {std::format("{} to {} persons/(m·s) with the set {} (ours)", least, most, set),
            detail::joined(found, ", "),
            std::ranges::all_of(flows.points,
                                [=](const Point& point) { return point.y() >= least && point.y() <= most; }),
            Plot{"Width (m)", "Flow (1/(m·s))", {flows, level("Limits", least), level("", most)}}};
}

/// Over strips of 0.5 m, the mean square of the share by which one direction outnumbers the other.
double laneOrder(const RunRecord& record, const Frame& frame) {
    std::map<std::pair<int, int>, Point> strips;
    for (std::size_t i = 0; i < frame.ids.size(); ++i) {
        const std::pair strip(static_cast<int>(frame.positions[i].x() / 8),
                              static_cast<int>(2 * frame.positions[i].y()));
        strips.try_emplace(strip, 0, 0).first->second +=
            Point(record.people[frame.ids[i]].crowd == 0 ? 1 : -1, 1);
    }
    double order = 0;
    for (const auto& [strip, sums] : strips) order += sums.x() * sums.x() / sums.y();
    return order / static_cast<double>(frame.ids.size());
}

Check lanes() {
    const std::vector<Trial> early = runTrials(scenarioOf("lanes"), {.until = 6, .keepFrames = true});
    const double before =
        meanOf(early, [](const Trial& trial) { return laneOrder(trial.record, trial.frames.front()); });
    const double after =
        meanOf(early, [](const Trial& trial) { return laneOrder(trial.record, trial.frames.back()); });
    const double longest =
        std::ranges::max(runTrials(scenarioOf("lanes"), {.seeds = 100}), {}, &Trial::time).time();
    Plot plot{"x (m), after 6 s on seed 1", "y (m)", {{"Eastward"}, {"Westward"}}};
    const Frame& last = early[0].frames.back();
    for (std::size_t i = 0; i < last.ids.size(); ++i)
        plot.series[early[0].record.people[last.ids[i]].crowd].points.push_back(last.positions[i]);
    return {
        "lanes form, and none of 100 runs locks (ours: the order, which is 1 for pure lanes, passes 0.5 in 6 "
        "s)",
        std::format("the order goes from {:.2f} to {:.2f}; the longest run takes {:.0f} s", before, after,
                    longest),
        after > 0.5 && std::isfinite(longest), plot};
}

}  // namespace

std::vector<Case> experimentCases() {
    std::vector<Case> cases;
    cases.reserve(kExperiments.size());
    for (const Experiment& real : kExperiments)
        cases.push_back({std::string("Experiment ") + real.name,
                         std::format("{}; {}", real.topic, real.fitted ? "fitted" : "held out"),
                         [&real] { return rebuilt(real); }});
    cases.insert(
        cases.end(),
        {{"Corridor speeds", "at the densities of those runs; the second is held out", corridorSpeeds},
         {"Narrow doors", "fitted",
          [] { return doorFlows("measured", {0.6, 0.8, 1, 1.2, 1.6, 2}, 1.7, 2.3); }},
         {"Wide doors", "fitted", [] { return doorFlows("measured", {2.4, 3, 4, 5}, 2, 2.5); }},
         {"Design doors", "fitted",
          [] { return doorFlows("design", {0.6, 0.8, 1, 1.5, 2, 3, 5}, 1.15, 1.33); }},
         {"Lanes", "mixed counterflow at 2 persons/m²", lanes}});
    return cases;
}

}  // namespace throng::verification
