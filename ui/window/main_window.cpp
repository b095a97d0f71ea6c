#include "ui/window/main_window.hpp"

#include <QApplication>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QToolButton>

#include "core/version.hpp"
#include "ui/panels/actions.hpp"
#include "ui/panels/chart_panel.hpp"
#include "ui/panels/details_panel.hpp"
#include "ui/panels/measures_panel.hpp"
#include "ui/panels/notice.hpp"
#include "ui/panels/plan_panel.hpp"
#include "ui/panels/problems_panel.hpp"
#include "ui/panels/results_panel.hpp"
#include "ui/panels/space_panel.hpp"
#include "ui/panels/timeline.hpp"
#include "ui/panels/view_panel.hpp"
#include "ui/study/pair_window.hpp"
#include "ui/window/edit_commands.hpp"
#include "ui/window/import_commands.hpp"
#include "ui/window/level_commands.hpp"
#include "ui/window/run_commands.hpp"
#include "ui/window/study_commands.hpp"
#include "ui/window/theme.hpp"
#include "ui/window/tool_box.hpp"

namespace throng::gui {
namespace {

QString droppedFile(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

/// On a low screen, they fit only with their names beside them.
void arrangeTools(QToolBar& tools, int screenHeight) {
    constexpr int kHighEnough = 1000;
    tools.setToolButtonStyle(screenHeight >= kHighEnough ? Qt::ToolButtonTextUnderIcon
                                                         : Qt::ToolButtonTextBesideIcon);
    for (int i = 0; i < tools.layout()->count(); ++i)
        tools.layout()->itemAt(i)->setAlignment(Qt::AlignJustify);
}

void bringForward(QDockWidget& panel) {
    panel.show();
    panel.raise();
}

}  // namespace

void prepareApplication() {
    QApplication::setOrganizationName("Throng");
    QApplication::setApplicationName("Throng");
    QApplication::setDesktopFileName("throng");
    QApplication::setApplicationVersion(qt(version()));
    QApplication::setStyle("Fusion");
    QSurfaceFormat::setDefaultFormat(QVTKOpenGLNativeWidget::defaultFormat());
}

MainWindow::MainWindow()
    : view_(new PlanView(workspace_, settings_)), views_(new ViewStack(workspace_, *view_)) {
    setWindowIcon(iconNamed("throng"));
    setAcceptDrops(true);
    QMenu& file = *menuBar()->addMenu("&File");
    QMenu& edit = *menuBar()->addMenu("&Edit");
    QMenu& draw = *menuBar()->addMenu("&Draw");
    QMenu& levels = *menuBar()->addMenu("&Levels");
    QMenu& run = *menuBar()->addMenu("&Run");
    QMenu& studies = *menuBar()->addMenu("&Study");
    QMenu& view = *menuBar()->addMenu("&View");
    addHelp(*menuBar()->addMenu("&Help"));
    QToolBar& bar = addBar("Commands", Qt::TopToolBarArea);
    QToolBar& tools = addBar("Tools", Qt::LeftToolBarArea);

    auto* status = new StatusBar(workspace_);
    setStatusBar(status);
    connect(view_, &PlanView::pointed, status, &StatusBar::showPlace);

    files_ = std::make_unique<FileCommands>(*this, workspace_, file, bar);
    new ImportCommands(*this, workspace_, *files_, file);
    bar.addSeparator();
    addEditCommands(edit, bar, workspace_.document, settings_, *view_);
    bar.addSeparator();
    addRunCommands(run, bar, workspace_.runner, workspace_.racer);
    bar.addSeparator();
    auto* variants = new StudyCommands(*this, workspace_, *files_, studies, bar);
    connect(files_.get(), &FileCommands::studyAskedFor, variants, &StudyCommands::open);
    bar.addSeparator();
    bar.addAction(views_->toggle());
    static_cast<QToolButton*>(bar.widgetForAction(views_->toggle()))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    export_ = std::make_unique<ExportCommand>(workspace_.results, *views_, *files_, *status, file, bar);
    file.addSeparator();
    file.addAction(makeAction(this, {"&Quit", "", "Ctrl+Q"}, [this] { close(); }));

    auto* timeline = new Timeline(workspace_);
    run.addSection("Replay");
    run.addActions(timeline->commands());
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(variants);
    column->addWidget(new ToolBox(workspace_, settings_, *view_, tools, draw));
    auto* row = new QHBoxLayout;
    row->addWidget(new LevelCommands(workspace_, *view_, levels));
    row->addWidget(views_, 1);
    column->addLayout(row, 1);
    column->addWidget(timeline);
    centralWidget()->addActions(timeline->commands());
    new Notice(workspace_, *view_);
    draw.addSeparator();
    draw.addAction(makeAction(this, {"Smoke from FDS…"}, [this] { files_->chooseFdsCase(); }));
    draw.addAction(makeAction(this, {"&Background Picture…"}, [this] { files_->chooseBackground(); }));

    addPanels();
    addSpacePanel();
    addViewCommands(view);
    tools.addSeparator();
    tools.addAction(view.actions().front());
    arrangeTools(tools, screen()->availableSize().height());
    resize(screen()->availableSize().boundedTo({1600, 960}));
    if (height() < 960) setWindowState(Qt::WindowMaximized);
    defaultLayout_ = saveState();
    restoreGeometry(QSettings().value("geometry").toByteArray());
    restoreState(QSettings().value("layout").toByteArray());
}

/// The widgets refer to the workspace, so they must not outlive it.
MainWindow::~MainWindow() {
    finishTyping();
    for (QObject* part : std::initializer_list<QObject*>{&workspace_.document, &workspace_.document.steps(),
                                                         &workspace_.results, view_})
        part->blockSignals(true);
    qDeleteAll(findChildren<QDockWidget*>());
    delete takeCentralWidget();
}

void MainWindow::start(const QString& file) {
    show();
    files_->start(file);
}

QToolBar& MainWindow::addBar(const QString& name, Qt::ToolBarArea area) {
    auto* bar = new QToolBar(name);
    bar->setObjectName(name);
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->toggleViewAction()->setVisible(false);
    addToolBar(area, bar);
    return *bar;
}

/// Its tab names it, so it has no title bar.
QDockWidget* MainWindow::addPanel(const QString& name, QWidget* content, Qt::DockWidgetArea area,
                                  QDockWidget* behind) {
    auto* panel = new QDockWidget(name);
    panel->setObjectName(name + " panel");
    panel->setFeatures(QDockWidget::DockWidgetClosable);
    panel->setTitleBarWidget(new QWidget);
    panel->setWidget(content);
    panel->setMinimumWidth(fontMetrics().averageCharWidth() * 46);
    addDockWidget(area, panel);
    if (behind != nullptr) tabifyDockWidget(behind, panel);
    return panel;
}

void MainWindow::addPanels() {
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    QDockWidget* plan = addPanel("Plan", new PlanPanel(workspace_.document), Qt::RightDockWidgetArea);
    QDockWidget* view =
        addPanel("View", scrolling(new ViewPanel(workspace_.results)), Qt::RightDockWidgetArea, plan);
    QDockWidget* results =
        addPanel("Results", scrolling(new ResultsPanel(workspace_.results)), Qt::RightDockWidgetArea, view);
    QDockWidget* charts = addPanel("Charts", new ChartPanel(workspace_.results), Qt::BottomDockWidgetArea);
    QDockWidget* details = addPanel("Details", new DetailsPanel(workspace_.probe, workspace_.results),
                                    Qt::BottomDockWidgetArea, charts);
    QDockWidget* measures =
        addPanel("Measures", new MeasuresPanel(workspace_.results), Qt::BottomDockWidgetArea, details);
    auto* list = new ProblemsPanel(workspace_);
    QDockWidget* problems = addPanel("Problems", list, Qt::BottomDockWidgetArea, measures);
    plan->raise();
    charts->raise();
    resizeDocks({plan}, {plan->minimumWidth() + 10}, Qt::Horizontal);
    resizeDocks({charts}, {std::clamp(screen()->availableSize().height() / 5, 165, 220)}, Qt::Vertical);

    // The panel that has news comes to the front.
    connect(view_, &PlanView::escaped, this, [this] { workspace_.probe.pointAt({}); });
    connect(view_, &PlanView::clicked, this, [this, details](const Point& place) {
        workspace_.probe.pointAt(place);
        if (workspace_.probe.hasSubject()) details->raise();
    });
    connect(list, &ProblemsPanel::spotted, view_, &PlanView::goTo);
    connect(list, &ProblemsPanel::counted, this,
            [this, problems, before = std::size_t()](std::size_t errors, std::size_t warnings) mutable {
                const std::size_t count = errors + warnings;
                problems->setWindowTitle(count > 0 ? QString("Problems (%1)").arg(count) : "Problems");
                // Imported tracks have no exit, and need none.
                const bool imported =
                    workspace_.hasResults() && workspace_.results.recording()->record->source;
                if (std::exchange(before, count) < count && !imported) problems->raise();
            });
    connect(&workspace_.runner, &Runner::failed, this, [this, problems](const QString& why) {
        if (workspace_.checker.isCurrent() && !workspace_.checker.findings().errors.empty()) {
            bringForward(*problems);
            statusBar()->showMessage("The scenario cannot run until its problems are mended.", 6000);
        } else {
            showError(this, "The scenario cannot run.", why);
        }
    });
    connect(&workspace_.results, &Results::changed, this, [this, charts, list, had = false]() mutable {
        if (!std::exchange(had, workspace_.hasResults()) && had && !list->hasRunWarnings()) charts->raise();
    });
    connect(&workspace_.document, &Document::selected, this, [this, plan, measures] {
        if (workspace_.document.selection() != Item()) plan->raise();
        if (workspace_.document.selection().kind >= Kind::Line && workspace_.hasResults()) measures->raise();
    });
    connect(&workspace_.results, &Results::chosenChanged, this,
            [this, results, last = std::optional<std::uint32_t>()]() mutable {
                if (std::exchange(last, workspace_.results.chosen()) != last && last) results->raise();
            });
}

/// It is there only while the 3D view is.
void MainWindow::addSpacePanel() {
    auto* plan = findChild<QDockWidget*>("Plan panel");
    auto* settings =
        new SpacePanel(workspace_, views_->space(), [this] { return files_->stem() + ".cameras.json"; });
    QDockWidget* panel = addPanel("3D", scrolling(settings), Qt::RightDockWidgetArea, plan);
    panel->toggleViewAction()->setVisible(false);
    connect(views_->toggle(), &QAction::toggled, panel, [=](bool inSpace) {
        panel->setVisible(inSpace);
        (inSpace ? panel : plan)->raise();
    });
    panel->hide();
    plan->raise();
}

void MainWindow::addViewCommands(QMenu& menu) {
    QAction* fit =
        makeAction(this, {"&Fit to Plan", "fit", "Ctrl+0", "Show the whole plan"}, [this] { views_->fit(); });
    fit->setIconText("Fit");
    QAction* closer = makeAction(this, {"Zoom &In", "", "Ctrl++"}, [this] { views_->zoom(1.5); });
    closer->setShortcuts({closer->shortcut(), QKeySequence("Ctrl+=")});
    menu.addActions(
        {fit, closer, makeAction(this, {"Zoom &Out", "", "Ctrl+-"}, [this] { views_->zoom(1 / 1.5); })});
    menu.addAction(views_->toggle());
    QAction* background = makeAction(this, {"Show &Background", "", "Ctrl+B"}, [] {});
    background->setCheckable(true);
    background->setChecked(true);
    connect(background, &QAction::toggled, view_, &PlanView::showBackground);
    connect(&workspace_.document, &Document::changed, this,
            [this, background, last = std::filesystem::path()]() mutable {
                // A new one would otherwise come unseen.
                const std::filesystem::path file =
                    workspace_.document.scenario().background.value_or(Background()).file;
                background->setEnabled(!file.empty());
                if (std::exchange(last, file) != file) background->setChecked(true);
            });
    menu.addAction(background);
    QAction* labels = makeAction(this, {"Show &Labels", "", "Ctrl+Shift+B"}, [] {});
    labels->setCheckable(true);
    labels->setChecked(true);
    connect(labels, &QAction::toggled, this, [this](bool shown) {
        Inspection inspection = workspace_.results.inspection();
        inspection.view.labels = shown;
        workspace_.results.inspect(inspection);
    });
    menu.addAction(labels);
    menu.addSeparator();
    for (const QDockWidget* panel : findChildren<QDockWidget*>()) menu.addAction(panel->toggleViewAction());
    menu.addAction(makeAction(this, {"&Reset Layout"}, [this] {
        views_->toggle()->setChecked(false);
        restoreState(defaultLayout_);
    }));
    menu.addSeparator();
    addThemeMenu(menu);
}

void MainWindow::addHelp(QMenu& menu) {
    menu.addAction(makeAction(this, {"&First Steps", "", "F1"}, [this] {
        QFile page(":/first-steps.html");
        QMessageBox::about(this, "First Steps", page.open(QIODevice::ReadOnly) ? page.readAll() : "");
    }));
    menu.addAction(makeAction(this, {"&About Throng"}, [this] {
        QMessageBox::about(this, "About Throng",
                           qt("Throng " + version() +
                              "\nSimulates a crowd leaving a floor plan, and maps its flow.\nMIT licence."));
    }));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    // A pair's window asks if it is still exporting.
    const auto closes = [](QWidget* child) {
        return dynamic_cast<PairWindow*>(child) == nullptr || child->close();
    };
    event->setAccepted(export_->mayAbandon() && files_->mayDiscardAll() &&
                       std::ranges::all_of(findChildren<QWidget*>(Qt::FindDirectChildrenOnly), closes));
    if (event->isAccepted()) views_->toggle()->setChecked(false);
    QSettings().setValue("geometry", saveGeometry());
    QSettings().setValue("layout", saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    open(droppedFile(*event));
    event->setDropAction(Qt::CopyAction);  // a move would have the source delete the file
    event->accept();
}

}  // namespace throng::gui
