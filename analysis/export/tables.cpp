#include "analysis/export/tables.hpp"

#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <ostream>

#include "analysis/export/csv_row.hpp"
#include "analysis/measures/curves.hpp"
#include "analysis/measures/evacuation.hpp"
#include "core/scenario/levels.hpp"

namespace throng {
namespace {

using detail::CsvRow;
using detail::rounded;
using Json = nlohmann::ordered_json;

Json roundedOrNull(std::optional<double> value) {
    return value ? Json(rounded(*value)) : Json();
}

CsvRow& addId(CsvRow& row, const RunRecord& record, std::size_t id) {
    if (!record.source) return row.whole(id);
    return row.text(record.source->ids[id]);
}

void addMeasures(const Measures& measures, Json& json) {
    json["lines"] = json["areas"] = Json::array();
    for (const LineMeasure& line : measures.lines) {
        json["lines"].push_back({{"name", line.name},
                                 {"length_m", rounded(line.length)},
                                 {"crossings", line.crossings.size()},
                                 {"flow_per_s", roundedOrNull(line.flow)}});
    }
    for (const auto& [name, size, states, mean] : measures.areas) {
        json["areas"].push_back({{"name", name},
                                 {"area_m2", rounded(size)},
                                 {"density", rounded(mean.density)},
                                 {"voronoi_density", roundedOrNull(mean.voronoiDensity)},
                                 {"speed", roundedOrNull(mean.speed)},
                                 {"voronoi_speed", roundedOrNull(mean.voronoiSpeed)}});
    }
    for (const StoreyMeasure& storey : measures.storeys) {
        json["levels"].push_back({{"name", storey.name},
                                  {"elevation_m", rounded(storey.elevation)},
                                  {"people_at_start", storey.peopleAtStart},
                                  {"cleared_s", roundedOrNull(storey.cleared)}});
    }
}

void addCongestion(const Fields& fields, Json& json) {
    json["congestion"] = {{"method", fields.congested.method}, {"places", Json::array()}};
    for (const CongestedPlace& place : fields.congestion) {
        json["congestion"]["places"].push_back({{"x", rounded(place.position.x())},
                                                {"y", rounded(place.position.y())},
                                                {"duration_s", rounded(place.duration)},
                                                {"from_s", rounded(place.from)},
                                                {"to_s", rounded(place.to)},
                                                {"area_m2", rounded(place.area)},
                                                {"peak_density", rounded(place.peakDensity)}});
        if (!place.level.empty()) json["congestion"]["places"].back()["level"] = place.level;
    }
}

void addRefuges(const RunRecord& record, Json& json) {
    json["sheltered"] = record.outcome.sheltered.size();
    Json& refuges = json["refuges"];
    for (const Refuge& refuge : record.scenario.refuges)
        refuges.push_back({{"name", refuge.name}, {"count", 0}, {"last_s", nullptr}});
    for (const Sheltered& one : record.outcome.sheltered) {
        Json& refuge = refuges.at(one.refuge);
        refuge["count"] = refuge["count"].get<std::size_t>() + 1;
        refuge["last_s"] = rounded(one.time);
    }
}

/// Nothing where it is unknown, as in a run that was killed.
std::optional<double> doseOf(const RunRecord& record, std::size_t id, double Dose::* kind) {
    const std::vector<Dose>& doses = record.outcome.doses;
    return id < doses.size() && !std::isnan(doses[id].*kind) ? std::optional(doses[id].*kind) : std::nullopt;
}

std::optional<Eigen::Index> leastCellOf(const Field& field) {
    if (!field.hasData.any()) return {};
    Eigen::Index cell = 0;
    field.hasData.select(field.values, HUGE_VAL).minCoeff(&cell);
    return cell;
}

void addSmoke(const RunRecord& record, const Fields& fields, Json& json) {
    std::optional<double> gases;
    std::optional<double> heat;
    std::size_t unknown = 0;
    std::size_t pastLimit = 0;
    std::size_t incapacitated = 0;
    for (std::size_t id = 0; id < record.people.size(); ++id) {
        const auto ofGases = doseOf(record, id, &Dose::gases);
        const auto ofHeat = doseOf(record, id, &Dose::heat);
        gases = std::max(gases, ofGases);
        heat = std::max(heat, ofHeat);
        unknown += ofGases ? 0 : 1;
        pastLimit += std::max(ofGases, ofHeat) >= record.scenario.tenability.dose ? 1 : 0;
        incapacitated += std::max(ofGases, ofHeat) >= 1.0 ? 1 : 0;
    }
    Json& smoke = json["smoke"];
    smoke = {{"max_fed", roundedOrNull(gases)}, {"max_heat_dose", roundedOrNull(heat)},
             {"without_fed", unknown},          {"past_dose_limit", pastLimit},
             {"incapacitated", incapacitated},  {"min_aset_s", nullptr},
             {"min_margin_s", nullptr},         {"min_margin_at", nullptr}};
    if (!gases && !heat) smoke["past_dose_limit"] = smoke["incapacitated"] = nullptr;
    if (const auto cell = leastCellOf(fields.aset)) smoke["min_aset_s"] = rounded(fields.aset.values[*cell]);
    if (const auto cell = leastCellOf(fields.margin)) {
        const Grid& grid = fields.grid;
        smoke["min_margin_s"] = rounded(fields.margin.values[*cell]);
        smoke["min_margin_at"] = {{"x", rounded(grid.centre(*cell).x())},
                                  {"y", rounded(grid.centre(*cell).y())}};
        if (!grid.surfaces.empty()) smoke["min_margin_at"]["level"] = grid.surfaceNames[grid.surfaces[*cell]];
    }
}

}  // namespace

void writeLinesCsv(std::ostream& out, const RunRecord& record, const Measures& measures) {
    out << "line,time_s,count,id\n";
    CsvRow row;
    for (const LineMeasure& line : measures.lines) {
        std::size_t count = 0;
        for (const auto& [time, person] : line.crossings)
            addId(row.text(line.name).measure(time).whole(++count), record, person).writeTo(out);
    }
}

void writeAreasCsv(std::ostream& out, const Measures& measures) {
    out << "area,time_s,density,speed,voronoi_density,voronoi_speed\n";
    CsvRow row;
    for (const AreaMeasure& measure : measures.areas) {
        for (std::size_t i = 0; i < measure.states.size(); ++i) {
            const AreaState& state = measure.states[i];
            row.text(measure.name).measure(measures.times[i]).measure(state.density).measure(state.speed);
            row.measure(state.voronoiDensity).measure(state.voronoiSpeed).writeTo(out);
        }
    }
}

void writeDoorsCsv(std::ostream& out, const Measures& measures) {
    out << "name,kind,level,width_m,count,first_s,last_s,flow_per_s,max_queue,mean_wait_s\n";
    CsvRow row;
    for (const DoorMeasure& door : measures.doors) {
        constexpr std::array kKinds{"door", "exit", "stair", "lift"};
        row.text(door.name).text(kKinds.at(static_cast<std::size_t>(door.kind))).text(door.level);
        row.measure(door.width).whole(door.count).measure(door.first).measure(door.last).measure(door.flow);
        row.whole(door.maxQueue).measure(door.meanWait).writeTo(out);
    }
}

void writeRoomsCsv(std::ostream& out, const Measures& measures) {
    out << "name,level,area_m2,people_at_start,cleared_s\n";
    CsvRow row;
    for (const RoomMeasure& room : measures.rooms)
        row.text(room.name)
            .text(room.level)
            .measure(room.size)
            .whole(room.peopleAtStart)
            .measure(room.cleared)
            .writeTo(out);
}

void writeLevelsCsv(std::ostream& out, const Measures& measures) {
    out << "name,elevation_m,people_at_start,cleared_s\n";
    CsvRow row;
    for (const StoreyMeasure& storey : measures.storeys)
        row.text(storey.name)
            .measure(storey.elevation)
            .whole(storey.peopleAtStart)
            .measure(storey.cleared)
            .writeTo(out);
}

void writePeopleCsv(std::ostream& out, const RunRecord& record) {
    const Scenario& scenario = record.scenario;
    const std::vector<std::string> exits = exitNamesOf(record);
    out << "id,crowd,start_x,start_y,speed,radius,delay,exit,exit_time_s,distance_m"
        << (scenario.levels.empty() ? "" : ",start_level")
        << (scenario.refuges.empty() ? "" : ",refuge,refuge_time_s") << (scenario.smoke.empty() ? "" : ",fed")
        << (record.groups.empty() ? "" : ",group") << '\n';
    std::vector<std::string> levels;
    levels.reserve(scenario.crowds.size());
    for (const CrowdSpec& crowd : scenario.crowds)
        levels.push_back(detail::levelName(scenario, detail::levelIndex(scenario, crowd)));
    std::map<std::size_t, Sheltered> sheltered;
    for (const Sheltered& one : record.outcome.sheltered) sheltered[one.person] = one;
    CsvRow row;
    std::size_t id = 0;
    const auto ifSimulated = [&](double value) {
        return record.source ? std::nullopt : std::optional(value);
    };
    for (const Person& person : record.people) {
        addId(row, record, id++).text(record.scenario.crowds.at(person.crowd).name);
        row.measure(person.start.x()).measure(person.start.y());
        row.measure(ifSimulated(person.speed)).measure(ifSimulated(person.radius)).measure(person.delay);
        if (person.departure) {
            row.text(exits.at(person.departure->exit)).measure(person.departure->time);
        } else {
            row.text("").text("");
        }
        row.measure(person.distance);
        if (!scenario.levels.empty()) row.text(levels[person.crowd]);
        if (const auto one = sheltered.find(id - 1); one != sheltered.end()) {
            row.text(scenario.refuges.at(one->second.refuge).name).measure(one->second.time);
        } else if (!scenario.refuges.empty()) {
            row.text("").text("");
        }
        if (!scenario.smoke.empty()) row.number(doseOf(record, id - 1, &Dose::gases), 6);
        if (!record.groups.empty()) row.whole(record.groups[id - 1]);
        row.writeTo(out);
    }
}

void writeFieldsCsv(std::ostream& out, const Fields& fields) {
    constexpr int kDigits = 9;
    const std::vector<const Field*> columns = fields.all();
    CsvRow row;
    row.text("x").text("y");
    for (const Field* field : columns) row.text(field->name);
    if (!fields.grid.surfaceNames.empty()) row.text("level");
    row.writeTo(out);
    for (Eigen::Index i = 0; i < std::ssize(fields.grid.cells); ++i) {
        const Point centre = fields.grid.centre(i);
        row.measure(centre.x()).measure(centre.y());
        for (const Field* field : columns) {
            row.number(field->hasData[i] ? std::optional(field->values[i]) : std::nullopt, kDigits);
        }
        if (!fields.grid.surfaceNames.empty()) row.text(fields.grid.surfaceNames[fields.grid.surfaces[i]]);
        row.writeTo(out);
    }
}

void writeCurvesCsv(std::ostream& out, const RunRecord& record) {
    const detail::Curves curves = detail::curvesOf(record);
    CsvRow row;
    row.text("time_s").text("remaining");
    for (const std::string& exit : exitNamesOf(record)) row.text("flow_" + exit);
    row.writeTo(out);
    for (std::size_t i = 0; i < curves.times.size(); ++i) {
        row.measure(curves.times[i]).measure(curves.remaining[i]);
        for (const std::vector<double>& flow : curves.flows) row.measure(flow[i]);
        row.writeTo(out);
    }
}

void writeSummaryJson(std::ostream& out, const RunRecord& record, const Fields& fields,
                      const SummaryExtras& extras) {
    const Evacuation evacuation = summarise(record);
    const Outcome& outcome = record.outcome;
    Json json{{"name", record.scenario.name},
              {"status", nameOf(outcome.status)},
              {"people", evacuation.people},
              {"evacuated", evacuation.evacuated},
              {"remaining", evacuation.remaining},
              {"trapped", evacuation.trapped},
              {"evacuation_time_s", roundedOrNull(evacuation.time)},
              {"end_time_s", rounded(outcome.endTime)},
              {"max_overlap_m", rounded(outcome.maxOverlap)},
              {"exits", Json::array()},
              {"stuck", Json::array()},
              {"warnings", outcome.warnings},
              {"agent_steps", outcome.agentSteps}};
    for (const ExitUse& exit : evacuation.exits) {
        json["exits"].push_back(
            {{"name", exit.name}, {"count", exit.count}, {"flow_per_s", roundedOrNull(exit.flow)}});
    }
    for (const StuckPlace& place : outcome.stuck) {
        json["stuck"].push_back({{"x", rounded(place.position.x())},
                                 {"y", rounded(place.position.y())},
                                 {"people", place.people},
                                 {"trapped", place.trapped}});
        if (!place.level.empty()) json["stuck"].back()["level"] = place.level;
    }
    if (!record.scenario.refuges.empty()) addRefuges(record, json);
    if (!record.scenario.smoke.empty()) addSmoke(record, fields, json);
    if (extras.stepTime) json["step_time_s"] = rounded(*extras.stepTime);
    if (extras.frames) json["frames"] = *extras.frames;
    json["frame_rate"] = rounded(record.source ? record.source->frameRate : 1 / record.frameInterval);
    if (extras.measures != nullptr) addMeasures(*extras.measures, json);
    if (!fields.congested.name.empty()) addCongestion(fields, json);
    json["fields"] = {{"cell_m", fields.grid.cellSize},
                      {"origin", {fields.grid.origin.x(), fields.grid.origin.y()}},
                      {"from_s", rounded(fields.from)},
                      {"to_s", rounded(fields.to)},
                      {"frames", fields.frames}};
    if (record.player) json["player"] = record.player->id;
    json["seed"] = record.scenario.seed;
    json["model"]["name"] = record.scenario.model.name;
    for (const auto& [name, value] : record.scenario.model.options) json["model"][name] = value;
    for (const auto& [name, value] : record.scenario.model.parameters) json["model"][name] = value;
    json["version"] = record.version;
    if (extras.optionalFiles) json["optional_files"] = *extras.optionalFiles;
    if (record.source) {
        for (const char* key :
             {"status", "trapped", "max_overlap_m", "stuck", "agent_steps", "seed", "model"})
            json.erase(key);
        json["source"] = record.source->file;
    }
    out << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace throng
