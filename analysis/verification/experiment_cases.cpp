// The experiments that are measured at lines and areas, and what is known of doors and lanes.

#include <algorithm>
#include <cmath>
#include <format>

#include "analysis/measures/evacuation.hpp"
#include "analysis/verification/check.hpp"
#include "analysis/verification/experiments.hpp"
#include "analysis/verification/faults.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"

namespace throng::verification {
namespace {

Check rebuilt(const Subject& subject, const Experiment& real) {
    const std::vector<Trial> trials = subject.trials(scenarioOf(real.name));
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
    const double error =
        std::max({std::abs(flow / real.flow - 1) / 0.1, std::abs(density / real.density - 1) / 0.15,
                  std::abs(speed / real.speed - 1) / 0.15});
    Check check{figures(real.flow, real.density, real.speed) +
                    " (ours: the flow within 10 %, and the others within 15 %)",
                figures(flow, density, speed), error <= 1};
    // Rigid bodies cannot pack like that and still get through a narrow door.
    if (real.density > 7) judgeShortfall(check, error, 4);
    return check;
}

double flowThrough(const Subject& subject, const std::string& set, double width) {
    Scenario scenario =
        scenarioOf("door", {std::format("room.exit_width={}", width),
                            std::format("crowds.0.count={:.0f}", std::max(1.0, width) * 100)});
    if (set == "design") scenario.model.options["set"] = set;
    return meanOf(subject.trials(scenario, {.seeds = 10}),
                  [](const Trial& trial) { return summarise(trial.record).exits[0].flow.value_or(0); });
}

/// `usual` gives the flow that the band is in shares of.
Check doorFlows(const Subject& subject, const std::string& set, std::initializer_list<double> widths,
                double (*usual)(double), const detail::Range& band) {
    Series flows{"Throng"};
    Series least{"Limits", {}, Series::Look::Limit};
    Series most{"", {}, Series::Look::Limit};
    std::vector<std::string> found;
    bool passed = true;
    for (const double width : widths) {
        const double flow = flowThrough(subject, set, width);
        flows.points.emplace_back(width, flow);
        least.points.emplace_back(width, band.min * usual(width));
        most.points.emplace_back(width, band.max * usual(width));
        found.push_back(std::format("{:.2f} at {} m", flow / usual(width), width));
        passed = passed && band.contains(flow / usual(width));
    }
    return {std::format("{} to {} {} with the set {} (ours; 10 seeds)", band.min, band.max, band.unit, set),
            detail::joined(found, ", "), passed, Plot{"Width (m)", "Flow (1/s)", {flows, least, most}}};
}

Check narrowDoors(const Subject& subject) {
    return doorFlows(subject, "measured", {0.6, 0.8, 1, 1.2, 1.6, 2}, [](double width) { return width; },
                     {1.7, 2.3, "persons/(m·s)"});
}

Check designDoors(const Subject& subject) {
    return doorFlows(subject, "design", {0.8, 1, 1.2, 1.5, 2, 2.5},
                     [](double width) { return 1.316 * (width - 0.3); },
                     {0.9, 1.05, "times the handbook's 1.316 × (width − 0.3 m)"});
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

Check lanes(const Subject& subject) {
    const std::vector<Trial> early = subject.trials(scenarioOf("lanes"), {.until = 6, .keepFrames = true});
    const double before =
        meanOf(early, [](const Trial& trial) { return laneOrder(trial.record, trial.frames.front()); });
    const double after =
        meanOf(early, [](const Trial& trial) { return laneOrder(trial.record, trial.frames.back()); });
    const double longest =
        std::ranges::max(subject.trials(scenarioOf("lanes"), {.seeds = 100}), {}, &Trial::time).time();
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
                         std::format("{}; {}", real.topic, real.fitted ? "fitted" : "set aside"),
                         [&real](const Subject& subject) { return rebuilt(subject, real); },
                         faults::noBodies()});
    cases.insert(cases.end(), {{"Narrow doors", "fitted", narrowDoors, faults::noBodies()},
                               {"Design doors", "fitted", designDoors, faults::tooSlow()},
                               {"Lanes", "mixed counterflow at 2 persons/m²", lanes, faults::noForesight()}});
    return cases;
}

}  // namespace throng::verification
