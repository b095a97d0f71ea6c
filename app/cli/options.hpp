#pragma once

#include <CLI/CLI.hpp>

#include "app/cli/commands.hpp"

namespace throng::cli {

/// Adds every command with its options, which parsing then writes to `arguments`.
void addCommands(CLI::App& app, Arguments& arguments);

}  // namespace throng::cli
