#pragma once

#include <optional>

#include "analysis/export/output_folder.hpp"
#include "analysis/export/tables.hpp"
#include "app/cli/commands.hpp"
#include "ui/render/image_writer.hpp"

namespace throng::cli {

/// The files and messages that `run` and `analyze` end with.
class Results {
public:
    /// Claims the folder and starts the renderer, so that neither can fail after a long run.
    explicit Results(OutputArguments arguments);

    detail::OutputFolder& folder() { return folder_; }

    void publish(const RunRecord& record, const Fields& fields, const SummaryExtras& extras);

private:
    void print(const RunRecord& record) const;

    OutputArguments arguments_;
    detail::OutputFolder folder_;
    std::optional<render::ImageWriter> images_;
};

void printWarnings(const std::vector<std::string>& warnings);

}  // namespace throng::cli
