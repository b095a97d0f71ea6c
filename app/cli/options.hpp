#pragma once

#include <tbb/task_arena.h>

#include <CLI/CLI.hpp>

#include "app/cli/commands.hpp"
#include "ui/export/exports.hpp"

namespace throng::cli {

struct Arguments {
    RunArguments run;
    StudyArguments study;
    std::optional<std::string> seed;
    std::optional<std::string> model;
    std::filesystem::path history;  ///< or the trajectories or plan
    imports::TrackOptions tracks;
    imports::PlanOptions plan;
    OutputArguments output;
    exports::Request request;
    std::array<double, 2> origin{};
    int threads = tbb::this_task_arena::max_concurrency();
};

/// Adds every command with its options, which parsing then writes to `arguments`.
void addCommands(CLI::App& app, Arguments& arguments);

}  // namespace throng::cli
