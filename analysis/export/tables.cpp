#include "analysis/export/tables.hpp"

#include <nlohmann/json.hpp>
#include <ostream>

#include "analysis/export/csv_row.hpp"
#include "analysis/measures/curves.hpp"
#include "analysis/measures/evacuation.hpp"

namespace throng {
namespace {

using detail::CsvRow;
using detail::rounded;
using Json = nlohmann::ordered_json;

Json roundedOrNull(std::optional<double> value) {
    return value ? Json(rounded(*value)) : Json();
}

}  // namespace

void writePeopleCsv(std::ostream& out, const RunRecord& record) {
    const std::vector<Exit> exits = exitsOf(record.scenario);
    out << "id,crowd,start_x,start_y,speed,radius,delay,exit,exit_time_s,distance_m\n";
    CsvRow row;
    double id = 0;
    for (const Person& person : record.people) {
        row.measure(id++).text(record.scenario.crowds.at(person.crowd).name);
        row.measure(person.start.x()).measure(person.start.y());
        row.measure(person.speed).measure(person.radius).measure(person.delay);
        if (person.departure) {
            row.text(exits.at(person.departure->exit).name).measure(person.departure->time);
        } else {
            row.text("").text("");
        }
        row.measure(person.distance).writeTo(out);
    }
}

void writeFieldsCsv(std::ostream& out, const Fields& fields) {
    constexpr int kDigits = 9;
    const std::vector<const Field*> columns = fields.all();
    CsvRow row;
    row.text("x").text("y");
    for (const Field* field : columns) row.text(field->name);
    row.writeTo(out);
    for (Eigen::Index i = 0; i < std::ssize(fields.grid.cells); ++i) {
        const Point centre = fields.grid.centre(i);
        row.measure(centre.x()).measure(centre.y());
        for (const Field* field : columns) {
            row.number(field->hasData[i] ? std::optional(field->values[i]) : std::nullopt, kDigits);
        }
        row.writeTo(out);
    }
}

void writeCurvesCsv(std::ostream& out, const RunRecord& record) {
    const detail::Curves curves = detail::curvesOf(record);
    CsvRow row;
    row.text("time_s").text("remaining");
    for (const Exit& exit : exitsOf(record.scenario)) row.text("flow_" + exit.name);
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
    }
    if (extras.stepTime) json["step_time_s"] = rounded(*extras.stepTime);
    if (extras.frames) json["frames"] = *extras.frames;
    json["frame_rate"] = rounded(1 / record.frameInterval);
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
    out << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace throng
