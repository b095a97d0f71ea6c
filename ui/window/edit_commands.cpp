#include "ui/window/edit_commands.hpp"

#include <QCoreApplication>
#include <QKeyEvent>
#include <algorithm>

#include "ui/document/group_edits.hpp"
#include "ui/document/profile_edits.hpp"
#include "ui/panels/actions.hpp"
#include "ui/panels/part_list.hpp"

namespace throng::gui {
namespace {

/// Keeps text fields from claiming the keys for undo and redo, which belong to the scenario.
class UndoKeys : public QObject {
public:
    explicit UndoKeys(QWidget& window) : QObject(&window) {
        QCoreApplication::instance()->installEventFilter(this);
    }

    bool eventFilter(QObject* receiver, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride || !receiver->isWidgetType()) return false;
        const auto* key = static_cast<QKeyEvent*>(event);
        return static_cast<QWidget*>(receiver)->window() == parent() &&
               (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
    }
};

void addUndoCommands(QMenu& menu, QToolBar& bar, Document& document) {
    QAction* undo = makeAction(&menu, {"&Undo", "undo", "Ctrl+Z"}, [&document] { document.steps().undo(); });
    QAction* redo =
        makeAction(&menu, {"&Redo", "redo", "Ctrl+Shift+Z"}, [&document] { document.steps().redo(); });
    redo->setShortcuts({redo->shortcut(), QKeySequence("Ctrl+Y")});
    const auto follow = [undo, redo, &document] {
        const QUndoStack& steps = document.steps();
        undo->setEnabled(steps.canUndo());
        redo->setEnabled(steps.canRedo());
        undo->setText(("&Undo " + steps.undoText()).trimmed());
        redo->setText(("&Redo " + steps.redoText()).trimmed());
    };
    QObject::connect(&document, &Document::stepsChanged, &menu, follow);
    follow();
    new UndoKeys(*bar.window());
    menu.addActions({undo, redo});
    bar.addActions({undo, redo});
}

/// The arrow keys, while the plan has the focus.
void addNudges(Document& document, const ToolSettings& settings, PlanView& view) {
    for (const auto& [key, way] : {std::pair("Left", Point(-1, 0)), std::pair("Right", Point(1, 0)),
                                   std::pair("Up", Point(0, 1)), std::pair("Down", Point(0, -1))}) {
        QAction* nudge =
            makeAction(&view, {QString("Nudge ") + key, "", key}, [&document, &settings, &view, way = way] {
                const Point offset = way * (settings.grid > 0 ? settings.grid : 0.01);
                document.edit(
                    "Move", [&](Scenario& scenario) { moveAll(scenario, document.selectedItems(), offset); },
                    &view);
            });
        nudge->setShortcutContext(Qt::WidgetShortcut);
        view.addAction(nudge);
    }
}

/// Those of `items` that are of a kind that is selected.
void selectAlike(Document& document, std::vector<Item> items) {
    const std::vector<Item>& selected = document.selectedItems().items();
    std::erase_if(
        items, [&](Item item) { return !std::ranges::binary_search(selected, item.kind, {}, &Item::kind); });
    document.selectSeveral(items);
}

void addSelectCommands(QMenu& menu, QWidget& window, Document& document, PlanView& view) {
    const auto onShow = [&document] { return itemsOf(document.scenario(), document.storey()); };
    QAction* all = makeAction(&menu, {"Select &All", "", "Ctrl+A"},
                              [&document, onShow] { document.selectSeveral(onShow()); });
    // Lists and tables have their own use for the key.
    all->setShortcutContext(Qt::WidgetShortcut);
    view.addAction(all);
    QAction* alike = makeAction(&menu, {"Select All of This &Kind", "", "Ctrl+Shift+A"},
                                [&document, onShow] { selectAlike(document, onShow()); });
    QAction* everywhere = makeAction(&menu, {"Select This Kind on All &Levels", "", "Ctrl+Shift+L"},
                                     [&document] { selectAlike(document, allPartsOf(document.scenario())); });
    QAction* stairwell = makeAction(&menu, {"Select &Stairwell", "", "Ctrl+Shift+T"}, [&document] {
        document.selectSeveral(stairwellsAround(document.scenario(), document.selectedItems().items()));
    });
    QAction* find = makeAction(&menu, {"&Find Part", "", "Ctrl+Shift+F"},
                               [&window] { window.findChild<PartList*>()->startSearch(); });
    const auto follow = [alike, everywhere, stairwell, &document] {
        const Selection& selection = document.selectedItems();
        alike->setEnabled(isPart(selection.primary().kind));
        everywhere->setEnabled(alike->isEnabled() && !document.scenario().levels.empty());
        stairwell->setEnabled(std::ranges::binary_search(selection.items(), Kind::Stair, {}, &Item::kind));
    };
    QObject::connect(&document, &Document::selected, &menu, follow);
    follow();
    menu.addActions({all, alike, everywhere, stairwell, find});
}

}  // namespace

void addEditCommands(QMenu& menu, QToolBar& bar, Document& document, const ToolSettings& settings,
                     PlanView& view) {
    addUndoCommands(menu, bar, document);
    addNudges(document, settings, view);
    QAction* copy = makeAction(&menu, {"D&uplicate", "", "Ctrl+D"}, [&document] {
        document.add("Duplicate", [&document](Scenario& scenario) {
            return duplicateAll(scenario, document.selectedItems(), {1, -1});
        });
    });
    QAction* erase = makeAction(&menu, {"&Delete", "", "Del"}, [&document] {
        document.add("Delete", [&document](Scenario& scenario) {
            removeAll(scenario, document.selectedItems());
            return Item();
        });
    });
    const auto follow = [copy, erase, &document] {
        erase->setEnabled(document.selection().kind >= Item::Kind::Background);
        copy->setEnabled(std::ranges::any_of(document.selectedItems().items(), canDuplicate, &Item::kind));
    };
    QObject::connect(&document, &Document::selected, &menu, follow);
    follow();
    menu.addSeparator();
    menu.addActions({copy, erase});
    menu.addAction(makeAction(&menu,
                              {"New &Profile", "", "", "Describe a kind of person, for crowds to share"},
                              [&document] { document.add("Add profile", addProfile); }));
    menu.addSeparator();
    addSelectCommands(menu, *bar.window(), document, view);
}

}  // namespace throng::gui
