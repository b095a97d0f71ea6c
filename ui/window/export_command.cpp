#include "ui/window/export_command.hpp"

#include <QFileInfo>
#include <QMessageBox>

#include "ui/panels/actions.hpp"
#include "ui/panels/export_dialog.hpp"

namespace throng::gui {

ExportCommand::ExportCommand(const Results& results, const ViewStack& views, const FileCommands& files,
                             StatusBar& status, QMenu& menu, QToolBar& bar)
    : QObject(status.window()), results_(results), views_(views), files_(files), status_(status) {
    QAction* action = makeAction(
        this, {"&Export…", "export", "Ctrl+E", "Export a picture, a video or a table of the finished run"},
        [this] { ask(); });
    menu.addAction(action);
    bar.addAction(action);
    static_cast<QToolButton*>(bar.widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    const auto follow = [this, action] { action->setEnabled(results_.isFinished() && !writer_.isBusy()); };
    connect(&results, &Results::changed, this, follow);
    connect(&writer_, &Worker::busyChanged, this, [this, follow] {
        status_.showExport(writer_.isBusy() ? std::optional(0.0) : std::nullopt);
        follow();
    });
    connect(&writer_, &Worker::failed, this,
            [this](const QString& why) { showError(status_.window(), "Nothing was exported.", why); });
    connect(&status, &StatusBar::exportCancelled, &writer_, &Worker::cancel);
    follow();
}

void ExportCommand::ask() {
    const QString stem =
        folder_.isEmpty() ? files_.stem() : QDir(folder_).filePath(QFileInfo(files_.stem()).fileName());
    const TemporaryFile history = results_.recording()->file;  // another run may end while the dialog is open
    ExportDialog dialog(results_, views_.plan().shown(), views_.perspective(), stem, status_.window());
    if (dialog.exec() != QDialog::Accepted) return;
    const exports::Request request = dialog.request();
    const QFileInfo file(request.files.begin()->second);
    folder_ = file.path();
    writer_.start([this, history, request, file = file.filePath()](const Worker::Context& context) {
        exports::write(*history, request, [&](double share) {
            context.post([this, share] { status_.showExport(share); });
            return !context.stop.stop_requested();
        });
        context.post([this, file] { status_.showMessage("Exported " + file, 6000); });
    });
}

bool ExportCommand::mayAbandon() {
    return !writer_.isBusy() ||
           QMessageBox::question(status_.window(), "Throng", "An export is still being written. Give it up?",
                                 QMessageBox::Yes | QMessageBox::No, QMessageBox::No) == QMessageBox::Yes;
}

}  // namespace throng::gui
