#include "ui/document/references.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/scenario/names.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/name_pool.hpp"

namespace throng::gui {
namespace {

/// `visit` takes a crowd as well as a profile.
void forEachCrowdAndProfile(Scenario& scenario, const auto& visit) {
    std::ranges::for_each(scenario.crowds, visit);
    std::ranges::for_each(scenario.profiles, visit);
}

/// Returns the names that no part has any more.
template <typename Part>
std::set<std::string> takeOut(std::vector<Part>& parts, const std::function<bool(const Part&)>& isRemoved) {
    std::vector<Part> kept;
    std::set<std::string> removed;
    for (const Part& part : parts) {
        if (isRemoved(part)) {
            removed.insert(part.name);
        } else {
            kept.push_back(part);
        }
    }
    for (const Part& part : kept) removed.erase(part.name);
    parts = std::move(kept);
    return removed;
}

bool namesSurface(const Scenario& scenario, const std::string& name) {
    return name.empty() || std::ranges::count(scenario.levels, name, &Level::name) > 0 ||
           std::ranges::count(scenario.stairs, name, &Flight::name) > 0;
}

void dropShares(ExitShares& shares, const std::set<std::string>& removed) {
    ExitShares kept = shares;
    std::erase_if(kept, [&](const auto& entry) { return removed.contains(entry.first); });
    double sum = 0;
    for (const auto& [name, share] : kept) sum += share;
    if (kept == shares || sum <= 0) return;
    for (auto& [name, share] : kept) share = tidied(share / sum);
    shares = std::move(kept);
}

void sendCrowdsTo(Scenario& scenario, const std::string& old, const std::string& name) {
    if (detail::isExitChoice(old) || std::ranges::count(scenario.exits, old, &Exit::name) > 0 ||
        std::ranges::count(scenario.refuges, old, &Refuge::name) > 0)
        return;
    forEachCrowdAndProfile(scenario, [&](auto& people) {
        if (people.exit == old) people.exit = name;
    });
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
    const std::string old = std::exchange(scenario.exits[index].name, name);
    sendCrowdsTo(scenario, old, name);
    // Under a name that is taken, two shares would become one.
    if (std::ranges::count(scenario.exits, old, &Exit::name) > 0 ||
        std::ranges::count(scenario.exits, name, &Exit::name) > 1)
        return;
    forEachCrowdAndProfile(scenario, [&](auto& people) {
        if (people.knows) std::ranges::replace(*people.knows, old, name);
        if (const auto share = people.exitShares.extract(old)) people.exitShares[name] += share.mapped();
    });
}

void removeExits(Scenario& scenario, const std::function<bool(const Exit&)>& isRemoved) {
    const std::set<std::string> removed = takeOut(scenario.exits, isRemoved);
    forEachCrowdAndProfile(scenario, [&](auto& people) {
        if (people.knows)
            std::erase_if(*people.knows, [&](const std::string& name) { return removed.contains(name); });
        dropShares(people.exitShares, removed);
    });
}

void renameFlight(Scenario& scenario, std::size_t index, const std::string& name) {
    const bool isTaken = namesSurface(scenario, name);
    const std::string old = std::exchange(scenario.stairs[index].name, name);
    if (isTaken || namesSurface(scenario, old)) return;
    for (SmokeSource& source : scenario.smoke) {
        if (source.level == old) source.level = name;
    }
}

void removeFlight(Scenario& scenario, std::size_t index) {
    const std::string name = scenario.stairs[index].name;
    scenario.stairs.erase(scenario.stairs.begin() + static_cast<std::ptrdiff_t>(index));
    if (!namesSurface(scenario, name))
        std::erase_if(scenario.smoke, [&](const SmokeSource& source) { return source.level == name; });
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
    const std::set<std::string> removed = takeOut(scenario.crowds, isRemoved);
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
