// The standard's tests of groups, and of how others and habit sway the choice of exit.

#include <algorithm>
#include <cmath>
#include <format>

#include "analysis/verification/check.hpp"
#include "analysis/verification/faults.hpp"

namespace throng::verification {
namespace {

Check groupArrival(const Subject& subject) {
    double longest = 0;
    for (const Trial& trial : subject.trials(scenarioOf("iso-14"))) {
        std::vector<double> times;
        for (const Person& person : trial.record.people) {
            if (person.crowd == 0 && person.departure) times.push_back(person.departure->time);
        }
        const bool allOut = std::isfinite(trial.time());
        longest = std::max(longest, allOut ? std::ranges::max(times) - std::ranges::min(times) : HUGE_VAL);
    }
    return {
        "a group of five with speeds of 0.5 to 1.25 m/s arrives within 10 s (ours: the speeds are drawn, "
        "with those "
        "as the mean of the least and the greatest; in each of 20 seeds)",
        std::format("within {:.1f} s at most", longest), longest <= 10};
}

/// With so many runs, one more moves a share by under 1 %.
double shareOfSecondExit(const Subject& subject, const Scenario& scenario) {
    return meanOf(subject.trials(scenario, {.seeds = 200}), [](const Trial& trial) {
        return trial.record.people[0].departure.value_or(Departure()).exit == 1 ? 1 : 0;
    });
}

Check swayedChoice(const Subject& subject, const char* file, const char* cause) {
    Scenario alone = scenarioOf(file);
    alone.crowds.resize(1);
    alone.crowds[0].knows.emplace();
    const double before = shareOfSecondExit(subject, alone);
    const double after = shareOfSecondExit(subject, scenarioOf(file));
    return {std::format(
                "exit 2 is used more often {} (ours: by 15 points or more, from 35 to 65 % for a stranger "
                "who is alone; 200 seeds)",
                cause),
            std::format("{:.0f} %, against {:.0f} %", 100 * after, 100 * before),
            std::abs(before - 0.5) <= 0.15 && after >= before + 0.15};
}

}  // namespace

std::vector<Case> socialCases() {
    return {
        {"ISO 14", "group behaviour", groupArrival, faults::noGroups()},
        {"ISO 15", "social influence on the choice of exit",
         [](const Subject& subject) { return swayedChoice(subject, "iso-15", "when another makes for it"); },
         faults::allExitsAlike()},
        {"ISO 16", "affiliation to a familiar exit",
         [](const Subject& subject) { return swayedChoice(subject, "iso-16", "by someone who knows it"); },
         faults::allExitsAlike()}};
}

}  // namespace throng::verification
