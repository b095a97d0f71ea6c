// The standards' tests of whole storeys, and of the ways between them.

#include <algorithm>
#include <cmath>
#include <format>
#include <set>

#include "analysis/verification/check.hpp"
#include "analysis/verification/faults.hpp"
#include "core/scenario/levels.hpp"

namespace throng::verification {
namespace {

Check threeStoreys(const Subject& subject) {
    const auto timesWith = [&](const char* name, double spread) {
        Series times{name};
        for (const double speed : {0.5, 0.75, 1.0}) {
            Scenario scenario = scenarioOf("rimea-08");
            for (CrowdSpec& crowd : scenario.crowds)
                crowd.speed = spread > 0 ? Distribution(Uniform{speed - spread, speed + spread}) : speed;
            times.points.emplace_back(speed, meanOf(subject.trials(scenario, {.seeds = 2}), &Trial::time));
        }
        return times;
    };
    const Series equal = timesWith("All alike", 0);
    const Series spread = timesWith("Spread by ±0.25 m/s", 0.25);
    return {
        "the time of 448 people at 0.5, 0.75 and 1 m/s, alike and then spread, with no limit (ours: it falls "
        "with "
        "the speed; 2 seeds)",
        std::format("{} s; spread {} s", listed(equal, 0), listed(spread, 0)),
        goes(equal, -1) && goes(spread, -1),
        Plot{"Mean speed (m/s)", "Evacuation time (s)", {equal, spread}}};
}

struct RouteUse {
    double time = 0;
    double shareByStairs = 0;
};

RouteUse routeUseIn(const Subject& subject, Scenario scenario, const std::vector<Via>& via, int seeds) {
    scenario.crowds[0].via = via;
    const std::vector<Trial> trials = subject.trials(scenario, {.seeds = seeds, .keepFrames = true});
    const std::size_t lower = detail::levelIndex(scenario, "lower");
    return {meanOf(trials, &Trial::time), meanOf(trials, [=](const Trial& trial) {
                std::set<std::uint32_t> below;
                for (const Frame& frame : trial.frames) {
                    for (std::size_t i = 0; i < frame.ids.size(); ++i) {
                        if (frame.surfaces[i] == lower) below.insert(frame.ids[i]);
                    }
                }
                return static_cast<double>(below.size()) / static_cast<double>(trial.record.people.size());
            })};
}

Check routeChoice(const Subject& subject, const char* file, int seeds) {
    const Scenario scenario = scenarioOf(file);
    const RouteUse own = routeUseIn(subject, scenario, {}, seeds);
    const RouteUse brief = routeUseIn(subject, scenario, {{{15, 5}, 2, "lower"}}, seeds);
    const RouteUse level = routeUseIn(subject, scenario, {{{15, 16}, 2, "upper"}}, seeds);
    return {
        "the choice is stated: by time, and configurable (ours: a via point sends all either way, and their "
        "own "
        "choice is within 5 % of the quicker)",
        std::format(
            "{:.0f} % take the stairs, in {:.1f} s; sent by the stairs {:.1f} s, and on the level {:.1f} s",
            100 * own.shareByStairs, own.time, brief.time, level.time),
        brief.shareByStairs == 1 && level.shareByStairs == 0 && std::isfinite(brief.time + level.time) &&
            own.time <= 1.05 * std::min(brief.time, level.time)};
}

/// Until the last person is out of the door, if the lifts share the crowd evenly and every car is full.
double timeByHand(const Scenario& scenario, double people) {
    constexpr double kWalk = 5;  // seconds, across the lower room
    const Lift& lift = scenario.lifts.front();
    const double rise = scenario.levels[1].elevation - scenario.levels[0].elevation;
    const double trip = lift.tripDelay + rise / lift.speed + lift.speed / lift.acceleration;
    const double load = std::min(people, static_cast<double>(lift.capacity));
    const double stop = lift.openingTime + load * lift.transferTime + lift.closingTime;
    const double rounds = std::ceil(people / load / static_cast<double>(scenario.lifts.size()));
    return rounds * 2 * (trip + stop) - lift.closingTime + kWalk;
}

std::ptrdiff_t fullestCar(const std::vector<Trial>& trials) {
    std::ptrdiff_t most = 0;
    for (const Trial& trial : trials) {
        const Scenario& scenario = trial.record.scenario;
        for (const Frame& frame : trial.frames) {
            for (std::size_t lift = 0; lift < scenario.lifts.size(); ++lift)
                most =
                    std::max(most, std::ranges::count(frame.surfaces, detail::surfaceOfLift(scenario, lift)));
        }
    }
    return most;
}

Check liftTrips(const Subject& subject) {
    const Scenario one = scenarioOf("iso-20");
    const Scenario crowd = scenarioOf("iso-20-crowd");
    const std::vector<Trial> trials = subject.trials(crowd, {.keepFrames = true});
    const Eigen::Array2d byHand(timeByHand(one, 1), timeByHand(crowd, 40));
    const Eigen::Array2d times(subject.aloneTime(one), meanOf(trials, &Trial::time));
    return {
        std::format(
            "one person boards, rides and leaves (ours: in {:.1f} s, and 40 with two cars for 5 in {:.1f} s, "
            "both by hand and within 5 %; no car holds more)",
            byHand[0], byHand[1]),
        std::format("{:.1f} and {:.1f} s; up to {} in a car", times[0], times[1], fullestCar(trials)),
        ((times / byHand - 1).abs() <= 0.05).all() && fullestCar(trials) == crowd.lifts[0].capacity};
}

}  // namespace

std::vector<Case> storeyCases() {
    return {
        {"RiMEA 8", "parameter study in three storeys", threeStoreys, faults::oneSpeed()},
        {"RiMEA 14", "route choice over two storeys",
         [](const Subject& subject) { return routeChoice(subject, "rimea-14", 20); }, faults::noViaPoints()},
        {"ISO 17", "route choice over two storeys",
         [](const Subject& subject) { return routeChoice(subject, "iso-17", 1); }, faults::noViaPoints()},
        {"ISO 20", "lifts", liftTrips, faults::overfullLifts()}};
}

}  // namespace throng::verification
