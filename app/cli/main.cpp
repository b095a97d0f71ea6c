#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "app/cli/commands.hpp"
#include "core/input_error.hpp"
#include "core/version.hpp"

namespace throng::cli {
namespace {

struct Arguments {
    RunArguments run;
    std::optional<std::string> seed;
    std::optional<std::string> model;
    std::filesystem::path history;
    OutputArguments output;
    std::array<double, 2> origin{};
    int threads = tbb::this_task_arena::max_concurrency();
};

void addOutputOptions(CLI::App& command, Arguments& arguments) {
    OutputArguments& output = arguments.output;
    const auto notEmpty = [](const std::string& text) { return text.empty() ? "must name a folder" : ""; };
    command.add_option("--out", output.folder, "Folder for the results")
        ->required()
        ->type_name("DIR")
        ->check(notEmpty);
    command.add_option("--cell", output.fields.cell, "Side of a field cell in metres")
        ->type_name("M")
        ->capture_default_str();
    command.add_option("--origin", arguments.origin, "A corner of the cell grid [0,0]")
        ->type_name("X,Y")
        ->delimiter(',');
    command.add_flag("--no-images", output.noImages, "Leave out the three images");
    command
        .add_option("--threads", arguments.threads, "Threads to use [all cores]; results do not depend on it")
        ->type_name("N")
        ->check(CLI::Range(1, 1024).description(""));
    command.add_flag("--quiet", output.quiet, "Print only warnings and errors");
}

CLI::App* addRun(CLI::App& app, Arguments& arguments) {
    RunArguments& run = arguments.run;
    CLI::App* command =
        app.add_subcommand("run", "Simulate a scenario and write its summary, tables, images and history");
    command->add_option("SCENARIO", run.scenario, "A scenario in JSON")->required()->type_name("");
    addOutputOptions(*command, arguments);
    command->add_option("--seed", arguments.seed, "Replaces the scenario's seed")->type_name("N");
    command->add_option("--model", arguments.model, "Replaces the scenario's model: headway")
        ->type_name("NAME");
    command->add_option("--set", run.overrides, "Changes a value of the scenario; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command->add_option("--until", run.until, "Stops after this many simulated seconds")->type_name("S");
    command->add_flag("--no-history", run.noHistory, "Leave out history.throng");
    command->footer("Example:\n  throng run room.json --out out/narrow --set room.exit_width=1.2");
    return command;
}

void addAnalyze(CLI::App& app, Arguments& arguments) {
    CLI::App* command =
        app.add_subcommand("analyze", "Compute the fields of a recorded run again, with other settings");
    command->add_option("FILE", arguments.history, "A history.throng")->required()->type_name("");
    addOutputOptions(*command, arguments);
    command->add_option("--from", arguments.output.fields.from, "Start of the time window in seconds")
        ->type_name("S");
    command->add_option("--to", arguments.output.fields.to, "End of the time window in seconds")
        ->type_name("S");
    command->footer("Example:\n  throng analyze out/room/history.throng --out out/early --cell 0.25 --to 60");
}

ExitStatus dispatch(int argc, char** argv) {
    CLI::App app("Throng simulates a crowd leaving a floor plan and maps its flow.", "throng");
    app.set_version_flag("--version", "throng " + version());
    app.require_subcommand(0, 1);
    app.get_formatter()->enable_footer_formatting(false);
    app.footer(
        "Example:\n  throng run room.json --out out/room\n\n"
        "Exit status: 0 done, 1 failure, 2 bad input, 3 results written but people still inside.");
    Arguments arguments;
    const CLI::App* run = addRun(app, arguments);
    addAnalyze(app, arguments);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? ExitStatus::Done : ExitStatus::BadInput;
    }
    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
        return ExitStatus::BadInput;
    }
    arguments.output.fields.origin = {arguments.origin[0], arguments.origin[1]};
    if (arguments.seed) arguments.run.overrides.push_back("seed=" + *arguments.seed);
    if (arguments.model) arguments.run.overrides.push_back("model.name=" + *arguments.model);

    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, arguments.threads);
    return tbb::task_arena(arguments.threads).execute([&] {
        return *run ? runCommand(arguments.run, arguments.output)
                    : analyzeCommand(arguments.history, arguments.output);
    });
}

void printProblems(const InputError& error) {
    constexpr std::size_t kMostShown = 30;
    const std::vector<Problem>& problems = error.problems();
    const std::size_t shown = std::min(problems.size(), kMostShown);
    std::cerr << InputError({problems.begin(), problems.begin() + static_cast<std::ptrdiff_t>(shown)}).what()
              << '\n';
    if (shown < problems.size()) std::cerr << "... and " << problems.size() - shown << " more problems\n";
}

}  // namespace
}  // namespace throng::cli

int main(int argc, char** argv) {
    using throng::cli::ExitStatus;
    ExitStatus status = ExitStatus::Failure;
    try {
        status = throng::cli::dispatch(argc, argv);
    } catch (const throng::InputError& error) {
        throng::cli::printProblems(error);
        status = ExitStatus::BadInput;
    } catch (const std::exception& error) {
        std::cerr << "throng failed: " << error.what() << '\n';
    }
    return static_cast<int>(status);
}
