#include "ui/document/references.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/scenario/names.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/name_pool.hpp"

namespace throng::gui {
namespace {

void sendCrowdsTo(Scenario& scenario, const std::string& old, const std::string& name) {
    if (detail::isExitChoice(old) || std::ranges::count(scenario.exits, old, &Exit::name) > 0 ||
        std::ranges::count(scenario.refuges, old, &Refuge::name) > 0)
        return;
    for (CrowdSpec& crowd : scenario.crowds) {
        if (crowd.exit == old) crowd.exit = name;
    }
}

}  // namespace

void renameRoom(Scenario& scenario, std::size_t index, const std::string& name) {
    if (name.empty() || std::ranges::count(scenario.rooms, name, &Space::name) > 0) return;
    const std::string old = std::exchange(scenario.rooms[index].name, name);
    if (old.empty() || std::ranges::count(scenario.rooms, old, &Space::name) > 0) return;
    for (CrowdSpec& crowd : scenario.crowds) {
        if (crowd.room == old) crowd.room = name;
    }
}

void renameExit(Scenario& scenario, std::size_t index, const std::string& name) {
    expandRoom(scenario);
    sendCrowdsTo(scenario, std::exchange(scenario.exits[index].name, name), name);
}

void renameRefuge(Scenario& scenario, std::size_t index, const std::string& name) {
    if (!NamePool::ofPlaces(scenario).isFree(name) || detail::isExitChoice(name)) return;
    sendCrowdsTo(scenario, std::exchange(scenario.refuges[index].name, name), name);
}

void renameCrowd(Scenario& scenario, std::size_t index, const std::string& name) {
    const std::string old = std::exchange(scenario.crowds[index].name, name);
    if (std::ranges::count(scenario.crowds, old, &CrowdSpec::name) > 0) return;
    for (Exit& exit : scenario.exits) std::ranges::replace(exit.crowds, old, name);
}

void removeCrowds(Scenario& scenario, const std::function<bool(const CrowdSpec&)>& isRemoved) {
    std::vector<CrowdSpec> kept;
    std::set<std::string> removed;
    for (const CrowdSpec& crowd : scenario.crowds) {
        if (isRemoved(crowd)) {
            removed.insert(crowd.name);
        } else {
            kept.push_back(crowd);
        }
    }
    for (const CrowdSpec& crowd : kept) removed.erase(crowd.name);
    scenario.crowds = std::move(kept);
    const auto isGone = [&](const std::string& name) { return removed.contains(name); };
    for (Exit& exit : scenario.exits) {
        if (!std::ranges::all_of(exit.crowds, isGone)) std::erase_if(exit.crowds, isGone);
    }
}

void shareReservedExits(Scenario& scenario, const std::string& original, const std::string& copy) {
    for (Exit& exit : scenario.exits) {
        if (std::ranges::count(exit.crowds, original) > 0) exit.crowds.push_back(copy);
    }
}

}  // namespace throng::gui
