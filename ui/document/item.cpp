#include "ui/document/item.hpp"

#include <QRegularExpression>
#include <algorithm>
#include <format>
#include <map>

#include "core/geometry/planar.hpp"
#include "core/scenario/flight_shape.hpp"
#include "core/scenario/names.hpp"
#include "ui/document/underlay.hpp"

namespace throng::gui {
namespace {

template <typename RingPointer, typename AnyRegion>
std::vector<RingPointer> ringsOf(AnyRegion& region) {
    std::vector<RingPointer> rings;
    for (auto& polygon : region) {
        rings.push_back(&polygon.outline);
        for (auto& hole : polygon.holes) rings.push_back(&hole);
    }
    return rings;
}

Exit exitAt(const Scenario& scenario, std::size_t index) {
    return scenario.room ? exitsOf(scenario).front() : scenario.exits.at(index);
}

Outline outlineOfLine(const Segment& line) {
    return {Outline::Form::Line, {{.outline = {line.from, line.to}}}};
}

Outline outlineOfVias(const Scenario& scenario, Item item) {
    Ring points;
    for (const Via& via : scenario.crowds.at(item.index).via) {
        if (detail::levelIndex(scenario, via.level) == item.level) points.push_back(via.point);
    }
    if (points.empty()) return {};
    return {Outline::Form::Points, {{.outline = points}}};
}

Outline outlineOfLift(const Scenario& scenario, Item item) {
    for (const LevelLine& stop : scenario.lifts.at(item.index).stops) {
        if (detail::levelIndex(scenario, stop.level) == item.level) return outlineOfLine(stop.line);
    }
    return {};
}

bool isKeptByLevel(Kind kind) {
    return kind == Kind::Floor || kind == Kind::Obstacle || kind == Kind::Via || kind == Kind::Lift;
}

/// The number in the first "name[number]" of a place, or else 0.
std::size_t indexIn(const QString& place, const QString& name) {
    return QRegularExpression(name + R"(\[(\d+)\])").match(place).captured(1).toULongLong();
}

/// What a place names within an item: a crowd's via point, a lift's stop, or a level's floor or obstacle.
Item partOf(const Scenario& scenario, Item item, const QString& place) {
    const auto levelIn = [&](const auto& list, const QString& name) {
        const std::size_t index = indexIn(place, name);
        return index < list.size() ? detail::levelIndex(scenario, list[index].level) : 0;
    };
    if (item.kind == Kind::Crowd && place.contains(".via"))
        return {Kind::Via, item.index, levelIn(scenario.crowds[item.index].via, "via")};
    if (item.kind == Kind::Lift)
        return {Kind::Lift, item.index, levelIn(scenario.lifts[item.index].stops, "stops")};
    if (item.kind != Kind::Level) return item;
    const Item obstacle{Kind::Obstacle, indexIn(place, "obstacles"), item.index};
    if (place.contains(".obstacles[") && exists(scenario, obstacle)) return obstacle;
    if (place.endsWith(".walkable") && countOf(scenario, Kind::Floor, item.index) == 1)
        return {Kind::Floor, 0, item.index};
    return item;
}

Item itemAt(const Scenario& scenario, const QString& place) {
    static const std::map<QString, Kind> lists{
        {"exits", Kind::Exit},   {"doors", Kind::Door},         {"rooms", Kind::Room},
        {"crowds", Kind::Crowd}, {"lines", Kind::Line},         {"areas", Kind::Area},
        {"zones", Kind::Zone},   {"obstacles", Kind::Obstacle}, {"levels", Kind::Level},
        {"stairs", Kind::Stair}, {"lifts", Kind::Lift},         {"refuges", Kind::Refuge},
        {"smoke", Kind::Smoke},  {"profiles", Kind::Profile}};
    static const QRegularExpression listed(R"(^(\w+)\[(\d+)\])");
    if (const auto match = listed.match(place); lists.contains(match.captured(1))) {
        const Item item{lists.at(match.captured(1)), match.captured(2).toULongLong()};
        if (exists(scenario, item)) return partOf(scenario, item, place);
    }
    if (place == "walkable" && scenario.levels.empty() && scenario.walkable.size() == 1) return {Kind::Floor};
    if (place.startsWith("background") && scenario.background) return {Kind::Background};
    return {place.startsWith("model") ? Kind::Model : Kind::Whole};
}

std::string labelOfFloor(const Scenario& scenario, Item item) {
    if (isPlainRoom(scenario)) return "Room";
    if (!scenario.levels.empty() && landingsOf(scenario)[item.level])
        return "Floor of " + scenario.levels[item.level].name;
    return std::format("Floor {}", item.index + 1);
}

std::string labelOfSmoke(const Scenario& scenario, std::size_t index) {
    const SmokeSource& source = scenario.smoke.at(index);
    return source.fds.empty() ? std::format("Smoke {}", index + 1)
                              : "Smoke: " + source.fds.filename().string();
}

/// That on a stair has the stair's.
std::size_t levelOfSmoke(const Scenario& scenario, const SmokeSource& source) {
    const auto flight = std::ranges::find(scenario.stairs, source.level, &Flight::name);
    return detail::levelIndex(scenario, flight != scenario.stairs.end() ? flight->top.level : source.level);
}

void addItems(const Scenario& scenario, const detail::Storey& storey, Item first, std::vector<Item>& items) {
    const bool mayBeElsewhere = first.kind == Kind::Via || first.kind == Kind::Lift;
    for (Item item = first; exists(scenario, item); ++item.index) {
        if (isOnShow(scenario, storey, item) &&
            (!mayBeElsewhere || !outlineOf(scenario, item).region.empty()))
            items.push_back(item);
    }
}

}  // namespace

std::size_t countOf(const Scenario& scenario, Kind kind, std::size_t level) {
    switch (kind) {
    case Kind::Background:
        return scenario.background ? 1 : 0;
    case Kind::Profile:
        return scenario.profiles.size();
    case Kind::Smoke:
        return scenario.smoke.size();
    case Kind::Level:
        return scenario.levels.size();
    case Kind::Floor:
        return isPlainRoom(scenario) ? 1 : walkableOf(scenario, level).size();
    case Kind::Exit:
        return scenario.room ? 1 : scenario.exits.size();
    case Kind::Door:
        return scenario.doors.size();
    case Kind::Room:
        return scenario.rooms.size();
    case Kind::Crowd:
    case Kind::Via:
        return scenario.crowds.size();
    case Kind::Zone:
        return scenario.zones.size();
    case Kind::Obstacle:
        return obstaclesOf(scenario, level).size();
    case Kind::Stair:
        return scenario.stairs.size();
    case Kind::Lift:
        return scenario.lifts.size();
    case Kind::Refuge:
        return scenario.refuges.size();
    case Kind::Line:
        return scenario.gauges.lines.size();
    case Kind::Area:
        return scenario.gauges.areas.size();
    default:
        return 1;
    }
}

bool exists(const Scenario& scenario, Item item) {
    return (item.level == 0 || item.level < scenario.levels.size()) &&
           item.index < countOf(scenario, item.kind, item.level);
}

std::optional<std::size_t> levelOf(const Scenario& scenario, Item item) {
    const auto named = [&](const auto& list) {
        return detail::levelIndex(scenario, list.at(item.index).level);
    };
    if (isKeptByLevel(item.kind)) return item.level;
    switch (item.kind) {
    case Kind::Level:
        return item.index;
    case Kind::Exit:
        return scenario.room ? 0 : named(scenario.exits);
    case Kind::Door:
        return named(scenario.doors);
    case Kind::Room:
        return named(scenario.rooms);
    case Kind::Crowd:
        return detail::levelIndex(scenario, scenario.crowds.at(item.index));
    case Kind::Zone:
        return named(scenario.zones);
    case Kind::Stair:
        return detail::levelIndex(scenario, scenario.stairs.at(item.index).top.level);
    case Kind::Refuge:
        return named(scenario.refuges);
    case Kind::Smoke:
        return levelOfSmoke(scenario, scenario.smoke.at(item.index));
    case Kind::Line:
        return named(scenario.gauges.lines);
    case Kind::Area:
        return named(scenario.gauges.areas);
    default:
        return {};
    }
}

bool isOnShow(const Scenario& scenario, const detail::Storey& storey, Item item) {
    if (scenario.levels.empty()) return true;
    if (item.kind == Kind::Stair &&
        (shows(storey, detail::surfaceOfFlight(scenario, item.index)) ||
         detail::levelIndex(scenario, scenario.stairs[item.index].bottom.level) == storey.level))
        return true;
    return shows(storey, levelOf(scenario, item).value_or(storey.level));
}

std::vector<Item> itemsOf(const Scenario& scenario, const detail::Storey& storey) {
    std::vector<Item> items;
    for (const Kind kind : {Kind::Whole, Kind::Model, Kind::Background, Kind::Level, Kind::Floor, Kind::Stair,
                            Kind::Lift, Kind::Exit, Kind::Door, Kind::Room, Kind::Refuge, Kind::Crowd,
                            Kind::Via, Kind::Zone, Kind::Smoke, Kind::Line, Kind::Area, Kind::Obstacle}) {
        if (!isKeptByLevel(kind)) {
            addItems(scenario, storey, {kind}, items);
            continue;
        }
        for (const std::size_t level : storey.surfaces) addItems(scenario, storey, {kind, 0, level}, items);
    }
    return items;
}

std::string labelOf(const Scenario& scenario, Item item) {
    switch (item.kind) {
    case Kind::Model:
        return "Model";
    case Kind::Background:
        return scenario.background && isLineDrawing(scenario.background->file) ? "Background drawing"
                                                                               : "Background picture";
    case Kind::Profile:
        return "Profile: " + scenario.profiles.at(item.index).name;
    case Kind::Smoke:
        return labelOfSmoke(scenario, item.index);
    case Kind::Floor:
        return labelOfFloor(scenario, item);
    case Kind::Exit:
        return "Exit: " + exitAt(scenario, item.index).name;
    case Kind::Door:
        return "Door: " + scenario.doors.at(item.index).name;
    case Kind::Room:
        return "Room: " + scenario.rooms.at(item.index).name;
    case Kind::Crowd:
        return "Crowd: " + scenario.crowds.at(item.index).name;
    case Kind::Obstacle:
        return std::format("Obstacle {}", item.index + 1);
    case Kind::Level:
        return "Level: " + scenario.levels.at(item.index).name;
    case Kind::Stair: {
        const Flight& flight = scenario.stairs.at(item.index);
        return detail::capitalised(detail::flightKindNames().at(static_cast<std::size_t>(flight.kind))) +
               ": " + flight.name;
    }
    case Kind::Lift:
        return "Lift: " + scenario.lifts.at(item.index).name;
    case Kind::Refuge:
        return "Refuge: " + scenario.refuges.at(item.index).name;
    case Kind::Line:
        return "Line: " + scenario.gauges.lines.at(item.index).name;
    case Kind::Area:
        return "Area: " + scenario.gauges.areas.at(item.index).name;
    case Kind::Zone:
        return "Zone: " + scenario.zones.at(item.index).name;
    case Kind::Via:
        return "Via points: " + scenario.crowds.at(item.index).name;
    default:
        return "Scenario";
    }
}

std::vector<const Ring*> Outline::rings() const {
    return ringsOf<const Ring*>(region);
}

std::vector<Ring*> Outline::rings() {
    return ringsOf<Ring*>(region);
}

std::vector<Segment> Outline::edges() const {
    if (form == Form::Line) return {{region[0].outline[0], region[0].outline[1]}};
    return form == Form::Polygons ? detail::edges(region) : std::vector<Segment>();
}

bool Outline::contains(const Point& point) const {
    return form == Form::Polygons && bounds(region).contains(point) && detail::encloses(edges(), point);
}

Outline outlineOf(const Scenario& scenario, Item item) {
    switch (item.kind) {
    case Kind::Floor:
        return {.region = isPlainRoom(scenario) ? wholeFloorOf(scenario, 0)
                                                : Region{walkableOf(scenario, item.level).at(item.index)}};
    case Kind::Obstacle:
        return {.region = obstaclesOf(scenario, item.level).at(item.index)};
    case Kind::Area:
        return {.region = scenario.gauges.areas.at(item.index).area};
    case Kind::Zone:
        return {.region = scenario.zones.at(item.index).area};
    case Kind::Smoke:
        return {.region = scenario.smoke.at(item.index).area};
    case Kind::Via:
        return outlineOfVias(scenario, item);
    case Kind::Line:
        return outlineOfLine(scenario.gauges.lines.at(item.index).line);
    case Kind::Room:
        return {.region = scenario.rooms.at(item.index).area};
    case Kind::Door:
        return outlineOfLine(scenario.doors.at(item.index).line);
    case Kind::Stair:
        return {.region = detail::FlightShape(scenario.stairs.at(item.index)).footprint()};
    case Kind::Lift:
        return outlineOfLift(scenario, item);
    case Kind::Refuge:
        return {.region = scenario.refuges.at(item.index).area};
    case Kind::Exit: {
        const Exit exit = exitAt(scenario, item.index);
        if (const auto* line = std::get_if<Segment>(&exit.shape)) return outlineOfLine(*line);
        return {.region = std::get<Region>(exit.shape)};
    }
    case Kind::Crowd: {
        const CrowdSpec& crowd = scenario.crowds.at(item.index);
        if (crowd.positions.empty()) return {.region = crowd.area};
        return {Outline::Form::Points, {{.outline = crowd.positions}}};
    }
    default:
        return {};
    }
}

Outline placeOf(const Scenario& scenario, Item item) {
    if (item.kind == Kind::Crowd && !scenario.crowds.at(item.index).room.empty())
        return {.region = areaOf(scenario, scenario.crowds[item.index])};
    return outlineOf(scenario, item);
}

Spot spotOf(const Scenario& scenario, const Problem& problem) {
    const QString place = QString::fromStdString(problem.place);
    const Item item = itemAt(scenario, place);
    if (item.kind == Kind::Stair && place.contains(".bottom"))
        return {item, problem.point, detail::levelIndex(scenario, scenario.stairs[item.index].bottom.level)};
    return {item, problem.point, levelOf(scenario, item)};
}

}  // namespace throng::gui
