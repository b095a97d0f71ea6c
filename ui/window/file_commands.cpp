#include "ui/window/file_commands.hpp"

#include <QFileDialog>
#include <QImageReader>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QStatusBar>

#include "analysis/study/design_file.hpp"
#include "core/history/history_file.hpp"
#include "core/import/tracks.hpp"
#include "core/scenario/scenario_file.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/underlay.hpp"
#include "ui/panels/actions.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {
namespace {

constexpr const char* kRecentKey = "recent";

Scenario example(const QString& name) {
    QFile file(":/examples/" + name);
    return parseScenario(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "");
}

QStringList recentFiles() {
    return QSettings().value(kRecentKey).toStringList();
}

void remember(const QString& file) {
    QStringList files = recentFiles();
    files.removeAll(file);
    QSettings().setValue(kRecentKey, (QStringList{file} + files).mid(0, 10));
}

QString lastFolder() {
    return recentFiles().isEmpty() ? QDir::currentPath() : QFileInfo(recentFiles().front()).path();
}

bool hasEnding(const QString& file, const QByteArrayList& endings) {
    return endings.contains(QFileInfo(file).suffix().toLower().toUtf8());
}

/// From a copy, since a later run may replace the original while it is on show.
std::shared_ptr<const Recording> readHistory(const std::filesystem::path& file, const TemporaryFile& copy) {
    if (HistoryReader(file).frameCount() == 0)
        throw InputError(file.string(), "holds no frames: its run was cut off at the start");
    std::filesystem::copy_file(file, *copy);
    return Recording::of(copy);
}

}  // namespace

FileCommands::FileCommands(QMainWindow& window, Workspace& workspace, QMenu& menu, QToolBar& bar)
    : QObject(&window), window_(window), workspace_(workspace), document_(workspace.document) {
    addNewCommands(menu, bar);
    QAction* openAction =
        makeAction(this, {"&Open…", "open", "Ctrl+O", "Open a scenario or a history"}, [this] {
            const QString file = QFileDialog::getOpenFileName(
                &window_, "Open", lastFolder(), "Scenarios and histories (*.json *.throng);;All files (*)");
            if (!file.isEmpty()) open(file);
        });
    menu.addAction(openAction);
    QMenu* recent = menu.addMenu("Open &Recent");
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
    QMenu* examples = menu.addMenu("E&xamples");
    for (const QString& name : QDir(":/examples").entryList())
        examples->addAction(
            makeAction(this, {qt(example(name).name)}, [this, name] { begin(example(name)); }));
    menu.addSeparator();
    QAction* saveAction =
        makeAction(this, {"&Save", "save", "Ctrl+S", "Save the scenario"}, [this] { save(); });
    menu.addActions({saveAction, makeAction(this, {"Save &As…", "", "Ctrl+Shift+S"}, [this] { saveAs(); })});
    bar.addActions({openAction, saveAction});

    connect(&loader_, &Worker::failed, this,
            [this](const QString& why) { showError(&window_, "The file cannot be opened.", why); });
    connect(&loader_, &Worker::busyChanged, this,
            [this] { window_.statusBar()->showMessage(loader_.isBusy() ? "Opening…" : ""); });
    connect(&keeper_, &Worker::failed, this, [this](const QString& why) {
        window_.statusBar()->showMessage("No copy against a crash: " + why);
    });
    connect(&document_, &Document::replaced, this, [this] { history_.clear(); });
    // Queued, since the undo stack learns only after `committed` whether it is clean.
    for (const auto signal : {&Document::committed, &Document::saved}) {
        connect(&document_, signal, this, &FileCommands::keepCopy, Qt::QueuedConnection);
        connect(&document_, signal, this, &FileCommands::showTitle, Qt::QueuedConnection);
    }
}

void FileCommands::addNewCommands(QMenu& menu, QToolBar& bar) {
    QAction* room =
        makeAction(this, {"&New Room", "new", "Ctrl+N", "Start from a room with one exit"}, [this] {
            begin({.name = "New room",
                   .room = Room{15, 10, 1.2},
                   .crowds = {{.name = "people", .count = 150}}});
        });
    menu.addActions({room, makeAction(this, {"New &Empty Plan", "", "Ctrl+Shift+N"},
                                      [this] { begin({.name = "New plan"}); })});
    bar.addAction(room);
}

void FileCommands::listRecent(QMenu& menu) {
    menu.clear();
    for (const QString& file : recentFiles())
        menu.addAction(QString(file).replace("&", "&&"), this, [this, file] { open(file); });
    menu.setEnabled(!menu.isEmpty());
}

void FileCommands::start(const QString& file) {
    document_.replace(example("room.json"), {});
    if (!recover() && !file.isEmpty()) open(file);
}

void FileCommands::begin(const Scenario& scenario) {
    loader_.cancel();
    if (mayDiscard()) document_.replace(scenario, {});
}

void FileCommands::open(const QString& file) {
    const QString path = QFileInfo(file).absoluteFilePath();
    const QFileInfo info(path);
    if (info.isDir() || (info.fileName() == study::kDesignName && info.dir().exists("pieces"))) {
        Q_EMIT studyAskedFor(info.isDir() ? path : info.path());
    } else if (hasEnding(path, {"dxf", "wkt", "geojson"}) ||
               imports::planFormatOf(path.toStdString()) == imports::Drawing::Format::Ifc) {
        Q_EMIT planAskedFor(path);
    } else if (hasEnding(path, {"txt", "csv", "tsv", "gz", "traj", "h5", "hdf5", "sqlite", "db"}) ||
               imports::isTrackJson(path.toStdString())) {
        Q_EMIT tracksAskedFor(path);
    } else if (hasEnding(path, {"smv"})) {
        addFdsCase(path);
    } else if (hasEnding(path, QImageReader::supportedImageFormats())) {
        setBackground(path);
    } else {
        load(path);
    }
}

/// Asks about changes only once the file has proved good.
void FileCommands::load(const QString& file) {
    const TemporaryFile copy = hasEnding(file, {"throng"}) ? workspace_.folder.newHistory() : nullptr;
    loader_.start([this, file, copy](const Worker::Context& context) {
        const auto recording = copy ? readHistory(file.toStdString(), copy) : nullptr;
        context.post([this, file, recording,
                      scenario = recording ? recording->record->scenario : loadDraft(file.toStdString())] {
            takeOver(scenario, file, recording);
        });
    });
}

void FileCommands::takeOver(const Scenario& scenario, const QString& file,
                            const std::shared_ptr<const Recording>& recording) {
    if (!mayDiscard()) return;
    remember(file);
    document_.replace(scenario, recording ? QString() : file);
    if (!recording) return;
    history_ = file;
    workspace_.results.show(recording);
}

void FileCommands::takeOverImport(const Scenario& scenario, const QString& file) {
    if (!mayDiscard()) return;
    remember(file);
    document_.replace(scenario, {});
    document_.steps().resetClean();
}

void FileCommands::chooseBackground() {
    const QString patterns = "*." + QImageReader::supportedImageFormats().join(" *.");
    const QString file =
        QFileDialog::getOpenFileName(&window_, "Background Picture", lastFolder(),
                                     "Pictures and drawings (*.dxf *.wkt *.geojson " + patterns + ")");
    if (isLineDrawing(file.toStdString())) {
        setUnderlay(file);
    } else if (!file.isEmpty()) {
        setBackground(file);
    }
}

void FileCommands::chooseFdsCase() {
    const QString file =
        QFileDialog::getOpenFileName(&window_, "Smoke from FDS", lastFolder(), "FDS cases (*.smv)");
    if (!file.isEmpty()) addFdsCase(file);
}

/// The checks that follow each edit read it, and list what is wrong with it.
void FileCommands::addFdsCase(const QString& file) {
    document_.add("Add smoke", [&](Scenario& scenario) {
        return addSmoke(scenario, {.fds = QFileInfo(file).filesystemAbsoluteFilePath()}, document_.level());
    });
}

/// In the unit that the file gives, where that makes a size that can be shown. The ruler mends a wrong one.
void FileCommands::setUnderlay(const QString& file) {
    loader_.start([this, file](const Worker::Context& context) {
        const imports::Drawing drawing = imports::readDrawing(file.toStdString());
        std::optional<Background> underlay;
        for (const double scale : {drawing.metresPerUnit.value_or(1), 1.0, 0.001}) {
            if (!underlay) underlay = underlayOf(drawing, scale);
        }
        if (!underlay) throw InputError(file.toStdString(), "has no lines of a building's size");
        context.post([this, underlay] {
            document_.add("Set background", [&](Scenario& scenario) {
                scenario.background = underlay;
                return Item{Item::Kind::Background};
            });
        });
    });
}

void FileCommands::setBackground(const QString& file) {
    if (const QImageReader reader(file); !reader.canRead()) {
        showError(&window_, "The picture cannot be read.", file + ": " + reader.errorString());
        return;
    }
    Background background;
    if (const Box& plan = workspace_.checker.plan()->extent; !plan.isEmpty())
        background = {.origin = plan.min(), .width = std::max(1.0, plan.sizes().x())};
    document_.add("Set background", [&](Scenario& scenario) {
        scenario.background = scenario.background.value_or(background);
        scenario.background->file = file.toStdString();
        return Item{Item::Kind::Background};
    });
}

QString FileCommands::stem() const {
    if (const QFileInfo file(document_.file().isEmpty() ? history_ : document_.file());
        !file.fileName().isEmpty())
        return file.dir().filePath(file.completeBaseName());
    static const QRegularExpression unfit(R"(\W+)", QRegularExpression::UseUnicodePropertiesOption);
    const QString name =
        qt(document_.scenario().name).toLower().split(unfit, Qt::SkipEmptyParts).join('-').left(60);
    return QDir(lastFolder()).filePath(name.isEmpty() ? "plan" : name);
}

bool FileCommands::mayDiscard() {
    finishTyping();
    if (!document_.isModified()) return true;
    const auto answer = QMessageBox::warning(
        &window_, "Throng", "The scenario has changes that are not saved.",
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool FileCommands::mayDiscardAll() {
    finishTyping();
    Variants& variants = workspace_.variants;
    for (int i = 0; i < variants.count(); ++i) {
        if (!variants.isModified(i)) continue;
        variants.choose(i);
        if (!mayDiscard()) return false;
    }
    return true;
}

bool FileCommands::save() {
    return document_.file().isEmpty() ? saveAs() : saveTo(document_.file());
}

bool FileCommands::saveAs() {
    QFileDialog dialog(&window_, "Save Scenario", stem() + ".json", "Scenarios (*.json)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("json");
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().front());
}

bool FileCommands::saveTo(const QString& file) {
    try {
        document_.save(file);
    } catch (const std::exception& error) {
        showError(&window_, "The scenario is not saved.", error.what());
        return false;
    }
    remember(document_.file());
    return true;
}

void FileCommands::keepCopy() {
    std::optional<WorkFolder::Unsaved> unsaved;
    if (document_.isModified()) unsaved = {*document_.settled(), document_.file()};
    keeper_.queue([unsaved, folder = workspace_.folder.path()](const Worker::Context&) {
        WorkFolder::keep(folder, unsaved);
    });
}

/// The orphan stays where it is unless the user takes it or throws it away.
bool FileCommands::recover() {
    bool recovered = false;
    workspace_.folder.offerOrphans([&](const WorkFolder::Unsaved& unsaved) {
        QMessageBox box(
            QMessageBox::Question, "Throng",
            "Throng ended without saving changes to “" + qt(unsaved.scenario.name) + "”. Recover them?",
            QMessageBox::Discard, &window_);
        box.setTextFormat(Qt::PlainText);
        box.setDefaultButton(box.addButton("Recover", QMessageBox::AcceptRole));
        box.addButton("Later", QMessageBox::RejectRole);
        box.exec();
        const QMessageBox::ButtonRole answer = box.buttonRole(box.clickedButton());
        if (answer != QMessageBox::AcceptRole)
            return answer == QMessageBox::DestructiveRole ? WorkFolder::Fate::Discard
                                                          : WorkFolder::Fate::Leave;
        document_.replace(unsaved.scenario, unsaved.file);
        document_.steps().resetClean();
        recovered = true;
        return WorkFolder::Fate::Adopt;
    });
    return recovered;
}

void FileCommands::showTitle() {
    const QString file = document_.file().isEmpty() ? history_ : document_.file();
    QString name = file.isEmpty() ? qt(document_.scenario().name) : QFileInfo(file).fileName();
    window_.setWindowTitle(name.replace("[*]", "[*][*]") + "[*] – Throng");
    window_.setWindowModified(document_.isModified());
}

}  // namespace throng::gui
