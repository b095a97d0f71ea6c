#include "core/import/plan/given_floor.hpp"

#include <algorithm>
#include <format>

#include "core/scenario/solid_walls.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

/// The parts of one's edges that lie on the other's.
std::vector<Segment> sharedEdges(const Region& one, const Region& other) {
    std::vector<Segment> shared;
    for (const Segment& edge : detail::edges(one)) {
        const Opening frame{.line = edge};
        const double half = frame.width() / 2;
        for (const Segment& facing : detail::edges(other)) {
            const Point from = frame.local(facing.from);
            const Point to = frame.local(facing.to);
            const double first = std::max(to.x(), -half);
            const double last = std::min(from.x(), half);
            if (last - first < kNearMiss) continue;
            const auto offAt = [&](double x) {
                return std::abs(std::lerp(to.y(), from.y(), (x - to.x()) / (from.x() - to.x())));
            };
            if (std::max(offAt(first), offAt(last)) < kLineThickness / 2)
                shared.push_back({detail::pointAt(edge, 0.5 + first / half / 2),
                                  detail::pointAt(edge, 0.5 + last / half / 2)});
        }
    }
    return shared;
}

/// A room has walls, while a corridor or an area has none of its own. Where nothing is tagged, doors tell
/// that the polygons are rooms.
std::vector<Segment> partitionsOf(const Sheet& sheet, bool doors, Notes& notes) {
    std::vector<const Item*> spaces;
    std::vector<Box> boxes;
    for (const Item& item : sheet.items) {
        if (item.role != Role::Floor || !item.isLive() || item.entity->polygons.empty()) continue;
        spaces.push_back(&item);
        const Box box = item.figure.extent();
        boxes.push_back(detail::bounds({box.min(), box.max()}, kNearMiss));
    }
    const auto isRoom = [&](const Item* item) {
        return item->entity->feature == Feature::Room || (doors && item->entity->feature == Feature::None);
    };
    const detail::BoxIndex index(boxes);
    std::vector<Segment> walls;
    double open = 0;
    for (std::size_t i = 0; i < spaces.size(); ++i) {
        const Region& own = spaces[i]->figure.fills;
        for (const std::size_t j : index.meeting(boxes[i])) {
            const Region& other = spaces[j]->figure.fills;
            // A room may stand within an open area.
            if (j != i && isRoom(spaces[i]) && !isRoom(spaces[j]))
                std::ranges::copy(
                    Shape(detail::edges(own)).intersected(Shape(other).offset(-kNearMiss)).segments(),
                    std::back_inserter(walls));
            if (j >= i) continue;
            const std::vector<Segment> shared = sharedEdges(own, other);
            if (isRoom(spaces[i]) || isRoom(spaces[j])) {
                walls.insert(walls.end(), shared.begin(), shared.end());
            } else {
                open += lengthOf(shared);
            }
        }
    }
    if (!walls.empty())
        notes.assumptions.push_back(
            std::format("Where a room adjoins another space there is a wall, {} m thick: {:.1f} m in all.",
                        kLineThickness, lengthOf(walls)));
    if (open > 0)
        notes.assumptions.push_back(std::format(
            "Polygons that adjoin are one floor, with no wall on their {:.1f} m of shared edges.", open));
    return walls;
}

}  // namespace

GivenFloor givenFloorOf(Sheet& sheet, const Marks& marks, Notes& notes) {
    const Figure drawn = sheet.take(Role::Floor);
    const Outlines outlines = outlinesIn({.paths = drawn.paths}, Closing::Together);
    GivenFloor floor{nested(outlines.areas)};
    floor.area.insert(floor.area.end(), drawn.fills.begin(), drawn.fills.end());
    std::vector<Point> loose;
    loose.reserve(outlines.leftOver.size());
    for (const Path& path : outlines.leftOver) loose.push_back(path.front());
    if (floor.area.empty())
        throw InputError("", "the lines of its walkable area enclose nothing; close the outline" +
                                 (loose.empty() ? "" : " near " + placesText(loose)));
    noteClosedGaps(outlines.closedGaps, "the floor's outline", notes);
    if (!loose.empty())
        notes.warn(std::format("the walkable area has loose lines, which are left out: {}, at {}",
                               loose.size(), placesText(loose)));
    if (2 * area(floor.area) < kNarrowestDoor * lengthOf(detail::edges(floor.area)))
        notes.warn("its polygons were taken as floor, but are as thin as walls");
    const bool doors = std::ranges::any_of(
        marks.all(), [](const Mark& mark) { return mark.point && mark.kind == Mark::Kind::Door; });
    floor.partitions = partitionsOf(sheet, doors, notes);
    return floor;
}

Region keepFaithfulDoors(const Region& walkable, const std::vector<Region>& obstacles, Layout& layout) {
    constexpr double kNegligible = 2e-3;  // m²
    const auto plugsOfDoors = [&] {
        Region plugs;
        for (const Opening& door : layout.doors)
            plugs.insert(plugs.end(), door.plug.begin(), door.plug.end());
        return plugs;
    };
    if (plugsOfDoors().empty()) return {};
    Scenario scenario{.walkable = walkable, .obstacles = obstacles};
    const Shape floor(floorOf(scenario));
    for (bool changed = true; changed;) {
        scenario.obstacles.push_back(plugsOfDoors());
        const detail::SolidWalls walls(scenario);
        scenario.obstacles.pop_back();
        changed = std::erase_if(layout.doors, [&](const Opening& door) {
                      if (door.plug.empty()) return false;
                      const Shape cut(walls.revealOfDoor(door.line).cut);
                      const Shape near = floor.intersected(Shape(rectangle(detail::bounds(door.line, 3))));
                      return area(Shape(door.plug).intersected(near).minus(cut).region()) +
                                 area(cut.minus(near).region()) >
                             kNegligible;
                  }) > 0;
    }
    return plugsOfDoors();
}

}  // namespace throng::imports
