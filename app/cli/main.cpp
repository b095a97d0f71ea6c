#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "app/cli/commands.hpp"
#include "core/input_error.hpp"
#include "core/scenario/names.hpp"
#include "core/version.hpp"
#include "ui/export/exports.hpp"

namespace throng::cli {
namespace {

struct Arguments {
    RunArguments run;
    std::optional<std::string> seed;
    std::optional<std::string> model;
    std::filesystem::path history;
    OutputArguments output;
    exports::Request request;
    std::array<double, 2> origin{};
    int threads = tbb::this_task_arena::max_concurrency();
};

void addCommonOptions(CLI::App& command, Arguments& arguments) {
    OutputArguments& output = arguments.output;
    command.add_option("--cell", output.fields.cell, "Side of a field cell in metres")
        ->type_name("M")
        ->capture_default_str();
    command.add_option("--origin", arguments.origin, "A corner of the cell grid [0,0]")
        ->type_name("X,Y")
        ->delimiter(',');

    command.add_flag("--diagnostics", output.fields.diagnostics, "Add the fields overlap, stuck_s and psi6");
    command
        .add_option("--threads", arguments.threads, "Threads to use [all cores]; results do not depend on it")
        ->type_name("N")
        ->check(CLI::Range(1, 1024).description(""));
    command.add_flag("--quiet", output.quiet, "Print only warnings and errors");
}

void addOutputOptions(CLI::App& command, Arguments& arguments) {
    const auto notEmpty = [](const std::string& text) { return text.empty() ? "must name a folder" : ""; };
    command.add_option("--out", arguments.output.folder, "Folder for the results")
        ->required()
        ->type_name("DIR")
        ->check(notEmpty);
    command.add_flag("--no-images", arguments.output.noImages, "Leave out the images");
    addCommonOptions(command, arguments);
}

void addWindowOptions(CLI::App& command, FieldOptions& fields) {
    command.add_option("--from", fields.from, "Start of the time window in seconds")->type_name("S");
    command.add_option("--to", fields.to, "End of the time window in seconds")->type_name("S");
}

CLI::App* addRun(CLI::App& app, Arguments& arguments) {
    RunArguments& run = arguments.run;
    CLI::App* command =
        app.add_subcommand("run", "Simulate a scenario and write its summary, tables, images and history");
    command->add_option("SCENARIO", run.scenario, "A scenario in JSON")->required()->type_name("");
    addOutputOptions(*command, arguments);
    command->add_option("--seed", arguments.seed, "Replaces the scenario's seed")->type_name("N");
    command
        ->add_option("--model", arguments.model, "Replaces the scenario's model: headway, reynolds or naive")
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
    addWindowOptions(*command, arguments.output.fields);
    command->footer("Example:\n  throng analyze out/room/history.throng --out out/early --cell 0.25 --to 60");
}

/// An option that takes one of `names`, in any letter case, for the enumerator at its place.
template <typename Enum, typename Target>
void addChoice(CLI::App& command, const char* flag, Target& target, const std::vector<std::string>& names,
               const char* description) {
    const auto choose = [&](const std::string& name) {
        target = static_cast<Enum>(std::ranges::find(names, name) - names.begin());
    };
    command.add_option_function<std::string>(flag, choose, description)
        ->transform(CLI::IsMember(names, CLI::ignore_case))
        ->type_name("");
}

void addViewOptions(CLI::App& command, exports::Request& request) {
    render::ViewSpec& view = request.view;
    command
        .add_option("--field", view.field.name,
                    "A column of fields.csv, direction or none [density; none in a video]")
        ->type_name("NAME")
        ->transform(detail::lowerCase);
    addChoice<render::ColourMap>(command, "--colours", view.field.colours, render::colourMapNames(),
                                 "The colour map");
    command
        .add_option_function<std::array<double, 2>>(
            "--range",
            [&](const auto& ends) {
                std::tie(view.field.low, view.field.high) = std::pair(ends[0], ends[1]);
            },
            "The ends of the colour scale [all values]")
        ->type_name("LOW,HIGH")
        ->delimiter(',');
    command.add_flag("--contours", view.field.contours, "Add contour lines");
    command.add_flag("--arrows", view.arrows, "Add arrows of the mean direction");
    command.add_flag("--streamlines", view.field.streamlines, "Add streamlines");
    command.add_option("--time", request.time, "Show the people at this time in an image")->type_name("S");
    addChoice<render::Colouring>(command, "--colour-by", view.colouring, render::colouringNames(),
                                 "The colour of people [speed]");
    command.add_flag("--trails", view.trails, "Add the last seconds of each person's way");
    CLI::Option* person =
        command.add_option("--person", request.person, "With the people, draw the path of this one")
            ->type_name("ID");
    command.add_flag("--wishes", request.wishes, "In an image, draw what that person wants at that time")
        ->needs(person)
        ->needs("--time");
    command
        .add_option_function<std::array<double, 4>>(
            "--view", [&](const auto& at) { view.shown = Box(Point(at[0], at[1]), Point(at[2], at[3])); },
            "The part of the plan to show [all]")
        ->type_name("XMIN,YMIN,XMAX,YMAX")
        ->delimiter(',');
    command
        .add_option_function<std::array<int, 2>>(
            "--size", [&](const auto& sides) { request.pixels = {sides[0], sides[1]}; },
            "In pixels [2000 wide; 1920x1080 for a video]")
        ->type_name("WxH")
        ->delimiter('x');
    command.add_option("--speed", request.speed, "Of a video, in times real time [to fit 30 s]")
        ->type_name("N");
}

CLI::App* addExport(CLI::App& app, Arguments& arguments) {
    using enum exports::Product;
    CLI::App* command = app.add_subcommand("export", "Write pictures, a video or tables from a recorded run");
    command->add_option("HISTORY", arguments.history, "A history.throng")->required()->type_name("");
    const auto addFile = [&](const char* flag, exports::Product product, const char* description) {
        const auto keep = [&arguments, product](const std::string& file) {
            arguments.request.files[product] = file;
        };
        command->add_option_function<std::string>(flag, keep, description)->type_name("FILE")->group("FILES");
    };
    addFile("--image", Image, "A map, as .png, .svg or .pdf");
    addFile("--charts", Charts, "People inside and flows over time, as .png, .svg or .pdf");
    addFile("--video", Video, "The replay, as .mp4");
    addFile("--vti", Vti, "The fields for ParaView, as .vti");
    addFile("--fields-csv", FieldsCsv, "The fields, a row for each cell");
    addFile("--people-csv", PeopleCsv, "A row for each person");
    addFile("--curves-csv", CurvesCsv, "The values of the charts");
    addFile("--summary", Summary, "The summary, as .json");
    addViewOptions(*command, arguments.request);
    addWindowOptions(*command, arguments.output.fields);
    addCommonOptions(*command, arguments);
    command->callback([&request = arguments.request, command] {
        if (command->count("--field") == 0 && request.files.contains(Video) && !request.files.contains(Image))
            request.view.field.name = render::kNoField;
        for (const char* flag : {"--colour-by", "--trails", "--person"}) {
            if (command->count(flag) > 0 && !request.time && !request.files.contains(Video))
                throw InputError(flag, "applies to people, whom an image shows only with --time");
        }
    });
    command->footer(
        "Example:\n  throng export out/room/history.throng --image map.pdf --field time_to_exit --contours");
    return command;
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
    const CLI::App* exporting = addExport(app, arguments);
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
    arguments.request.fields = arguments.output.fields;
    if (arguments.seed) arguments.run.overrides.push_back("seed=" + *arguments.seed);
    if (arguments.model) arguments.run.overrides.push_back("model.name=" + *arguments.model);

    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, arguments.threads);
    return tbb::task_arena(arguments.threads).execute([&] {
        if (*exporting) return exportCommand(arguments.history, arguments.request, arguments.output.quiet);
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
