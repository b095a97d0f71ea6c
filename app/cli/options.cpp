#include "app/cli/options.hpp"

#include "app/cli/choice_option.hpp"
#include "app/cli/flags.hpp"
#include "app/cli/view_options.hpp"
#include "core/geometry/planar.hpp"
#include "core/input_error.hpp"
#include "core/scenario/names.hpp"

namespace throng::cli {
namespace {

CLI::App* addCommand(CLI::App& app, Arguments& arguments, Command command, const char* name,
                     const char* description) {
    return app.add_subcommand(name, description)->preparse_callback([&arguments, command](std::size_t) {
        arguments.command = command;
    });
}

void addThreadsAndQuiet(CLI::App& command, Arguments& arguments) {
    command
        .add_option("--threads", arguments.threads, "Threads to use [all cores]; results do not depend on it")
        ->type_name("N")
        ->check(CLI::Range(1, 1024).description(""));
    command.add_flag("--quiet", arguments.output.quiet, "Print only warnings and errors");
}

void addCommonOptions(CLI::App& command, Arguments& arguments) {
    OutputArguments& output = arguments.output;
    command.add_option("--cell", output.fields.cell, "Side of a field cell in metres")
        ->type_name("M")
        ->capture_default_str();
    command.add_option("--origin", arguments.origin, "A corner of the cell grid [0,0]")
        ->type_name("X,Y")
        ->delimiter(',');
    addThreadsAndQuiet(command, arguments);
}

void addOutFolder(CLI::App& command, Arguments& arguments) {
    const auto notEmpty = [](const std::string& text) { return text.empty() ? "must name a folder" : ""; };
    command.add_option("--out", arguments.output.folder, "Folder for the results")
        ->required()
        ->type_name("DIR")
        ->check(notEmpty);
}

void addOutputOptions(CLI::App& command, Arguments& arguments) {
    addOutFolder(command, arguments);
    command.add_flag("--no-images", arguments.output.noImages, "Leave out the images");
    addCommonOptions(command, arguments);
}

/// Four numbers that may be given again and again.
void addPairsOfPoints(CLI::App& command, const char* flag, const char* form, const char* description,
                      const std::function<void(const Segment&)>& take) {
    const auto takeAll = [=](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            std::vector<double> at;
            for (const std::string& part : detail::splitList(text))
                at.push_back(detail::numberIn(part).value_or(std::nan("")));
            if (at.size() != 4 || !Eigen::Vector4d(at.data()).allFinite())
                throw InputError(
                    flag, std::string("expected four numbers in metres, as ") + form + ", but found " + text);
            take({{at[0], at[1]}, {at[2], at[3]}});
        }
    };
    command.add_option_function<std::vector<std::string>>(flag, takeAll, description)
        ->type_name(form)
        ->allow_extra_args(false);
}

void addMeasureOptions(CLI::App& command, OutputArguments& output) {
    FieldOptions& fields = output.fields;
    addPairsOfPoints(command, "--line", "X1,Y1,X2,Y2",
                     "Count the people who cross this line; may be repeated",
                     [&](const Segment& line) { output.gauges.lines.push_back({"", line}); });
    addPairsOfPoints(command, "--area", "XMIN,YMIN,XMAX,YMAX",
                     "Measure density and speed in this box; may be repeated", [&](const Segment& corners) {
                         output.gauges.areas.push_back({"", rectangle(detail::bounds(corners))});
                     });
    command
        .add_option("--speed-window", fields.speedWindow,
                    "The whole time that a velocity is taken over [0.4]")
        ->type_name("S");
    command.add_flag("--voronoi", fields.voronoi, "Add the fields of Voronoi density and speed");
    command.add_flag("--crowding", fields.crowding,
                     "Add peak density, level of service, congestion and crowd pressure");
    command.add_option("--congestion-density", fields.congestionDensity, "In persons/m² [4]")->type_name("D");
    addChoice<ServiceScale>(command, "--service-scale", fields.serviceScale, serviceScaleNames(),
                            "Of Fruin's levels [walkway]");
    command.add_flag("--diagnostics", fields.diagnostics, "Add the fields overlap, stuck_s and psi6");
}

void addScenarioOptions(CLI::App& command, Arguments& arguments, const char* seedMeaning) {
    command.add_option("--seed", arguments.seed, seedMeaning)->type_name("N");
    command
        .add_option("--model", arguments.model,
                    "Replaces the scenario's model: foresight, headway, reynolds or naive")
        ->type_name("NAME");
    command.add_option("--set", arguments.run.overrides, "Changes a value of the scenario; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--until", arguments.run.until, "Stops after this many simulated seconds")
        ->type_name("S");
}

void addWindowOptions(CLI::App& command, FieldOptions& fields) {
    command.add_option("--from", fields.from, "Start of the time window in seconds")->type_name("S");
    command.add_option("--to", fields.to, "End of the time window in seconds")->type_name("S");
}

void addRun(CLI::App& app, Arguments& arguments) {
    RunArguments& run = arguments.run;
    CLI::App* command = addCommand(app, arguments, Command::Run, "run",
                                   "Simulate a scenario and write its summary, tables, images and history");
    command->add_option("SCENARIO", run.scenario, "A scenario in JSON")->required()->type_name("");
    addOutputOptions(*command, arguments);
    addMeasureOptions(*command, arguments.output);
    addScenarioOptions(*command, arguments, "Replaces the scenario's seed");
    command->add_flag("--no-history", run.noHistory, "Leave out history.throng");
    command->footer("Example:\n  throng run room.json --out out/narrow --set room.exit_width=1.2");
}

void addAnalyze(CLI::App& app, Arguments& arguments) {
    CLI::App* command =
        addCommand(app, arguments, Command::Analyze, "analyze",
                   "Compute fields and measures from a history, or from measured trajectories");
    command
        ->add_option("FILE", arguments.history,
                     "A history.throng, or trajectories as text, CSV, HDF5, SQLite or JSON")
        ->required()
        ->type_name("");
    command->add_option("--unit", arguments.tracks.unit, "Of the trajectories, if their file does not say")
        ->type_name("m|cm|mm");
    command->add_option("--fps", arguments.tracks.frameRate, "Their frame rate, if their file does not say")
        ->type_name("N");
    command
        ->add_option("--columns", arguments.tracks.columns,
                     "Of their table, in place of a header, such as frame,id,x,y")
        ->type_name("NAMES");
    command
        ->add_option("--walkable", arguments.tracks.walkable,
                     "Their floor in metres: WKT, a scenario or a Vadere scenario")
        ->type_name("FILE");
    addOutputOptions(*command, arguments);
    addMeasureOptions(*command, arguments.output);
    addWindowOptions(*command, arguments.output.fields);
    command->footer(
        "Example:\n  throng analyze out/room/history.throng --out out/early --cell 0.25 --to 60\n"
        "  throng analyze run.txt --unit cm --fps 16 --walkable corridor.wkt --line 0,0,1.8,0 --out out/run");
}

void addExport(CLI::App& app, Arguments& arguments) {
    using enum exports::Product;
    CLI::App* command = addCommand(app, arguments, Command::Export, "export",
                                   "Write pictures, a video or tables from a recorded run");
    command->add_option("HISTORY", arguments.history, "A history.throng")->required()->type_name("");
    const auto addFile = [&](const char* flag, exports::Product product, const char* description) {
        const auto keep = [&arguments, product](const std::string& file) {
            arguments.request.files[product] = file;
        };
        command->add_option_function<std::string>(flag, keep, description)->type_name("FILE")->group("FILES");
    };
    addFile("--image", Image, "A map, as .png, .svg or .pdf");
    addFile("--charts", Charts, "People inside and flows over time, as .png, .svg or .pdf");
    addFile("--clearing", Clearing, "When each level of a building clears, as .png, .svg or .pdf");
    addFile("--video", Video, "The replay, as .mp4");
    addFile("--vti", Vti, "The fields for ParaView, as .vti");
    addFile("--fields-csv", FieldsCsv, "The fields, a row for each cell");
    addFile("--people-csv", PeopleCsv, "A row for each person");
    addFile("--doors-csv", DoorsCsv, "Passes, flow and queue at each door and exit");
    addFile("--rooms-csv", RoomsCsv, "When each room was cleared");
    addFile("--curves-csv", CurvesCsv, "The values of the charts");
    addFile("--trajectories", Trajectories, "As the Jülich archive's .txt, or as JuPedSim's .sqlite");
    addFile("--measures", exports::Product::Measures, "Plots of the lines and areas, as .png, .svg or .pdf");
    addFile("--lines-csv", LinesCsv, "Each crossing of a line");
    addFile("--areas-csv", AreasCsv, "Density and speed in each area over time");
    addFile("--summary", Summary, "The summary, as .json");
    command
        ->add_option("--minus", arguments.request.minus,
                     "Subtract the fields of this history, such as a measured run's tracks.throng")
        ->type_name("HISTORY");
    command
        ->add_option("--beside", arguments.request.beside,
                     "Show this history next to the first, with their difference")
        ->type_name("HISTORY")
        ->excludes("--minus");
    addViewOptions(*command, arguments.request);
    addPerspectiveOptions(*command, arguments.request, arguments.camera);
    addMeasureOptions(*command, arguments.output);
    addWindowOptions(*command, arguments.output.fields);
    addCommonOptions(*command, arguments);
    command->callback([&request = arguments.request, command] {
        if (command->count("--field") == 0 && request.files.contains(Video) && !request.files.contains(Image))
            request.view.field.name = request.beside.empty() ? render::kNoField : "live_density";
        for (const char* flag : {"--colour-by", "--trails", "--queues", "--person"}) {
            if (command->count(flag) > 0 && !request.time && !request.files.contains(Video))
                throw InputError(flag, "applies to people, whom an image shows only with --time");
        }
    });
    command->footer(
        "Example:\n  throng export out/room/history.throng --image map.pdf --field time_to_exit --contours");
}

void addImport(CLI::App& app, Arguments& arguments) {
    CLI::App* command = addCommand(app, arguments, Command::Import, "import",
                                   "Make a scenario of a floor plan or a building model");
    command
        ->add_option("PLAN", arguments.history,
                     "An .ifc, .ifczip, .ifc.gz, .dxf, .wkt, .geojson or black-and-white .png")
        ->required()
        ->type_name("");
    command->add_option("--out", arguments.output.folder, "The scenario to write")
        ->required()
        ->type_name("SCENARIO");
    command->add_option("--unit", arguments.plan.unit, "Of the drawing [its header's, or m]")
        ->type_name("m|cm|mm|in|ft");
    command->add_option("--layers", arguments.plan.layers, "The layers that hold the walls")
        ->type_name("A,B,...")
        ->delimiter(',')
        ->allow_extra_args(false);
    command->add_option("--scale", arguments.plan.scale, "Of a picture")->type_name("M_PER_PIXEL");
    command
        ->add_option("--level", arguments.plan.level,
                     "Only this one, by its name or height in metres; all flattens a drawing")
        ->type_name("LEVEL");
    command
        ->add_option_function<std::string>(
            "--exits", [&](const std::string&) { arguments.plan.autoExits = true; },
            "Make an exit of each outer door")
        ->type_name("auto")
        ->check(CLI::IsMember({"auto"}, CLI::ignore_case).description(""));
    addPairsOfPoints(*command, "--exit", "X1,Y1,X2,Y2", "An exit along this line, in metres; may be repeated",
                     [&](const Segment& line) { arguments.plan.exits.push_back(line); });
    command->add_option("--people", arguments.plan.people, "The head count [1 person/m²]")->type_name("N");
    command->add_option("--area-per-person", arguments.plan.areaPerPerson, "Or the floor for each person")
        ->type_name("M2");
    CLI::Option* preview = command
                               ->add_option("--preview", arguments.preview,
                                            "What was understood, as .png, .svg or .pdf [STEM.preview.png]")
                               ->type_name("FILE");
    command->add_flag("--no-images", arguments.output.noImages, "Leave out the preview")->excludes(preview);
    addThreadsAndQuiet(*command, arguments);
    command->footer(
        "Example:\n  throng import house.dxf --layers A-WALL --unit in --exits auto --out house.json");
}

void addRunsOptions(CLI::App& command, Arguments& arguments) {
    command
        .add_option("--runs", arguments.study.runs,
                    "Seeds for each layout; 20 for a mean, 50 for a 95th percentile")
        ->required()
        ->type_name("N");
    addOutputOptions(command, arguments);
    addScenarioOptions(command, arguments, "The first seed [the first scenario's]");
    command.add_flag("--keep-histories", arguments.study.keepHistories, "Keep a history of every run");
}

void addStudyOptions(CLI::App& command, Arguments& arguments) {
    addRunsOptions(command, arguments);
    CLI::Option* shard =
        command
            .add_option("--shard", arguments.study.shard,
                        "Run only this share of the study [in a Slurm job array, the task's]")
            ->type_name("I/N");
    command
        .add_flag("--merge", arguments.study.merge, "Put the shares together, or name those that are missing")
        ->excludes(shard);
}

void addCompare(CLI::App& app, Arguments& arguments) {
    CLI::App* command = addCommand(app, arguments, Command::Compare, "compare",
                                   "Run layouts on many seeds, and report which is fastest");
    command
        ->add_option("SCENARIO", arguments.study.scenarios, "Scenarios in JSON; the first is the reference")
        ->required()
        ->type_name("");
    addStudyOptions(*command, arguments);
    command->footer(
        "Example:\n  throng compare door.json pillar.json --runs 50 --out out/pillar\n\n"
        "After an interruption, the same command goes on where it stopped.");
}

void addReport(CLI::App& app, Arguments& arguments) {
    CLI::App* command = addCommand(app, arguments, Command::Report, "report",
                                   "Run a scenario on many seeds, and write the evidence as HTML and a PDF");
    command->add_option("SCENARIO", arguments.run.scenario, "A scenario in JSON")->required()->type_name("");
    addRunsOptions(*command, arguments);
    command->footer(
        "Example:\n  throng report tower.json --runs 100 --out out/tower\n\n"
        "After an interruption, the same command goes on where it stopped.");
}

void addSweep(CLI::App& app, Arguments& arguments) {
    study::Sweep& sweep = arguments.study.sweep;
    CLI::App* command = addCommand(
        app, arguments, Command::Sweep, "sweep",
        "Move, widen or close doors, exits or stairs, or vary a value, and report what is fastest");
    command->add_option("SCENARIO", arguments.run.scenario, "A scenario in JSON")->required()->type_name("");
    CLI::Option* exit =
        command->add_option(kExitFlag, sweep.exit, "The exit to move or widen [the only exit]")
            ->type_name("NAME");
    const auto takeDoor = [&study = arguments.study](const std::string& name) {
        study.sweep.exit = name;
        study.openingFlag = "--door";
    };
    command->add_option_function<std::string>("--door", takeDoor, "Or the inner door to move or widen")
        ->type_name("NAME")
        ->excludes(exit);
    const auto takeStair = [&study = arguments.study](const std::string& name) {
        study.sweep.stair = name;
        study.openingFlag = "--stair";
    };
    command
        ->add_option_function<std::string>("--stair", takeStair,
                                           "Or the stairwell to widen, by its name or a flight's")
        ->type_name("NAME")
        ->excludes(exit)
        ->excludes("--door");
    command
        ->add_option("--positions", sweep.positions,
                     "Try it at this many places: an exit round the outer walls, a door along its own wall")
        ->type_name("N");
    addPairsOfPoints(*command, "--along", "X1,Y1,X2,Y2", "Take those places along this stretch of wall",
                     [&](const Segment& wall) { sweep.stretch = wall; });
    command->add_option("--widths", sweep.widths, "Try it at these widths in metres")
        ->type_name("A,B,...")
        ->delimiter(',')
        ->allow_extra_args(false);
    command->add_option("--vary", sweep.variations, "Try these values of the scenario; may be repeated")
        ->type_name("KEY=A,B,...")
        ->allow_extra_args(false);
    command->add_flag("--close-each-exit", sweep.closeEachExit,
                      "Try it with all exits, and without each in turn");
    command->add_flag("--close-each-stair", sweep.closeEachStair,
                      "Try it with all stairwells, and without each in turn");
    addStudyOptions(*command, arguments);
    command->footer(
        "Example:\n  throng sweep hall.json --exit side --positions 24 --runs 20 --out out/side\n"
        "  throng sweep school.json --door hall --widths 1.2,1.8 --runs 20 --out out/hall\n"
        "  throng sweep tower.json --stair west --widths 1.2,1.5,1.8 --runs 20 --out out/west\n\n"
        "Every combination of the changes is tried. After an interruption, the same command goes on.");
}

void addVerify(CLI::App& app, Arguments& arguments) {
    CLI::App* command = addCommand(app, arguments, Command::Verify, "verify",
                                   "Run the standards' test cases and the rebuilt experiments");
    addOutFolder(*command, arguments);
    command
        ->add_option("--tracks", arguments.verify.tracks,
                     "A folder with the tracks of the Hermes runs, to compare maps")
        ->type_name("DIR");
    CLI::Option* spoiled = command->add_flag("--spoiled", arguments.verify.spoiled,
                                             "Also run each case on a spoiled model, on which it must fail");
    command->add_option("--model", arguments.model, "The model to verify, in place of the default")
        ->type_name("NAME")
        ->excludes(spoiled);
    command
        ->add_option("--set", arguments.run.overrides,
                     "Changes a value of the model, such as model.set=measured-2; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false)
        ->excludes(spoiled);
    addThreadsAndQuiet(*command, arguments);
    command->footer(
        "Example:\n  throng verify --out out/verify\n\nThe exit status is 1 if a case fails, or passes on a "
        "spoiled model.");
}

void addExample(CLI::App& app, Arguments& arguments) {
    CLI::App* command = addCommand(app, arguments, Command::Example, "example",
                                   "Copy out an example scenario, and list the others");
    command->add_option("NAME", arguments.example, "Such as room, foyer or office [room]")->type_name("");
    command->add_option("--out", arguments.output.folder, "The file to write, or its folder [NAME.json]")
        ->type_name("FILE");
    addThreadsAndQuiet(*command, arguments);
    command->footer("Example:\n  throng example foyer");
}

}  // namespace

void addCommands(CLI::App& app, Arguments& arguments) {
    addRun(app, arguments);
    addAnalyze(app, arguments);
    addExport(app, arguments);
    addImport(app, arguments);
    addCompare(app, arguments);
    addSweep(app, arguments);
    addReport(app, arguments);
    addVerify(app, arguments);
    addExample(app, arguments);
}

}  // namespace throng::cli
