#include <format>

#include "analysis/fields/crowding.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/results.hpp"

namespace throng::cli {
namespace {

void analyzeHistory(HistoryReader& history, const OutputArguments& output, std::optional<Results>& results) {
    printWarnings(history.record().outcome.warnings);
    const Analysis analysis =
        analyse(history, output.fields, withFlags(history.record().scenario.gauges, output))
            .value_or(Analysis());
    if (output.fields.to > analysis.fields.to + analysis.record.frameInterval)
        printWarnings(
            {std::format("--to: the window ends with the last frame, at {:.1f} s", analysis.fields.to)});
    if (!results) results.emplace(output);
    results->publish(analysis, {.frames = history.frameCount()});
}

}  // namespace

ExitStatus analyzeCommand(const std::filesystem::path& file, const imports::TrackOptions& tracks,
                          OutputArguments output) {
    std::optional<Results> results;
    std::filesystem::path history = file;
    if (imports::isHistory(file)) {
        if (!tracks.unit.empty() || tracks.frameRate || !tracks.walkable.empty())
            printWarnings({"--unit, --fps and --walkable are not used: a history has its own"});
    } else {
        imports::ImportedRun run(file, tracks);
        run.setGauges(withFlags(run.record().scenario.gauges, output));
        output.gauges = {};
        output.fields.crowding =
            output.fields.crowding || detail::kCrowdingCells.contains(output.fields.cell);
        const FieldAccumulator checked(run.record(), output.fields);
        // Not history.throng, which may be that of the very run that these trajectories came from.
        history = results.emplace(output).folder().stage("tracks.throng");
        run.writeHistory(history);
    }
    HistoryReader reader(history);
    analyzeHistory(reader, output, results);
    return ExitStatus::Done;
}

}  // namespace throng::cli
