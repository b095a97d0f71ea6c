#include "app/cli/results.hpp"

#include <format>
#include <iostream>
#include <utility>

#include "analysis/measures/evacuation.hpp"
#include "analysis/measures/player_score.hpp"
#include "core/geometry/planar.hpp"
#include "ui/render/page.hpp"

namespace throng::cli {
namespace {

std::vector<std::string> imageNames(bool diagnostics) {
    std::vector<std::string> names{"direction", "density", "time_to_exit"};
    if (diagnostics) names.insert(names.end(), {"overlap", "stuck_s", "psi6"});
    return names;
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

void Results::publish(const RunRecord& record, Fields fields, const SummaryExtras& extras) {
    const auto shared = std::make_shared<const Fields>(std::move(fields));
    folder_.write("people.csv", [&](std::ostream& out) { writePeopleCsv(out, record); });
    folder_.write("fields.csv", [&](std::ostream& out) { writeFieldsCsv(out, *shared); });
    for (const std::string& name : imageNames(true)) folder_.retire(name + ".png");
    if (!arguments_.noImages) writeImages(record, shared);
    folder_.write("summary.json", [&](std::ostream& out) { writeSummaryJson(out, record, *shared, extras); });
    folder_.publish();
    print(record);
    if (const auto score = scorePlayer(record, *shared); score && !arguments_.quiet)
        std::cout << describeScore(*score) << '\n';
}

void Results::writeImages(const RunRecord& record, const std::shared_ptr<const Fields>& fields) {
    using namespace render;
    Figure figure;
    figure.plan = std::make_shared<PlanDrawing>(drawPlan(record.scenario));
    figure.record = std::make_shared<RunRecord>(record);
    for (const std::string& name : imageNames(arguments_.fields.diagnostics)) {
        figure.field = std::make_shared<FieldDrawing>(drawField(fields, *figure.plan, {.name = name}));
        folder_.write(name + ".png", [&](std::ostream& out) { writePage(out, ImageFormat::Png, figure); });
    }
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
