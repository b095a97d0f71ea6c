#include <format>

#include "analysis/fields/accumulator.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/results.hpp"

namespace throng::cli {

ExitStatus analyzeCommand(const std::filesystem::path& file, const OutputArguments& output) {
    HistoryReader history(file);
    const RunRecord& record = history.record();

    printWarnings(record.outcome.warnings);

    Fields fields = computeFields(history, output.fields);
    if (output.fields.to > fields.to + record.frameInterval) {
        printWarnings({std::format("--to: the window ends with the last frame, at {:.1f} s", fields.to)});
    }
    Results(output).publish(record, std::move(fields), {.frames = history.frameCount()});
    return ExitStatus::Done;
}

}  // namespace throng::cli
