#include <algorithm>
#include <array>
#include <format>
#include <tuple>

#include "core/scenario/bodies.hpp"
#include "core/scenario/building_reader.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/overrides.hpp"
#include "core/scenario/populations.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/scenario/text_file.hpp"
#include "core/scenario/validation.hpp"

namespace throng {
namespace {

using namespace detail;
namespace fs = std::filesystem;

Distribution readDistribution(const JsonNode& node) {
    if (node.value().is_number()) return node.number();
    const bool single = node.value().is_object() && node.value().size() == 1;
    if (!node.expect(single, R"(a number or one distribution, such as {"uniform": {"min": 1, "max": 2}})") ||
        !node.isObjectOf({"uniform", "normal", "lognormal"})) {
        return {};
    }
    if (const auto uniform = node.find("uniform"); uniform && uniform->isObjectOf({"min", "max"})) {
        return Uniform{uniform->requiredNumber("min"), uniform->requiredNumber("max")};
    }
    if (const auto normal = node.find("normal"); normal && normal->isObjectOf({"mean", "sd", "min", "max"})) {
        return Normal{normal->requiredNumber("mean"), normal->requiredNumber("sd"),
                      normal->optionalNumber("min"), normal->optionalNumber("max")};
    }
    if (const auto log = node.find("lognormal"); log && log->isObjectOf({"mu", "sigma", "min", "max"})) {
        return LogNormal{log->requiredNumber("mu"), log->requiredNumber("sigma"), log->optionalNumber("min"),
                         log->optionalNumber("max")};
    }
    return {};
}

Room readRoom(const JsonNode& node) {
    Room room;
    if (!node.isObjectOf({"width", "height", "exit_width", "exit_position", "exit_wall"})) return room;
    room.width = node.optionalNumber("width").value_or(room.width);
    room.height = node.optionalNumber("height").value_or(room.height);
    room.exitWidth = node.optionalNumber("exit_width").value_or(room.exitWidth);
    room.exitPosition = node.optionalNumber("exit_position").value_or(room.exitPosition);
    if (const auto wall = node.find("exit_wall")) readChoice(*wall, compassNames(), "wall", room.exitWall);
    return room;
}

/// A name, by default `stem` with a number, and the shape under `key`.
template <typename Named, typename Read>
void readNamedShape(const JsonNode& node, const std::string& stem, const std::string& key, const Read& read,
                    std::vector<Named>& list) {
    if (!node.isObjectOf({"name", key, "level"})) return;
    if (const auto shape = node.find(key)) {
        list.push_back({readName(node, stem + std::to_string(list.size() + 1)), read(*shape),
                        readOptionalText(node, "level")});
    } else {
        node.report(std::format("needs \"{}\"", key));
    }
}

Exit readExit(const JsonNode& node, std::size_t number, Sources& sources) {
    Exit exit;
    if (!node.isObjectOf({"name", "line", "area", "opens_at", "closes_at", "flow_limit", "level", "crowds"}))
        return exit;
    exit.level = readOptionalText(node, "level");
    for (const JsonNode& crowd : readList(node, "crowds")) exit.crowds.push_back(crowd.text());
    if (const auto crowds = node.find("crowds"); crowds && crowds->value() == nlohmann::json::array())
        crowds->report("names no crowd; leave it out to let everyone take this exit");
    exit.flowLimit = node.optionalNumber("flow_limit");
    exit.opensAt = node.optionalNumber("opens_at");
    exit.closesAt = node.optionalNumber("closes_at");
    exit.name = readName(node, std::format("exit{}", number));
    const auto line = node.find("line");
    const auto region = node.find("area");
    if (line.has_value() == region.has_value()) {
        node.report(std::format(R"("{}" needs exactly one of "line" and "area")", exit.name));
    } else if (region) {
        exit.shape = readRegion(*region, sources);
    } else if (line) {
        exit.shape = readLine(*line);
    }
    return exit;
}

Door readDoor(const JsonNode& node, std::size_t number) {
    Door door;
    if (!node.isObjectOf({"name", "line", "flow_limit", "one_way", "opens_at", "closes_at", "level"}))
        return door;
    door.level = readOptionalText(node, "level");
    door.name = readName(node, std::format("door{}", number));
    if (const auto line = node.find("line")) {
        door.line = readLine(*line);
    } else {
        node.report(std::format(R"("{}" needs "line", from jamb to jamb)", door.name));
    }
    door.flowLimit = node.optionalNumber("flow_limit");
    if (const auto way = node.find("one_way")) door.oneWay = way->point();
    door.opensAt = node.optionalNumber("opens_at");
    door.closesAt = node.optionalNumber("closes_at");
    return door;
}

Zone readZone(const JsonNode& node, std::size_t number, Sources& sources) {
    Zone zone;
    if (!node.isObjectOf({"name", "area", "speed_factor", "up", "up_factor", "down_factor", "level"}))
        return zone;
    zone.level = readOptionalText(node, "level");
    zone.name = readName(node, std::format("zone{}", number));
    if (const auto region = node.find("area")) zone.area = readRegion(*region, sources);
    const auto up = node.find("up");
    if (up ? node.find("speed_factor").has_value() : node.find("up_factor") || node.find("down_factor")) {
        node.report(R"(takes either "speed_factor", or for a stair "up" with "up_factor" and "down_factor")");
    } else if (up) {
        zone.stair = {up->point(), node.optionalNumber("up_factor").value_or(Stair().upFactor),
                      node.optionalNumber("down_factor").value_or(Stair().downFactor)};
    } else {
        zone.speedFactor = node.optionalNumber("speed_factor").value_or(zone.speedFactor);
    }
    return zone;
}

Via readVia(const JsonNode& node) {
    if (!node.value().is_object()) return {node.point()};
    const auto point = node.find("point");
    if (!node.isObjectOf({"point", "radius", "level"}) || !point) {
        node.report(R"(needs "point")");
        return {};
    }
    return {point->point(), node.optionalNumber("radius").value_or(Via().radius),
            readOptionalText(node, "level")};
}

/// Only the speeds are kept, so a saved scenario does not depend on our table.
void readSpeeds(const JsonNode& node, bool hasStairs, CrowdSpec& crowd) {
    if (const auto population = node.find("population")) {
        std::size_t index = 0;
        readChoice(*population, namesOf(standardPopulations()), "standard population", index);
        const StandardPopulation& standard = standardPopulations()[index];
        crowd.speed = standard.speed;
        if (hasStairs) std::tie(crowd.speedDown, crowd.speedUp) = std::tie(standard.down, standard.up);
        if (node.find("speed")) population->report(R"(sets the speed; give it or "speed")");
    } else if (const auto speed = node.find("speed")) {
        crowd.speed = readDistribution(*speed);
    }
    if (const auto up = node.find("speed_up")) crowd.speedUp = readDistribution(*up);
    if (const auto down = node.find("speed_down")) crowd.speedDown = readDistribution(*down);
}

/// The defaults of its other values follow from this.
CrowdSpec readMobility(const JsonNode& node) {
    Mobility mobility = Mobility::Walking;
    if (const auto given = node.find("mobility")) readChoice(*given, mobilityNames(), "mobility", mobility);
    CrowdSpec crowd = mobility == Mobility::Wheelchair ? wheelchairUsers() : CrowdSpec();
    if (const auto lifts = node.find("uses_lifts");
        lifts && lifts->expect(lifts->value().is_boolean(), "true or false"))
        crowd.usesLifts = lifts->value().get<bool>();
    return crowd;
}

CrowdSpec readCrowd(const JsonNode& node, std::size_t number, bool hasStairs, Sources& sources) {
    if (!node.isObjectOf({"name",       "count",    "density",    "positions",
                          "area",       "speed",    "radius",     "delay",
                          "exit",       "rate",     "shape",      "aspect",
                          "population", "via",      "room",       "area_per_person",
                          "level",      "mobility", "uses_lifts", "speed_up",
                          "speed_down", "urgency"})) {
        return {};
    }
    CrowdSpec crowd = readMobility(node);
    crowd.level = readOptionalText(node, "level");
    crowd.rate = node.optionalNumber("rate");
    crowd.urgency = node.optionalNumber("urgency");
    crowd.name = readName(node, std::format("crowd{}", number));
    if (const auto count = node.find("count")) {
        crowd.count = std::min<std::uint64_t>(count->wholeNumber(), INT64_MAX);
    }
    crowd.density = node.optionalNumber("density");
    crowd.areaPerPerson = node.optionalNumber("area_per_person");
    if (const auto room = node.find("room")) crowd.room = room->text();
    if (const auto positions = node.find("positions")) {
        for (const JsonNode& position : positions->items()) crowd.positions.push_back(position.point());
    }
    if (const auto region = node.find("area")) crowd.area = readRegion(*region, sources);
    readSpeeds(node, hasStairs, crowd);
    if (const auto radius = node.find("radius")) crowd.radius = readDistribution(*radius);
    if (const auto delay = node.find("delay")) crowd.delay = readDistribution(*delay);
    if (const auto exit = node.find("exit")) crowd.exit = exit->text();
    if (isExitChoice(crowd.exit)) crowd.exit = lowerCase(crowd.exit);
    if (const auto via = node.find("via"))
        std::ranges::transform(via->items(), std::back_inserter(crowd.via), readVia);
    if (const auto shape = node.find("shape")) readChoice(*shape, shapeNames(), "shape", crowd.shape);
    if (const auto aspect = node.find("aspect")) {
        crowd.aspect = aspect->number();
        if (crowd.shape != BodyShape::Oval) aspect->report(R"(has no meaning without "shape": "oval")");
    }
    return crowd;
}

void readModelValue(const JsonNode& node, const std::string& key, ModelChoice& model) {
    if (node.value().is_string()) {
        model.options[key] = lowerCase(node.text());
    } else if (node.value().is_array()) {
        std::vector<std::string> words;
        for (const JsonNode& item : node.items()) words.push_back(lowerCase(item.text()));
        model.options[key] = joined(words, ",");
    } else {
        model.parameters[key] = node.number();
    }
}

ModelChoice readModel(const JsonNode& node) {
    ModelChoice model;
    if (node.value().is_string()) {
        model.name = lowerCase(node.text());
    } else if (node.expect(node.value().is_object(), R"(a name or {"name": ..., parameters...})")) {
        model.name = lowerCase(readName(node, model.name));
        for (const auto& entry : node.value().items()) {
            if (const auto value = node.find(entry.key()); value && entry.key() != "name")
                readModelValue(*value, entry.key(), model);
        }
        // Files saved before sets had names spell out these five, and keep the model that they were saved
        // with.
        const auto given = [&](const char* key) { return model.parameters.contains(key); };
        if (std::ranges::all_of(
                std::array{"time_step", "time_gap", "standstill_gap", "repulsion_length", "smoothing_time"},
                given))
            model.options.try_emplace("set", "measured-1");
        if (const std::string meant = modelOf(model); meant != model.name) {
            if (node.find("name"))
                node.report(
                    std::format(R"(its set or one of its keys belongs to the model "{}", and not to "{}")",
                                meant, model.name));
            model.name = meant;
        }
    }
    return model;
}

Background readBackground(const JsonNode& node, const Sources& sources) {
    Background background;
    if (!node.isObjectOf({"file", "origin", "width", "opacity"})) return background;
    if (const auto file = node.find("file"))
        background.file = (sources.folder / file->text()).lexically_normal();
    if (const auto origin = node.find("origin")) background.origin = origin->point();
    background.width = node.requiredNumber("width");
    background.opacity = node.optionalNumber("opacity").value_or(background.opacity);
    return background;
}

/// A newer format is refused alone, since its keys would only add misleading problems.
bool readsFormat(const JsonNode& root) {
    const auto format = root.find("format");
    if (!format) return true;
    const std::uint64_t number = format->wholeNumber();
    if (number > kScenarioFormat) {
        format->report(std::format("format {} is newer than this version of Throng, which reads up to {}",
                                   number, kScenarioFormat));
    } else if (format->value() == 0) {
        format->report("formats start at 1");
    }
    return number <= kScenarioFormat;
}

Scenario readScenario(const JsonNode& root, Sources& sources) {
    Scenario scenario;
    if (!readsFormat(root) ||
        !root.isObjectOf({"$schema", "format", "name",  "room",       "walkable", "obstacles", "exits",
                          "crowds",  "model",  "seed",  "background", "lines",    "areas",     "zones",
                          "walk_on", "doors",  "rooms", "levels",     "stairs",   "lifts",     "refuges"})) {
        return scenario;
    }
    const auto itemsOf = [&](const char* key) { return readList(root, key); };
    readBuilding(root, sources, scenario);
    scenario.name = readName(root, "");
    if (const auto room = root.find("room")) scenario.room = readRoom(*room);
    if (const auto walkable = root.find("walkable")) scenario.walkable = readRegion(*walkable, sources);
    for (const JsonNode& obstacle : itemsOf("obstacles"))
        scenario.obstacles.push_back(readRegion(obstacle, sources));
    for (const JsonNode& exit : itemsOf("exits")) {
        scenario.exits.push_back(readExit(exit, scenario.exits.size() + 1, sources));
    }
    for (const JsonNode& crowd : itemsOf("crowds")) {
        scenario.crowds.push_back(
            readCrowd(crowd, scenario.crowds.size() + 1, !scenario.stairs.empty(), sources));
    }
    for (const JsonNode& zone : itemsOf("zones"))
        scenario.zones.push_back(readZone(zone, scenario.zones.size() + 1, sources));
    for (const JsonNode& line : itemsOf("lines"))
        readNamedShape(line, "line", "line", readLine, scenario.gauges.lines);
    const auto readArea = [&](const JsonNode& node) { return readRegion(node, sources); };
    for (const JsonNode& region : itemsOf("areas"))
        readNamedShape(region, "area", "area", readArea, scenario.gauges.areas);
    for (const JsonNode& room : itemsOf("rooms"))
        readNamedShape(room, "room", "area", readArea, scenario.rooms);
    for (const JsonNode& door : itemsOf("doors"))
        scenario.doors.push_back(readDoor(door, scenario.doors.size() + 1));
    if (const auto model = root.find("model")) scenario.model = readModel(*model);
    if (const auto seed = root.find("seed")) scenario.seed = seed->wholeNumber();
    if (const auto walkOn = root.find("walk_on")) scenario.walkOn = walkOn->number();
    if (const auto picture = root.find("background")) scenario.background = readBackground(*picture, sources);
    return scenario;
}

Scenario load(const fs::path& file, const std::vector<std::string>& overrides,
              std::vector<Problem> (*check)(const Scenario&)) {
    try {
        Scenario scenario = parseScenario(readText(file), file.parent_path(), overrides);
        if (scenario.name.empty()) scenario.name = file.stem().string();
        if (auto problems = check(scenario); !problems.empty()) throw InputError(std::move(problems));
        return scenario;
    } catch (const InputError& error) {
        throw error.within(file.string());
    }
}

}  // namespace

Scenario parseScenario(const std::string& json, const fs::path& folder,
                       const std::vector<std::string>& overrides) {
    nlohmann::json document = parseJson(json);
    if (document.is_object()) applyOverrides(document, overrides);
    std::vector<Problem> problems;
    Sources sources{folder};
    Scenario scenario = readScenario(JsonNode(document, "", problems), sources);
    if (!problems.empty()) throw InputError(std::move(problems));
    return scenario;
}

Scenario loadScenario(const fs::path& file, const std::vector<std::string>& overrides) {
    return load(file, overrides, validate);
}

Scenario loadDraft(const fs::path& file) {
    return load(file, {}, pastLimits);
}

}  // namespace throng
