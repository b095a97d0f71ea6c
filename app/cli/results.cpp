#include "app/cli/results.hpp"

#include <format>
#include <iostream>
#include <utility>

#include "analysis/export/run_folder.hpp"
#include "analysis/measures/evacuation.hpp"
#include "analysis/measures/gauge_readers.hpp"
#include "analysis/measures/player_score.hpp"
#include "core/geometry/planar.hpp"
#include "core/scenario/catalogue.hpp"

namespace throng::cli {
namespace {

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

void Results::publish(const Analysis& analysis, SummaryExtras extras) {
    const RunRecord& record = analysis.record;
    const Fields& fields = analysis.fields;
    const auto paint = [&] {
        if (!arguments_.noImages) arguments_.paint(folder_, analysis, arguments_.fields);
    };
    detail::publishRun(folder_, analysis, std::move(extras), paint);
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
    return detail::withGauges(stored, output.gauges);
}

}  // namespace throng::cli
