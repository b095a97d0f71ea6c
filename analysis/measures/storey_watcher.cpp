#include "analysis/measures/storey_watcher.hpp"

#include <algorithm>

#include "core/scenario/levels.hpp"

namespace throng::detail {

StoreyWatcher::StoreyWatcher(const RunRecord& record) : record_(&record) {
    const Scenario& scenario = record.scenario;
    if (scenario.levels.empty()) return;
    std::vector<std::uint32_t> storeyAt(scenario.levels.size());
    for (const Storey& storey : storeysOf(scenario)) {
        storeyAt[storey.level] = measures_.size();
        const Level& level = scenario.levels[storey.level];
        measures_.push_back({.name = level.name, .elevation = level.elevation, .cleared = 0});
    }
    std::vector<std::uint32_t> levels;
    levels.reserve(scenario.crowds.size());
    for (const CrowdSpec& crowd : scenario.crowds) levels.push_back(levelIndex(scenario, crowd));
    for (const Person& person : record.people) {
        const std::uint32_t level = levels.at(person.crowd);
        homes_.push_back({level, storeyAt[level], person.departure ? person.departure->time : HUGE_VAL});
        if (!scenario.crowds[person.crowd].rate) ++measures_[storeyAt[level]].peopleAtStart;
    }
    for (const Sheltered& one : record.outcome.sheltered) homes_.at(one.person).safeAt = one.time;
}

void StoreyWatcher::add(const Frame& frame) {
    staying_.assign(measures_.size(), false);
    for (StoreyMeasure& measure : measures_) measure.people.push_back(0);
    for (std::size_t i = 0; i < frame.surfaces.size(); ++i) {
        const Home& home = homes_.at(frame.ids[i]);
        if (frame.surfaces[i] != home.level || frame.time > home.safeAt) continue;
        StoreyMeasure& measure = measures_[home.storey];
        ++measure.people.back();
        measure.cleared =
            std::max(measure.cleared.value_or(0), std::min(frame.time + record_->frameInterval, home.safeAt));
        if (home.safeAt == HUGE_VAL) staying_[home.storey] = true;
    }
}

std::vector<StoreyMeasure> StoreyWatcher::measures() const {
    std::vector<StoreyMeasure> measures = measures_;
    for (std::size_t storey = 0; storey < staying_.size(); ++storey) {
        if (staying_[storey]) measures[storey].cleared.reset();
    }
    return measures;
}

}  // namespace throng::detail
