#include <format>

#include "analysis/fields/crowding.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/flags.hpp"
#include "app/cli/results.hpp"
#include "core/import/track_levels.hpp"
#include "core/phrase.hpp"

namespace throng::cli {
namespace {

void analyzeHistory(HistoryReader& history, const OutputArguments& output, std::optional<Results>& results) {
    const RunRecord& record = history.record();
    const Gauges gauges = withFlags(record.scenario.gauges, output);
    const Analysis analysis =
        analyse(history, output.fields,
                record.source ? imports::onEveryStorey(record.scenario, gauges) : gauges)
            .value_or(Analysis());
    const std::vector<std::string>& warnings = analysis.record.outcome.warnings;
    for (std::size_t i = history.record().outcome.warnings.size(); i < warnings.size(); ++i)
        printWarning(warnings[i]);
    if (output.fields.to > analysis.fields.to + analysis.record.frameInterval)
        printWarning(
            std::format("--to: the window ends with the last frame, at {:.1f} s", analysis.fields.to));
    if (!results) results.emplace(output);
    results->publish(analysis, {.frames = history.frameCount()});
}

}  // namespace

ExitStatus analyzeCommand(const std::filesystem::path& file, const imports::TrackOptions& tracks,
                          OutputArguments output) {
    std::optional<Results> results;
    std::filesystem::path history = file;
    const bool recorded = imports::isHistory(file);
    if (recorded) {
        if (!tracks.unit.empty() || tracks.frameRate || !tracks.walkable.empty() || !tracks.columns.empty())
            printWarning("--unit, --fps, --columns and --walkable are not used: a history has its own");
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
        printWarnings(run.warnings());
    }
    HistoryReader reader(history);
    if (recorded) printWarnings(detail::asWarnings(reader.record().outcome.warnings));
    analyzeHistory(reader, output, results);
    return ExitStatus::Done;
}

}  // namespace throng::cli
