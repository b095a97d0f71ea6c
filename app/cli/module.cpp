#include "app/cli/module.hpp"

using namespace throng::cli;

ExitStatus throngPerform(const std::string& command, Arguments& arguments) {
    arguments.output.paint = writePictures;
    if (command == "run") return runCommand(arguments.run, arguments.output);
    if (command == "analyze") return analyzeCommand(arguments.history, arguments.tracks, arguments.output);
    if (command == "import")
        return importCommand(arguments.history, arguments.plan, arguments.preview, arguments.output);
    if (command == "example") return exampleCommand(arguments.example, arguments.output);
    if (command == "verify") return verifyCommand(arguments.output);
    if (command == "compare") return compareCommand(arguments.study, arguments.run, arguments.output);
    if (command == "sweep") return sweepCommand(arguments.study, arguments.run, arguments.output);
    return exportCommand(arguments.history, arguments.request, arguments.output);
}
