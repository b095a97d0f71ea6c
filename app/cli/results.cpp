#include "app/cli/results.hpp"

#include <format>
#include <iostream>
#include <utility>

#include "analysis/measures/evacuation.hpp"
#include "analysis/measures/gauge_readers.hpp"
#include "analysis/measures/player_score.hpp"
#include "core/geometry/planar.hpp"
#include "core/models/catalogue.hpp"

namespace throng::cli {
namespace {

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
        std::cerr << std::format("  {} {} near {}\n", places[i].people,
                                 places[i].trapped ? "trapped with no route to an exit" : "stuck",
                                 detail::describe(Point((places[i].position * 10).array().round() / 10)));
    }
    if (places.size() > kMostShown) {
        std::cerr << std::format("  summary.json lists {} more places\n", places.size() - kMostShown);
    }
}

}  // namespace

Results::Results(OutputArguments arguments) : arguments_(std::move(arguments)), folder_(arguments_.folder) {}

void Results::writeMeasureFiles(const Analysis& analysis) {
    const Measures& measures = analysis.measures;
    const auto writeIf = [&](bool wanted, const char* name,
                             const std::function<void(std::ostream&)>& content) {
        if (wanted) folder_.write(name, content);
        if (!wanted) folder_.retire(name);
    };
    writeIf(!measures.lines.empty(), "lines.csv",
            [&](std::ostream& out) { writeLinesCsv(out, analysis.record, measures); });
    writeIf(!measures.areas.empty(), "areas.csv", [&](std::ostream& out) { writeAreasCsv(out, measures); });
}

void Results::publish(const Analysis& analysis, SummaryExtras extras) {
    const RunRecord& record = analysis.record;
    const Fields& fields = analysis.fields;
    extras.measures = &analysis.measures;
    writeMeasureFiles(analysis);
    folder_.write("people.csv", [&](std::ostream& out) { writePeopleCsv(out, record); });
    folder_.write("fields.csv", [&](std::ostream& out) { writeFieldsCsv(out, fields); });
    for (const auto& image : kImages) folder_.retire(image.first + std::string(".png"));
    folder_.retire("measures.png");
    if (!arguments_.noImages) arguments_.paint(folder_, analysis, arguments_.fields);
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
}

Gauges withFlags(const Gauges& stored, const OutputArguments& output) {
    return {named(output.gauges.lines, stored.lines, "line"),
            named(output.gauges.areas, stored.areas, "area")};
}

void printWarnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) std::cerr << "warning: " << warning << '\n';
}

}  // namespace throng::cli
