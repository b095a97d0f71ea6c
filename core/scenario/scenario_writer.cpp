#include <nlohmann/json.hpp>

#include "core/scenario/catalogue.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/profiles.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/scenario/smoke_values.hpp"

namespace throng {
namespace {

using Json = nlohmann::ordered_json;

Json write(const Point& point) {
    return {point.x(), point.y()};
}

Json withBounds(Json parameters, std::optional<double> min, std::optional<double> max) {
    if (min) parameters["min"] = *min;
    if (max) parameters["max"] = *max;
    return parameters;
}

Json write(const Distribution& distribution) {
    if (const auto* uniform = std::get_if<Uniform>(&distribution)) {
        return {{"uniform", withBounds({}, uniform->min, uniform->max)}};
    }
    if (const auto* normal = std::get_if<Normal>(&distribution)) {
        return {
            {"normal", withBounds({{"mean", normal->mean}, {"sd", normal->sd}}, normal->min, normal->max)}};
    }
    if (const auto* log = std::get_if<LogNormal>(&distribution)) {
        return {{"lognormal", withBounds({{"mu", log->mu}, {"sigma", log->sigma}}, log->min, log->max)}};
    }
    return std::get<double>(distribution);
}

Json write(const Room& room) {
    return {{"width", room.width},
            {"height", room.height},
            {"exit_width", room.exitWidth},
            {"exit_position", room.exitPosition},
            {"exit_wall", detail::compassNames()[static_cast<std::size_t>(room.exitWall)]}};
}

Json write(const Segment& line) {
    return Json::array({write(line.from), write(line.to)});
}

Json onLevel(Json json, const std::string& level) {
    if (!level.empty()) json["level"] = level;
    return json;
}

/// What exits and doors have in common.
template <typename Passage>
Json withControls(Json json, const Passage& passage) {
    if (passage.opensAt) json["opens_at"] = *passage.opensAt;
    if (passage.closesAt) json["closes_at"] = *passage.closesAt;
    if (passage.flowLimit) json["flow_limit"] = *passage.flowLimit;
    return onLevel(json, passage.level);
}

Json write(const Door& door) {
    Json json{{"name", door.name}, {"line", write(door.line)}};
    if (door.oneWay) json["one_way"] = write(*door.oneWay);
    return withControls(json, door);
}

Json write(const Exit& exit) {
    Json json{{"name", exit.name}};
    if (const auto* line = std::get_if<Segment>(&exit.shape)) {
        json["line"] = write(*line);
    } else {
        json["area"] = toWkt(std::get<Region>(exit.shape));
    }
    if (!exit.crowds.empty()) json["crowds"] = exit.crowds;
    return withControls(json, exit);
}

Json write(const Zone& zone) {
    Json json{{"name", zone.name}, {"area", toWkt(zone.area)}};
    if (const auto& stair = zone.stair) {
        json.update(
            {{"up", write(stair->up)}, {"up_factor", stair->upFactor}, {"down_factor", stair->downFactor}});
    } else {
        json["speed_factor"] = zone.speedFactor;
    }
    return onLevel(json, zone.level);
}

Json write(const Level& level) {
    Json json{{"name", level.name}, {"elevation", level.elevation}};
    if (!level.walkable.empty()) json["walkable"] = toWkt(level.walkable);
    for (const Region& obstacle : level.obstacles) json["obstacles"].push_back(toWkt(obstacle));
    return json;
}

Json write(const LevelLine& end) {
    Json json = onLevel({}, end.level);
    json["line"] = write(end.line);
    return json;
}

Json write(const Flight& flight) {
    Json json{{"name", flight.name},
              {"kind", detail::flightKindNames()[static_cast<std::size_t>(flight.kind)]},
              {"bottom", write(flight.bottom)},
              {"top", write(flight.top)}};
    if (flight.kind == Flight::Kind::Stair && flight.riser) json["riser"] = *flight.riser;
    if (flight.kind == Flight::Kind::Stair && flight.tread) json["tread"] = *flight.tread;
    if (flight.kind == Flight::Kind::Escalator) {
        json["direction"] = detail::directionNames()[static_cast<std::size_t>(flight.direction)];
        json["speed"] = flight.speed;
    }
    if (flight.closesAt) json["closes_at"] = *flight.closesAt;
    if (!flight.stairwell.empty()) json["stairwell"] = flight.stairwell;
    return json;
}

Json write(const Lift& lift) {
    Json json{{"name", lift.name}, {"stops", Json::array()}};
    for (const LevelLine& stop : lift.stops) json["stops"].push_back(write(stop));
    if (!lift.discharge.empty()) json["discharge"] = lift.discharge;
    json.update({{"capacity", lift.capacity},
                 {"speed", lift.speed},
                 {"acceleration", lift.acceleration},
                 {"opening_time", lift.openingTime},
                 {"closing_time", lift.closingTime},
                 {"trip_delay", lift.tripDelay},
                 {"transfer_time", lift.transferTime},
                 {"order", detail::liftOrderNames()[static_cast<std::size_t>(lift.order)]}});
    return json;
}

Json write(const Refuge& refuge) {
    Json json{{"name", refuge.name}, {"area", toWkt(refuge.area)}};
    if (refuge.capacity) json["capacity"] = *refuge.capacity;
    return onLevel(json, refuge.level);
}

/// A set's version fixes its values. Spelled out, they would override a set that the user names instead.
Json write(const ModelChoice& choice) {
    const ModelChoice model = detail::withDefaults(choice);
    Json json{{"name", model.name}};
    for (const auto& [name, value] : model.options) json[name] = value;
    for (const auto& [name, value] :
         model.options.contains("set") ? detail::changesToSet(model) : model.parameters)
        json[name] = value;
    return json;
}

Json write(const Profile& profile) {
    Json json{{"name", profile.name}};
    if (!profile.source.empty()) json["source"] = profile.source;
    if (profile.mobility)
        json["mobility"] = detail::mobilityNames()[static_cast<std::size_t>(*profile.mobility)];
    for (const auto& [key, value] : {std::pair("speed", profile.speed),
                                     {"speed_up", profile.speedUp},
                                     {"speed_down", profile.speedDown},
                                     {"radius", profile.radius},
                                     {"delay", profile.delay},
                                     {"group_size", profile.groupSize}}) {
        if (value) json[key] = write(*value);
    }
    if (profile.urgency) json["urgency"] = *profile.urgency;
    if (profile.usesLifts) json["uses_lifts"] = *profile.usesLifts;
    if (profile.exit) json["exit"] = *profile.exit;
    if (!profile.exitShares.empty()) json["exit_shares"] = profile.exitShares;
    if (profile.knows) json["knows"] = *profile.knows;
    return json;
}

Json write(const SmokeSource& source) {
    Json json = Json::object();
    if (!source.fds.empty()) {
        json = {{"fds", source.fds.generic_string()}, {"height", source.height}};
        if (!source.offset.isZero(0)) json["offset"] = write(source.offset);
        return onLevel(json, source.level);
    }
    if (!source.area.empty()) json["area"] = toWkt(source.area);
    for (const auto& [key, member, range] : detail::kAirKeys) {
        if (const std::optional<double>& value = source.*member) json[key] = *value;
    }
    if (source.from != 0) json["from_s"] = source.from;
    return onLevel(json, source.level);
}

Json write(const Tenability& limits) {
    Json json;
    for (const auto& [key, member, range] : detail::kTenabilityKeys) json[key] = limits.*member;
    json["avoided"] = limits.avoided;
    return json;
}

Json write(const CrowdSpec& crowd) {
    Json json{{"name", crowd.name}};
    if (crowd.count) json["count"] = *crowd.count;
    if (crowd.density) json["density"] = *crowd.density;
    if (crowd.areaPerPerson) json["area_per_person"] = *crowd.areaPerPerson;
    if (!crowd.room.empty()) json["room"] = crowd.room;
    for (const Point& position : crowd.positions) json["positions"].push_back(write(position));
    if (!crowd.area.empty()) json["area"] = toWkt(crowd.area);
    json["speed"] = write(crowd.speed);
    json["radius"] = write(crowd.radius);
    json["delay"] = write(crowd.delay);
    json["exit"] = crowd.exit;
    if (crowd.rate) json["rate"] = *crowd.rate;
    for (const auto& [point, radius, level] : crowd.via)
        json["via"].push_back(onLevel({{"point", write(point)}, {"radius", radius}}, level));
    if (crowd.mobility == Mobility::Wheelchair) json["mobility"] = "wheelchair";
    if (crowd.usesLifts) json["uses_lifts"] = *crowd.usesLifts;
    if (crowd.speedUp) json["speed_up"] = write(*crowd.speedUp);
    if (crowd.speedDown) json["speed_down"] = write(*crowd.speedDown);
    if (crowd.urgency) json["urgency"] = *crowd.urgency;
    if (crowd.shape == BodyShape::Oval) {
        json["shape"] = "oval";
        json["aspect"] = crowd.aspect;
    }
    if (!crowd.exitShares.empty()) json["exit_shares"] = crowd.exitShares;
    if (crowd.knows) json["knows"] = *crowd.knows;
    if (crowd.groupSize) json["group_size"] = write(*crowd.groupSize);
    return onLevel(json, crowd.level);
}

/// Without what its profile gives, so that a change to the profile still reaches it.
Json write(const CrowdSpec& crowd, const std::vector<Profile>& profiles) {
    Json json = write(crowd);
    const Profile* profile = detail::findProfile(profiles, crowd.profile);
    if (profile == nullptr) return json;
    json["profile"] = crowd.profile;
    CrowdSpec plain;
    detail::applyProfile(*profile, plain);
    Json given = write(plain);
    if (crowd.mobility != plain.mobility) {
        json["mobility"] = detail::mobilityNames()[static_cast<std::size_t>(crowd.mobility)];
        for (const char* key : {"speed", "radius"}) given.erase(key);
    }
    if (crowd.exit != plain.exit || crowd.exitShares != plain.exitShares) {
        for (const char* key : {"exit", "exit_shares"}) given.erase(key);
    }
    for (const auto& entry : given.items()) {
        if (json.value(entry.key(), Json()) == entry.value()) json.erase(entry.key());
    }
    return json;
}

}  // namespace

std::string toJson(const Scenario& scenario) {
    Json json{{"format", kScenarioFormat}, {"name", scenario.name}};
    if (scenario.room) json["room"] = write(*scenario.room);
    if (!scenario.walkable.empty()) json["walkable"] = toWkt(scenario.walkable);
    for (const Region& obstacle : scenario.obstacles) json["obstacles"].push_back(toWkt(obstacle));
    for (const Level& level : scenario.levels) json["levels"].push_back(write(level));
    for (const Flight& flight : scenario.stairs) json["stairs"].push_back(write(flight));
    for (const Lift& lift : scenario.lifts) json["lifts"].push_back(write(lift));
    for (const Refuge& refuge : scenario.refuges) json["refuges"].push_back(write(refuge));
    for (const Exit& exit : scenario.exits) json["exits"].push_back(write(exit));
    for (const Door& door : scenario.doors) json["doors"].push_back(write(door));
    for (const auto& [name, region, level] : scenario.rooms)
        json["rooms"].push_back(onLevel({{"name", name}, {"area", toWkt(region)}}, level));
    for (const Profile& profile : scenario.profiles) json["profiles"].push_back(write(profile));
    for (const CrowdSpec& crowd : scenario.crowds) json["crowds"].push_back(write(crowd, scenario.profiles));
    if (scenario.detectionTime != 0) json["detection_s"] = scenario.detectionTime;
    if (scenario.alarmTime != 0) json["alarm_s"] = scenario.alarmTime;
    for (const SmokeSource& source : scenario.smoke) json["smoke"].push_back(write(source));
    if (scenario.tenability != Tenability()) json["tenability"] = write(scenario.tenability);
    for (const auto& [name, line, level] : scenario.gauges.lines)
        json["lines"].push_back(onLevel({{"name", name}, {"line", write(line)}}, level));
    for (const auto& [name, region, level] : scenario.gauges.areas)
        json["areas"].push_back(onLevel({{"name", name}, {"area", toWkt(region)}}, level));
    for (const Zone& zone : scenario.zones) json["zones"].push_back(write(zone));
    json["model"] = write(scenario.model);
    json["seed"] = scenario.seed;
    if (scenario.walkOn != Scenario().walkOn) json["walk_on"] = scenario.walkOn;
    if (const auto& picture = scenario.background) {
        json["background"] = {{"file", picture->file.generic_string()},
                              {"origin", write(picture->origin)},
                              {"width", picture->width},
                              {"opacity", picture->opacity}};
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace throng
