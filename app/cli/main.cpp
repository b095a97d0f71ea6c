#include <tbb/global_control.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "app/cli/flags.hpp"
#include "app/cli/module.hpp"
#include "app/cli/options.hpp"
#include "core/input_error.hpp"
#include "core/version.hpp"

namespace throng::cli {
namespace {

ExitStatus performWith(const Module& loaded, Command command, const Arguments& arguments) {
    OutputArguments output = arguments.output;
    output.paint = loaded.paint;
    switch (command) {
    case Command::Run:
        return loaded.run(arguments.run, output);
    case Command::Analyze:
        return loaded.analyze(arguments.history, arguments.tracks, output);
    case Command::Export:
        return loaded.exportFiles(arguments.history, arguments.request, arguments.camera, output);
    case Command::Import:
        return loaded.importPlan(arguments.history, arguments.plan, arguments.preview, output);
    case Command::Compare:
        return loaded.compare(arguments.study, arguments.run, output);
    case Command::Sweep:
        return loaded.sweep(arguments.study, arguments.run, output);
    case Command::Report:
        return loaded.report(arguments.study, arguments.run, output);
    case Command::Verify:
        return loaded.verify(arguments.verify, arguments.run, output);
    case Command::Example:
        return loaded.example(arguments.example, output);
    }
    return ExitStatus::Failure;
}

/// A picture that is asked for by name is refused. Those that only come with the tables are left out.
ExitStatus performWithoutPictures(Command command, Arguments arguments, const std::string& why) {
    const auto refuse = [&](const std::filesystem::path& file) {
        throw InputError(file.string(), "cannot be written, since " + why);
    };
    if (!arguments.preview.empty()) refuse(arguments.preview);
    for (const auto& [product, file] : arguments.request.files) {
        using enum exports::Product;
        const std::array drawn{Image, Charts, Video, Vti, exports::Product::Measures, Clearing};
        if (std::ranges::count(drawn, product) > 0) refuse(file);
    }
    const bool wanted = !std::exchange(arguments.output.noImages, true) && command != Command::Export &&
                        command != Command::Example && !arguments.study.shard;
    const ExitStatus status = performWith(loadModule(), command, arguments);
    if (wanted || command == Command::Report)
        std::cerr << "Note: all but the pictures" << (command == Command::Report ? " and the PDF" : "")
                  << " is written, since " << why << '\n';
    return status;
}

ExitStatus perform(Command command, const Arguments& arguments) {
    if (command == Command::Run && arguments.output.noImages)
        return runCommand(arguments.run, arguments.output);
    if (const char* why = loadModule().whyNoPictures())
        return performWithoutPictures(command, arguments, why);
    const ExitStatus status = performWith(loadModule(), command, arguments);
    if (loadModule().hasLackedOpenGl())
        std::cerr << "Note: there is no usable OpenGL here, so Cairo has drawn the plans. They show the "
                     "same; only 3D needs OpenGL.\n";
    return status;
}

ExitStatus dispatch(int argc, char** argv, Arguments& arguments) {
    CLI::App app("Throng simulates a crowd leaving a floor plan and maps its flow.", "throng");
    app.set_version_flag("--version", "throng " + version());
    app.require_subcommand(0, 1);
    app.get_formatter()->enable_footer_formatting(false);
    app.footer(
        "Example:\n  throng example room\n  throng run room.json --out out/room\n\n"
        "Exit status: 0 done, 1 failure, 2 bad input, 3 results written but people still inside.");
    addCommands(app, arguments);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? ExitStatus::Done : ExitStatus::BadInput;
    }
    if (!arguments.command) {
        std::cerr << app.help();
        return ExitStatus::BadInput;
    }
    const Command command = *arguments.command;
    arguments.output.fields.origin = {arguments.origin[0], arguments.origin[1]};

    if (arguments.seed) arguments.run.overrides.push_back("seed=" + *arguments.seed);
    if (arguments.model) arguments.run.overrides.push_back("model.name=" + *arguments.model);

    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, arguments.threads);
    return tbb::task_arena(arguments.threads).execute([&] { return perform(command, arguments); });
}

void printProblems(const InputError& error, const Arguments& arguments) {
    constexpr std::size_t kMostShown = 30;
    const std::vector<Problem>& problems = error.problems();
    const std::size_t shown = std::min(problems.size(), kMostShown);
    for (std::size_t i = 0; i < shown; ++i)
        std::cerr << lineWithFlags(problems[i], arguments.study.openingFlag) << '\n';
    if (shown < problems.size()) std::cerr << "... and " << problems.size() - shown << " more problems\n";
}

}  // namespace
}  // namespace throng::cli

int main(int argc, char** argv) {
    using throng::cli::ExitStatus;
    ExitStatus status = ExitStatus::Failure;
    throng::cli::Arguments arguments;
    try {
        status = throng::cli::dispatch(argc, argv, arguments);
    } catch (const throng::InputError& error) {
        throng::cli::printProblems(error, arguments);
        status = ExitStatus::BadInput;
    } catch (const std::exception& error) {
        std::cerr << "throng failed: " << error.what() << '\n';
    }
    return static_cast<int>(status);
}
