#include "ui/export/study_folder.hpp"

#include <algorithm>

#include "ui/export/report.hpp"

namespace throng::exports {

std::shared_ptr<const study::Study> runStudy(study::Design design, const std::filesystem::path& folder,
                                             bool images, const study::Watcher& watcher, bool onlyMerge) {
    const auto illustrate = [&](const std::shared_ptr<const study::Study>& study,
                                const Differences& differences, detail::OutputFolder& out) {
        const render::StudyMaps maps(study);
        std::vector<Picture> overview;
        std::vector<Gallery> galleries;
        if (images) {
            std::vector<Picture> pictures = overview = overviewPictures(*study);
            for (std::size_t i = 0; i < study->design.layouts.size(); ++i)
                std::ranges::move(layoutPictures(maps, differences, i), std::back_inserter(pictures));
            if (!forEach(pictures.size(), "pictures", watcher,
                         [&](std::size_t i) { out.write(pictures[i].file, pictures[i].write); }))
                return false;
            galleries = galleriesOf(maps, differences);
        }
        out.write(kReportName, [&](std::ostream& file) { writeReport(file, *study, overview, galleries); });
        return true;
    };
    return runInFolder(std::move(design), folder, watcher, onlyMerge, illustrate);
}

}  // namespace throng::exports
