#include "core/import/plan/sealed_rooms.hpp"

#include <algorithm>
#include <format>

#include "core/import/building/layout.hpp"
#include "core/import/building/linework.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

constexpr double kSmallestRoom = 0.5;  // m²

/// Its parts, and theirs that only a slit joins.
Region partedAtSlits(const Region& floor) {
    constexpr double kHalf = kBodyWidth / 2 - 0.005;
    Region parts;
    for (const Polygon& part : floor) {
        const Shape whole(Region{part});
        Region cores = whole.offset(-kHalf).region();
        std::erase_if(cores, [](const Polygon& core) { return area({core}) < kSmallestRoom; });
        if (cores.size() < 2) {
            parts.push_back(part);
            continue;
        }
        for (const Polygon& core : cores)
            std::ranges::copy(Shape(Region{core}).offset(kHalf).intersected(whole).region(),
                              std::back_inserter(parts));
    }
    return parts;
}

Shape shapeOfExit(const Exit& exit) {
    const auto* line = std::get_if<Segment>(&exit.shape);
    return line != nullptr ? Shape(std::vector{*line}).offset(detail::kOnWall + 1e-3)
                           : Shape(std::get<Region>(exit.shape));
}

/// The rooms that make up a part of the floor, or the part itself if it has none.
std::vector<Space> roomsIn(const Polygon& part, const std::vector<Space>& rooms) {
    const detail::Locator inside{Shape(Region{part})};
    std::vector<Space> found;
    std::ranges::copy_if(rooms, std::back_inserter(found), [&](const Space& room) {
        return bounds({part}).intersects(bounds(room.area)) && inside.contains(Shape(room.area).innerPoint());
    });
    if (found.empty() && area({part}) >= kSmallestRoom) found.push_back({"part of a room", {part}});
    return found;
}

}  // namespace

void reportShut(const std::vector<Space>& rooms, const char* what, Notes& notes) {
    constexpr std::size_t kMostNamed = 8;
    if (rooms.empty()) return;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(rooms.size(), kMostNamed); ++i)
        names.push_back(std::format("\"{}\" ({:.1f} m² at {}{})", rooms[i].name, area(rooms[i].area),
                                    placesText(rooms[i].area),
                                    rooms[i].level.empty() ? "" : " on " + rooms[i].level));
    if (rooms.size() > kMostNamed) names.push_back(std::format("and {} more", rooms.size() - kMostNamed));
    notes.warn(std::format("{} {} {}, and nobody is put there: {}", counted(rooms.size(), "room"),
                           rooms.size() == 1 ? "is" : "are", what, detail::joined(names, ", ")));
}

Region floorWithAWayOut(const Region& whole, ImportedPlan& plan, Notes& notes) {
    const Region floor = partedAtSlits(whole);
    std::vector<Shape> exits;
    std::ranges::transform(plan.scenario.exits, std::back_inserter(exits), shapeOfExit);
    const WallFaces faces(floor);
    const PartFinder parts(floor);
    std::vector<std::size_t> behindDoors;
    for (const Segment& door : plan.outerDoors) {
        const Point inward = detail::leftNormal(detail::direction(door));
        const Point start = detail::pointAt(door, 0.5) - 0.01 * inward;
        const auto hit = faces.firstHit(start, inward, detail::kThickestWall + 0.1);
        if (const auto part = hit ? parts.at(start + (hit->distance + 0.01) * inward) : std::nullopt)
            behindDoors.push_back(*part);
    }
    std::vector<bool> open;
    for (const Polygon& part : floor) {
        const detail::Locator inside{Shape(Region{part})};
        open.push_back(std::ranges::any_of(exits, [&](const Shape& exit) { return inside.meets(exit); }));
    }
    if (std::ranges::count(open, true) == 0) {
        const auto largest =
            std::ranges::max_element(floor, {}, [](const Polygon& part) { return area({part}); });
        open[behindDoors.empty() ? largest - floor.begin() : behindDoors.front()] = true;
    }
    Region reached;
    std::vector<Space> cutOff;
    for (std::size_t i = 0; i < floor.size(); ++i) {
        if (open[i]) {
            reached.push_back(floor[i]);
        } else {
            std::ranges::copy(
                roomsIn(floor[i], plan.scenario.rooms),
                std::back_inserter(std::ranges::count(behindDoors, i) > 0 ? cutOff : plan.sealedRooms));
        }
    }
    reportShut(plan.sealedRooms, "sealed, with no door to the rest of the floor", notes);
    reportShut(cutOff, "cut off from the rest of the floor, with only an outer door that is no exit", notes);
    plan.sealedRooms.insert(plan.sealedRooms.end(), cutOff.begin(), cutOff.end());
    return reached;
}

}  // namespace throng::imports
