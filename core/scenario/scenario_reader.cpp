#include <algorithm>
#include <array>
#include <format>

#include "core/scenario/building_reader.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/crowd_reader.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/overrides.hpp"

#include "core/scenario/scenario_file.hpp"
#include "core/scenario/smoke_values.hpp"
#include "core/scenario/text_file.hpp"
#include "core/scenario/validation.hpp"

namespace throng {
namespace {

using namespace detail;
namespace fs = std::filesystem;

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
        !root.isObjectOf({"$schema", "format",    "name",    "room",     "walkable",    "obstacles",
                          "exits",   "crowds",    "model",   "seed",     "background",  "lines",
                          "areas",   "zones",     "walk_on", "doors",    "rooms",       "levels",
                          "stairs",  "lifts",     "refuges", "profiles", "detection_s", "alarm_s",
                          "smoke",   "tenability"})) {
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
    readPeople(root, sources, scenario);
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
    scenario.detectionTime = root.optionalNumber("detection_s").value_or(0);
    scenario.alarmTime = root.optionalNumber("alarm_s").value_or(0);
    readSmoke(root, sources, scenario);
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
