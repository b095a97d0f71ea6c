#include <QComboBox>
#include <QListWidget>
#include <QSettings>
#include <QTreeWidget>

#include "core/geometry/planar.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/program.hpp"
#include "tests/ui/house.hpp"

using namespace throng;
using namespace throng::test;
using gui::Item;
using gui::Kind;
using gui::qt;

namespace {

QString saved(Scratch& scratch, const Scenario& scenario) {
    return qt(scratch.write("house.json", toJson(scenario)));
}

Segment exitLineOf(Driver& user, std::size_t index) {
    return std::get<Segment>(user.scenario().exits.at(index).shape);
}

std::size_t peopleAtStart(Driver& user) {
    user.settle();
    const auto& starts = user.workspace().checker.findings().starts;
    return starts ? starts->ids.size() : 0;
}

}  // namespace

class BuildingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings().clear(); }

    void aDoorIsPreviewedAndGoesOnItsWallsCentreLine() {
        Scratch scratch;
        Driver user(saved(scratch, bareHouse()));
        const Scenario before = user.scenario();
        user.press("D");
        QCOMPARE(user.colourAt({6.08, 4.15}), render::kLightPalette.wall);
        user.point({5.8, 4});
        user.settle();
        QCOMPARE(user.colourAt({6, 4.2}), render::kDoorViolet);
        QCOMPARE(user.colourAt({6.08, 4.15}), render::kLightPalette.floor);
        QCOMPARE(user.scenario(), before);

        user.click({5.8, 4});
        QCOMPARE(user.scenario().doors.at(0), (Door{.name = "door1", .line = {{6, 3.55}, {6, 4.45}}}));
        user.drag({6.2, 6}, {6.2, 7.25});
        QCOMPARE(user.scenario().doors.at(1).line, (Segment{{6, 6}, {6, 7.25}}));
        user.press("Ctrl+Z");
        user.press("Ctrl+Z");
        QCOMPARE(user.scenario(), before);
    }

    void anOuterWallTakesAnExitOnItsOuterFaceAndNoDoor() {
        Scratch scratch;
        Driver user(saved(scratch, bareHouse()));
        user.press("D");
        user.click({11.7, 4});
        QVERIFY(user.scenario().doors.empty());
        CHECK_CONTAINS(user.find<QLabel>("Hint").text().toStdString(), "An outer wall takes an exit");
        user.press("E");
        user.click({11.45, 4});
        QCOMPARE(exitLineOf(user, 0), (Segment{{12, 3.4}, {12, 4.6}}));
        user.press("V");
        user.drag({12, 4}, {3, 7.4});
        QCOMPARE(exitLineOf(user, 0), (Segment{{2.4, 8}, {3.6, 8}}));
    }

    void aDoorFillsADoorwayFromJambToJamb() {
        Scratch scratch;
        Scenario scenario = bareHouse();
        scenario.obstacles[1] = box(5.85, 0.5, 6.15, 3.1);
        scenario.obstacles.push_back(box(5.85, 4.47, 6.15, 7.5));
        Driver user(saved(scratch, scenario));
        user.press("D");
        user.click({6.05, 3.5});
        QCOMPARE(user.scenario().doors.at(0).line, (Segment{{6, 3.1}, {6, 4.47}}));
    }

    void aDoorSlidesAndWidensWithinItsWall() {
        Scratch scratch;
        Driver user(saved(scratch, house()));
        user.drag({6, 2.5}, {6.4, 5.5});
        QCOMPARE(user.scenario().doors[0].line, (Segment{{6, 5}, {6, 6}}));
        user.drag({6, 6}, {5.6, 6.5});
        QCOMPARE(user.scenario().doors[0].line, (Segment{{6, 5}, {6, 6.5}}));
        user.drag({6, 5.75}, {6, 7.9});
        QCOMPARE(user.scenario().doors[0].line, (Segment{{6, 6}, {6, 7.5}}));
        user.type("2");
        QCOMPARE(detail::length(user.scenario().doors[0].line), 2);
        user.press("Del");
        QVERIFY(user.scenario().doors.empty());
    }

    void theControlsOfDoorsAndExitsAreSetAndSaved() {
        Scratch scratch;
        Driver user(saved(scratch, house()));
        user.click({6, 2.5});
        user.enter("Name", "<b>gate");
        user.enter("Width", "1.4");
        user.enter("Flow limit", "0.8");
        user.select("Direction", "Only towards the east");
        user.enter("Opens at", "5");
        user.enter("Closes at", "90");
        user.click({12, 5.6});
        user.enter("Flow limit", "1.5");
        user.press("Ctrl+S");
        const Scenario stored = loadScenario(scratch / "house.json");
        QCOMPARE(stored.doors.at(0), (Door{"<b>gate", {{6, 1.8}, {6, 3.2}}, 0.8, Point(1, 0), 5, 90}));
        QCOMPARE(stored.exits.at(0).flowLimit, 1.5);
        user.enter("Flow limit", "0");
        QVERIFY(!user.scenario().exits[0].flowLimit);
        QCOMPARE(user.find<QAbstractSpinBox>("Flow limit").text(), "none");
    }

    void aDoorCanBeShutFromTheStart() {
        Scratch scratch;
        Driver user(saved(scratch, house()));
        user.click({6, 2.5});
        QCOMPARE(user.find<QAbstractSpinBox>("Closes at").text(), "never");
        user.enter("Closes at", "0");
        QCOMPARE(user.scenario().doors[0].closesAt, 0);
        user.enter("Closes at", "-1");
        QVERIFY(!user.scenario().doors[0].closesAt);
    }

    void aRoomIsTakenFromItsWallsOrDrawn() {
        Scratch scratch;
        Scenario scenario = house();
        scenario.rooms.clear();
        scenario.crowds.clear();
        Driver user(saved(scratch, scenario));
        user.press("M");
        user.click({3, 4});
        QCOMPARE(bounds(user.scenario().rooms.at(0).area).min(), Point(0.5, 0.5));
        CHECK_NEAR(area(user.scenario().rooms[0].area), 5.35 * 7, 1e-6);
        user.drag({8, 2}, {10, 5});
        QCOMPARE(user.scenario().rooms.at(1).area, box(8, 2, 10, 5));
        user.click({2, 6});
        QCOMPARE(user.scenario().rooms.size(), 2U);
        QCOMPARE(user.workspace().document.selection(), (Item{Kind::Room, 0}));
        user.press("Ctrl+Z");
        user.press("Ctrl+Z");
        QVERIFY(user.scenario().rooms.empty());
    }

    void aRoomGetsPeopleByItsFloorArea() {
        Scratch scratch;
        Driver user(saved(scratch, house()));
        user.click({9, 2});
        user.select("Occupants", "Floor area per person");
        user.enter("Area per person", "5");
        user.enter("Name", "foyer");
        QCOMPARE(user.scenario().crowds.at(1),
                 (CrowdSpec{.name = "lobby", .room = "foyer", .areaPerPerson = 5}));
        QCOMPARE(peopleAtStart(user), 30U + 8);  // on 37.45 m²

        user.workspace().document.select({Kind::Crowd, 0});
        user.select("Starts in", "Room: foyer");
        QCOMPARE(peopleAtStart(user), 38U);
        for (const auto& start : user.workspace().checker.findings().starts->positions)
            QCOMPARE_GT(start.x(), 6.15);
    }

    void aDoorsProblemLeadsToIt() {
        Scratch scratch;
        Scenario scenario = house();
        scenario.doors.push_back({.name = "late", .line = {{6, 5}, {6, 6}}, .opensAt = 20, .closesAt = 10});
        Driver user(saved(scratch, scenario));
        auto& list = user.find<QListWidget>("Problems");
        CHECK_CONTAINS(list.item(0)->text().toStdString(), "Door: late");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(0)).center());
        QCOMPARE(user.workspace().document.selection(), (Item{Kind::Door, 1}));
    }
};

WINDOW_TEST_MAIN(BuildingTest)
#include "building_test.moc"
