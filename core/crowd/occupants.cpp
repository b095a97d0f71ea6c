#include "core/crowd/occupants.hpp"

#include <algorithm>

#include "core/scenario/level_problems.hpp"
#include "core/scenario/profiles.hpp"

namespace throng::detail {

Occupants::Occupants(const Scenario& scenario, const Building& building)
    : scenario_(&scenario), levels_(scenario.crowds.size()) {
    std::int64_t people = 0;
    for (std::size_t level = 0; level < std::max<std::size_t>(1, scenario.levels.size()); ++level) {
        std::vector<std::size_t> crowds = crowdsOn(scenario, level);
        if (crowds.empty() && indicesOn(scenario, scenario.rooms, level).empty()) continue;
        for (const std::size_t crowd : crowds) levels_[crowd] = level;
        const Router& router = building.routerOf(level);
        Population population = workOnLevel(scenario, level, [&](const Scenario& flat) {
            return Population(flat, router.plan(), router.sight());
        });
        checkHeadCount(people += population.headCount());
        for (const Problem& warning : population.warnings())
            warnings_.push_back(inBuilding(warning, scenario, level));
        groups_.push_back({level, std::move(crowds), std::move(population)});
    }
    if (people == 0) throw InputError("crowds", "there is nobody in any crowd");
    std::ranges::move(doubtsOnProfiles(scenario), std::back_inserter(warnings_));
}

std::vector<Person> Occupants::spawn(std::uint64_t seed) const {
    std::vector<Person> people =
        scenario_->levels.empty() ? groups_.front().population.spawn(seed) : spawnOnLevels(seed);
    for (Person& person : people) person.delay += scenario_->detectionTime + scenario_->alarmTime;
    return people;
}

std::vector<Person> Occupants::spawnOnLevels(std::uint64_t seed) const {
    std::vector<Person> people;
    for (const auto& [level, crowds, population] : groups_) {
        try {
            for (const Person& person : population.spawn(seed))
                people.emplace_back(person).crowd = crowds[person.crowd];
        } catch (const InputError& error) {
            throw InputError(std::vector{inBuilding(error.problems().front(), *scenario_, level)});
        }
    }
    std::ranges::stable_sort(people, {}, &Person::crowd);
    return people;
}

}  // namespace throng::detail
