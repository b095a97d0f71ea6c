#pragma once

#include "core/import/track_history.hpp"
#include "ui/window/file_commands.hpp"

namespace throng::gui {

/// Brings in other programs' plans and trajectories, and asks for what their files leave open.
class ImportCommands : public QObject {
public:
    ImportCommands(QMainWindow& window, Workspace& workspace, FileCommands& files, QMenu& menu);

private:
    void importPlan(const QString& file);

    /// With `mayAsk`, it also offers to name a floor where the file has none.
    void openTracks(const QString& file, const imports::TrackOptions& options, bool mayAsk);

    QMainWindow& window_;
    Workspace& workspace_;
    FileCommands& files_;
    Worker reader_;
};

}  // namespace throng::gui
