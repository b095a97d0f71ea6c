#include "ui/window/import_commands.hpp"

#include <QFileDialog>
#include <QStatusBar>

#include "ui/jobs/wording.hpp"
#include "ui/panels/actions.hpp"
#include "ui/panels/plan_import_dialog.hpp"
#include "ui/panels/tracks_dialog.hpp"

namespace throng::gui {

ImportCommands::ImportCommands(QMainWindow& window, Workspace& workspace, FileCommands& files, QMenu& menu)
    : QObject(&window), window_(window), workspace_(workspace), files_(files) {
    const auto choose = [this](const char* title, const char* filter) {
        return QFileDialog::getOpenFileName(&window_, title, QFileInfo(files_.stem()).path(), filter);
    };
    menu.addSeparator();
    menu.addAction(makeAction(this, {"&Import Plan…", "", "Ctrl+I"}, [this, choose] {
        if (const QString file = choose(
                "Import Plan",
                "Plans and buildings (*.dxf *.wkt *.geojson *.json *.png *.ifc *.ifczip *.ifc.gz *.ifc.zip)");
            !file.isEmpty())
            importPlan(file);
    }));
    menu.addAction(makeAction(this, {"Open &Trajectories…"}, [this, choose] {
        const QString file =
            choose("Open Trajectories",
                   "Trajectories (*.txt *.csv *.gz *.traj *.h5 *.hdf5 *.sqlite *.json);;All files (*)");
        if (!file.isEmpty()) openTracks(file, {}, true);
    }));
    connect(&files, &FileCommands::planAskedFor, this, &ImportCommands::importPlan);
    connect(&files, &FileCommands::tracksAskedFor, this,
            [this](const QString& file) { openTracks(file, {}, true); });
    connect(&reader_, &Worker::failed, this,
            [this](const QString& why) { showError(&window_, "The file cannot be opened.", why); });
    connect(&reader_, &Worker::busyChanged, this,
            [this] { window_.statusBar()->showMessage(reader_.isBusy() ? "Opening…" : ""); });
}

void ImportCommands::importPlan(const QString& file) {
    reader_.start([this, file](const Worker::Context& context) {
        context.post(
            [this, file,
             drawing = std::make_shared<const imports::Drawing>(imports::readDrawing(file.toStdString()))] {
                PlanImportDialog dialog(drawing, &window_);
                if (dialog.exec() == QDialog::Accepted) files_.takeOverImport(dialog.scenario(), file);
            });
    });
}

void ImportCommands::openTracks(const QString& file, const imports::TrackOptions& options, bool mayAsk) {
    reader_.start([=, this, history = workspace_.folder.newHistory()](const Worker::Context& context) {
        const auto ask = [&](const QString& why) {
            context.post([=, this] {
                if (const auto answers = askAboutTracks(&window_, why, options))
                    openTracks(file, *answers, false);
            });
        };
        try {
            const imports::ImportedRun run(file.toStdString(), options);
            if (const auto& source = run.record().source; mayAsk && source && !source->hasFloor) {
                ask("The file has no floor. Without one, a box round the tracks stands in.");
                return;
            }
            run.writeHistory(*history);
        } catch (const InputError& error) {
            if (mayAsk && error.problems().front().blamed.empty()) throw;
            ask(messageOf(error));
            return;
        }
        context.post([this, file, recording = Recording::of(history)] {
            files_.takeOver(recording->record->scenario, file, recording);
        });
    });
}

}  // namespace throng::gui
