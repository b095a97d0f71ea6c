#include "app/cli/module.hpp"

#include "ui/scene/film.hpp"

namespace throng::cli {

const Module kThrongModule{.paint = writePictures,
                           .run = runCommand,
                           .analyze = analyzeCommand,
                           .exportFiles = exportCommand,
                           .importPlan = importCommand,
                           .compare = compareCommand,
                           .sweep = sweepCommand,
                           .report = reportCommand,
                           .verify = verifyCommand,
                           .example = exampleCommand,
                           .hasLackedOpenGl = scene::hasLackedOpenGl,
                           .whyNoPictures = whyNoPictures};

}  // namespace throng::cli
