#include "ui/panels/building_properties.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>

#include "core/scenario/flight_shape.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/level_edits.hpp"
#include "ui/document/lift_edits.hpp"
#include "ui/document/references.hpp"

namespace throng::gui {
namespace {

QString slopeText(const Scenario& scenario, const Flight& flight) {
    if (scenario.levels.empty()) return {};
    const auto elevationOf = [&](const LevelLine& end) {
        return scenario.levels[detail::levelIndex(scenario, end.level)].elevation;
    };
    const detail::FlightShape shape(flight);
    const double rise = elevationOf(flight.top) - elevationOf(flight.bottom);
    return qt(std::format("It is {:.2f} m wide, and rises {:.2f} m in {:.2f} m, at {:.0f}°.", shape.width(),
                          rise, shape.run(), std::atan2(rise, shape.run()) * 180 / std::numbers::pi));
}

/// The two are given together, so the other one at first follows the slope.
Binding<double> bindStep(std::size_t index, std::optional<double> Flight::* member) {
    return {[=](const Scenario& s) { return (s.stairs[index].*member).value_or(0); },
            [=](Scenario& s, double value) {
                Flight& flight = s.stairs[index];
                if (value <= 0) {
                    flight.riser = flight.tread = std::nullopt;
                    return;
                }
                const detail::FlightShape shape(s, flight);
                const double slope = std::clamp(shape.rise / std::max(shape.run(), 0.01), 0.05, 2.0);
                const auto inMillimetres = [](double metres) { return std::round(metres * 1000) / 1000; };
                flight.*member = value;
                if (!flight.riser) flight.riser = inMillimetres(value * slope);
                if (!flight.tread) flight.tread = inMillimetres(value / slope);
            }};
}

std::vector<std::string> stopsOf(const Scenario& scenario, const Lift& lift) {
    std::vector<std::string> names;
    names.reserve(lift.stops.size());
    for (const LevelLine& stop : lift.stops)
        names.push_back(stop.level.empty() ? detail::levelName(scenario, 0) : stop.level);
    return names;
}

/// The storeys from the top down, and then any other level that it stops at.
std::vector<std::string> possibleStopsOf(const Scenario& scenario, const Lift& lift) {
    std::vector<std::string> names;
    if (!scenario.levels.empty()) {
        for (const detail::Storey& storey : detail::storeysOf(scenario))
            names.insert(names.begin(), scenario.levels[storey.level].name);
    }
    for (const std::string& stop : stopsOf(scenario, lift)) {
        if (std::ranges::count(names, stop) == 0) names.push_back(stop);
    }
    return names;
}

void fillService(Form& form, const Scenario& scenario, Item item) {
    const std::size_t lift = item.index;
    const std::vector<std::string> levels = possibleStopsOf(scenario, scenario.lifts[lift]);
    form.ticks("Stops", levels,
               {[=](const Scenario& s) { return stopsOf(s, s.lifts[lift]); },
                [=](Scenario& s, const std::vector<std::string>& stops) { setStops(s, item, stops); }});
    QStringList names;
    for (const std::string& level : levels) names << qt(level);
    form.choice("Discharge", names,
                {[=](const Scenario& s) {
                     const std::vector<std::string> stops = stopsOf(s, s.lifts[lift]);
                     const std::string& given = s.lifts[lift].discharge;
                     return static_cast<int>(
                         names.indexOf(qt(given.empty() && !stops.empty() ? stops.front() : given)));
                 },
                 [=](Scenario& s, int index) { s.lifts[lift].discharge = levels[index]; }},
                "The level where it starts, and lets people out");
    form.choice("Order", {"Top down", "Bottom up"},
                bind<int>([=](auto& s) -> auto& { return s.lifts[lift].order; }),
                "Which of the levels where people wait is served first");
}

}  // namespace

QStringList levelNamesOf(const Scenario& scenario) {
    QStringList names;
    for (const Level& level : scenario.levels) names << qt(level.name);
    return names;
}

void fillLevel(Form& form, std::size_t level) {
    form.name({[=](const Scenario& s) { return s.levels[level].name; },
               [=](Scenario& s, const std::string& name) { renameLevel(s, level, name); }});
    form.number("Elevation", detail::kElevationRange, 0.1,
                {[=](const Scenario& s) { return s.levels[level].elevation; },
                 [=](Scenario& s, double elevation) { setElevation(s, level, elevation); }},
                "The landings of its stairs follow");
}

void fillFlight(Form& form, const Scenario& scenario, std::size_t flight) {
    form.name({[=](const Scenario& s) { return s.stairs[flight].name; },
               [=](Scenario& s, const std::string& name) { renameFlight(s, flight, name); }});
    form.choice("Kind", {"Stair", "Ramp", "Escalator"},
                {[=](const Scenario& s) { return static_cast<int>(s.stairs[flight].kind); },
                 [=](Scenario& s, int kind) {
                     // Without the settings that the old kind had for itself.
                     const Flight old = s.stairs[flight];
                     s.stairs[flight] = {.name = old.name,
                                         .bottom = old.bottom,
                                         .top = old.top,
                                         .kind = static_cast<Flight::Kind>(kind),
                                         .closesAt = old.closesAt,
                                         .stairwell = old.stairwell};
                 }});
    if (!form.isShared()) {
        fillLevelChoice(form, scenario, "Top", [=](auto& s) -> auto& { return s.stairs[flight].top.level; });
        fillLevelChoice(form, scenario, "Foot",
                        [=](auto& s) -> auto& { return s.stairs[flight].bottom.level; });
    }
    form.note([=](const Scenario& s) { return slopeText(s, s.stairs[flight]); });
    if (scenario.stairs[flight].kind == Flight::Kind::Stair) {
        const char* tip = "0 has both follow the slope";
        form.numberOrNone("Riser", {0, detail::kRiserRange.max, "m"}, 0.005, bindStep(flight, &Flight::riser),
                          "by the slope", tip);
        form.numberOrNone("Tread", {0, detail::kTreadRange.max, "m"}, 0.005, bindStep(flight, &Flight::tread),
                          "by the slope", tip);
    }
    if (scenario.stairs[flight].kind == Flight::Kind::Escalator) {
        form.choice("Direction", {"Up", "Down"},
                    bind<int>([=](auto& s) -> auto& { return s.stairs[flight].direction; }));
        form.number("Speed", detail::kEscalatorSpeedRange, 0.05,
                    bind<double>([=](auto& s) -> auto& { return s.stairs[flight].speed; }),
                    "Along its slope");
    }
    form.numberOrNone("Closes at", {-1, detail::kDelayRange.max, "s"}, 1,
                      negativeForNever([=](auto& s) -> auto& { return s.stairs[flight].closesAt; }), "never",
                      "From then on nobody steps onto it; -1 for never");
    form.text("Stairwell", bind<std::string>([=](auto& s) -> auto& { return s.stairs[flight].stairwell; }));
}

void fillLift(Form& form, const Scenario& scenario, Item item) {
    const std::size_t lift = item.index;
    const auto value = [lift](auto Lift::* member) {
        return bind<double>([=](auto& s) -> auto& { return s.lifts[lift].*member; });
    };
    form.name(bind<std::string>([=](auto& s) -> auto& { return s.lifts[lift].name; }));
    fillService(form, scenario, item);
    form.number("Capacity", {detail::kLiftCapacityRange.min, detail::kLiftCapacityRange.max}, 1,
                value(&Lift::capacity), "In persons");
    form.number("Speed", detail::kLiftSpeedRange, 0.1, value(&Lift::speed));
    form.number("Acceleration", detail::kLiftAccelerationRange, 0.1, value(&Lift::acceleration));
    form.number("Opening time", detail::kLiftTimeRange, 0.1, value(&Lift::openingTime), "Of its doors");
    form.number("Closing time", detail::kLiftTimeRange, 0.1, value(&Lift::closingTime), "Of its doors");
    form.number("Trip delay", detail::kLiftTimeRange, 0.1, value(&Lift::tripDelay),
                "To start and to level, on each trip");
    form.number("Transfer time", detail::kLiftTimeRange, 0.1, value(&Lift::transferTime),
                "For one person to get in, or out");
}

void fillRefuge(Form& form, std::size_t refuge) {
    form.name({[=](const Scenario& s) { return s.refuges[refuge].name; },
               [=](Scenario& s, const std::string& name) { renameRefuge(s, refuge, name); }});
    form.numberOrNone(
        "Capacity", {0, detail::kMostPeople}, 1,
        {[=](const Scenario& s) { return static_cast<double>(s.refuges[refuge].capacity.value_or(0)); },
         [=](Scenario& s, double count) {
             s.refuges[refuge].capacity =
                 count > 0 ? std::optional<std::int64_t>(std::llround(count)) : std::nullopt;
         }},
        "by its area", "In persons; 0 for as many wheelchairs as fit");
}

std::string buildOfBuilding(const Scenario& scenario, Item item) {
    std::string build = levelNamesOf(scenario).join('\n').toStdString();
    if (item.kind == Kind::Level) return "";  // so that the field keeps the focus while its level is renamed
    if (item.kind == Kind::Stair) build += std::to_string(static_cast<int>(scenario.stairs[item.index].kind));
    if (item.kind != Kind::Lift) return build;
    for (const std::string& stop : possibleStopsOf(scenario, scenario.lifts[item.index]))
        build += '\n' + stop;
    return build;
}

}  // namespace throng::gui
