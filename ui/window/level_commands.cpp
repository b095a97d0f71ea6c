#include "ui/window/level_commands.hpp"

#include <QInputDialog>
#include <QToolButton>
#include <algorithm>
#include <utility>

#include "ui/document/level_edits.hpp"
#include "ui/jobs/wording.hpp"
#include "ui/panels/actions.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {

LevelCommands::LevelCommands(Workspace& workspace, PlanView& view, QMenu& menu)
    : workspace_(workspace), document_(workspace.document), list_(new LevelList(document_)) {
    auto* buttons = new QHBoxLayout;
    for (QAction* action : addEdits(menu)) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setFocusPolicy(Qt::NoFocus);
        buttons->addWidget(button);
    }
    menu.addSeparator();
    addViewing(menu, view);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 2, 0);
    column->setSpacing(2);
    column->addWidget(list_);
    column->addLayout(buttons);
    setFixedWidth(column->minimumSize().width());
    hide();
    connect(&document_, &Document::committed, this,
            [this] { setVisible(!document_.settled()->levels.empty()); });
    connect(&workspace.results, &Results::momentChanged, this, &LevelCommands::followChosen);
}

QList<QAction*> LevelCommands::addEdits(QMenu& menu) {
    QAction* add = makeAction(
        this, {"&Add Level", "", "Ctrl+L", "Add a level on top, with the outline of this one"}, [this] {
            document_.add("Add level",
                          [this](Scenario& scenario) { return addLevel(scenario, document_.level()); });
        });
    QAction* repeat =
        makeAction(this, {"&Repeat Level…", "", "Ctrl+R", "Put copies of this level and its stairs over it"},
                   [this] { askToRepeat(); });
    QAction* erase = makeAction(
        this, {"&Delete Level", "", "", "Delete this level, with its stairs and all that stands on it"},
        [this] {
            document_.add("Delete level", [this](Scenario& scenario) {
                removeLevel(scenario, document_.level());
                return Item();
            });
        });
    QAction* edit = makeAction(this, {"&Name and Elevation"},
                               [this] { document_.select({Kind::Level, document_.level()}); });
    add->setIconText("Add");
    repeat->setIconText("Repeat…");
    erase->setIconText("Delete");
    connect(&document_, &Document::committed, this, [=, this] {
        erase->setEnabled(document_.settled()->levels.size() > 1);
        edit->setEnabled(!document_.settled()->levels.empty());
    });
    for (const auto signal : {&Document::committed, &Document::levelShown}) {
        connect(&document_, signal, this, [=, this] {
            repeat->setEnabled(storeyShowing(*document_.settled(), document_.level()) == document_.level());
        });
    }
    menu.addActions({add, repeat, edit, erase});
    return {add, repeat, erase};
}

void LevelCommands::addViewing(QMenu& menu, PlanView& view) {
    QAction* below = makeAction(this, {"Show the Level &Below Faintly"}, [] {});
    QAction* landings = makeAction(this, {"&List Landings"}, [] {});
    for (QAction* action : {below, landings}) action->setCheckable(true);
    below->setChecked(true);
    connect(below, &QAction::toggled, &view, &PlanView::showLevelBelow);
    connect(landings, &QAction::toggled, list_, &LevelList::listLandings);
    menu.addActions({makeAction(this, {"Level &Up", "", "PgUp"}, [this] { list_->step(-1); }),
                     makeAction(this, {"Level Do&wn", "", "PgDown"}, [this] { list_->step(1); }), below,
                     landings});
}

void LevelCommands::askToRepeat() {
    constexpr int kMostCopies = 200;
    bool accepted = false;
    const QString question =
        QString(
            "Each copy lies %1 m over the last, and has the walls, doors, rooms, crowds, zones, "
            "refuges\nand lift stops of this level, and the stairs that lead down from it.\n\nCopies:")
            .arg(storeyHeightAt(document_.scenario(), document_.level()));
    const int times =
        QInputDialog::getInt(window(), "Repeat Level", question, 1, 1, kMostCopies, 1, &accepted);
    if (!accepted) return;
    try {
        document_.add("Repeat level",
                      [&](Scenario& scenario) { return repeatLevel(scenario, document_.level(), times); });
    } catch (const InputError& error) {
        showError(window(), "The level is not repeated, since the scenario would be too large.",
                  messageOf(error));
    }
}

/// Goes with the chosen person when they step onto a surface that is not on show.
void LevelCommands::followChosen() {
    const Results& results = workspace_.results;
    const auto& moment = results.moment();
    const std::optional<std::uint32_t> person = results.chosen();
    if (!person || !moment || moment->surfaces.empty() || !workspace_.hasResults()) {
        followed_.reset();
        return;
    }
    const auto found = std::ranges::lower_bound(moment->ids, *person);
    if (found == moment->ids.end() || *found != *person) return;
    const std::pair place(*person, moment->surfaces[found - moment->ids.begin()]);
    if (std::exchange(followed_, place) == place || shows(document_.storey(), place.second)) return;
    document_.showLevel(storeyShowing(*document_.settled(), place.second).value_or(document_.level()));
}

}  // namespace throng::gui
