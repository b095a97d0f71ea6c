#pragma once

#include <QMenu>
#include <QToolBar>

#include "ui/panels/status_bar.hpp"
#include "ui/window/file_commands.hpp"
#include "ui/window/view_stack.hpp"

namespace throng::gui {

/// Asks what to export, and writes it in the background.
class ExportCommand : public QObject {
public:
    ExportCommand(const Results& results, const ViewStack& views, const FileCommands& files,
                  StatusBar& status, QMenu& menu, QToolBar& bar);

    /// Asks if an export is still being written. False if the user wants to wait for it.
    bool mayAbandon();

private:
    void ask();

    const Results& results_;
    const ViewStack& views_;
    const FileCommands& files_;
    StatusBar& status_;
    QString folder_;  ///< of the last export
    Worker writer_;
};

}  // namespace throng::gui
