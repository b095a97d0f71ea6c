#include "ui/jobs/study_job.hpp"

#include <format>
#include <utility>

#include "analysis/study/design_file.hpp"
#include "ui/export/study_folder.hpp"

namespace throng::gui {

StudyJob::StudyJob(std::filesystem::path folder) : folder_(std::move(folder)) {
    connect(&worker_, &Worker::busyChanged, this, &StudyJob::busyChanged);
    connect(&worker_, &Worker::failed, this, &StudyJob::failed);
}

bool StudyJob::isUnfinished() const {
    return exists(folder_ / study::kUnfinishedName);
}

/// The work may have outlived its `job`, so only what it posts touches that.
void StudyJob::deliver(StudyJob* job, const Worker::Context& context,
                       const std::shared_ptr<const study::Study>& study) {
    context.post([job, results = std::make_shared<const StudyResults>(render::StudyMaps(study),
                                                                      render::exitMapsOf(*study))] {
        job->results_ = results;
        Q_EMIT job->finished();
    });
}

void StudyJob::start(const Designer& designer) {
    worker_.start([this, designer, folder = folder_](const Worker::Context& context) {
        const auto progress = [&](const std::string& stage, std::size_t done, std::size_t total) {
            context.post([=, this] {
                Q_EMIT progressed(QString::fromStdString(std::format("{} of {} {}", done, total, stage)),
                                  static_cast<int>(done), static_cast<int>(total));
            });
        };
        const auto study = exports::runStudy(designer(), folder, true,
                                             {progress, [&] { return context.stop.stop_requested(); }});
        if (study) deliver(this, context, study);
    });
}

void StudyJob::resume() {
    start([file = folder_ / study::kUnfinishedName] { return study::readDesign(file); });
}

void StudyJob::open() {
    if (!exists(folder_ / study::kDesignName)) return;
    worker_.start([this, folder = folder_](const Worker::Context& context) {
        deliver(this, context, std::make_shared<const study::Study>(study::openStudy(folder)));
    });
}

bool holdsStudy(const std::filesystem::path& folder) {
    return exists(folder / study::kDesignName) || exists(folder / study::kUnfinishedName);
}

}  // namespace throng::gui
