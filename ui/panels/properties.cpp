#include "ui/panels/properties.hpp"

#include <algorithm>
#include <format>

#include "core/geometry/planar.hpp"
#include "core/scenario/names.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/references.hpp"
#include "ui/panels/building_properties.hpp"
#include "ui/panels/crowd_properties.hpp"
#include "ui/panels/model_properties.hpp"
#include "ui/panels/passage_properties.hpp"
#include "ui/panels/profile_properties.hpp"
#include "ui/panels/room_properties.hpp"
#include "ui/panels/smoke_properties.hpp"

namespace throng::gui {
namespace {

using detail::Range;

constexpr Range kCoordinates{-detail::kLargestCoordinate, detail::kLargestCoordinate, "m"};
constexpr Range kSides{0.01, detail::kLargestExtent, "m"};

/// The exit shrinks where its wall gets too short for it.
template <typename Value>
Binding<Value> bindRoom(auto Room::* member) {
    return {
        [=](const Scenario& scenario) { return static_cast<Value>(scenario.room.value_or(Room()).*member); },
        [=](Scenario& scenario, Value value) {
            if (!scenario.room) return;
            Room& room = *scenario.room;
            room.*member = static_cast<std::remove_reference_t<decltype(room.*member)>>(value);
            const bool upright = room.exitWall == Compass::East || room.exitWall == Compass::West;
            room.exitWidth = std::min(room.exitWidth, upright ? room.height : room.width);
        }};
}

void fillRoom(Form& form) {
    const Range sides{0.1, detail::kLargestExtent, "m"};
    form.heading("Room");
    form.slider("Width", sides, {2, 100}, 0.5, bindRoom<double>(&Room::width), "From west to east");
    form.slider("Height", sides, {2, 100}, 0.5, bindRoom<double>(&Room::height), "From south to north");
    form.slider("Exit width", sides, {0.5, 10}, 0.1, bindRoom<double>(&Room::exitWidth));
    form.slider("Exit position", {0, 1}, {0, 1}, 0.01, bindRoom<double>(&Room::exitPosition),
                "0 is the wall's west or south end, 1 the other");
    form.choice("Exit wall", {"East", "North", "West", "South"}, bindRoom<int>(&Room::exitWall));
}

void fillWhole(Form& form, const Scenario& scenario) {
    form.name(bind<std::string>([](auto& s) -> auto& { return s.name; }));
    form.number("Seed", {0, 1e15}, 1, bind<double>([](auto& s) -> auto& { return s.seed; }),
                "The same seed gives the same run");
    if (scenario.crowds.size() == 1) fillHeadCount(form, scenario, 0);
    if (scenario.room) fillRoom(form);
    fillFire(form);
}

void fillBackground(Form& form) {
    // NOLINTBEGIN(bugprone-unchecked-optional-access): the form goes with the picture
    form.note([](const Scenario& s) { return qt(s.background->file.filename().string()); });
    form.number("Width", detail::kPictureWidthRange, 0.5,
                bind<double>([](auto& s) -> auto& { return s.background->width; }));
    form.number("Left", kCoordinates, 0.1,
                bind<double>([](auto& s) -> auto& { return s.background->origin.x(); }));
    form.number("Bottom", kCoordinates, 0.1,
                bind<double>([](auto& s) -> auto& { return s.background->origin.y(); }));
    form.slider("Opacity", {0, 1}, {0, 1}, 0.05,
                bind<double>([](auto& s) -> auto& { return s.background->opacity; }));
    // NOLINTEND(bugprone-unchecked-optional-access)
    form.note([](const Scenario&) {
        return "To scale it, measure a known length with the ruler and type that length.";
    });
}

void fillBounds(Form& form, Item item) {
    const auto boxOf = [item](const Scenario& s) { return bounds(outlineOf(s, item).region); };
    for (const int axis : {0, 1}) {
        if (form.isShared()) break;
        form.number(axis == 0 ? "Left" : "Bottom", kCoordinates, 0.1,
                    {[=](const Scenario& s) { return boxOf(s).min()[axis]; },
                     [=](Scenario& s, double value) {
                         move(s, item, (value - boxOf(s).min()[axis]) * Point::Unit(axis));
                     }});
    }
    for (const int axis : {0, 1}) {
        form.number(axis == 0 ? "Width" : "Height", kSides, 0.1,
                    {[=](const Scenario& s) { return boxOf(s).sizes()[axis]; },
                     [=](Scenario& s, double value) {
                         Box box = boxOf(s);
                         box.max()[axis] = box.min()[axis] + value;
                         fitInto(s, item, box);
                     }});
    }
    form.note([=](const Scenario& s) {
        return QString("It covers %1 m².").arg(area(outlineOf(s, item).region), 0, 'f', 2);
    });
}

template <typename AnyScenario>
auto& lineOf(AnyScenario& scenario, Item item) {
    if (item.kind == Kind::Door) return scenario.doors[item.index].line;
    return item.kind == Kind::Line ? scenario.gauges.lines[item.index].line
                                   : std::get<Segment>(scenario.exits[item.index].shape);
}

void fillWidth(Form& form, Item item) {
    form.number("Width", {0.1, detail::kLargestExtent, "m"}, 0.1,
                {[=](const Scenario& s) { return detail::length(outlineOf(s, item).edges().front()); },
                 [=](Scenario& s, double width) { setWidth(s, item, width); }},
                isOpening(item.kind) ? "The clear width between the jambs" : "");
}

void fillEnds(Form& form, Item item) {
    for (const int i : {0, 1, 2, 3}) {
        form.number(QString(i < 2 ? "From " : "To ") + (i % 2 == 0 ? "x" : "y"), kCoordinates, 0.1,
                    bind<double>([=](auto& s) -> auto& {
                        auto& line = lineOf(s, item);
                        return (i < 2 ? line.from : line.to)[i % 2];
                    }));
    }
}

/// For the kinds that have no form of their own.
void fillName(Form& form, Item item) {
    const std::size_t i = item.index;
    if (item.kind == Kind::Exit) {
        form.name({[=](const Scenario& s) { return s.exits[i].name; },
                   [=](Scenario& s, const std::string& name) { renameExit(s, i, name); }});
    }
    if (item.kind == Kind::Door)
        form.name(bind<std::string>([=](auto& s) -> auto& { return s.doors[i].name; }));
    if (item.kind == Kind::Line)
        form.name(bind<std::string>([=](auto& s) -> auto& { return s.gauges.lines[i].name; }));
    if (item.kind == Kind::Area)
        form.name(bind<std::string>([=](auto& s) -> auto& { return s.gauges.areas[i].name; }));
}

void fillOwn(Form& form, const Scenario& scenario, Item item) {
    switch (item.kind) {
    case Kind::Whole:
        fillWhole(form, scenario);
        break;
    case Kind::Model:
        fillModel(form, scenario);
        break;
    case Kind::Background:
        fillBackground(form);
        break;
    case Kind::Profile:
        fillProfile(form, scenario, item.index);
        break;
    case Kind::Smoke:
        fillSmoke(form, scenario, item.index);
        break;
    case Kind::Level:
        fillLevel(form, item.index);
        break;
    case Kind::Room:
        fillSpace(form, scenario, item.index);
        break;
    case Kind::Crowd:
        fillCrowd(form, scenario, item.index);
        break;
    case Kind::Via:
        fillVias(form, scenario, item.index);
        break;
    case Kind::Zone:
        fillZone(form, scenario, item.index);
        break;
    case Kind::Stair:
        fillFlight(form, scenario, item.index);
        break;
    case Kind::Lift:
        fillLift(form, scenario, item);
        break;
    case Kind::Refuge:
        fillRefuge(form, item.index);
        break;
    default:
        break;
    }
}

void fill(Form& form, const Scenario& scenario, Item item) {
    if (scenario.room && (item.kind == Kind::Floor || item.kind == Kind::Exit)) {
        fillRoom(form);
        if (item.kind == Kind::Exit) fillExitFlowLimit(form, item.index);
        return;
    }
    fillOwn(form, scenario, item);
    fillName(form, item);
    const Outline outline = outlineOf(scenario, item);
    if (outline.form == Outline::Form::Line) fillWidth(form, item);
    if (item.kind == Kind::Exit) fillExitControls(form, scenario, item.index);
    if (item.kind == Kind::Door) fillDoorControls(form, scenario, item.index);
    if (outline.form == Outline::Form::Line && item.kind != Kind::Lift && !form.isShared())
        fillEnds(form, item);
    if (outline.form != Outline::Form::Polygons || outline.region.empty()) return;
    if (item.kind == Kind::Stair && form.isShared())
        return;  // each would stretch the others of its staircase
    if (item.kind == Kind::Crowd || item.kind == Kind::Room || item.kind == Kind::Smoke) form.heading("Area");
    if (item.kind == Kind::Stair) form.heading("In plan");
    fillBounds(form, item);
}

std::string buildOfItem(const Scenario& scenario, Item item) {
    const Outline outline = outlineOf(scenario, item);
    std::string build = std::format("{} {} {} {} {} {} {}", static_cast<int>(item.kind), item.index,
                                    item.level, scenario.room.has_value(), static_cast<int>(outline.form),
                                    outline.region.empty(), scenario.model.name);
    if (item.kind == Kind::Crowd || (item.kind == Kind::Whole && scenario.crowds.size() == 1))
        build += buildOfCrowd(scenario, item.index);
    if (item.kind == Kind::Room) build += buildOfSpace(scenario, item.index);
    if (item.kind == Kind::Profile) build += buildOfProfile(scenario, item.index);
    if (item.kind == Kind::Smoke) build += buildOfSmoke(scenario, item.index);
    if (item.kind == Kind::Door) build += directionsOf(scenario.doors[item.index]).back().toStdString();
    if (item.kind == Kind::Zone) build += scenario.zones[item.index].stair ? " stair" : "";
    if (item.kind == Kind::Via) build += std::to_string(scenario.crowds[item.index].via.size());
    if (item.kind == Kind::Exit && !scenario.room)
        build += detail::joined(crowdNamesFor(scenario, item.index), "\n");
    return build + buildOfBuilding(scenario, item);
}

}  // namespace

Form formOf(const Scenario& scenario, const Selection& selection) {
    const auto formOfItem = [&](Item item) {
        Form form(selection.isSeveral());
        fill(form, scenario, item);
        return form;
    };
    Form form = formOfItem(selection.primary());
    for (const Item item : selection.items()) {
        if (item != selection.primary() && !form.fields().empty()) form.share(formOfItem(item));
    }
    return form;
}

std::string buildOf(const Scenario& scenario, const Selection& selection) {
    std::string build;
    for (const Item item : selection.items()) build += buildOfItem(scenario, item) + '\n';
    if (!selection.isSeveral() && selection.allAre(Kind::Crowd))
        build += buildOfStart(scenario, selection.primary().index);
    return build;
}

}  // namespace throng::gui
