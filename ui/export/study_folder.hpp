#pragma once

#include <filesystem>
#include <memory>

#include "analysis/study/study.hpp"

namespace throng::exports {

inline constexpr const char* kReportName = "report.html";

/// Runs what a folder lacks of a study, and then puts all its results there. Null if it is stopped first; an
/// earlier study's results are then untouched. Throws InputError before any run, and with `onlyMerge` if a
/// share is missing.
std::shared_ptr<const study::Study> runStudy(study::Design design, const std::filesystem::path& folder,
                                             bool images, const study::Watcher& watcher,
                                             bool onlyMerge = false);

}  // namespace throng::exports
