#include "ui/window/study_commands.hpp"

#include <QFileDialog>
#include <QToolButton>

#include "ui/panels/actions.hpp"
#include "ui/study/pair_dialog.hpp"
#include "ui/study/report_window.hpp"
#include "ui/study/study_dialog.hpp"
#include "ui/study/study_window.hpp"

namespace throng::gui {

StudyCommands::StudyCommands(QMainWindow& window, Workspace& workspace, FileCommands& files, QMenu& menu,
                             QToolBar& bar)
    : window_(window), workspace_(workspace), files_(files) {
    setAccessibleName("Variants");
    setAutoHide(true);
    setExpanding(false);
    setTabsClosable(true);
    Variants& variants = workspace.variants;
    connect(this, &QTabBar::currentChanged, this, [&variants](int index) {
        finishTyping();
        variants.choose(index);
    });
    connect(this, &QTabBar::tabCloseRequested, this, [this, &variants](int index) {
        setCurrentIndex(index);
        if (files_.mayDiscard()) variants.closeCurrent();
    });
    connect(&variants, &Variants::changed, this, &StudyCommands::followVariants);

    auto* comparing = new StudyDialog(StudyDialog::Purpose::Compare, variants, window);
    auto* sweeping = new StudyDialog(StudyDialog::Purpose::Sweep, variants, window);
    QAction* compare = makeAction(this,
                                  {"&Compare Variants…", "compare", "Ctrl+M",
                                   "Run all variants on many seeds, and see which is fastest"},
                                  [this, comparing] { ask(*comparing); });
    QAction* search = makeAction(
        this, {"&Search Exits…", "search", "Ctrl+F", "Try an exit or a door at many places or widths"},
        [this, sweeping] { ask(*sweeping); });
    compare->setIconText("Compare");
    search->setIconText("Search Exits");
    menu.addActions(
        {makeAction(this, {"&Duplicate as Variant", "", "Ctrl+T"}, [&variants] { variants.duplicate(); }),
         makeAction(this,
                    {"Side &by Side…", "", "Ctrl+Shift+M",
                     "Replay this variant next to another, with their difference"},
                    [this] { askForPair(workspace_, files_.stem(), window_); }),
         compare, search});
    menu.addAction(
        makeAction(this, {"&Report…", "", "Ctrl+Shift+R", "Write the evidence of many runs as HTML and PDF"},
                   [this] { (new ReportWindow(workspace_.document, files_.stem(), window_))->show(); }));
    menu.addSeparator();
    menu.addAction(makeAction(this, {"&Open Study…"}, [this] {
        const QString folder =
            QFileDialog::getExistingDirectory(&window_, "Open Study", QFileInfo(files_.stem()).path());
        if (!folder.isEmpty()) open(folder);
    }));
    for (QAction* action : {compare, search}) {
        bar.addAction(action);
        static_cast<QToolButton*>(bar.widgetForAction(action))
            ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
}

void StudyCommands::followVariants() {
    const Variants& variants = workspace_.variants;
    const QSignalBlocker quiet(this);
    while (count() > variants.count()) removeTab(count() - 1);
    while (count() < variants.count()) addTab({});
    for (int i = 0; i < count(); ++i)
        setTabText(i, qt(variants.scenario(i).name).left(40).replace("&", "&&"));
    setCurrentIndex(variants.current());
}

StudyWindow& StudyCommands::newWindow(const QString& folder) {
    auto* study = new StudyWindow(folder, workspace_.document, window_);
    study->show();
    return *study;
}

void StudyCommands::ask(StudyDialog& dialog) {
    if (dialog.ask(files_.stem())) newWindow(dialog.folder()).job().start(dialog.designer());
}

void StudyCommands::open(const QString& folder) {
    if (holdsStudy(folder.toStdString())) {
        newWindow(folder).job().open();
    } else {
        showError(&window_, "The folder holds no study.", folder);
    }
}

}  // namespace throng::gui
