#include <format>

#include "analysis/fields/recorder.hpp"
#include "analysis/fields/running_analysis.hpp"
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

/// Prints the warnings that are known before the first step.
Simulation prepare(const RunArguments& arguments, const OutputArguments& output) {
    if (arguments.until && !(*arguments.until >= 0)) {
        throw InputError("--until", std::format("{} is not a time of 0 s or more", *arguments.until));
    }
    Scenario scenario = loadScenario(arguments.scenario, arguments.overrides);
    scenario.gauges = withFlags(scenario.gauges, output);
    checkFieldOptions(output.fields, detail::allFloors(floorsOf(scenario)));
    try {
        const World world(scenario);
        printWarnings(world.warningsAsProblems());
        std::optional<Progress> progress;
        if (!output.quiet) progress.emplace();
        const auto show = [&](double share) {
            if (progress)
                progress->update(share, [&] { return std::format("Finding routes: {:.0f} %", 100 * share); });
        };
        Simulation simulation(world, scenario.seed, {.onProgress = show});
        for (const std::string& warning : simulation.record().outcome.warnings) {
            if (std::ranges::count(world.warnings(), warning) == 0) printWarning(warning);
        }
        return simulation;
    } catch (const InputError& error) {
        throw error.within(arguments.scenario.string());
    }
}

/// Returns the seconds spent stepping.
double simulateInto(Recorder& recorder, Simulation& simulation, std::optional<double> until, bool quiet) {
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
    return run(simulation,
               {.until = until, .stop = stop.get_token(), .frames = &recorder, .afterStep = afterStep});
}

}  // namespace

ExitStatus runCommand(const RunArguments& arguments, const OutputArguments& output) {
    Simulation simulation = prepare(arguments, output);
    const std::vector<std::string> early = simulation.record().outcome.warnings;
    catchInterruptions();
    Results results(output);

    // Time to exit needs everyone's future, so a history is written even if it is not to be kept.
    if (arguments.noHistory) results.folder().retire(kHistoryName);
    // SQLite would apply the journal of a killed run to the history that replaces that run's.
    results.folder().retire(std::string(kHistoryName) + "-journal");
    const std::filesystem::path file = arguments.noHistory ? results.folder().scratch(kHistoryName)
                                                           : results.folder().stageInSight(kHistoryName);
    SummaryExtras extras;
    const Analysis analysis = [&, running = std::move(simulation)]() mutable {
        Recorder recorder(file, running.record(), output.fields);
        extras.stepTime = simulateInto(recorder, running, arguments.until, output.quiet);
        extras.frames = recorder.frameCount();
        for (const std::string& warning : running.record().outcome.warnings) {
            if (std::ranges::count(early, warning) == 0) printWarning(warning);
        }
        return recorder.finish();
    }();
    results.publish(analysis, extras);
    return analysis.record.outcome.status == Status::Complete ? ExitStatus::Done : ExitStatus::PeopleInside;
}

}  // namespace throng::cli
