#include <QComboBox>
#include <QDoubleSpinBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QSettings>
#include <QTreeWidget>

#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/program.hpp"
#include "tests/ui/three_storeys.hpp"
#include "ui/study/map_pair.hpp"

using namespace throng;
using namespace throng::test;
using gui::Item;
using gui::Kind;
using gui::qt;

namespace {

QString saved(Scratch& scratch, const Scenario& scenario) {
    return qt(scratch.write("tower.json", toJson(scenario)));
}

QStringList columnOf(const QTreeWidget& table, int column) {
    QStringList cells;
    for (int row = 0; row < table.topLevelItemCount(); ++row) cells << table.topLevelItem(row)->text(column);
    return cells;
}

void showLevel(Driver& user, const QString& name) {
    auto& list = user.find<QTreeWidget>("Levels");
    const QTreeWidgetItem* row = list.findItems(name, Qt::MatchExactly).at(0);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(row).center());
    user.settle();
}

void tick(Driver& user, const QString& field, const QString& name) {
    auto& list = user.find<QListWidget>(field);
    const QRect row = list.visualItemRect(list.findItems(name, Qt::MatchExactly).at(0));
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, QPoint(row.left() + 10, row.center().y()));
}

}  // namespace

class LevelsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings().clear(); }

    void aRoomGrowsIntoThreeStoreysThatEmpty() {
        Scratch scratch;
        Driver user(saved(scratch, {.room = Room{15, 10, 1.2}, .crowds = {{.name = "people", .count = 5}}}));
        user.choose("Add Level");
        user.enter("Elevation", "3.2");
        user.settle();
        user.choose("Stair");
        user.point({3, 5});
        user.settle();
        QCOMPARE(user.colourAt({4, 5.7}), render::kAccent);
        user.drag({3, 5}, {3, 9});
        QCOMPARE(user.scenario().stairs.size(), 2U);
        user.press("C");
        user.drag({9, 2}, {13, 5});
        Driver::expectDialog([](QWidget& dialog) { static_cast<QInputDialog&>(dialog).accept(); });
        user.choose("Repeat Level");
        user.settle();
        QCOMPARE(columnOf(user.find<QTreeWidget>("Levels"), 0),
                 (QStringList{"level 2", "level 1", "ground"}));
        QCOMPARE(columnOf(user.find<QTreeWidget>("Levels"), 1), (QStringList{"6.40", "3.20", "0.00"}));
        user.press("Ctrl+S");
        QCOMPARE(loadScenario(scratch / "tower.json").stairs, user.scenario().stairs);

        user.run();
        QCOMPARE(user.workspace().results.recording()->evacuation.evacuated, 5U + 12 + 12);
        QCOMPARE(columnOf(user.find<QTreeWidget>("Levels cleared"), 1), (QStringList{"12", "12", "5"}));
        showLevel(user, "level 1");
        QStringList flights = columnOf(user.find<QTreeWidget>("Doors"), 1);
        flights.sort();
        QCOMPARE(flights, (QStringList{"12", "12", "24", "24"}));
        QCOMPARE(user.workspace().figure().plan->level, "level 1");
        QVERIFY(user.colourAt({10, 3}) != render::kLightPalette.unvisited);

        // The view goes down with a person from the top.
        user.workspace().results.setTime(0);
        showLevel(user, "level 2");
        user.choose("Select");
        user.click(user.workspace().results.recording()->record->people.back().start);
        QCOMPARE(user.workspace().results.chosen(), 28U);
        const auto& departure = user.workspace().results.recording()->record->people.back().departure;
        user.workspace().results.setTime(departure ? departure->time - 1 : 0);
        user.settle();
        QCOMPARE(user.workspace().document.level(), 0U);
    }

    void toolsActOnTheShownLevel() {
        Scratch scratch;
        Scenario tower = threeStoreys();
        tower.levels[0].obstacles = {box(4, 4, 6, 6)};
        Driver user(saved(scratch, tower));
        showLevel(user, "second");
        const QRgb bare = user.colourAt({4, 5.1});
        showLevel(user, "first");
        QVERIFY(qGray(user.colourAt({4, 5.1})) < qGray(bare));
        user.click({5, 5});
        QCOMPARE(user.workspace().document.selection(), Item());
        user.press("O");
        user.drag({4, 8}, {6, 10});
        user.press("U");
        user.drag({1, 1}, {3, 3});
        user.enter("Capacity", "2");
        user.choose("Lift");
        user.click({8, 11.8});
        QCOMPARE(user.scenario().levels[1].obstacles, std::vector<Region>{box(4, 8, 6, 10)});
        QCOMPARE(user.scenario().levels[0], tower.levels[0]);
        QCOMPARE(user.scenario().refuges.at(0), (Refuge{"refuge1", box(1, 1, 3, 3), "first", 2}));
        QCOMPARE(user.scenario().lifts.at(1).stops.size(), 3U);
        tick(user, "Stops", "second");
        QCOMPARE(user.scenario().lifts[1].stops.back().level, "first");

        user.choose("Delete Level");
        QCOMPARE(user.scenario().levels.size(), 2U);
        user.press("Ctrl+Z");
        QCOMPARE(user.workspace().document.level(), 1U);
        user.choose("Duplicate as Variant");
        QCOMPARE(user.workspace().document.level(), 1U);
    }

    void stairsCrowdsAndExitsHaveTheirSettings() {
        Scratch scratch;
        Driver user(saved(scratch, threeStoreys()));
        user.click({10, 0});
        tick(user, "Only for", "second");
        user.press("PgUp");
        user.settle();
        user.click({21.5, 4.6});
        user.enter("Riser", "0.15");
        user.enter("Closes at", "60");
        user.click({14, 6});
        user.select("Mobility", "Wheelchair");
        user.select("Uses lifts", "No");
        user.select("Going down", "Given");
        user.press("Ctrl+S");
        const Scenario stored = loadScenario(scratch / "tower.json");
        QCOMPARE(stored.exits[0].crowds, std::vector<std::string>{"second"});
        QCOMPARE(stored.stairs[1].tread, 0.3);  // it rises 1.5 m in 3 m
        QCOMPARE(stored.stairs[1].closesAt, 60);
        QCOMPARE(stored.crowds[0].mobility, Mobility::Wheelchair);
        QCOMPARE(stored.crowds[0].usesLifts, false);
        QVERIFY(stored.crowds[0].speedDown);
    }

    void aStairsWidthsAreStudiedAndMappedByLevel() {
        Scratch scratch;
        Driver user(saved(scratch, threeStoreys()));
        Driver::expectDialog([&](QWidget&) {
            user.find<QComboBox>("Stair").setCurrentText("lower1");
            user.find<QLineEdit>("Widths").setText("1.2, 1.6");
            user.find<QDoubleSpinBox>("Runs").setValue(2);
            user.press("Return");
        });
        user.choose("Search Exits");
        user.settle();
        QVERIFY(columnOf(user.find<QTreeWidget>("Layouts"), 1).contains("lower1 1.6 m wide"));
        auto& level = user.find<QComboBox>("Level");
        level.setCurrentText("first");
        Q_EMIT level.activated(level.currentIndex());
        user.settle();
        QCOMPARE(static_cast<gui::MapPair&>(user.find<QWidget>("Maps")).figures().at(0).plan->level, "first");
    }

    void aProblemLeadsToItsLevel() {
        Scratch scratch;
        Scenario tower = threeStoreys();
        tower.stairs[3].riser = 0.17;
        Driver user(saved(scratch, tower));
        auto& list = user.find<QListWidget>("Problems");
        CHECK_CONTAINS(list.item(0)->text().toStdString(), "Stair: upper2 (on second)");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(0)).center());
        QCOMPARE(user.workspace().document.selection(), (Item{Kind::Stair, 3}));
        QCOMPARE(user.workspace().document.level(), 2U);
    }
};

WINDOW_TEST_MAIN(LevelsTest)
#include "levels_test.moc"
