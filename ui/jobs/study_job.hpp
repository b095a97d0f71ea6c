#pragma once

#include <filesystem>

#include "ui/jobs/worker.hpp"
#include "ui/render/exit_map.hpp"
#include "ui/render/study_maps.hpp"

namespace throng::gui {

/// A finished study, ready to be shown.
struct StudyResults {
    render::StudyMaps maps;
    std::vector<render::ExitMap> exitMaps;

    [[nodiscard]] const study::Study& study() const { return maps.study(); }
};

/// Runs, resumes or opens the study in one folder.
class StudyJob : public QObject {
    Q_OBJECT

public:
    /// Is called in the background, and may throw.
    using Designer = std::function<study::Design()>;

    explicit StudyJob(std::filesystem::path folder);

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] bool isBusy() const { return worker_.isBusy(); }

    /// Null until there are any.
    [[nodiscard]] const std::shared_ptr<const StudyResults>& results() const { return results_; }

    /// Whether a study has begun in the folder and not ended.
    [[nodiscard]] bool isUnfinished() const;

    void start(const Designer& designer);
    void resume();

    /// Reads the finished study, if the folder has one.
    void open();

    /// The runs so far stay in the folder.
    void cancel() { worker_.cancel(); }

signals:
    void progressed(const QString& text, int done, int total);
    void busyChanged();
    void finished();
    void failed(const QString& message);

private:
    static void deliver(StudyJob* job, const Worker::Context& context,
                        const std::shared_ptr<const study::Study>& study);

    std::filesystem::path folder_;
    std::shared_ptr<const StudyResults> results_;
    Worker worker_;
};

/// Whether a folder holds a study, finished or not.
bool holdsStudy(const std::filesystem::path& folder);

}  // namespace throng::gui
