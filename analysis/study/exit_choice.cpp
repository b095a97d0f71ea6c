#include "analysis/study/exit_choice.hpp"

#include <numeric>

#include "core/geometry/planar.hpp"
#include "core/navigation/router.hpp"
#include "core/simulation/run.hpp"

namespace throng::study {
namespace {

bool isMuchLonger(double time, double than) {
    constexpr double kMuchLonger = 1.25;
    constexpr double kLongEnough = 5;  // seconds
    return time > kMuchLonger * than && time > than + kLongEnough;
}

double timeOfOneRun(const Scenario& scenario) {
    Simulation simulation{World(scenario)};
    run(simulation, {});
    return simulation.time();
}

}  // namespace

Scenario withQuickestExits(Scenario scenario) {
    for (CrowdSpec& crowd : scenario.crowds) {
        if (crowd.exit == "nearest" && crowd.exitShares.empty()) crowd.exit = "quickest";
    }
    return scenario;
}

bool nearestIsPoorChoice(const Scenario& scenario) {
    constexpr double kSpecificFlow = 2;  // persons/(m·s), roughly
    // A building's queues are on its stairs, so the exits' widths tell nothing.
    if (!scenario.levels.empty()) {
        const Scenario quickest = withQuickestExits(scenario);
        return quickest != scenario && isMuchLonger(timeOfOneRun(scenario), timeOfOneRun(quickest));
    }
    const std::vector<Exit> exits = exitsOf(scenario);
    const detail::Router router(detail::makePlan(scenario));
    Eigen::ArrayXd capacities = Eigen::ArrayXd::Zero(std::ssize(exits));
    for (const auto& [line, exit, kind] : router.plan().thresholds)
        capacities[exit] = std::min(capacities[exit] + kSpecificFlow * detail::length(line),
                                    exits[exit].flowLimit.value_or(HUGE_VAL));

    const std::vector<Person> people = Simulation(World(scenario)).record().people;
    detail::Goal any{.exits = std::vector<int>(exits.size())};
    std::iota(any.exits.begin(), any.exits.end(), 0);
    const detail::RouteMap& map = router.routes(std::ranges::min(people, {}, &Person::radius).radius, any);
    Eigen::ArrayXd loads = Eigen::ArrayXd::Zero(capacities.size());
    for (const Person& person : people) {
        const CrowdSpec& crowd = scenario.crowds[person.crowd];
        if (crowd.exit != "nearest" || !crowd.exitShares.empty()) continue;
        if (const auto first = map.search(person.start - router.plan().origin))
            ++loads[map.waypoints()[*first].exit];
    }
    const double longest = (loads / capacities.max(1e-9)).maxCoeff();
    const double shared = loads.sum() / capacities.sum();
    return isMuchLonger(longest, shared);
}

}  // namespace throng::study
