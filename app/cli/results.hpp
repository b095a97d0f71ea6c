#pragma once

#include "analysis/export/output_folder.hpp"
#include "analysis/export/tables.hpp"
#include "analysis/fields/accumulator.hpp"
#include "app/cli/commands.hpp"

namespace throng::cli {

/// The files and messages that `run` and `analyze` end with.
class Results {
public:
    /// Claims the folder, so that this cannot fail after a long run.
    explicit Results(OutputArguments arguments);

    detail::OutputFolder& folder() { return folder_; }

    void publish(const Analysis& analysis, SummaryExtras extras);

private:
    void print(const RunRecord& record) const;

    OutputArguments arguments_;
    detail::OutputFolder folder_;
};

/// Those of the flags come first, under names that are free.
Gauges withFlags(const Gauges& stored, const OutputArguments& output);

}  // namespace throng::cli
