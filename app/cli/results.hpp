#pragma once

#include "analysis/export/output_folder.hpp"
#include "analysis/export/tables.hpp"
#include "app/cli/commands.hpp"

namespace throng::cli {

/// The files and messages that `run` and `analyze` end with.
class Results {
public:
    /// Claims the folder, so that this cannot fail after a long run.
    explicit Results(OutputArguments arguments);

    detail::OutputFolder& folder() { return folder_; }

    void publish(const RunRecord& record, Fields fields, const SummaryExtras& extras);

private:
    void writeImages(const RunRecord& record, const std::shared_ptr<const Fields>& fields);
    void print(const RunRecord& record) const;

    OutputArguments arguments_;
    detail::OutputFolder folder_;
};

void printWarnings(const std::vector<std::string>& warnings);

}  // namespace throng::cli
