#include "ui/document/item.hpp"

#include <QRegularExpression>
#include <format>
#include <map>

#include "core/geometry/planar.hpp"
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

Item itemAt(const Scenario& scenario, const QString& place) {
    static const std::map<QString, Kind> lists{
        {"exits", Kind::Exit}, {"doors", Kind::Door}, {"rooms", Kind::Room}, {"crowds", Kind::Crowd},
        {"lines", Kind::Line}, {"areas", Kind::Area}, {"zones", Kind::Zone}, {"obstacles", Kind::Obstacle}};
    static const QRegularExpression listed(R"(^(\w+)\[(\d+)\])");
    if (const auto match = listed.match(place); lists.contains(match.captured(1))) {
        const Kind kind = lists.at(match.captured(1));
        const std::size_t index = match.captured(2).toULongLong();
        if (index < countOf(scenario, kind)) return {place.contains(".via") ? Kind::Via : kind, index};
    }
    if (place == "walkable" && scenario.walkable.size() == 1) return {Kind::Floor};
    if (place.startsWith("background") && scenario.background) return {Kind::Background};
    return {place.startsWith("model") ? Kind::Model : Kind::Whole};
}

}  // namespace

std::size_t countOf(const Scenario& scenario, Kind kind) {
    switch (kind) {
    case Kind::Background:
        return scenario.background ? 1 : 0;
    case Kind::Floor:
        return scenario.room ? 1 : scenario.walkable.size();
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
        return scenario.obstacles.size();
    case Kind::Line:
        return scenario.gauges.lines.size();
    case Kind::Area:
        return scenario.gauges.areas.size();
    default:
        return 1;
    }
}

std::vector<Item> itemsOf(const Scenario& scenario) {
    std::vector<Item> items;
    for (const Kind kind :
         {Kind::Whole, Kind::Model, Kind::Background, Kind::Floor, Kind::Exit, Kind::Door, Kind::Room,
          Kind::Crowd, Kind::Via, Kind::Zone, Kind::Line, Kind::Area, Kind::Obstacle}) {
        for (std::size_t i = 0; i < countOf(scenario, kind); ++i) {
            if (kind != Kind::Via || !scenario.crowds[i].via.empty()) items.push_back({kind, i});
        }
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
    case Kind::Floor:
        return scenario.room ? "Room" : std::format("Floor {}", item.index + 1);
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
        return {.region = scenario.room
                              ? rectangle({Point::Zero(), Point(scenario.room->width, scenario.room->height)})
                              : Region{scenario.walkable.at(item.index)}};
    case Kind::Obstacle:
        return {.region = scenario.obstacles.at(item.index)};
    case Kind::Area:
        return {.region = scenario.gauges.areas.at(item.index).area};
    case Kind::Zone:
        return {.region = scenario.zones.at(item.index).area};
    case Kind::Via: {
        Ring points;
        for (const Via& via : scenario.crowds.at(item.index).via) points.push_back(via.point);
        if (points.empty()) return {};
        return {Outline::Form::Points, {{.outline = points}}};
    }
    case Kind::Line: {
        const Segment& line = scenario.gauges.lines.at(item.index).line;
        return {Outline::Form::Line, {{.outline = {line.from, line.to}}}};
    }
    case Kind::Room:
        return {.region = scenario.rooms.at(item.index).area};
    case Kind::Door: {
        const Segment& line = scenario.doors.at(item.index).line;
        return {Outline::Form::Line, {{.outline = {line.from, line.to}}}};
    }
    case Kind::Exit: {
        const Exit exit = exitAt(scenario, item.index);
        if (const auto* line = std::get_if<Segment>(&exit.shape))
            return {Outline::Form::Line, {{.outline = {line->from, line->to}}}};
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
    return {itemAt(scenario, QString::fromStdString(problem.place)), problem.point};
}

}  // namespace throng::gui
