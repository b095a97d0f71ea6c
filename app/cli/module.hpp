#pragma once

#include "app/cli/commands.hpp"

namespace throng::cli {

/// What the program takes from its module. That is loaded on demand, because loading VTK, Qt and GDAL takes
/// as long as a small run, and `run --no-images` needs none of them.
struct Module {
    decltype(writePictures)& paint;
    decltype(runCommand)& run;
    decltype(analyzeCommand)& analyze;
    decltype(exportCommand)& exportFiles;
    decltype(importCommand)& importPlan;
    decltype(compareCommand)& compare;
    decltype(sweepCommand)& sweep;
    decltype(reportCommand)& report;
    decltype(verifyCommand)& verify;
    decltype(exampleCommand)& example;
    bool (&hasLackedOpenGl)();
    decltype(cli::whyNoPictures)& whyNoPictures;
};

/// The one symbol that the program looks up.
extern "C" [[gnu::visibility("default")]] const Module kThrongModule;

/// It stays loaded until the program ends. Throws std::runtime_error if it is not installed.
const Module& loadModule();

}  // namespace throng::cli
