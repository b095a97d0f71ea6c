#include "analysis/export/tables.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <ostream>
#include <string_view>

#include "analysis/measures/curves.hpp"
#include "analysis/measures/evacuation.hpp"

namespace throng {
namespace {

using Json = nlohmann::ordered_json;

/// To the micrometre or microsecond, which hides the noise of sums such as 3 × 0.1, and the sign of zero.
double rounded(double value) {
    return std::round(value * 1e6) / 1e6 + 0.0;
}

class CsvRow {
public:
    /// An empty cell for no value.
    CsvRow& number(std::optional<double> value, int digits) {
        std::array<char, 32> text{};
        if (value) {
            line_.append(text.data(), std::to_chars(text.data(), text.data() + text.size(), *value + 0.0,
                                                    std::chars_format::general, digits)
                                          .ptr);
        }
        line_ += ',';
        return *this;
    }

    /// A length, speed or time, of any size.
    CsvRow& measure(std::optional<double> value) { return number(value ? rounded(*value) : value, 15); }

    /// A leading apostrophe keeps a spreadsheet from running the text as a formula.
    CsvRow& text(std::string_view value) {
        const bool quoted = value.find_first_of(",;\t\"\r\n") != std::string_view::npos;
        if (quoted) line_ += '"';
        const std::size_t first = value.find_first_not_of(" \t\r\n");
        if (first != std::string_view::npos && value.find_first_of("=+-@") == first) line_ += '\'';
        for (const char letter : value) line_.append(letter == '"' ? 2 : 1, letter);
        line_ += quoted ? "\"," : ",";
        return *this;
    }

    void writeTo(std::ostream& out) {
        line_.back() = '\n';
        out << line_;
        line_.clear();
    }

private:
    std::string line_;
};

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
