#pragma once

#include <QDir>
#include <QLockFile>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "core/scenario/scenario.hpp"

namespace throng::gui {

/// A file that is deleted when the last job lets go of it.
using TemporaryFile = std::shared_ptr<const std::filesystem::path>;

/// One window's private folder, for its histories and a copy of unsaved changes. It is deleted with this
/// object, so one that is still there without an owner is the sign of a crash.
class WorkFolder {
public:
    WorkFolder();
    ~WorkFolder();

    /// Does not exist yet.
    TemporaryFile newHistory();

    struct Unsaved {
        Scenario scenario;
        QString file;  ///< that it was last saved to, if any
    };

    [[nodiscard]] QString path() const { return folder_.path(); }

    /// Stores changes in the folder at `path`, or with nothing deletes them. For any thread.
    static void keep(const QString& path, const std::optional<Unsaved>& unsaved);

    enum class Fate : std::uint8_t { Adopt, Discard, Leave };

    /// Asks about what crashed windows left unsaved, the newest first, until one is adopted. Their histories
    /// are deleted.
    void offerOrphans(const std::function<Fate(const Unsaved&)>& ask) const;

private:
    QDir folder_;
    QLockFile lock_;
    int histories_ = 0;

    /// Deletes the folder again after the last history, which a job may write to while the window closes.
    std::shared_ptr<void> sweeper_{nullptr,
                                   [folder = folder_](void*) mutable { folder.removeRecursively(); }};
};

}  // namespace throng::gui
