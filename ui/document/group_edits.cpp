#include "ui/document/group_edits.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "ui/document/edits.hpp"
#include "ui/document/openings.hpp"
#include "ui/document/references.hpp"
#include "ui/document/staircases.hpp"

namespace throng::gui {
namespace {

bool hasWalls(Item item) {
    return item.kind == Kind::Floor || item.kind == Kind::Obstacle;
}

Outline shifted(Outline outline, const Point& offset) {
    for (Ring* ring : outline.rings()) {
        for (Point& point : *ring) point = tidied(point + offset);
    }
    return outline;
}

std::vector<Staircase> staircasesIn(const Scenario& scenario, const Selection& selection) {
    std::vector<Staircase> staircases = staircasesOf(scenario);
    std::erase_if(staircases, [&](const Staircase& staircase) {
        return std::ranges::none_of(staircase.flights,
                                    [&](std::size_t i) { return selection.contains({Kind::Stair, i}); });
    });
    return staircases;
}

/// Where each part but a stair is to go, with the openings in the selected walls.
std::map<Item, Outline> targetsOf(const Scenario& scenario, const Selection& selection, const Point& offset) {
    std::map<Item, Outline> targets;
    std::map<Item, Outline> walls;  // by kind and level
    for (const Item item : selection.items()) {
        if (item.kind == Kind::Stair) continue;
        const Outline outline = outlineOf(scenario, item);
        if (hasWalls(item))
            std::ranges::copy(outline.region, std::back_inserter(walls[{item.kind, 0, item.level}].region));
        targets[item] = shifted(outline, offset);
    }
    for (const auto& [holder, outline] : walls) {
        for (const Item opening : openingsIn(scenario, holder, outline))
            targets[opening] = shifted(outlineOf(scenario, opening), offset);
    }
    return targets;
}

/// A stair that moves takes its wells out of the list of obstacles and adds them anew. So the selected
/// obstacles leave that list meanwhile, and come back to their old places in it.
void moveStairsAndObstacles(Scenario& scenario, const std::vector<Staircase>& staircases,
                            const std::map<Item, Outline>& targets, const Point& offset) {
    for (const auto& [item, outline] : targets | std::views::reverse) {
        if (item.kind == Kind::Obstacle) remove(scenario, item);
    }
    for (const Staircase& staircase : staircases)
        move(scenario, {Kind::Stair, staircase.flights.front()}, offset);
    for (const auto& [item, outline] : targets) {
        if (item.kind != Kind::Obstacle || staircases.empty()) continue;
        std::erase_if(obstaclesOf(scenario, item.level),
                      [&target = outline.region](const Region& well) { return coincide(well, target); });
    }
    for (const auto& [item, outline] : targets) {
        if (item.kind != Kind::Obstacle) continue;
        std::vector<Region>& obstacles = obstaclesOf(scenario, item.level);
        obstacles.insert(
            obstacles.begin() + static_cast<std::ptrdiff_t>(std::min(item.index, obstacles.size())),
            outline.region);
    }
}

/// With each lift once, though several of its doors are selected.
std::vector<Item> distinctParts(const Selection& selection) {
    std::vector<Item> items = selection.items();
    const auto isSameLift = [](Item a, Item b) {
        return a.kind == Kind::Lift && b.kind == Kind::Lift && a.index == b.index;
    };
    items.erase(std::ranges::unique(items, isSameLift).begin(), items.end());
    return items;
}

}  // namespace

void moveAll(Scenario& scenario, const Selection& selection, const Point& offset) {
    if (!selection.isSeveral()) {
        move(scenario, selection.primary(), offset);
        return;
    }
    if (offset.isZero(0)) return;
    if (selection.contains({Kind::Floor}) || selection.contains({Kind::Exit})) expandRoom(scenario);
    const std::map<Item, Outline> targets = targetsOf(scenario, selection, offset);
    moveStairsAndObstacles(scenario, staircasesIn(scenario, selection), targets, offset);
    for (const auto& [item, outline] : targets) {
        if (item.kind == Kind::Floor) walkableOf(scenario, item.level)[item.index] = outline.region.front();
        if (!hasWalls(item)) reshape(scenario, item, outline);
    }
}

void removeAll(Scenario& scenario, const Selection& selection) {
    const std::vector<Staircase> staircases = staircasesIn(scenario, selection);
    std::set<std::size_t> landings;
    for (const Staircase& staircase : staircases)
        landings.insert(staircase.landings.begin(), staircase.landings.end());
    // From the back, so that the indices of the rest hold. A landing's floor tells where its well is.
    const std::vector<Item> items = distinctParts(selection);
    for (const Item item : items | std::views::reverse) {
        const bool goesWithStair =
            item.kind == Kind::Stair || (hasWalls(item) && landings.contains(item.level));
        if (!goesWithStair && item.kind != Kind::Crowd) remove(scenario, item);
    }
    removeCrowds(scenario, [&](const CrowdSpec& crowd) {
        return selection.contains({Kind::Crowd, static_cast<std::size_t>(&crowd - scenario.crowds.data())});
    });
    if (!staircases.empty()) removeStaircases(scenario, staircases);
}

bool canDuplicate(Kind kind) {
    return isPart(kind) && kind != Kind::Stair && kind != Kind::Via;
}

Selection duplicateAll(Scenario& scenario, const Selection& selection, const Point& offset) {
    const bool withWalls = std::ranges::any_of(selection.items(), hasWalls);
    std::map<std::string, std::string> copiedRooms;
    std::vector<Item> copies;
    Item primary;
    for (const Item item : distinctParts(selection)) {
        if (!canDuplicate(item.kind)) continue;
        const Item copy = copies.emplace_back(duplicate(scenario, item, offset));
        if (item == selection.primary()) primary = copy;
        if (withWalls && (isOpening(item.kind) || item.kind == Kind::Lift))
            reshape(scenario, copy, shifted(outlineOf(scenario, item), offset));
        // Rooms come before crowds.
        if (item.kind == Kind::Room)
            copiedRooms[scenario.rooms[item.index].name] = scenario.rooms.back().name;
        if (item.kind == Kind::Crowd && copiedRooms.contains(scenario.crowds.back().room))
            scenario.crowds.back().room = copiedRooms.at(scenario.crowds.back().room);
    }
    return {std::move(copies), primary};
}

}  // namespace throng::gui
