#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QSettings>
#include <QTreeView>

#include "core/geometry/planar.hpp"
#include "core/scenario/flight_shape.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"
#include "tests/ui/house.hpp"
#include "tests/ui/three_storeys.hpp"

using namespace throng;
using namespace throng::test;
using gui::Item;
using gui::Kind;
using gui::qt;

namespace {

QString saved(Scratch& scratch, const Scenario& scenario) {
    return qt(scratch.write("plan.json", toJson(scenario)));
}

/// With doors of 1, 0.8 and 1.2 m round y = 2.5, 4.4 and 6.6, and two pillars in the lobby.
Scenario houseOfDoors() {
    Scenario scenario = house();
    scenario.doors.push_back({.name = "middle", .line = {{6, 4}, {6, 4.8}}, .flowLimit = 1});
    scenario.doors.push_back({.name = "north", .line = {{6, 6}, {6, 7.2}}});
    scenario.obstacles.insert(scenario.obstacles.end(), {box(8, 2, 9, 3), box(8, 4, 9, 5)});
    return scenario;
}

std::vector<Item> selected(Driver& user) {
    return user.workspace().document.selectedItems().items();
}

QModelIndex rowOf(const QTreeView& tree, const QString& text) {
    return tree.model()->match(tree.model()->index(0, 0), Qt::DisplayRole, text, 1, Qt::MatchRecursive).at(0);
}

void clickRow(Driver& user, const QString& text, Qt::KeyboardModifiers keys = {}) {
    auto& tree = user.find<QTreeView>("Parts");
    tree.scrollTo(rowOf(tree, text));
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, keys, tree.visualRect(rowOf(tree, text)).center());
}

}  // namespace

class SelectingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings().clear(); }

    void doorsThatDifferAreSetTogetherInOneStep() {
        Scratch scratch;
        Driver user(saved(scratch, houseOfDoors()));
        user.click({6, 2.5});
        user.click({6, 6.6}, Qt::ControlModifier);
        user.click({6, 4.4}, Qt::ShiftModifier);
        user.click({6, 6.6}, Qt::ShiftModifier);
        const std::vector<Item> two{{Kind::Door, 0}, {Kind::Door, 1}};
        QCOMPARE(selected(user), two);
        QCOMPARE(user.find<QLabel>("Selection").text(), "2 doors");
        QCOMPARE(user.find<QDoubleSpinBox>("Width").text(), "mixed");
        QCOMPARE(user.find<QDoubleSpinBox>("Flow limit").text(), "mixed");
        QCOMPARE(user.find<QDoubleSpinBox>("Closes at").text(), "never");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, user.find<QLineEdit>("Name"));

        user.enter("Width", "1");  // which one of them has already
        QCOMPARE(user.scenario().doors[1].line, (Segment{{6, 3.9}, {6, 4.9}}));
        user.enter("Flow limit", "0");
        QVERIFY(!user.scenario().doors[1].flowLimit);
        QCOMPARE(user.find<QDoubleSpinBox>("Flow limit").text(), "none");
        user.select("Direction", "Only towards the east");
        QVERIFY(user.scenario().doors[0].oneWay == Point(1, 0) &&
                user.scenario().doors[1].oneWay == Point(1, 0));
        QCOMPARE(user.scenario().doors[2], houseOfDoors().doors[2]);

        user.click({8.5, 2.5});
        for (int i = 0; i < 3; ++i) user.press("Ctrl+Z");
        QCOMPARE(user.scenario().doors, houseOfDoors().doors);
        QCOMPARE(selected(user), two);
        QCOMPARE(user.find<QDoubleSpinBox>("Width").text(), "mixed");
    }

    void whatABandHoldsIsMovedCopiedAndDeleted() {
        Scratch scratch;
        Driver user(saved(scratch, houseOfDoors()));
        user.drag({5, 1.5}, {10, 5.5}, Qt::ShiftModifier);
        QCOMPARE(user.find<QLabel>("Selection").text(), "2 doors, 2 obstacles");
        user.select("Keep only", "2 obstacles");
        user.drag({8.5, 2.5}, {9.5, 2.5});
        user.press("Up");
        QCOMPARE(user.scenario().obstacles[2], box(9, 2.25, 10, 3.25));
        QCOMPARE(user.scenario().obstacles[3], box(9, 4.25, 10, 5.25));
        user.press("Ctrl+D");
        const std::vector<Item> copies{{Kind::Obstacle, 4}, {Kind::Obstacle, 5}};
        QCOMPARE(selected(user), copies);
        QCOMPARE(user.scenario().obstacles.at(5), box(10, 3.25, 11, 4.25));
        user.press("Del");
        QCOMPARE(user.scenario().obstacles.size(), 4U);
        user.press("Ctrl+Z");
        QCOMPARE(selected(user), copies);

        user.click({6, 2.5});
        user.press("Ctrl+Shift+A");
        user.type("0.9");
        for (const Door& door : user.scenario().doors) CHECK_NEAR(detail::length(door.line), 0.9, 1e-9);
    }

    void theListSelectsByKindRangeAndSearch() {
        Scratch scratch;
        Driver user(saved(scratch, houseOfDoors()));
        clickRow(user, "Doors");
        QCOMPARE(user.find<QLabel>("Selection").text(), "3 doors");
        clickRow(user, "middle");
        user.press("Shift+Down");
        QCOMPARE(selected(user), (std::vector<Item>{{Kind::Door, 1}, {Kind::Door, 2}}));
        clickRow(user, "street", Qt::ControlModifier);
        user.enter("Closes at", "30");
        QVERIFY(user.scenario().exits[0].closesAt == 30 && user.scenario().doors[2].closesAt == 30);
        QVERIFY(!user.scenario().doors[0].closesAt);

        user.press("Ctrl+Shift+F");
        user.type("door th");
        QCOMPARE(selected(user), (std::vector<Item>{{Kind::Door, 2}}));
        user.press("Ctrl+Shift+F");
        user.press("Esc");
        user.click({8.5, 4.5});
        QCOMPARE(user.find<QTreeView>("Parts").currentIndex().data(), "Obstacle 4");
    }

    void crowdsOnAllLevelsShareWhatTheyHaveInCommon() {
        Scratch scratch;
        Scenario tower = threeStoreys();
        tower.crowds[1].speed = 1.0;
        Driver user(saved(scratch, tower));
        user.press("PgUp");
        user.settle();
        user.click({14, 6});
        user.choose("Select This Kind on All Levels");
        QCOMPARE(user.find<QLabel>("Selection").text(), "2 crowds (1 on other levels)");
        QCOMPARE(user.find<QComboBox>("Spread").currentIndex(), -1);
        user.enter("People", "15");
        user.select("Spread", "None");
        user.enter("Value", "1.1");
        for (const CrowdSpec& crowd : user.scenario().crowds)
            QVERIFY(crowd.count == 15 && crowd.speed == Distribution(1.1) &&
                    crowd.radius == CrowdSpec().radius);
    }

    void aWholeStairwellIsWidenedFromOneFlight() {
        Scratch scratch;
        Driver user(saved(scratch, threeStoreys()));
        user.click({21.5, 6});
        user.enter("Stair width", "1.6");
        user.settle();
        for (const Flight& flight : user.scenario().stairs)
            CHECK_NEAR(detail::FlightShape(flight).width(), 1.6, 1e-5);
        CHECK_CONTAINS(user.find<QLabel>("Widening").text().toStdString(), "the 4 flights");
        user.run();
        QCOMPARE(user.workspace().results.recording()->evacuation.evacuated, 30U);
        user.press("Ctrl+Z");
        QCOMPARE(user.scenario().stairs, threeStoreys().stairs);

        user.enter("Stair width", "15");  // two such flights are wider than the building
        user.settle();
        CHECK_CONTAINS(user.find<QLabel>("Widening").text().toStdString(), "does not fit");
        QCOMPARE(user.find<QDoubleSpinBox>("Stair width").value(), 1.2);
    }

    void undoWorksOnTheVariantThatIsShown() {
        Driver user;
        const double first = user.scenario().room.value_or(Room()).exitWidth;
        user.enter("Exit width", "3");
        user.press("Ctrl+T");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, user.choose("Undo"));
        user.enter("Exit width", "4");
        user.find<QTabBar>("Variants").setCurrentIndex(0);
        user.choose("Undo");
        QCOMPARE(user.scenario().room.value_or(Room()).exitWidth, first);
        QTRY_VERIFY(!user.window().isWindowModified());
        user.find<QTabBar>("Variants").setCurrentIndex(1);
        user.choose("Undo");
        QCOMPARE(user.scenario().room.value_or(Room()).exitWidth, 3);
    }
};

WINDOW_TEST_MAIN(SelectingTest)
#include "selecting_test.moc"
