#include "app/cli/results.hpp"

#include <format>
#include <iostream>
#include <utility>

#include "analysis/measures/evacuation.hpp"
#include "core/geometry/planar.hpp"

namespace throng::cli {
namespace {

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

Results::Results(OutputArguments arguments) : arguments_(std::move(arguments)), folder_(arguments_.folder) {
    if (!arguments_.noImages) images_.emplace();
}

void Results::publish(const RunRecord& record, const Fields& fields, const SummaryExtras& extras) {
    using render::FieldView;
    folder_.write("people.csv", [&](std::ostream& out) { writePeopleCsv(out, record); });
    folder_.write("fields.csv", [&](std::ostream& out) { writeFieldsCsv(out, fields); });
    for (const FieldView view : {FieldView::Direction, FieldView::Density, FieldView::TimeToExit}) {
        const std::string name = nameOf(view) + ".png";
        if (images_) {
            folder_.write(
                name, [&](std::ostream& out) { images_->writePng(out, makeFigure(view, record, fields)); });
        } else {
            folder_.retire(name);
        }
    }
    folder_.write("summary.json", [&](std::ostream& out) { writeSummaryJson(out, record, fields, extras); });
    folder_.publish();
    print(record);
}

void Results::print(const RunRecord& record) const {
    const std::string outcome = std::format("{}: {}\n", record.scenario.name, describeOutcome(record));
    if (record.outcome.status != Status::Complete) {
        std::cerr << outcome;
        printStuckPlaces(record.outcome.stuck);
    } else if (!arguments_.quiet) {
        std::cout << outcome;
    }
    if (arguments_.quiet) return;
    for (const ExitUse& exit : summarise(record).exits) {
        std::cout << std::format("  {}: {} out{}\n", exit.name, exit.count,
                                 exit.flow ? std::format(", {:.2f} persons/s", *exit.flow) : "");
    }
    std::cout << "Results are in " << arguments_.folder.string() << '\n';
}

void printWarnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) std::cerr << "warning: " << warning << '\n';
}

}  // namespace throng::cli
