#pragma once

#include <filesystem>
#include <memory>

#include "analysis/study/study_folder.hpp"

namespace throng::exports {

using study::kReportName;

/// study::runInFolder, with the report and its pictures.
std::shared_ptr<const study::Study> runStudy(study::Design design, const std::filesystem::path& folder,
                                             bool images, const study::Watcher& watcher,
                                             bool onlyMerge = false);

}  // namespace throng::exports
