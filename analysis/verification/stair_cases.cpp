// The standards' tests on one stair, ramp or escalator. In all of them people walk east.

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "analysis/measures/weidmann.hpp"
#include "analysis/verification/check.hpp"
#include "analysis/verification/faults.hpp"
#include "core/scenario/levels.hpp"

namespace throng::verification {
namespace {

constexpr int kStairSeeds = 5;

/// When a lone walker passes this x, between two frames.
double passing(const Trial& trial, double x) {
    for (std::size_t i = 1; i < trial.frames.size() && !trial.frames[i].ids.empty(); ++i) {
        const Frame& before = trial.frames[i - 1];
        const Frame& after = trial.frames[i];
        const double from = before.positions[0].x();
        const double to = after.positions[0].x();
        if (to >= x) return std::lerp(before.time, after.time, (x - from) / (to - from));
    }
    return HUGE_VAL;
}

/// Infinite unless it takes them to the other level.
double timeOnFlight(const Subject& subject, const Scenario& scenario) {
    const Trial trial = subject.trials(scenario, {.seeds = 1, .keepFrames = true}).front();
    const Flight& flight = scenario.stairs.at(0);
    const auto backwards = trial.frames | std::views::reverse;
    const auto last = std::ranges::find_if(backwards, [](const Frame& frame) { return !frame.ids.empty(); });
    if (std::abs(last->elevations.at(0) - scenario.levels.at(1).elevation) > 0.01) return HUGE_VAL;
    return std::abs(passing(trial, flight.top.line.from.x()) - passing(trial, flight.bottom.line.from.x()));
}

Check stairTime(const Subject& subject, const char* file, double speed) {
    const double time = timeOnFlight(subject, scenarioOf(file));
    return {std::format("10 m along a slope of 30° at {} m/s take {:.1f} s (ours: within 3 %)", speed,
                        10 / speed),
            std::format("{:.2f} s", time), isWithin(0.03, time, 10 / speed)};
}

Check stairTimes(const Subject& subject) {
    const double up = timeOnFlight(subject, scenarioOf("imo-02"));
    const double down = timeOnFlight(subject, scenarioOf("imo-03"));
    return {"10 m along a slope of 30° at 1 m/s take 10 s, up and down (ours: within 3 %)",
            std::format("{:.2f} and {:.2f} s", up, down), isWithin(0.03, up, 10) && isWithin(0.03, down, 10)};
}

Check escalatorTimes(const Subject& subject) {
    const double length = std::hypot(3, 3);
    Series times;
    bool passed = true;
    for (const double speed : {0.5, 0.75}) {
        for (const char* file : {"iso-21", "iso-21-down"}) {
            times.points.emplace_back(
                speed, timeOnFlight(subject, scenarioOf(file, {std::format("stairs.0.speed={}", speed)})));
            passed = passed && isWithin(0.05, times.points.back().y(), length / speed);
        }
    }
    return {std::format(
                "a rider takes {:.2f} s at 0.5 m/s and {:.2f} s at 0.75 m/s, up and down (ours: within 5 %)",
                length / 0.5, length / 0.75),
            listed(times, 2) + " s", passed};
}

/// The highest mean over 10 s.
double queueDensity(const Trial& trial, std::size_t area) {
    const std::vector<AreaState>& states = trial.measures.areas.at(area).states;
    const auto window = static_cast<std::size_t>(10 / trial.record.frameInterval);
    double sum = 0;
    double most = 0;
    for (std::size_t i = 0; i < states.size(); ++i) {
        sum += states[i].density - (i >= window ? states[i - window].density : 0);
        most = std::max(most, sum / static_cast<double>(window));
    }
    return most;
}

/// Between two shares of some rising times.
double flowBetween(const std::vector<double>& times, double from, double to) {
    const auto count = static_cast<double>(times.size());
    const double span =
        times.at(static_cast<std::size_t>(to * count)) - times.at(static_cast<std::size_t>(from * count));
    return (to - from) * count / span;
}

/// Infinite for those who never leave.
std::vector<double> departuresOf(const Trial& trial) {
    std::vector<double> times;
    times.reserve(trial.record.people.size());
    for (const Person& person : trial.record.people)
        times.push_back(person.departure ? person.departure->time : HUGE_VAL);
    std::ranges::sort(times);
    return times;
}

Check queuesBeforeStair(const Subject& subject, const char* file) {
    constexpr double kQueue = 2;  // persons/m², beyond which a corridor's flow no longer rises
    const std::vector<Trial> trials = subject.trials(scenarioOf(file), {.seeds = kStairSeeds});
    const double atRoom = meanOf(trials, [](const Trial& trial) { return queueDensity(trial, 0); });
    const double atFoot = meanOf(trials, [](const Trial& trial) { return queueDensity(trial, 1); });
    const auto flow = [&](double from, double to) {
        return meanOf(trials, [=](const Trial& trial) { return flowBetween(departuresOf(trial), from, to); });
    };
    const double early = flow(0.2, 0.5);
    const double late = flow(0.5, 0.8);
    Plot plot{"Time (s)", "Density, seed 1 (1/m²)"};
    for (const AreaMeasure& area : trials[0].measures.areas) {
        Series& density = plot.series.emplace_back(area.name, std::vector<Point>(), Series::Look::Line);
        for (std::size_t i = 0; i < area.states.size(); i += 5)
            density.points.emplace_back(trials[0].measures.times[i], area.states[i].density);
    }
    return {
        "queues at the room's exit and the stair's foot, and a steady flow (ours: over 2 persons/m² for 10 "
        "s, "
        "and an early and a late flow within 15 %; 5 seeds)",
        std::format("{:.1f} and {:.1f} persons/m²; {:.2f} and {:.2f} persons/s", atRoom, atFoot, early, late),
        std::min(atRoom, atFoot) > kQueue && isWithin(0.15, early, late) &&
            std::isfinite(meanOf(trials, &Trial::time)),
        plot};
}

/// Of those who are on the flight in both frames: their number, and the sum of their speeds in plan.
Point walkersOnFlight(const Frame& before, const Frame& after, std::size_t flight) {
    Point sums = Point::Zero();
    for (std::size_t i = 0; i < after.ids.size(); ++i) {
        if (after.surfaces[i] != flight) continue;
        const auto earlier = std::ranges::lower_bound(before.ids, after.ids[i]) - before.ids.begin();
        if (before.surfaces[earlier] == flight)
            sums += Point(
                1, (after.positions[i] - before.positions[earlier]).norm() / (after.time - before.time));
    }
    return sums;
}

/// Mean speeds at 0.5, 1, 1.5 and 2 persons/m², over the frames with about that density, as far as it occurs.
Series stairSpeeds(const Subject& subject, const char* file, const char* name) {
    constexpr double kStairArea = 10;
    const Scenario scenario = scenarioOf(file);
    const std::size_t flight = detail::surfaceOfFlight(scenario, 0);
    Eigen::Matrix<double, 2, 4> sums = Eigen::Matrix<double, 2, 4>::Zero();
    for (const Trial& trial : subject.trials(scenario, {.keepFrames = true})) {
        for (std::size_t i = 1; i < trial.frames.size(); ++i) {
            const auto people = static_cast<double>(std::ranges::count(trial.frames[i].surfaces, flight));
            const long bin = std::lround(2 * people / kStairArea) - 1;
            if (bin >= 0 && bin < sums.cols())
                sums.col(bin) += walkersOnFlight(trial.frames[i - 1], trial.frames[i], flight);
        }
    }
    Series speeds{name};
    for (int bin = 0; bin < sums.cols() && sums(0, bin) > 0; ++bin)
        speeds.points.emplace_back(0.5 * (bin + 1), sums(1, bin) / sums(0, bin));
    return speeds;
}

Check stairCrowd(const Subject& subject) {
    const Series up = stairSpeeds(subject, "rimea-13", "Up");
    const Series down = stairSpeeds(subject, "rimea-13-down", "Down");
    Series usualUp{"Weidmann's", {}, Series::Look::Limit};
    Series usualDown{"", {}, Series::Look::Limit};
    const std::size_t reached = std::min(up.points.size(), down.points.size());
    bool passed = reached >= 3;
    for (std::size_t i = 0; i < reached; ++i) {
        const double density = up.points[i].x();
        usualUp.points.emplace_back(density, detail::weidmannSpeed(density, 0.610, 3.7));
        usualDown.points.emplace_back(density,
                                      detail::weidmannSpeed(density, 0.694, 3.802));  // NOLINT(*-std-numbers)
        passed = passed && down.points[i].y() > up.points[i].y() &&
                 (up.points[i] - usualUp.points[i]).norm() <= 0.15 &&
                 (down.points[i] - usualDown.points[i]).norm() <= 0.15;
    }
    return {
        "down is faster than up at 0.5, 1, 1.5 and, where both reach it, 2 persons/m² (ours, for want of its "
        "band: within 0.15 m/s "
        "of Weidmann's stair curves)",
        std::format("up {}; down {} m/s", listed(up, 2), listed(down, 2)), passed,
        Plot{"Density (1/m²)", "Speed in plan (m/s)", {up, down, usualUp, usualDown}}};
}

Series flowsByWidth(const Subject& subject, const char* file, const char* name) {
    Series flows{name};
    for (const double width : {1.0, 1.2, 1.4, 1.6, 1.8}) {
        Scenario scenario = scenarioOf(file);
        for (Segment* line : {&scenario.stairs[0].bottom.line, &scenario.stairs[0].top.line})
            *line = {{line->from.x(), 5 - width / 2}, {line->from.x(), 5 + width / 2}};
        flows.points.emplace_back(
            width, meanOf(subject.trials(scenario, {.seeds = kStairSeeds}), [](const Trial& trial) {
                return std::isfinite(trial.time()) ? flowBetween(departuresOf(trial), 0.1, 0.9) : NAN;
            }));
    }
    return flows;
}

Check stairWidths(const Subject& subject) {
    const Series up = flowsByWidth(subject, "iso-12", "Up");
    const Series down = flowsByWidth(subject, "iso-12-down", "Down");
    const auto rises = [](const Series& flows) {
        return goes(flows, 1) && flows.points.back().y() > 1.5 * flows.points.front().y();
    };
    return {
        "flow rises with the widths 1.0, 1.2, 1.4, 1.6 and 1.8 m, up and down (ours: by over a half in all; "
        "5 seeds)",
        std::format("up {}; down {} persons/s", listed(up, 2), listed(down, 2)), rises(up) && rises(down),
        Plot{"Width (m)", "Flow (1/s)", {up, down}}};
}

/// The mean time at which all but the first person leave.
double followersTime(const Subject& subject, const Scenario& scenario) {
    return meanOf(subject.trials(scenario), [](const Trial& trial) {
        double sum = 0;
        for (const Person& person : trial.record.people) {
            if (!person.departure) return HUGE_VAL;
            if (person.crowd == 1) sum += person.departure->time;
        }
        return sum / static_cast<double>(trial.record.people.size() - 1);
    });
}

Check behindWheelchair(const Subject& subject) {
    Scenario scenario = scenarioOf("iso-07");
    const double hindered = followersTime(subject, scenario);
    scenario.crowds[0] = {.name = "leader",
                          .positions = scenario.crowds[0].positions,
                          .speed = 1.25,
                          .level = scenario.crowds[0].level};
    const double usual = followersTime(subject, scenario);
    return {
        "24 people leave later behind a wheelchair than behind one of their own (ours: by over 5 % on "
        "average)",
        std::format("after {:.1f} and {:.1f} s", hindered, usual),
        hindered > 1.05 * usual && std::isfinite(hindered)};
}

}  // namespace

std::vector<Case> stairCases() {
    return {
        {"RiMEA 2", "speed up a stair",
         [](const Subject& subject) { return stairTime(subject, "rimea-02", 0.6); }, faults::noStairSpeeds()},
        {"RiMEA 3", "speed down a stair",
         [](const Subject& subject) { return stairTime(subject, "rimea-03", 0.75); },
         faults::noStairSpeeds()},
        {"RiMEA 13", "speed against density on a stair", stairCrowd, faults::noStairSpeeds()},
        {"IMO 2", "speed up a stair", [](const Subject& subject) { return stairTime(subject, "imo-02", 1); },
         faults::noStairSpeeds()},
        {"IMO 3", "speed down a stair",
         [](const Subject& subject) { return stairTime(subject, "imo-03", 1); }, faults::noStairSpeeds()},
        {"IMO 11", "queues before a stair",
         [](const Subject& subject) { return queuesBeforeStair(subject, "imo-11"); },
         faults::stairsLikeFloors()},
        {"ISO 3", "speed on a stair", stairTimes, faults::noStairSpeeds()},
        {"ISO 7", "behind a wheelchair", behindWheelchair, faults::noWheelchairs()},
        {"ISO 10", "queues before a stair",
         [](const Subject& subject) { return queuesBeforeStair(subject, "iso-10"); },
         faults::stairsLikeFloors()},
        {"ISO 12", "width of a stair", stairWidths, faults::narrowStairs()},
        {"ISO 21", "an escalator", escalatorTimes, faults::slowEscalators()}};
}

}  // namespace throng::verification
