#include "ui/study/pair_window.hpp"

#include <QCloseEvent>
#include <QFileDialog>
#include <QMessageBox>
#include <QScreen>
#include <utility>

#include "ui/panels/actions.hpp"

namespace throng::gui {

PairWindow::PairWindow(std::array<PairSide, 2> sides, render::PairSpec first, QString stem, QWidget& parent)
    : QWidget(&parent, Qt::Window), first_(std::move(first)), stem_(std::move(stem)), job_(std::move(sides)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Side by side – Throng");
    addControls();
    addCommands();
    status_->setAccessibleName("Status of both");
    cancel_->setAccessibleName("Cancel side by side");
    status_->setMinimumHeight(cancel_->sizeHint().height());  // so that the view keeps its size
    auto* row = new QHBoxLayout;
    row->addWidget(status_, 2);
    row->addWidget(bar_, 1);
    row->addWidget(cancel_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 2, 6, 4);
    column->setSpacing(2);
    column->addWidget(controls_);
    column->addWidget(view_, 1);
    column->addWidget(clock_);
    column->addLayout(row);
    const QRect room = screen()->availableGeometry();
    QRect place({}, (room.size() - QSize(40, 50)).boundedTo({1700, 1000}));
    place.moveCenter(room.center());
    setGeometry(place);

    connect(cancel_, &QPushButton::clicked, this, &PairWindow::cancel);
    connect(clock_, &PairClock::timeChanged, this, [this] { job_.show(spec(), false); });
    connect(&job_, &PairJob::progressed, this,
            [this](const QString& text, double share) { say(text, share); });
    connect(&job_, &PairJob::opened, this, &PairWindow::open);
    connect(&job_, &PairJob::made, this, &PairWindow::showScene);
    connect(&job_, &PairJob::failed, this, &PairWindow::fail);
    connect(&writer_, &Worker::failed, this,
            [this](const QString& why) { fail("Nothing was exported: " + why); });
    connect(&writer_, &Worker::busyChanged, this, [this] {
        for (QAction* action : exports_) action->setEnabled(!writer_.isBusy());
    });
    controls_->setEnabled(false);
    clock_->setEnabled(false);
    say("Preparing…", -1);
    job_.start();
}

void PairWindow::addControls() {
    for (const render::FieldStyle& style : render::fieldStyles()) {
        if (!render::isOfSmoke(style.name)) field_->addItem(captionOf(style.title), style.name);
    }
    field_->addItem("None", render::kNoField);
    field_->setCurrentIndex(field_->findData(qt(first_.view.field.name)));
    field_->setAccessibleName("Heatmap of both");
    level_->setAccessibleName("Level of both");
    level_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    people_->setAccessibleName("People of both");
    people_->setChecked(true);
    controls_->setIconSize({18, 18});
    controls_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    controls_->layout()->setSpacing(6);
    controls_->addWidget(new QLabel("Heatmap"));
    controls_->addWidget(field_);
    levelControls_ = {controls_->addWidget(new QLabel("Level")), controls_->addWidget(level_)};
    for (QAction* part : levelControls_) part->setVisible(false);
    controls_->addWidget(people_);
    for (const QComboBox* choice : {field_, level_})
        connect(choice, &QComboBox::activated, this, &PairWindow::respecify);
    connect(people_, &QCheckBox::clicked, this, &PairWindow::respecify);
}

void PairWindow::addCommands() {
    const auto add = [this](const Command& command, const QString& caption,
                            const std::function<void()>& act) {
        QAction* action = makeAction(this, command, act);
        action->setIconText(caption);
        controls_->addAction(action);
        return action;
    };
    controls_->addSeparator();
    inSpace_ = add({"Both in 3D", "space", "Ctrl+3", "Show both in 3D"}, "3D", [this] {
        listLevels();
        respecify();
    });
    inSpace_->setCheckable(true);
    add({"Fit Both", "fit", "Ctrl+0", "Show all of both"}, "Fit", [this] { view_->fit(); });
    add({"Swap Sides", "compare", "", "Make A of B, and B of A"}, "Swap", [this] { job_.swap(); });
    controls_->addSeparator();
    exports_ = {add({"Export Picture of Both", "export", "Ctrl+E", "Export what is on show"},
                    "Export Picture…", [this] { exportAs(exports::Product::Image); }),
                add({"Export Video of Both", "export", "Ctrl+Shift+E", "Export the replay"}, "Export Video…",
                    [this] { exportAs(exports::Product::Video); })};
    addActions({makeAction(this, {"Zoom Both In", "", "Ctrl++"}, [this] { view_->zoom(1.25); }),
                makeAction(this, {"Zoom Both Out", "", "Ctrl+-"}, [this] { view_->zoom(0.8); }),
                makeAction(this, {"Close Side by Side", "", "Ctrl+W"}, [this] { close(); })});
}

void PairWindow::open() {
    const PairJob::Facts facts = job_.facts().value_or(PairJob::Facts());
    setWindowTitle(qt(facts.names[0] + " beside " + facts.names[1]).replace("[*]", "[*][*]") + " – Throng");
    if (!controls_->isEnabled()) listLevels();
    controls_->setEnabled(true);
    clock_->setEnabled(true);
    clock_->setSpan(facts.start, facts.end);
    view_->setFocus();
    respecify();
}

/// Space starts with all of them, and a plan goes back to the level that it had.
void PairWindow::listLevels() {
    const std::vector<std::string> storeys = job_.facts().value_or(PairJob::Facts()).storeys;
    if (const QString before = level_->currentData().toString(); !before.isEmpty())
        first_.level = before.toStdString();
    level_->clear();
    if (inSpace_->isChecked()) level_->addItem("All");
    for (const std::string& name : storeys) level_->addItem(qt(name), qt(name));
    if (!inSpace_->isChecked()) level_->setCurrentIndex(std::max(0, level_->findData(qt(first_.level))));
    for (QAction* part : levelControls_) part->setVisible(!storeys.empty());
}

render::PairSpec PairWindow::spec() const {
    render::PairSpec spec = first_;
    const std::string field = field_->currentData().toString().toStdString();
    // A range and colours are those of one field.
    if (field != spec.view.field.name) spec.view.field = {.name = field};
    spec.level = level_->currentData().toString().toStdString();
    spec.inSpace = inSpace_->isChecked();
    if (people_->isChecked() || render::isLive(field)) spec.time = clock_->time();
    return spec;
}

void PairWindow::respecify() {
    const bool live = render::isLive(spec().view.field.name);
    people_->setEnabled(!live);
    if (live) people_->setChecked(true);
    awaited_ = true;
    if (!writer_.isBusy()) say("Working out the maps…", -1);
    job_.show(spec(), true);
}

void PairWindow::showScene(const scene::PairScene& scene, const render::PairSpec& spec) {
    shown_ = spec;
    view_->setScene(scene);
    if (!std::exchange(awaited_, false) || writer_.isBusy()) return;
    say(spec.inSpace ? "Drag to orbit, drag with the right button to pan, and turn the wheel to zoom. All "
                       "panels move together."
                     : "Drag to pan, and turn the wheel to zoom. All panels move together.");
}

void PairWindow::cancel() {
    if (writer_.isBusy()) {
        writer_.cancel();
        say("The export is cancelled, and no file was written.");
    } else if (const auto shown = shown_) {
        field_->setCurrentIndex(field_->findData(qt(shown->view.field.name)));
        inSpace_->setChecked(shown->inSpace);
        listLevels();
        level_->setCurrentIndex(std::max(0, level_->findData(qt(shown->level))));
        job_.cancel();
        people_->setEnabled(!render::isLive(shown->view.field.name));
        say("Cancelled.");
    } else {
        close();
    }
}

void PairWindow::say(const QString& text, std::optional<double> share) {
    status_->setText(text);
    status_->setStyleSheet("");
    bar_->setVisible(share.has_value());
    cancel_->setVisible(share.has_value());
    bar_->setRange(0, share.value_or(0) < 0 ? 0 : 100);
    bar_->setValue(static_cast<int>(100 * share.value_or(0)));
}

void PairWindow::fail(const QString& why) {
    clock_->setPlaying(false);
    awaited_ = true;
    say(why);
    status_->setStyleSheet("color: #e5383b");
}

exports::Request PairWindow::requestFor(exports::Product product, const QString& file) const {
    const render::PairSpec wanted = spec();
    exports::Request request{.files = {{product, QFileInfo(file).filesystemAbsoluteFilePath()}},
                             .fields = wanted.fields,
                             .view = wanted.view,
                             .time = wanted.time,
                             .level = wanted.level,
                             .beside = *sides()[1].history};
    if (wanted.inSpace) request.perspective = view_->camera().perspective;
    if (!wanted.inSpace) request.view.shown = view_->camera().shown;
    return request;
}

void PairWindow::exportAs(exports::Product product) {
    clock_->setPlaying(false);
    const bool inSpace = inSpace_->isChecked();
    QStringList filters;
    for (const std::string& ending : extensionsOf(product)) {
        if (filters.empty() || !inSpace) filters << qt(ending.substr(1)).toUpper() + " (*" + qt(ending) + ")";
    }
    const QString usual = qt(extensionsOf(product).front());
    QFileDialog dialog(this, "Export", stem_ + "-side-by-side" + (inSpace ? "-3d" : "") + usual,
                       filters.join(";;"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(usual);
    connect(&dialog, &QFileDialog::filterSelected, this,
            [&](const QString& filter) { dialog.setDefaultSuffix(filter.left(3).toLower()); });
    if (dialog.exec() != QDialog::Accepted) return;
    const QString file = dialog.selectedFiles().value(0);
    stem_ = QFileInfo(file).dir().filePath(QFileInfo(stem_).fileName());
    say("Exporting " + file, -1);
    writer_.start(
        [this, file, kept = sides(), request = requestFor(product, file)](const Worker::Context& context) {
            exports::write(*kept[0].history, request, [&](double share) {
                context.post([=, this] { say("Exporting " + file, share > 0 ? share : -1); });
                return !context.stop.stop_requested();
            });
            context.post([=, this] { say("Exported " + file); });
        });
}

void PairWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(!writer_.isBusy() ||
                       QMessageBox::question(this, "Throng", "An export is still being written. Give it up?",
                                             QMessageBox::Yes | QMessageBox::No,
                                             QMessageBox::No) == QMessageBox::Yes);
}

}  // namespace throng::gui
