// The standards' tests of what a crowd does.

#include <algorithm>
#include <cmath>
#include <format>
#include <span>

#include "analysis/measures/evacuation.hpp"
#include "analysis/measures/weidmann.hpp"
#include "analysis/verification/check.hpp"
#include "analysis/verification/faults.hpp"

namespace throng::verification {
namespace {

using enum Series::Look;

double clearingTime(const Trial& trial) {
    const auto& crossings = trial.measures.lines.at(0).crossings;
    return crossings.size() == trial.record.people.size() ? crossings.back().time : HUGE_VAL;
}

double flowAt(const std::vector<Trial>& trials, std::size_t line) {
    return meanOf(trials, [=](const Trial& trial) { return trial.measures.lines.at(line).flow.value_or(0); });
}

Check speedAgainstDensity(const Subject& subject) {
    Series speeds{"Throng"};
    for (const double density : {0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0}) {
        const Scenario scenario = scenarioOf("rimea-04", {std::format("crowds.0.density={}", density)});
        speeds.points.emplace_back(density,
                                   speedFrom(subject.trials(scenario, {.seeds = 1, .until = 70}), 10));
    }
    Series usual{"Weidmann", {}, Limit};
    for (int i = 1; i <= 60; ++i) usual.points.emplace_back(0.1 * i, detail::weidmannSpeed(0.1 * i));
    const auto follows = [](const Point& point) {
        return std::abs(point.y() - std::max(0.0, detail::weidmannSpeed(point.x()))) <= 0.15;
    };
    return {
        "speeds at 0.5 and 1 to 6 persons/m², with no limit (ours: each is below the last, and within 0.15 "
        "m/s of Weidmann's curve; 200 m of corridor, one seed)",
        listed(speeds, 2) + " m/s", goes(speeds, -1) && std::ranges::all_of(speeds.points, follows),
        Plot{"Density (1/m²)", "Speed (m/s)", {speeds, usual}}};
}

Check flowAgainstDensity(const Subject& subject) {
    Series flows{"Throng"};
    for (const double density : {1.0, 2.0, 3.0, 4.0, 5.0}) {
        const Scenario scenario = scenarioOf("imo-12", {std::format("crowds.0.density={}", density)});
        flows.points.emplace_back(
            density, meanOf(subject.trials(scenario, {.seeds = 5, .until = 15}), [](const Trial& trial) {
                const AreaState state = stateBetween(trial.measures, 5, HUGE_VAL);
                return state.density * state.speed.value_or(0);
            }));
    }
    return {
        "the flow is smaller at very high densities than at moderate ones (ours: of 1 to 5 persons/m², that "
        "at 5 is under three quarters of that at 2)",
        listed(flows, 2) + " persons/(m·s)", flows.points[4].y() < 0.75 * flows.points[1].y(),
        Plot{"Density (1/m²)", "Flow (1/(m·s))", {flows}}};
}

/// What the standard reads from the last person in the middle zone: its density when they are at its centre,
/// their speed up to its end, and the flow there until then.
Eigen::Vector3d readingsOfLastInZone(const Trial& trial) {
    const std::vector<Person>& people = trial.record.people;
    const auto last = std::ranges::min_element(people, {}, [](const Person& person) {
        return person.start.x() >= 20 ? person.start.x() : HUGE_VAL;
    });
    const auto id = static_cast<std::uint32_t>(last - people.begin());
    const auto& atEnd = trial.measures.lines.at(0).crossings;
    const auto& atCentre = trial.measures.lines.at(1).crossings;
    const auto end = std::ranges::find(atEnd, id, &LineMeasure::Crossing::person);
    const auto centre = std::ranges::find(atCentre, id, &LineMeasure::Crossing::person);
    if (end == atEnd.end() || centre == atCentre.end()) return Eigen::Vector3d::Zero();
    return {stateBetween(trial.measures, centre->time - 0.2, centre->time + 0.2).density,
            (40 - last->start.x()) / end->time,
            static_cast<double>(end - atEnd.begin() + 1) / end->time / trial.measures.lines[0].length};
}

Check corridorDiagram(const Subject& subject) {
    constexpr int kSeeds = 3;
    Series speeds{"Speed (m/s)"};
    Series flows{"Flow (1/(m·s))"};
    for (const int count : {60, 120, 240, 360, 480}) {
        Eigen::Vector3d mean = Eigen::Vector3d::Zero();
        for (const Trial& trial :
             subject.trials(scenarioOf("iso-13", {std::format("crowds.0.count={}", count)}),
                            {.seeds = kSeeds, .until = 150}))
            mean += readingsOfLastInZone(trial) / kSeeds;
        speeds.points.emplace_back(mean[0], mean[1]);
        flows.points.emplace_back(mean[0], mean[2]);
    }
    const double free = speeds.points.front().y();
    const double jammed = speeds.points.back().y();
    return {
        "speed and flow from 0.5 to 4 persons/m², with no limit (ours: the speed falls from over 0.9 m/s to "
        "under half of that, and the flow rises and then falls)",
        std::format("{} m/s; {} persons/(m·s)", listed(speeds, 2), listed(flows, 2)),
        goes(speeds, -1) && free > 0.9 && jammed > 0 && jammed < free / 2 &&
            flows.points[2].y() > std::max(flows.points.front().y(), flows.points.back().y()),
        Plot{"Density (1/m²)", "Speed and flow", {speeds, flows}}};
}

Check largeRoom(const Subject& subject, const char* file, const TrialPlan& plan) {
    const double four = meanOf(subject.trials(scenarioOf(file), plan), &Trial::time);
    const double two =
        meanOf(subject.trials(scenarioOf(file, {"exits.north-west=null", "exits.north-east=null"}), plan),
               &Trial::time);
    return {"two exits take about twice as long as four (ours: 1.8 to 2.2 times)",
            std::format("{:.1f} and {:.1f} s: {:.2f} times", two, four, two / four),
            std::abs(two / four - 2) <= 0.2};
}

Check exitChoice(const Subject& subject) {
    const std::vector<Trial> trials = subject.trials(scenarioOf("rimea-11"), {.seeds = 5});
    const auto users = [&](std::size_t exit) {
        return meanOf(trials, [=](const Trial& trial) {
            return static_cast<double>(summarise(trial.record).exits[exit].count);
        });
    };
    const double both = meanOf(trials, &Trial::time);
    const double one =
        meanOf(subject.trials(scenarioOf("rimea-11", {"exits.far=null"}), {.seeds = 2}), &Trial::time);
    return {
        "the nearer exit is preferred, and some take the farther (ours: over a quarter do, which saves a "
        "quarter of the time with one exit)",
        std::format("{:.0f} and {:.0f} people; {:.0f} s in place of {:.0f} s", users(0), users(1), both, one),
        users(0) > users(1) && 3 * users(1) > users(0) && both < 0.75 * one && std::isfinite(one)};
}

/// The standard's goal removes those who reach it. Throng's exits by default do not, which is shown beside
/// it.
Check goalPosition(const Subject& subject) {
    Series times{"Removed at the goal"};
    Series usual{"Walking on, the default"};
    for (const double distance : {0.0, 1.0, 2.0, 5.0, 10.0}) {
        Scenario scenario = scenarioOf("rimea-12a");
        const double half = distance > 0 ? 5 : 0.5;
        scenario.exits[0].shape = Segment{{10.2 + distance, 5 - half}, {10.2 + distance, 5 + half}};
        usual.points.emplace_back(distance, meanOf(subject.trials(scenario), clearingTime));
        scenario.walkOn = 0;
        times.points.emplace_back(distance, meanOf(subject.trials(scenario), clearingTime));
    }
    const auto timeAt = [&](std::size_t i) { return times.points[i].y(); };
    return {
        "with a goal that removes people 0, 1, 2, 5 and 10 m on, the room's time rises and levels off (ours: "
        "by over 3 %, and the last two within 3 %)",
        std::format("{} s; by default {} s", listed(times, 1), listed(usual, 1)),
        timeAt(4) > 1.03 * timeAt(0) && std::abs(timeAt(4) / timeAt(3) - 1) < 0.03,
        Plot{"Distance to the goal (m)", "Time to clear the room (s)", {times, usual}}};
}

Check bottleneckLength(const Subject& subject) {
    const double brief = meanOf(subject.trials(scenarioOf("rimea-12a")), clearingTime);
    const double lengthy = meanOf(subject.trials(scenarioOf("rimea-12b")), clearingTime);
    return {"the room takes longer to clear through 5 m than through 0.2 m (ours: by over 3 %)",
            std::format("{:.1f} and {:.1f} s", lengthy, brief),
            lengthy > 1.03 * brief && std::isfinite(lengthy)};
}

/// On average up to a line, against a free walk through the middle of each line so far.
double secondsLost(const Trial& trial, std::size_t line) {
    double lost = 0;
    for (const auto& [time, id] : trial.measures.lines.at(line).crossings) {
        const Person& person = trial.record.people[id];
        Point at = person.start;
        lost += time;
        for (const CountingLine& gauge : std::span(trial.record.scenario.gauges.lines).first(line + 1)) {
            const Point middle = (gauge.line.from + gauge.line.to) / 2;
            lost -= (middle - at).norm() / person.speed;
            at = middle;
        }
    }
    return lost / static_cast<double>(trial.record.people.size());
}

Check twoBottlenecks(const Subject& subject) {
    const std::vector<Trial> trials = subject.trials(scenarioOf("rimea-12c"));
    Plot plot{"Time (s)", "People through, seed 1"};
    for (const LineMeasure& line : trials[0].measures.lines) {
        Series& passed = plot.series.emplace_back(line.name, std::vector<Point>(), Line);
        for (const auto& crossing : line.crossings)
            passed.points.emplace_back(crossing.time, passed.points.size() + 1);
    }
    const double first = meanOf(trials, [](const Trial& trial) { return secondsLost(trial, 0); });
    const double second = meanOf(trials, [](const Trial& trial) { return secondsLost(trial, 1); }) - first;
    return {
        "no queue at the second (ours: people lose under a fifth of the time there that they do at the "
        "first)",
        std::format("{:.1f} and {:.1f} s lost; {:.2f} and {:.2f} persons/s", first, second, flowAt(trials, 0),
                    flowAt(trials, 1)),
        second < first / 5, plot};
}

Check bottleneckWidth(const Subject& subject) {
    Series flows{"Throng"};
    for (const double width : {0.8, 1.0, 1.2}) {
        Scenario scenario = scenarioOf("rimea-12d");
        scenario.obstacles = {rectangle({Point(10, 0), Point(10.2, 5 - width / 2)}),
                              rectangle({Point(10, 5 + width / 2), Point(10.2, 10)})};
        flows.points.emplace_back(width, flowAt(subject.trials(scenario), 0));
    }
    return {
        "flow rises with the widths 0.8, 1.0 and 1.2 m (ours: each is within a quarter of 1.9 persons/(m·s))",
        listed(flows, 2) + " persons/s",
        goes(flows, 1) &&
            std::ranges::all_of(flows.points,
                                [](const Point& flow) { return isWithin(0.25, flow.y(), 1.9 * flow.x()); }),
        Plot{"Width (m)", "Flow (1/s)", {flows, {"1.9 a metre", {{0.6, 1.14}, {1.4, 2.66}}, Limit}}}};
}

Check crowdAtCorner(const Subject& subject) {
    const double least = meanOf(subject.trials(scenarioOf("rimea-15-straight")), &Trial::time);
    const double bend = meanOf(subject.trials(scenarioOf("rimea-15")), &Trial::time);
    const double most =
        meanOf(subject.trials(scenarioOf("rimea-15-straight", {"room.width=75.4"})), &Trial::time);
    return {"the bend's time lies between those of 44 m and 75.4 m straight",
            std::format("{:.1f} s, between {:.1f} and {:.1f} s", bend, least, most),
            bend > least && bend < most};
}

Check singleFile(const Subject& subject) {
    // The 10th and 90th percentiles of measured speeds, by persons a metre.
    const Series low{"10 to 90 %",
                     {{0.3, 0.84},
                      {0.5, 0.71},
                      {0.7, 0.60},
                      {0.9, 0.45},
                      {1.1, 0.32},
                      {1.3, 0.19},
                      {1.5, 0.11},
                      {1.7, 0.07},
                      {1.9, 0.05},
                      {2.1, 0.03},
                      {2.5, 0.02}},
                     Limit};
    const Series high{"",
                      {{0.3, 1.47},
                       {0.5, 1.39},
                       {0.7, 1.31},
                       {0.9, 1.10},
                       {1.1, 0.84},
                       {1.3, 0.61},
                       {1.5, 0.49},
                       {1.7, 0.38},
                       {1.9, 0.31},
                       {2.1, 0.27},
                       {2.5, 0.22}},
                      Limit};
    Series speeds{"Throng"};
    bool passed = true;
    for (std::size_t i = 0; i < low.points.size(); ++i) {
        Scenario scenario = scenarioOf("rimea-16");
        CrowdSpec& file = scenario.crowds[0];
        file.count.reset();
        for (int place = 0; place < 99 * low.points[i].x(); ++place)
            file.positions.emplace_back(0.25 + place / low.points[i].x(), 0.25);
        const double speed = speedFrom(subject.trials(scenario, {.until = 20}), 10);
        speeds.points.emplace_back(low.points[i].x(), speed);
        passed = passed && speed >= low.points[i].y() && speed <= high.points[i].y();
    }
    return {"speeds from 0.3 to 2.5 persons/m lie in the measured band", listed(speeds, 2) + " m/s", passed,
            Plot{"Persons a metre", "Speed (m/s)", {speeds, low, high}}};
}

Check exitFlow(const Subject& subject) {
    const std::vector<Trial> trials = subject.trials(scenarioOf("imo-04"));
    const double most = 100 / std::ranges::min(trials, {}, &Trial::time).time();
    const double mean = 100 / meanOf(trials, &Trial::time);
    return {"at most 1.33 persons/s through 1 m over the whole time, with the set design",
            std::format("{:.2f} persons/s, and at most {:.2f}", mean, most), most <= 1.33 && mean > 0};
}

/// When the last of the first crowd passes the scenario's line, or without one leaves.
double timeToCross(const Trial& trial) {
    const std::vector<Person>& people = trial.record.people;
    double last = 0;
    for (const Person& person : people) {
        if (person.crowd == 0) last = std::max(last, person.departure.value_or(Departure{0, HUGE_VAL}).time);
    }
    if (trial.measures.lines.empty() || !std::isfinite(last)) return last;
    for (const auto& [time, id] : trial.measures.lines[0].crossings) {
        if (people[id].crowd == 0) last = time;
    }
    return last;
}

Check counterflow(const Subject& subject, const char* file, const TrialPlan& plan) {
    Series times{"Throng"};
    bool locked = false;
    for (const int oncoming : {0, 10, 50, 100}) {
        const std::vector<Trial> trials =
            subject.trials(scenarioOf(file, {std::format("crowds.oncoming.count={}", oncoming)}), plan);
        locked = locked || !std::isfinite(meanOf(trials, &Trial::time));
        times.points.emplace_back(oncoming, meanOf(trials, timeToCross));
    }
    return {
        "the time to cross rises with 0, 10, 50 and 100 oncoming, and no run locks (ours: by over a half in "
        "all)",
        listed(times, 1) + (locked ? " s; a run locks" : " s; none locks"),
        goes(times, 1) && times.points.back().y() > 1.5 * times.points.front().y() && !locked,
        Plot{"Oncoming people", "Time to cross (s)", {times}}};
}

}  // namespace

std::vector<Case> crowdCases() {
    const auto on = [](auto check, const char* file, const TrialPlan& plan = {}) {
        return [=](const Subject& subject) { return check(subject, file, plan); };
    };
    return {{"RiMEA 4", "speed against density", speedAgainstDensity, faults::noBodies()},
            {"RiMEA 9", "leaving a large room", on(largeRoom, "rimea-09"), faults::noBodies()},
            {"RiMEA 11", "choice of exit", exitChoice, faults::nearestExitOnly()},
            {"RiMEA 12a", "position of the goal", goalPosition, faults::oneGoal()},
            {"RiMEA 12b", "length of a bottleneck", bottleneckLength, faults::noBodies()},
            {"RiMEA 12c", "two bottlenecks", twoBottlenecks, faults::slowInTheEast()},
            {"RiMEA 12d", "width of a bottleneck", bottleneckWidth, faults::noBodies()},
            {"RiMEA 15", "a crowd at a corner", crowdAtCorner, faults::cuttingCorners()},
            {"RiMEA 16", "single file", singleFile, faults::noBodies()},
            {"IMO 4", "flow through an exit", exitFlow, faults::noBodies()},
            {"IMO 8", "counterflow", on(counterflow, "imo-08"), faults::noBodies()},
            {"IMO 9", "leaving a large room", on(largeRoom, "imo-09", {.seeds = 5}), faults::noBodies()},
            {"IMO 12", "flow against density", flowAgainstDensity, faults::noBodies()},
            {"ISO 6", "counterflow", on(counterflow, "iso-06", {.seeds = 10}), faults::noBodies()},
            {"ISO 11", "flow through an exit", exitFlow, faults::noBodies()},
            {"ISO 13", "speed and flow against density", corridorDiagram, faults::noBodies()}};
}

}  // namespace throng::verification
