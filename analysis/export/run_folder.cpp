#include "analysis/export/run_folder.hpp"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

namespace throng::detail {
namespace {

std::vector<std::string> optionalFiles() {
    std::vector<std::string> names{"lines.csv", "areas.csv", "measures.png", "levels.png",
                                   "doors.csv", "rooms.csv", "levels.csv"};
    for (const auto& image : kImages) names.push_back(image.first + std::string(".png"));
    for (const char* image : kSmokeImages) names.push_back(image + std::string(".png"));
    return names;
}

template <typename Gauge>
std::vector<Gauge> named(std::vector<Gauge> gauges, const std::vector<Gauge>& stored, const char* stem) {
    int number = 0;
    for (Gauge& gauge : gauges) {
        if (!gauge.name.empty()) continue;
        const auto hasName = [&](const Gauge& other) {  // also as one of the copies on each storey of tracks
            return other.name == gauge.name || other.name.starts_with(gauge.name + " (");
        };
        while (gauge.name.empty() || std::ranges::any_of(stored, hasName))
            gauge.name = stem + std::to_string(++number);
    }
    gauges.insert(gauges.end(), stored.begin(), stored.end());
    return gauges;
}

/// Only those that the earlier summary claims, since a user's own file may have such a name.
void retireOptionalFiles(OutputFolder& folder) {
    const auto earlier = nlohmann::json::parse(std::ifstream(folder.path() / "summary.json"), nullptr, false);
    if (!earlier.contains("evacuated")) return;
    // Without the list, it is from a release that had only these.
    const auto claimed =
        earlier.value("optional_files", nlohmann::json{"direction.png", "density.png", "time_to_exit.png"});
    for (const std::string& name : optionalFiles()) {
        if (std::ranges::count(claimed, nlohmann::json(name)) > 0) folder.retire(name);
    }
}

void writeSummaryBeside(const std::vector<std::string>& files, std::ostream& out, const Analysis& analysis,
                        SummaryExtras extras) {
    extras.measures = &analysis.measures;
    std::erase_if(extras.optionalFiles.emplace(optionalFiles()),
                  [&](const std::string& name) { return std::ranges::count(files, name) == 0; });
    writeSummaryJson(out, analysis.record, analysis.fields, extras);
}

}  // namespace

std::vector<TableFile> tablesOf(const Analysis& analysis) {
    const RunRecord& record = analysis.record;
    const Measures& measures = analysis.measures;
    return {
        {"lines.csv", [&](std::ostream& out) { writeLinesCsv(out, record, measures); },
         !measures.lines.empty()},
        {"areas.csv", [&](std::ostream& out) { writeAreasCsv(out, measures); }, !measures.areas.empty()},
        {"doors.csv", [&](std::ostream& out) { writeDoorsCsv(out, measures); }, !record.source},
        {"rooms.csv", [&](std::ostream& out) { writeRoomsCsv(out, measures); }, !record.source},
        {"levels.csv", [&](std::ostream& out) { writeLevelsCsv(out, measures); }, !measures.storeys.empty()},
        {"people.csv", [&](std::ostream& out) { writePeopleCsv(out, record); }},
        {"fields.csv", [&](std::ostream& out) { writeFieldsCsv(out, analysis.fields); }}};
}

void writeSummary(std::ostream& out, const Analysis& analysis, SummaryExtras extras) {
    std::vector<std::string> files;
    for (const TableFile& table : tablesOf(analysis)) {
        if (table.applies) files.push_back(table.name);
    }
    writeSummaryBeside(files, out, analysis, std::move(extras));
}

void publishRun(OutputFolder& folder, const Analysis& analysis, SummaryExtras extras,
                const std::function<void()>& paint) {
    retireOptionalFiles(folder);
    for (const TableFile& table : tablesOf(analysis)) {
        if (table.applies) folder.write(table.name, table.write);
    }
    paint();
    folder.write("summary.json", [&](std::ostream& out) {
        writeSummaryBeside(folder.stagedNames(), out, analysis, std::move(extras));
    });
    folder.publish();
}

Gauges withGauges(const Gauges& stored, const Gauges& added) {
    return {named(added.lines, stored.lines, "line"), named(added.areas, stored.areas, "area")};
}

}  // namespace throng::detail
