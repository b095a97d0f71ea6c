#include "app/cli/module.hpp"

namespace throng::cli {

const Module kThrongModule{.paint = writePictures,
                           .run = runCommand,
                           .analyze = analyzeCommand,
                           .exportFiles = exportCommand,
                           .importPlan = importCommand,
                           .compare = compareCommand,
                           .sweep = sweepCommand,
                           .verify = verifyCommand,
                           .example = exampleCommand};

}  // namespace throng::cli
