#pragma once

#include <filesystem>
#include <memory>

#include "analysis/export/output_folder.hpp"
#include "analysis/study/study.hpp"

namespace throng::study {

inline constexpr const char* kReportName = "report.html";
inline constexpr const char* kPdfName = "report.pdf";
inline constexpr const char* kEvidenceName = "evidence.json";

/// The differences of a study's layouts from its first, by layout.
using Differences = std::vector<std::vector<Difference>>;

/// Stages a study's pictures and its report. False if it is stopped.
using Illustrator =
    std::function<bool(const std::shared_ptr<const Study>&, const Differences&, detail::OutputFolder&)>;

/// Runs what a folder lacks of a study, and then puts its tables there. Null if it is stopped first; an
/// earlier study's results are then untouched. Throws InputError before any run, and with `onlyMerge` if a
/// share is missing.
std::shared_ptr<const Study> runInFolder(Design design, const std::filesystem::path& folder,
                                         const Watcher& watcher, bool onlyMerge = false,
                                         const Illustrator& illustrate = {});

/// Works on several at once, and reports each to the watcher. False if it is stopped.
bool forEach(std::size_t count, const char* stage, const Watcher& watcher,
             const std::function<void(std::size_t)>& work);

}  // namespace throng::study
