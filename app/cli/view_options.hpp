#pragma once

#include <CLI/CLI.hpp>

#include "app/cli/commands.hpp"

// The options of `export` that say what a picture shows.

namespace throng::cli {

void addViewOptions(CLI::App& command, exports::Request& request);

/// Needs the view's options.
void addPerspectiveOptions(CLI::App& command, exports::Request& request, CameraArguments& camera);

}  // namespace throng::cli
