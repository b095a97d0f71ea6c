#include "ui/document/edits.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "ui/document/level_edits.hpp"
#include "ui/document/lift_edits.hpp"
#include "ui/document/name_pool.hpp"
#include "ui/document/openings.hpp"
#include "ui/document/profile_edits.hpp"
#include "ui/document/references.hpp"
#include "ui/document/staircases.hpp"

namespace throng::gui {
namespace {

/// Undoes expandRoom if the floor is still a rectangle from (0, 0) with its exit in a wall.
void collapseToRoom(Scenario& scenario) {
    const Box box = bounds(scenario.walkable);
    const auto* line = std::get_if<Segment>(&scenario.exits.front().shape);
    if (!box.min().isZero(0) || scenario.walkable != rectangle(box) || scenario.exits.size() != 1 ||
        line == nullptr)
        return;
    const Box opening = detail::bounds(*line);
    const int across = opening.sizes().x() == 0 ? 0 : 1;
    const int along = 1 - across;
    const bool far = opening.min()[across] == box.max()[across];
    if (opening.sizes()[across] != 0 || (!far && opening.min()[across] != 0) || !box.contains(opening))
        return;

    const double width = tidied(opening.sizes())[along];
    const double slack = box.max()[along] - width;
    const Compass wall =
        across == 0 ? (far ? Compass::East : Compass::West) : (far ? Compass::North : Compass::South);
    scenario.room = {box.max().x(), box.max().y(), width,
                     slack > 0 ? std::min(1.0, opening.min()[along] / slack) : 0.5, wall};
    scenario.walkable.clear();
    scenario.exits.clear();
}

template <typename Named, typename Other = Named>
std::string freeName(const std::string& stem, const std::vector<Named>& taken,
                     const std::vector<Other>& alsoTaken = {}) {
    for (std::size_t number = taken.size() + 1;; ++number) {
        std::string name = std::format("{}{}", stem, number);
        if (std::ranges::count(taken, name, &Named::name) == 0 &&
            std::ranges::count(alsoTaken, name, &Other::name) == 0)
            return name;
    }
}

/// Along the same line, a metre on.
Segment beside(const Segment& line) {
    const Point shift = line.to - line.from + detail::direction(line);
    return {tidied(line.from + shift), tidied(line.to + shift)};
}

/// Its crowds stay where they are, with its area for their own.
void releaseCrowds(Scenario& scenario, const Space& room) {
    if (std::ranges::count(scenario.rooms, room.name, &Space::name) > 1) return;
    for (CrowdSpec& crowd : scenario.crowds) {
        if (crowd.room.empty() || crowd.room != room.name) continue;
        crowd.room.clear();
        crowd.area = room.area;
        crowd.level = room.level;
    }
}

template <typename Map>
void transform(Scenario& scenario, Item item, const Map& map) {
    if (item.kind == Kind::Stair) {
        transformStaircase(scenario, item.index, [&](const Point& point) { return tidied(map(point)); });
        return;
    }
    Outline outline = outlineOf(scenario, item);
    for (Ring* ring : outline.rings()) {
        for (Point& point : *ring) point = tidied(map(point));
    }
    reshape(scenario, item, std::move(outline));
}

/// Those on other levels stay.
void placeVias(Scenario& scenario, Item item, const Ring& places) {
    auto place = places.begin();
    for (Via& via : scenario.crowds[item.index].via) {
        if (detail::levelIndex(scenario, via.level) == item.level && place != places.end())
            via.point = *place++;
    }
}

/// Returns false for the floor, obstacles and exits, which hang together.
bool reshapeLoosePart(Scenario& scenario, Item item, const Outline& outline) {
    if (item.kind == Kind::Line) scenario.gauges.lines[item.index].line = outline.edges().front();
    if (item.kind == Kind::Area) scenario.gauges.areas[item.index].area = outline.region;
    if (item.kind == Kind::Zone) scenario.zones[item.index].area = outline.region;
    if (item.kind == Kind::Smoke) scenario.smoke[item.index].area = outline.region;
    if (item.kind == Kind::Room) scenario.rooms[item.index].area = outline.region;
    if (item.kind == Kind::Door) setLine(scenario.doors[item.index], outline.edges().front());
    const bool points = outline.form == Outline::Form::Points;
    if (item.kind == Kind::Crowd && points)
        scenario.crowds[item.index].positions = outline.region.front().outline;
    if (item.kind == Kind::Crowd && !points) scenario.crowds[item.index].area = outline.region;
    if (item.kind == Kind::Via) placeVias(scenario, item, outline.region.front().outline);
    if (item.kind == Kind::Stair) reshapeFlight(scenario, item.index, outline.region.front().outline);
    if (item.kind == Kind::Lift) setLiftDoor(scenario, item, outline.edges().front());
    if (item.kind == Kind::Refuge) scenario.refuges[item.index].area = outline.region;
    return item.kind != Kind::Floor && item.kind != Kind::Obstacle && item.kind != Kind::Exit;
}

Item duplicateLift(Scenario& scenario, Item item) {
    Lift lift = scenario.lifts[item.index];
    lift.name = NamePool::ofPlaces(scenario).take(lift.name);
    for (LevelLine& stop : lift.stops) stop.line = beside(stop.line);
    scenario.lifts.push_back(std::move(lift));
    return {Kind::Lift, scenario.lifts.size() - 1, item.level};
}

bool isValid(const Region& region) {
    return std::ranges::none_of(region,
                                [](const Polygon& polygon) { return detail::flawIn(polygon).has_value(); });
}

}  // namespace

void expandRoom(Scenario& scenario) {
    if (!scenario.room) return;
    // A faulty file may have floors and exits beside its room.
    scenario.walkable.insert(scenario.walkable.begin(), outlineOf(scenario, {Kind::Floor}).region.front());
    scenario.exits.insert(scenario.exits.begin(), exitsOf(scenario).front());
    scenario.room.reset();
}

Point tidied(const Point& point) {
    return (point * 1e6).array().round() / 1e6 + 0.0;
}

Item addFloor(Scenario& scenario, const Polygon& polygon, std::size_t level) {
    expandRoom(scenario);
    walkableOf(scenario, level).push_back(polygon);
    return {Kind::Floor, walkableOf(scenario, level).size() - 1, level};
}

Item addObstacle(Scenario& scenario, Region region, std::size_t level) {
    obstaclesOf(scenario, level).push_back(std::move(region));
    return {Kind::Obstacle, obstaclesOf(scenario, level).size() - 1, level};
}

Item addLine(Scenario& scenario, const Segment& line, std::size_t level) {
    std::vector<CountingLine>& lines = scenario.gauges.lines;
    lines.push_back({freeName("line", lines), line, detail::levelName(scenario, level)});
    return {Kind::Line, lines.size() - 1};
}

Item addZone(Scenario& scenario, Zone zone, std::size_t level) {
    zone.name = freeName("zone", scenario.zones);
    zone.level = detail::levelName(scenario, level);
    scenario.zones.push_back(std::move(zone));
    return {Kind::Zone, scenario.zones.size() - 1};
}

Item addArea(Scenario& scenario, Region area, std::size_t level) {
    std::vector<MeasurementArea>& areas = scenario.gauges.areas;
    areas.push_back({freeName("area", areas), std::move(area), detail::levelName(scenario, level)});
    return {Kind::Area, areas.size() - 1};
}

Item addExit(Scenario& scenario, std::variant<Segment, Region> shape, std::size_t level) {
    expandRoom(scenario);
    scenario.exits.push_back({.name = freeName("exit", scenario.exits, scenario.doors),
                              .shape = std::move(shape),
                              .level = detail::levelName(scenario, level)});
    return {Kind::Exit, scenario.exits.size() - 1};
}

Item addDoor(Scenario& scenario, Door door, std::size_t level) {
    door.name = freeName("door", scenario.doors, scenario.exits);
    door.level = detail::levelName(scenario, level);
    scenario.doors.push_back(std::move(door));
    return {Kind::Door, scenario.doors.size() - 1};
}

Item addRoom(Scenario& scenario, Region area, std::size_t level) {
    scenario.rooms.push_back(
        {freeName("room", scenario.rooms), std::move(area), detail::levelName(scenario, level)});
    return {Kind::Room, scenario.rooms.size() - 1};
}

Item addRefuge(Scenario& scenario, Region area, std::size_t level) {
    scenario.refuges.push_back(
        {NamePool::ofPlaces(scenario).take("refuge1"), std::move(area), detail::levelName(scenario, level)});
    return {Kind::Refuge, scenario.refuges.size() - 1};
}

Item addSmoke(Scenario& scenario, SmokeSource source, std::size_t level) {
    source.level = detail::levelName(scenario, level);
    scenario.smoke.push_back(std::move(source));
    return {Kind::Smoke, scenario.smoke.size() - 1};
}

Item addCrowdIn(Scenario& scenario, std::size_t room) {
    const Space& space = scenario.rooms[room];
    const bool taken = std::ranges::count(scenario.crowds, space.name, &CrowdSpec::name) > 0;
    scenario.crowds.push_back({.name = taken ? freeName("crowd", scenario.crowds) : space.name,
                               .count = std::max(1LL, std::llround(area(space.area))),
                               .room = space.name});
    return {Kind::Crowd, scenario.crowds.size() - 1};
}

Item addCrowd(Scenario& scenario, Region area, std::size_t level) {
    const std::int64_t count = std::max(1LL, std::llround(throng::area(area)));
    scenario.crowds.push_back({.name = freeName("crowd", scenario.crowds),
                               .count = count,
                               .area = std::move(area),
                               .level = detail::levelName(scenario, level)});
    return {Kind::Crowd, scenario.crowds.size() - 1};
}

Item duplicate(Scenario& scenario, Item item, const Point& offset) {
    Outline outline = outlineOf(scenario, item);
    outline.region = detail::translated(outline.region, offset);
    const std::size_t level = levelOf(scenario, item).value_or(0);
    switch (item.kind) {
    case Kind::Lift:
        return duplicateLift(scenario, item);
    case Kind::Refuge: {
        const Item copy = addRefuge(scenario, outline.region, level);
        scenario.refuges.back().capacity = scenario.refuges[item.index].capacity;
        return copy;
    }
    case Kind::Floor:
        return addFloor(scenario, outline.region.front(), level);
    case Kind::Obstacle:
        return addObstacle(scenario, outline.region, level);
    case Kind::Line:
        return addLine(scenario, outline.edges().front(), level);
    case Kind::Area:
        return addArea(scenario, outline.region, level);
    case Kind::Zone: {
        Zone zone = scenario.zones[item.index];
        zone.area = outline.region;
        return addZone(scenario, std::move(zone), level);
    }
    case Kind::Smoke:
        scenario.smoke.push_back(scenario.smoke[item.index]);
        scenario.smoke.back().area = outline.region;
        return {Kind::Smoke, scenario.smoke.size() - 1};
    case Kind::Exit: {
        if (outline.form == Outline::Form::Polygons) return addExit(scenario, outline.region, level);
        return addExit(scenario, beside(outlineOf(scenario, item).edges().front()), level);
    }
    case Kind::Door: {
        Door door = scenario.doors[item.index];
        door.line = beside(door.line);
        return addDoor(scenario, std::move(door), level);
    }
    case Kind::Room:
        return addRoom(scenario, outline.region, level);
    case Kind::Crowd: {
        CrowdSpec crowd = scenario.crowds[item.index];
        crowd.name = freeName("crowd", scenario.crowds);
        shareReservedExits(scenario, scenario.crowds[item.index].name, crowd.name);
        scenario.crowds.push_back(std::move(crowd));
        const Item copy{Kind::Crowd, scenario.crowds.size() - 1};
        reshape(scenario, copy, outline);
        return copy;
    }
    default:
        return item;
    }
}

void cutGap(Scenario& scenario, const Region& gap, std::size_t level) {
    std::vector<Region> rest;
    for (Region& obstacle : obstaclesOf(scenario, level)) {
        if (!bounds(obstacle).intersects(bounds(gap)) || !isValid(obstacle) ||
            detail::Shape(obstacle).intersected(detail::Shape(gap)).region().empty()) {
            rest.push_back(std::move(obstacle));
            continue;
        }
        for (const Polygon& part : detail::Shape(obstacle).minus(detail::Shape(gap)).region())
            rest.push_back({part});
    }
    obstaclesOf(scenario, level) = std::move(rest);
}

void remove(Scenario& scenario, Item item) {
    const auto erase = [&](auto& list) {
        list.erase(list.begin() + static_cast<std::ptrdiff_t>(item.index));
    };
    if (item.kind == Kind::Floor || item.kind == Kind::Exit) expandRoom(scenario);
    switch (item.kind) {
    case Kind::Background:
        scenario.background.reset();
        break;
    case Kind::Level:
        removeLevel(scenario, item.index);
        break;
    case Kind::Floor:
        erase(walkableOf(scenario, item.level));
        break;
    case Kind::Profile:
        removeProfile(scenario, item.index);
        break;
    case Kind::Smoke:
        erase(scenario.smoke);
        break;
    case Kind::Exit:
        removeExits(scenario, [&](const Exit& exit) { return &exit == &scenario.exits[item.index]; });
        break;
    case Kind::Door:
        erase(scenario.doors);
        break;
    case Kind::Room:
        releaseCrowds(scenario, scenario.rooms[item.index]);
        erase(scenario.rooms);
        break;
    case Kind::Obstacle:
        erase(obstaclesOf(scenario, item.level));
        break;
    case Kind::Crowd:
        removeCrowds(scenario,
                     [&](const CrowdSpec& crowd) { return &crowd == &scenario.crowds[item.index]; });
        break;
    case Kind::Stair:
        removeStaircases(scenario, {staircaseOf(scenario, item.index)});
        break;
    case Kind::Lift:
        erase(scenario.lifts);
        break;
    case Kind::Refuge:
        erase(scenario.refuges);
        break;
    case Kind::Line:
        erase(scenario.gauges.lines);
        break;
    case Kind::Area:
        erase(scenario.gauges.areas);
        break;
    case Kind::Zone:
        erase(scenario.zones);
        break;
    case Kind::Via:
        std::erase_if(scenario.crowds[item.index].via,
                      [&](const Via& via) { return detail::levelIndex(scenario, via.level) == item.level; });
        break;
    default:
        break;
    }
}

void reshape(Scenario& scenario, Item item, Outline outline) {
    const Outline before = outlineOf(scenario, item);
    if (before.region == outline.region || reshapeLoosePart(scenario, item, outline)) return;
    const bool wasRoom = scenario.room && item.kind != Kind::Obstacle;
    if (wasRoom) expandRoom(scenario);
    if (item.kind == Kind::Floor) {
        carryOpenings(scenario, item, before, outline);
        walkableOf(scenario, item.level)[item.index] = outline.region.front();
    } else if (item.kind == Kind::Obstacle) {
        carryOpenings(scenario, item, before, outline);
        obstaclesOf(scenario, item.level)[item.index] = std::move(outline.region);
    } else if (outline.form == Outline::Form::Line) {
        scenario.exits[item.index].shape = outline.edges().front();
    } else {
        scenario.exits[item.index].shape = std::move(outline.region);
    }
    if (wasRoom) collapseToRoom(scenario);
}

void move(Scenario& scenario, Item item, const Point& offset) {
    if (item.kind == Kind::Background && scenario.background)
        scenario.background->origin = tidied(scenario.background->origin + offset);
    transform(scenario, item, [&](const Point& point) { return Point(point + offset); });
}

void fitInto(Scenario& scenario, Item item, const Box& box) {
    const Box old = bounds(outlineOf(scenario, item).region);
    const Point stretch = box.sizes().cwiseQuotient(old.sizes().cwiseMax(1e-9));
    transform(scenario, item,
              [&](const Point& point) { return Point(box.min() + stretch.cwiseProduct(point - old.min())); });
}

void setWidth(Scenario& scenario, Item item, double width) {
    const Segment line = outlineOf(scenario, item).edges().front();
    const Point middle = detail::pointAt(line, 0.5);
    const Point half = (line.from == line.to ? Point(0, 1) : detail::direction(line)) * width / 2;
    if (auto& room = scenario.room; room && item.kind == Kind::Exit) {
        const int along = half.x() == 0 ? 1 : 0;
        const double wall = along == 1 ? room->height : room->width;
        room->exitWidth = std::min(width, wall);
        if (width < wall)
            room->exitPosition = std::clamp((middle[along] - width / 2) / (wall - width), 0.0, 1.0);
        return;
    }
    reshape(scenario, item,
            {Outline::Form::Line, {{.outline = {tidied(middle - half), tidied(middle + half)}}}});
}

void setExitFlowLimit(Scenario& scenario, std::size_t index, std::optional<double> limit) {
    if (scenario.room && !limit) return;
    expandRoom(scenario);
    scenario.exits[index].flowLimit = limit;
}

}  // namespace throng::gui
