#include <format>

#include "analysis/fields/accumulator.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/flags.hpp"
#include "app/cli/interruption.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/results.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/simulation/run.hpp"

namespace throng::cli {
namespace {

constexpr const char* kHistoryName = "history.throng";

Simulation prepare(const RunArguments& arguments, const OutputArguments& output) {
    if (arguments.until && !(*arguments.until >= 0)) {
        throw InputError("--until", std::format("{} is not a time of 0 s or more", *arguments.until));
    }
    Scenario scenario = loadScenario(arguments.scenario, arguments.overrides);
    scenario.gauges = withFlags(scenario.gauges, output);
    checkFieldOptions(output.fields, floorOf(scenario));
    try {
        const World world(scenario);
        Simulation simulation(world);
        printWarnings(world.warningsAsProblems());
        return simulation;
    } catch (const InputError& error) {
        throw error.within(arguments.scenario.string());
    }
}

/// Returns the seconds spent stepping.
double simulateInto(const std::filesystem::path& file, Simulation simulation, std::optional<double> until,
                    bool quiet) {
    HistoryWriter history(file, simulation.record());
    std::optional<Progress> progress;
    if (!quiet) progress.emplace();
    std::stop_source stop;
    const auto afterStep = [&](const Simulation& stepped) {
        if (interrupted()) stop.request_stop();
        if (!progress) return;
        const std::size_t people = stepped.record().people.size();
        const std::size_t out = people - stepped.remaining();
        progress->update(static_cast<double>(out) / static_cast<double>(people), [&] {
            return std::format("{} of {} out after {:.0f} s", out, people, stepped.time());
        });
    };
    const double stepTime = run(
        simulation, {.until = until, .stop = stop.get_token(), .frames = &history, .afterStep = afterStep});
    history.finish();
    return stepTime;
}

}  // namespace

ExitStatus runCommand(const RunArguments& arguments, const OutputArguments& output) {
    Simulation simulation = prepare(arguments, output);
    const std::vector<std::string> early = simulation.record().outcome.warnings;
    catchInterruptions();
    Results results(output);

    // Time to exit needs everyone's future, so the fields always come from a second pass over a history.
    // That bounds memory, and makes them the very values that `analyze` gives.
    if (arguments.noHistory) results.folder().retire(kHistoryName);
    // SQLite would apply the journal of a killed run to the history that replaces that run's.
    results.folder().retire(std::string(kHistoryName) + "-journal");
    const std::filesystem::path file = arguments.noHistory ? results.folder().scratch(kHistoryName)
                                                           : results.folder().stageInSight(kHistoryName);
    const double stepTime = simulateInto(file, std::move(simulation), arguments.until, output.quiet);

    HistoryReader history(file);
    for (const std::string& warning : history.record().outcome.warnings) {
        if (std::ranges::count(early, warning) == 0) printWarning(warning);
    }
    results.publish(analyse(history, output.fields, history.record().scenario.gauges).value_or(Analysis()),
                    {.stepTime = stepTime, .frames = history.frameCount()});
    return history.record().outcome.status == Status::Complete ? ExitStatus::Done : ExitStatus::PeopleInside;
}

}  // namespace throng::cli
