#include "analysis/evidence/scenario_words.hpp"

#include <format>
#include <map>

#include "core/geometry/compass.hpp"
#include "core/geometry/planar.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/flight_shape.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/smoke_values.hpp"

namespace throng::evidence {

std::string inWords(const Distribution& distribution, const char* unit) {
    const auto within = [&](const auto& shape) {
        return (shape.min ? std::format(", at least {} {}", *shape.min, unit) : "") +
               (shape.max ? std::format(", at most {} {}", *shape.max, unit) : "");
    };
    if (const auto* even = std::get_if<Uniform>(&distribution))
        return std::format("uniform from {} to {} {}", even->min, even->max, unit);
    if (const auto* normal = std::get_if<Normal>(&distribution))
        return std::format("normal, {} ± {} {}{}", normal->mean, normal->sd, unit, within(*normal));
    if (const auto* log = std::get_if<LogNormal>(&distribution))
        return std::format("log-normal, μ {:.4g} and σ {:.4g}{}", log->mu, log->sigma, within(*log));
    return std::format("{} {}", std::get<double>(distribution), unit);
}

std::string headCountOf(const CrowdSpec& crowd) {
    if (crowd.density) return std::format("{} persons/m²", *crowd.density);
    if (crowd.areaPerPerson) return std::format("one person to {} m²", *crowd.areaPerPerson);
    return detail::countOfPeople(crowd.count.value_or(std::ssize(crowd.positions)));
}

std::string onLevel(const std::string& level) {
    return level.empty() ? "" : std::format(" on “{}”", level);
}

/// Of an exit or a door.
template <typename Passage>
static std::string controlsOf(const Passage& passage) {
    return (passage.flowLimit ? std::format(", passes at most {} persons/s", *passage.flowLimit) : "") +
           (passage.opensAt ? std::format(", opens at {} s", *passage.opensAt) : "") +
           (passage.closesAt ? std::format(", closes at {} s", *passage.closesAt) : "");
}

static std::string inWords(const Segment& opening) {
    return std::format("{:.2f} m wide at {}", detail::length(opening),
                       detail::describe(detail::pointAt(opening, 0.5)));
}

std::string inWords(const Exit& exit) {
    const auto* line = std::get_if<Segment>(&exit.shape);
    return std::format(
        "Exit “{}”{}: {}{}{}.", exit.name, onLevel(exit.level),
        line != nullptr ? inWords(*line)
                        : "an area at " + detail::describe(bounds(std::get<Region>(exit.shape)).center()),
        controlsOf(exit), exit.crowds.empty() ? "" : ", only for " + detail::joined(exit.crowds, ", "));
}

std::string inWords(const Door& door) {
    return std::format("Door “{}”{}: {}{}{}.", door.name, onLevel(door.level), inWords(door.line),
                       door.oneWay ? ", one-way towards the " + detail::compassPointOf(*door.oneWay) : "",
                       controlsOf(door));
}

static std::string inWords(const std::vector<Space>& rooms) {
    std::vector<std::string> parts;
    parts.reserve(rooms.size());
    for (const Space& room : rooms)
        parts.push_back(std::format("“{}” {:.1f} m²", room.name, area(room.area)));
    return "Rooms: " + detail::joined(parts, ", ") + ".";
}

std::string whereaboutsOf(const CrowdSpec& crowd) {
    std::string place = crowd.positions.empty() ? "over all the floor" : "at given positions";
    if (!crowd.room.empty()) place = std::format("in the room “{}”", crowd.room);
    if (!crowd.area.empty())
        place = std::format("between {} and {}", detail::describe(bounds(crowd.area).min()),
                            detail::describe(bounds(crowd.area).max()));
    place += onLevel(crowd.level);
    if (crowd.rate) place += std::format(", arriving at {} a second", *crowd.rate);
    for (const Via& via : crowd.via) place += ", via " + detail::describe(via.point) + onLevel(via.level);
    return place;
}

std::string exitChoiceOf(const CrowdSpec& crowd) {
    std::vector<std::string> shares;
    shares.reserve(crowd.exitShares.size());
    for (const auto& [exit, share] : crowd.exitShares)
        shares.push_back(std::format("{:.3g} % “{}”", 100 * share, exit));
    std::string choice = shares.empty() ? crowd.exit : detail::joined(shares, ", ");
    if (!crowd.knows) return choice;
    return choice + ", knowing at first " +
           (crowd.knows->empty() ? "none" : "“" + detail::joined(*crowd.knows, "”, “") + "”");
}

std::string inWords(const SmokeSource& source) {
    if (!source.fds.empty())
        return std::format("Smoke{}: the slices of {} at {} m{}.", onLevel(source.level),
                           source.fds.filename().string(), source.height,
                           source.offset.isZero(0) ? "" : ", moved by " + detail::describe(source.offset));
    std::vector<std::string> values;
    for (const auto& [key, member, range] : detail::kAirKeys) {
        if (const std::optional<double>& value = source.*member)
            values.push_back(std::format("{} {}", key, *value));
    }
    return std::format("Smoke{}, {}, from {} s: {}.", onLevel(source.level),
                       source.area.empty()
                           ? "everywhere"
                           : std::format("between {} and {}", detail::describe(bounds(source.area).min()),
                                         detail::describe(bounds(source.area).max())),
                       source.from, detail::joined(values, ", "));
}

static std::string inWords(const CrowdSpec& crowd) {
    const std::string size = headCountOf(crowd);
    std::string place = whereaboutsOf(crowd);
    if (crowd.mobility == Mobility::Wheelchair) place += ", in wheelchairs";
    if (crowd.usesLifts) place += *crowd.usesLifts ? ", using lifts" : ", using no lifts";
    if (crowd.speedUp) place += ", up stairs at " + inWords(*crowd.speedUp, "m/s");
    if (crowd.speedDown) place += ", down stairs at " + inWords(*crowd.speedDown, "m/s");
    if (crowd.urgency) place += std::format(", with an urgency of {}", *crowd.urgency);
    if (crowd.groupSize) place += ", in groups of " + inWords(*crowd.groupSize, "people");
    return std::format(
        "Crowd “{}”: {} {}. Speed {}; radius {}; {}delay {}; exit {}.", crowd.name, size, place,
        inWords(crowd.speed, "m/s"), inWords(crowd.radius, "m"),
        crowd.shape == BodyShape::Oval ? std::format("ovals of aspect {}; ", crowd.aspect) : "",
        inWords(crowd.delay, "s"), exitChoiceOf(crowd));
}

std::string inWords(const Zone& zone) {
    const std::string factors =
        zone.stair ? std::format("{} up and {} down", zone.stair->upFactor, zone.stair->downFactor)
                   : std::format("{}", zone.speedFactor);
    return std::format("Zone “{}”{}: {:.1f} m² at {}, with speeds times {}.", zone.name, onLevel(zone.level),
                       area(zone.area), detail::describe(bounds(zone.area).center()), factors);
}

static std::string inWords(const Scenario& scenario, const Flight& flight) {
    const detail::FlightShape shape(scenario, flight);
    std::string kind = flight.kind == Flight::Kind::Ramp ? "ramp" : "flight";
    if (flight.kind == Flight::Kind::Escalator)
        kind = std::format("escalator, {} at {} m/s",
                           flight.direction == Flight::Direction::Up ? "up" : "down", flight.speed);
    return std::format("{}, {:.2f} m wide, rising {:.2f} m in {:.2f} m{}", kind, shape.width(), shape.rise,
                       shape.run(),
                       flight.closesAt ? std::format(", closed from {} s", *flight.closesAt) : "");
}

/// Flights that are alike are counted.
static std::string inWords(const Scenario& scenario, const detail::Stairwell& stairwell) {
    std::map<std::string, int> kinds;
    for (const std::size_t flight : stairwell.flights) ++kinds[inWords(scenario, scenario.stairs[flight])];
    std::vector<std::string> parts;
    parts.reserve(kinds.size());
    for (const auto& [kind, count] : kinds) parts.push_back(std::format("{} × {}", count, kind));
    return std::format("Stairwell “{}”: {}.", stairwell.name, detail::joined(parts, "; "));
}

static std::string inWords(const Lift& lift) {
    return std::format(
        "Lift “{}”: {} stops, for {} persons, at {} m/s and {} m/s²; its doors open in {} s and close in {} "
        "s; {} s more "
        "for a trip, and {} s for a person; it serves the {} first.",
        lift.name, lift.stops.size(), lift.capacity, lift.speed, lift.acceleration, lift.openingTime,
        lift.closingTime, lift.tripDelay, lift.transferTime,
        lift.order == Lift::Order::TopDown ? "highest" : "lowest");
}

std::vector<std::string> floorInWords(const Scenario& scenario) {
    if (scenario.levels.empty())
        return {std::format("Floor: {:.1f} m² free of obstacles.", area(floorOf(scenario)))};
    const std::vector<Region> floors = floorsOf(scenario);
    std::vector<std::string> storeys;
    for (const detail::Storey& storey : detail::storeysOf(scenario)) {
        const Level& level = scenario.levels[storey.level];
        storeys.push_back(std::format("“{}” at {:.2f} m, {:.1f} m²", level.name, level.elevation,
                                      area(floors[storey.level])));
    }
    std::vector<std::string> lines{"Levels, with their free floor: " + detail::joined(storeys, "; ") + "."};
    for (const detail::Stairwell& stairwell : detail::stairwellsOf(scenario))
        lines.push_back(inWords(scenario, stairwell));
    for (const Lift& lift : scenario.lifts) lines.push_back(inWords(lift));
    for (const Refuge& refuge : scenario.refuges) {
        lines.push_back(
            std::format("Refuge “{}”{}: {:.1f} m²{}.", refuge.name, onLevel(refuge.level), area(refuge.area),
                        refuge.capacity ? std::format(", for {} persons", *refuge.capacity) : ""));
    }
    return lines;
}

std::vector<std::string> assumptionsOf(const Scenario& scenario) {
    const ModelChoice model = detail::withDefaults(scenario.model);
    std::vector<std::string> settings;
    settings.reserve(model.options.size() + model.parameters.size());
    for (const auto& [name, value] : model.options) settings.push_back(std::format("{} {}", name, value));
    for (const auto& [name, value] : model.parameters) settings.push_back(std::format("{} {}", name, value));
    std::vector<std::string> lines{std::format("Model {}: {}.", model.name, detail::joined(settings, ", "))};
    std::ranges::move(floorInWords(scenario), std::back_inserter(lines));
    for (const Exit& exit : exitsOf(scenario)) lines.push_back(inWords(exit));
    for (const Door& door : scenario.doors) lines.push_back(inWords(door));
    if (!scenario.rooms.empty()) lines.push_back(inWords(scenario.rooms));
    for (const Zone& zone : scenario.zones) lines.push_back(inWords(zone));
    if (scenario.walkOn != Scenario().walkOn)
        lines.push_back(std::format("People walk on {} m past an exit.", scenario.walkOn));
    for (const CrowdSpec& crowd : scenario.crowds) lines.push_back(inWords(crowd));
    if (scenario.detectionTime + scenario.alarmTime > 0)
        lines.push_back(std::format("Detection takes {} s, and the alarm {} s more.", scenario.detectionTime,
                                    scenario.alarmTime));
    for (const SmokeSource& source : scenario.smoke) lines.push_back(inWords(source));
    return lines;
}

}  // namespace throng::evidence
