#include "ui/window/edit_commands.hpp"

#include <QCoreApplication>
#include <QKeyEvent>

#include "ui/document/edits.hpp"
#include "ui/panels/actions.hpp"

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

void addUndoCommands(QMenu& menu, QToolBar& bar, QUndoStack& steps) {
    QAction* undo = makeAction(&menu, {"&Undo", "undo", "Ctrl+Z"}, [&steps] { steps.undo(); });
    QAction* redo = makeAction(&menu, {"&Redo", "redo", "Ctrl+Shift+Z"}, [&steps] { steps.redo(); });
    redo->setShortcuts({redo->shortcut(), QKeySequence("Ctrl+Y")});
    const auto follow = [undo, redo, &steps] {
        undo->setEnabled(steps.canUndo());
        redo->setEnabled(steps.canRedo());
        undo->setText(("&Undo " + steps.undoText()).trimmed());
        redo->setText(("&Redo " + steps.redoText()).trimmed());
    };
    QObject::connect(&steps, &QUndoStack::indexChanged, &menu, follow);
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
                    "Move", [&](Scenario& scenario) { move(scenario, document.selection(), offset); }, &view);
            });
        nudge->setShortcutContext(Qt::WidgetShortcut);
        view.addAction(nudge);
    }
}

}  // namespace

void addEditCommands(QMenu& menu, QToolBar& bar, Document& document, const ToolSettings& settings,
                     PlanView& view) {
    addUndoCommands(menu, bar, document.steps());
    addNudges(document, settings, view);
    QAction* copy = makeAction(&menu, {"D&uplicate", "", "Ctrl+D"}, [&document] {
        document.add("Duplicate", [item = document.selection()](Scenario& scenario) {
            return duplicate(scenario, item, {1, -1});
        });
    });
    QAction* erase = makeAction(&menu, {"&Delete", "", "Del"}, [&document] {
        document.add("Delete", [item = document.selection()](Scenario& scenario) {
            remove(scenario, item);
            return Item();
        });
    });
    const auto follow = [copy, erase, &document] {
        erase->setEnabled(document.selection().kind >= Item::Kind::Background);
        copy->setEnabled(document.selection().kind >= Item::Kind::Floor &&
                         document.selection().kind != Item::Kind::Stair);
    };
    QObject::connect(&document, &Document::selected, &menu, follow);
    follow();
    menu.addSeparator();
    menu.addActions({copy, erase});
}

}  // namespace throng::gui
