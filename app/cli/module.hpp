#pragma once

#include <string>

#include "app/cli/commands.hpp"

/// Performs any command. It lives in a module of its own, because loading VTK, Qt and GDAL takes as long as a
/// small run, and `run --no-images` needs none of them.
extern "C" [[gnu::visibility("default")]] throng::cli::ExitStatus throngPerform(
    const std::string& command, throng::cli::Arguments& arguments);
