#include "app/cli/results.hpp"

#include <format>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <utility>

#include "analysis/measures/evacuation.hpp"
#include "analysis/measures/gauge_readers.hpp"
#include "analysis/measures/player_score.hpp"
#include "core/geometry/planar.hpp"
#include "core/scenario/catalogue.hpp"

namespace throng::cli {
namespace {

std::vector<std::string> optionalFiles() {
    std::vector<std::string> names{"lines.csv", "areas.csv", "measures.png", "levels.png",
                                   "doors.csv", "rooms.csv", "levels.csv"};
    for (const auto& image : kImages) names.push_back(image.first + std::string(".png"));
    return names;
}

template <typename Gauge>
std::vector<Gauge> named(std::vector<Gauge> gauges, const std::vector<Gauge>& stored, const char* stem) {
    int number = 0;
    for (Gauge& gauge : gauges) {
        while (gauge.name.empty() || std::ranges::count(stored, gauge.name, &Gauge::name) > 0)
            gauge.name = stem + std::to_string(++number);
    }
    gauges.insert(gauges.end(), stored.begin(), stored.end());
    return gauges;
}

void printStuckPlaces(const std::vector<StuckPlace>& places) {
    constexpr std::size_t kMostShown = 10;
    for (std::size_t i = 0; i < std::min(places.size(), kMostShown); ++i) {
        std::cerr << std::format("  {} {} near {}{}\n", places[i].people,
                                 places[i].trapped ? "trapped with no route to an exit" : "stuck",
                                 detail::describe(Point((places[i].position * 10).array().round() / 10)),
                                 places[i].level.empty() ? "" : " on “" + places[i].level + "”");
    }
    if (places.size() > kMostShown) {
        std::cerr << std::format("  summary.json lists {} more places\n", places.size() - kMostShown);
    }
}

}  // namespace

Results::Results(OutputArguments arguments) : arguments_(std::move(arguments)), folder_(arguments_.folder) {}

/// Only those that the earlier summary claims, since a user's own file may have such a name.
void Results::retireOptionalFiles() {
    const auto earlier =
        nlohmann::json::parse(std::ifstream(folder_.path() / "summary.json"), nullptr, false);
    if (!earlier.contains("evacuated")) return;
    // Without the list, it is from a release that had only these.
    const auto claimed =
        earlier.value("optional_files", nlohmann::json{"direction.png", "density.png", "time_to_exit.png"});
    for (const std::string& name : optionalFiles()) {
        if (std::ranges::count(claimed, nlohmann::json(name)) > 0) folder_.retire(name);
    }
}

void Results::publish(const Analysis& analysis, SummaryExtras extras) {
    const RunRecord& record = analysis.record;
    const Fields& fields = analysis.fields;
    extras.measures = &analysis.measures;
    retireOptionalFiles();
    if (!analysis.measures.lines.empty())
        folder_.write("lines.csv", [&](std::ostream& out) { writeLinesCsv(out, record, analysis.measures); });
    if (!analysis.measures.areas.empty())
        folder_.write("areas.csv", [&](std::ostream& out) { writeAreasCsv(out, analysis.measures); });
    if (!record.source) {
        folder_.write("doors.csv", [&](std::ostream& out) { writeDoorsCsv(out, analysis.measures); });
        folder_.write("rooms.csv", [&](std::ostream& out) { writeRoomsCsv(out, analysis.measures); });
    }
    if (!analysis.measures.storeys.empty())
        folder_.write("levels.csv", [&](std::ostream& out) { writeLevelsCsv(out, analysis.measures); });
    folder_.write("people.csv", [&](std::ostream& out) { writePeopleCsv(out, record); });
    folder_.write("fields.csv", [&](std::ostream& out) { writeFieldsCsv(out, fields); });

    if (!arguments_.noImages) arguments_.paint(folder_, analysis, arguments_.fields);
    std::erase_if(extras.optionalFiles.emplace(optionalFiles()),
                  [staged = folder_.stagedNames()](const std::string& name) {
                      return std::ranges::count(staged, name) == 0;
                  });
    folder_.write("summary.json", [&](std::ostream& out) { writeSummaryJson(out, record, fields, extras); });
    folder_.publish();
    print(record);
    if (arguments_.quiet) return;
    if (const auto score = scorePlayer(record, fields)) std::cout << describeScore(*score) << '\n';
    for (const std::string& line : detail::describeMeasures(analysis.measures, fields))
        std::cout << "  " << line << '\n';
    std::cout << "Results are in " << arguments_.folder.string() << '\n';
}

void Results::print(const RunRecord& record) const {
    const std::string outcome = std::format("{}: {}\n", record.scenario.name, describeOutcome(record));
    if (record.outcome.status != Status::Complete) {
        std::cerr << outcome;
        printStuckPlaces(record.outcome.stuck);
    } else if (!arguments_.quiet) {
        std::cout << outcome;
    }
    if (arguments_.quiet || record.source) return;
    std::cout << "  Model " << detail::describeModel(record.scenario.model) << '\n';
    for (const ExitUse& exit : summarise(record).exits) {
        std::cout << std::format("  {}: {} out{}\n", exit.name, exit.count,
                                 exit.flow ? std::format(", {:.2f} persons/s", *exit.flow) : "");
    }
    for (std::size_t refuge = 0; refuge < record.scenario.refuges.size(); ++refuge) {
        if (const auto count = std::ranges::count(record.outcome.sheltered, refuge, &Sheltered::refuge);
            count > 0)
            std::cout << std::format("  {}: {} waiting\n", record.scenario.refuges[refuge].name, count);
    }
}

Gauges withFlags(const Gauges& stored, const OutputArguments& output) {
    return {named(output.gauges.lines, stored.lines, "line"),
            named(output.gauges.areas, stored.areas, "area")};
}

}  // namespace throng::cli
