#pragma once

#include <tbb/task_arena.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/study/sweep.hpp"
#include "app/cli/flags.hpp"
#include "app/cli/pictures.hpp"
#include "core/import/plan_import.hpp"
#include "core/import/track_history.hpp"
#include "ui/export/exports.hpp"

namespace throng::cli {

enum class Command : std::uint8_t { Run, Analyze, Export, Import, Compare, Sweep, Verify, Example, Report };

enum class ExitStatus : std::uint8_t { Done = 0, Failure = 1, BadInput = 2, PeopleInside = 3 };

/// Of the commands that write to a folder.
struct OutputArguments {
    std::filesystem::path folder;
    FieldOptions fields;
    bool noImages = false;
    bool quiet = false;
    Gauges gauges;                             ///< from flags, and without names
    decltype(&writePictures) paint = nullptr;  ///< from the module
};

struct RunArguments {
    std::filesystem::path scenario;
    std::vector<std::string> overrides;
    std::optional<double> until;
    bool noHistory = false;
};

/// Beside those of a run.
struct StudyArguments {
    std::vector<std::filesystem::path> scenarios;  ///< of `compare`
    study::Sweep sweep;
    std::string openingFlag = kExitFlag;  ///< by which the sweep's exit or door was named
    int runs = 0;
    bool keepHistories = false;
    std::optional<std::string> shard;
    bool merge = false;
};

struct VerifyArguments {
    std::filesystem::path tracks;  ///< a folder; empty without one
    bool spoiled = false;
};

/// What is given replaces that of the saved or the usual camera.
struct CameraArguments {
    bool inSpace = false;
    std::string camera;  ///< numbers, or a name in `file`
    std::filesystem::path file;
    std::optional<std::array<double, 3>> target;
    std::optional<double> heightFactor;
    std::optional<double> wallHeight;
    std::vector<std::string> hidden;
    std::vector<std::string> faded;
    bool follows = false;
};

struct Arguments {
    std::optional<Command> command;
    RunArguments run;
    StudyArguments study;
    VerifyArguments verify;
    std::optional<std::string> seed;
    std::optional<std::string> model;
    std::string example = "room";
    std::filesystem::path history;  ///< or the trajectories or plan
    imports::TrackOptions tracks;
    imports::PlanOptions plan;
    std::filesystem::path preview;  ///< of an import; empty for the usual name
    OutputArguments output;
    exports::Request request;
    CameraArguments camera;
    std::array<double, 2> origin{};
    int threads = tbb::this_task_arena::max_concurrency();
};

ExitStatus compareCommand(const StudyArguments& study, const RunArguments& run,
                          const OutputArguments& output);
ExitStatus sweepCommand(const StudyArguments& study, const RunArguments& run, const OutputArguments& output);
ExitStatus reportCommand(const StudyArguments& study, const RunArguments& run, const OutputArguments& output);
ExitStatus runCommand(const RunArguments& arguments, const OutputArguments& output);
ExitStatus analyzeCommand(const std::filesystem::path& file, const imports::TrackOptions& tracks,
                          OutputArguments output);
ExitStatus importCommand(const std::filesystem::path& plan, const imports::PlanOptions& options,
                         std::filesystem::path preview, const OutputArguments& output);
ExitStatus exampleCommand(const std::string& name, const OutputArguments& output);
ExitStatus verifyCommand(const VerifyArguments& verify, const RunArguments& run,
                         const OutputArguments& output);
ExitStatus exportCommand(const std::filesystem::path& file, exports::Request request,
                         const CameraArguments& camera, const OutputArguments& output);

}  // namespace throng::cli
