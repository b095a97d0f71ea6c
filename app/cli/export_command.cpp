#include <iostream>

#include "app/cli/commands.hpp"
#include "app/cli/interruption.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/results.hpp"
#include "ui/export/exports.hpp"

namespace throng::cli {

ExitStatus exportCommand(const std::filesystem::path& file, exports::Request request,
                         const OutputArguments& output) {
    if (!request.level.empty() && !request.files.empty() && !exports::picksLevel(request))
        throw InputError("--level",
                         "applies only to --image, --video, --vti, --minus and .sqlite trajectories");
    const bool quiet = output.quiet;
    if (request.files.empty())
        throw InputError("export",
                         "name at least one file to write, such as --image map.png; --help lists all");
    request.fields = output.fields;
    if (output.gauges != Gauges())
        request.gauges = withFlags(HistoryReader(file).record().scenario.gauges, output);
    catchInterruptions();
    std::optional<Progress> progress;
    if (!quiet) progress.emplace();
    const bool whole = exports::write(file, request, [&](double share) {
        if (progress)
            progress->update(share, [&] { return std::to_string(std::lround(100 * share)) + " % exported"; });
        return !interrupted();
    });
    progress.reset();
    if (!whole) throw std::runtime_error("interrupted; no file was written");
    for (const auto& [product, written] : request.files) {
        if (!quiet) std::cout << "Wrote " << written.string() << '\n';
    }
    return ExitStatus::Done;
}

}  // namespace throng::cli
