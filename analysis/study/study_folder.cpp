#include "analysis/study/study_folder.hpp"

#include <tbb/parallel_for.h>

#include <mutex>
#include <ostream>

#include "analysis/export/atomic_file.hpp"
#include "analysis/export/tables.hpp"
#include "analysis/study/design_file.hpp"
#include "analysis/study/picture_names.hpp"
#include "analysis/study/study_tables.hpp"
#include "core/scenario/scenario_file.hpp"

namespace throng::study {
namespace {

using detail::OutputFolder;

constexpr const char* kBestName = "best.json";
constexpr const char* kConfirmationName = "confirmation.csv";
constexpr const char* kLevelsName = "levels.csv";
constexpr const char* kScenarioName = "/scenario.json";
constexpr const char* kFieldsName = "/fields.csv";
constexpr const char* kDifferenceName = "/difference.csv";

void retireFilesOf(const Design& earlier, OutputFolder& out) {
    out.retire(kReportName);
    if (exists(out.path() / kEvidenceName)) {  // else the PDF is the user's own
        out.retire(kEvidenceName);
        out.retire(kPdfName);
    }
    for (const std::string& name : pictures::pictureNamesOf(earlier)) out.retire(name);
    for (std::size_t i = 0; i < earlier.layouts.size(); ++i) {
        for (const char* name : {kScenarioName, kFieldsName, kDifferenceName})
            out.retire(folderOf(earlier, i) + name);
    }
    if (earlier.hasLevels()) out.retire(kLevelsName);
    if (!earlier.confirms) return;
    out.retire(kBestName);
    out.retire(kConfirmationName);
}

void stageTables(const Study& study, OutputFolder& out) {
    out.write("runs.csv", [&](std::ostream& file) { writeRunsCsv(file, study, false); });
    out.write("layouts.csv", [&](std::ostream& file) { writeLayoutsCsv(file, study); });
    out.write("places.csv", [&](std::ostream& file) { writePlacesCsv(file, study); });
    out.write("verdict.json", [&](std::ostream& file) { writeVerdictJson(file, study); });
    if (study.design.hasLevels())
        out.write(kLevelsName, [&](std::ostream& file) { writeLevelsCsv(file, study); });
    if (!study.design.confirms) return;
    out.write(kConfirmationName, [&](std::ostream& file) { writeRunsCsv(file, study, true); });
    if (const auto best = study.verdict.best)
        out.write(kBestName,
                  [&](std::ostream& file) { file << toJson(study.design.layouts[*best].scenario); });
}

bool stageResults(const std::shared_ptr<const Study>& study, const Illustrator& illustrate, OutputFolder& out,
                  const Watcher& watcher) {
    const Design& design = study->design;
    Differences differences(design.layouts.size());
    const bool tabulated = forEach(design.layouts.size(), "tables", watcher, [&](std::size_t i) {
        const Fields& fields = *study->maps.fields[i];
        const std::string folder = folderOf(design, i);
        differences[i] = differencesOf(design, study->maps, study->store, i, 0);
        out.write(folder + kScenarioName,
                  [&](std::ostream& file) { file << toJson(design.layouts[i].scenario); });
        out.write(folder + kFieldsName, [&](std::ostream& file) { writeFieldsCsv(file, fields); });
        out.write(folder + kDifferenceName,
                  [&](std::ostream& file) { writeDifferenceCsv(file, fields.grid, differences[i]); });
    });
    if (!tabulated) return false;
    stageTables(*study, out);

    if (illustrate && !illustrate(study, differences, out)) return false;
    out.write(kDesignName, [&](std::ostream& file) { writeDesign(file, design); });
    return true;
}

}  // namespace

bool forEach(std::size_t count, const char* stage, const Watcher& watcher,
             const std::function<void(std::size_t)>& work) {
    std::mutex reporting;
    std::size_t done = 0;
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
        if (watcher.stopped()) return;
        work(i);
        const std::scoped_lock lock(reporting);
        watcher.progress(stage, ++done, count);
    });
    return done == count;
}

std::shared_ptr<const Study> runInFolder(Design design, const std::filesystem::path& folder,
                                         const Watcher& watcher, bool onlyMerge,
                                         const Illustrator& illustrate) {
    const auto worlds = prepareWatched(design, watcher);
    if (!worlds || watcher.stopped()) return nullptr;
    if (onlyMerge) {
        requireAllShares(design, folder);
    } else if (const auto missing = missingShares(design, folder)) {
        watcher.warn(*missing + "; they are run here");
    }
    OutputFolder out(folder);
    if (exists(folder / kDesignName)) retireFilesOf(readDesign(folder / kDesignName), out);
    detail::AtomicFile unfinished(folder / kUnfinishedName);
    unfinished.write([&](std::ostream& file) { writeDesign(file, design); });
    unfinished.commit();

    auto conducted = conduct(std::move(design), *worlds, PieceStore(folder), watcher);
    if (!conducted) return nullptr;
    auto study = std::make_shared<const Study>(std::move(*conducted));
    if (!stageResults(study, illustrate, out, watcher)) return nullptr;
    out.publish();
    remove(folder / kUnfinishedName);
    study->store.prune(study->design);
    forgetShares(folder);
    return study;
}

}  // namespace throng::study
