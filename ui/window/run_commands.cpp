#include "ui/window/run_commands.hpp"

#include <QCheckBox>
#include <QSettings>
#include <QToolButton>

#include "ui/panels/actions.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {
namespace {

void addPace(QMenu& menu, QToolBar& bar, Runner& runner) {
    QComboBox* speed =
        makeSpeedChoice({0.5, 1, 2, 5, 10, 20, 50, 0}, QSettings().value("runSpeed", 20).toDouble());
    speed->setAccessibleName("Run speed");
    speed->setToolTip("The speed of the run, in times real time. It does not change the results.");
    QObject::connect(speed, &QComboBox::activated, &runner, [speed, &runner] {
        QSettings().setValue("runSpeed", speed->currentData());
        runner.setSpeed(speed->currentData().toDouble());
    });
    runner.setSpeed(speed->currentData().toDouble());

    auto* follow = new QCheckBox("Run on change");
    follow->setAccessibleName(follow->text());
    follow->setToolTip("Refresh the results after each edit, such as letting go of a dragged exit");
    follow->setFocusPolicy(Qt::TabFocus);
    QAction* followAction = makeAction(&menu, {"Run on C&hange"}, [follow] { follow->click(); });
    followAction->setCheckable(true);
    QObject::connect(follow, &QCheckBox::toggled, followAction, &QAction::setChecked);
    QObject::connect(follow, &QCheckBox::toggled, &runner, &Runner::setRunOnChange);
    menu.addAction(followAction);

    auto* pace = new QWidget;
    auto* row = new QHBoxLayout(pace);
    row->setContentsMargins(8, 0, 8, 0);
    row->addWidget(new QLabel("Speed"));
    row->addWidget(speed);
    row->addSpacing(8);
    row->addWidget(follow);
    bar.addWidget(pace);
}

/// In the menu, and under the arrow of the button that starts a game.
void addRace(QMenu& menu, QToolButton& play, Racer& racer) {
    QAction* race = makeAction(&menu,
                               {"Race the &Learned Commuter", "", "Shift+F8",
                                "Show how the learned commuter does in the player's place"},
                               [] {});
    race->setCheckable(true);
    QObject::connect(race, &QAction::toggled, &racer, [&racer](bool enabled) {
        QSettings().setValue("race", enabled);
        racer.setEnabled(enabled);
    });
    race->setChecked(QSettings().value("race", false).toBool());
    menu.addAction(race);
    auto* choices = new QMenu(&play);
    choices->addAction(race);
    play.setMenu(choices);
    play.setPopupMode(QToolButton::MenuButtonPopup);
}

}  // namespace

void addRunCommands(QMenu& menu, QToolBar& bar, Runner& runner, Racer& racer) {
    using State = Runner::State;
    QAction* run = makeAction(&menu, {"&Run", "run", "F5", "Simulate the scenario, or go on after a pause"},
                              [&runner] { runner.run(); });
    QAction* pause =
        makeAction(&menu, {"&Pause", "pause", "F6", "Pause the run"}, [&runner] { runner.pause(); });
    QAction* step = makeAction(&menu, {"&Step", "forward", "F7", "Simulate one frame of 0.2 s"},
                               [&runner] { runner.step(); });
    QAction* cancel =
        makeAction(&menu, {"&Cancel", "stop", "Shift+F5", "End the run here, and keep what it has"},
                   [&runner] { runner.cancel(); });
    QAction* play = makeAction(
        &menu,
        {"Take Par&t", "player", "F8", "Steer the chosen person, or anyone, and try to beat the crowd"},
        [&runner] { runner.play(); });
    const QList actions{run, pause, step, cancel, play};
    menu.addActions(actions);
    bar.addActions(actions);
    for (QAction* action : actions)
        static_cast<QToolButton*>(bar.widgetForAction(action))
            ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar.widgetForAction(run)->setStyleSheet(
        "QToolButton { background: #00873e; color: white; font-weight: bold; border-radius: 4px; padding: "
        "3px 12px 3px 8px }"
        "QToolButton:hover { background: #006f33 } QToolButton:disabled { background: #8fb59f }");

    const auto follow = [=, &runner] {
        const State state = runner.state();
        pause->setEnabled(state == State::Running);
        step->setEnabled(state != State::Preparing);
        cancel->setEnabled(state != State::Idle);
    };
    QObject::connect(&runner, &Runner::changed, &menu, follow);
    follow();
    addRace(menu, *static_cast<QToolButton*>(bar.widgetForAction(play)), racer);
    addPace(menu, bar, runner);
}

}  // namespace throng::gui
