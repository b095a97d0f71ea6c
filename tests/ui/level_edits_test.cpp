#include <QTest>

#include "core/scenario/flight_shape.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/audit.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"
#include "ui/document/document.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/level_edits.hpp"
#include "ui/document/lift_edits.hpp"
#include "ui/document/name_pool.hpp"
#include "ui/document/references.hpp"
#include "ui/document/staircases.hpp"

using namespace throng;
using namespace throng::gui;
using namespace throng::test;

namespace {

using Names = std::vector<std::string>;

/// "ground" and "level 1", with a dog-leg, a lift and one of everything upstairs.
Scenario twoStoreys() {
    Scenario scenario{.room = Room{20, 12, 2}, .crowds = {{.name = "people", .count = 10}}};
    addLevel(scenario, 0);
    addStair(scenario, {1, {4, 6}, {0, 1}, 1.2, StairShape::DogLegLeft});
    addLift(scenario, {{10, 0}, {11.1, 0}}, 1);
    addObstacle(scenario, box(12, 0, 12.2, 12), 1);
    addDoor(scenario, {.line = {{12.1, 5}, {12.1, 6}}}, 1);
    addZone(scenario, {.area = box(8, 8, 10, 10)}, 1);
    addRefuge(scenario, box(0, 0, 2, 2), 1);
    addLine(scenario, {{8, 2}, {8, 4}}, 1);
    CrowdSpec& staff =
        scenario.crowds[addCrowdIn(scenario, addRoom(scenario, box(13, 1, 19, 11), 1).index).index];
    staff.exit = "refuge1";
    staff.via = {{{9, 3}, 1, "level 1"}, {{9, 6}, 1, "ground"}};
    scenario.exits[0].crowds = {"people", "room1"};
    return scenario;
}

std::string problemsOf(const Scenario& scenario) {
    const std::vector<Problem> problems = validate(scenario);
    return problems.empty() ? "" : InputError(problems).what();
}

const Level& levelNamed(const Scenario& scenario, const std::string& name) {
    return scenario.levels.at(detail::findLevel(scenario, name).value_or(scenario.levels.size()));
}

}  // namespace

class LevelEditsTest : public QObject {
    Q_OBJECT

private slots:
    void aDogLegHasTwoFlightsALandingAndAWell() {
        const Scenario scenario = twoStoreys();
        QCOMPARE(problemsOf(scenario), "");
        QCOMPARE(detail::namesOf(scenario.levels), (Names{"ground", "level 1", "stair1 landing"}));
        // Half of 3 m takes 9 risers of at most 0.18 m, and so 9 treads of 0.28 m. Going north, a left turn
        // starts east.
        QCOMPARE(scenario.levels[2].elevation, 1.5);
        const auto covers = [](const Region& region, const Region& expected) {
            return bounds(region).isApprox(bounds(expected)) &&
                   std::abs(area(region) - area(expected)) < 1e-9;
        };
        QVERIFY(covers(detail::FlightShape(scenario.stairs[0]).footprint(), box(4.1, 6, 5.3, 8.52)));
        QVERIFY(covers(detail::FlightShape(scenario.stairs[1]).footprint(), box(2.7, 6, 3.9, 8.52)));
        QVERIFY(covers(scenario.levels[2].walkable, box(2.7, 8.52, 5.3, 9.72)));
        for (const std::size_t level : {0, 1})
            QVERIFY(covers(scenario.levels[level].obstacles.at(0), box(2.7, 6, 5.3, 9.72)));
    }

    void aStraightStairLeadsDownOrFromTheLowestLevelUp() {
        Scenario scenario = twoStoreys();
        addStair(scenario, {1, {6, 11}, {5, 0}, 1});
        addStair(scenario, {0, {6, 2}, {5, 0}, 1});
        QCOMPARE(scenario.stairs[2].top, (LevelLine{"level 1", {{6, 10.5}, {6, 11.5}}}));
        QCOMPARE(scenario.stairs[2].bottom, (LevelLine{"ground", {{11, 10.5}, {11, 11.5}}}));
        QCOMPARE(scenario.stairs[3].bottom, (LevelLine{"ground", {{6, 1.5}, {6, 2.5}}}));
        QCOMPARE(detail::stairwellsOf(scenario).size(), 3U);

        Scenario flat{.room = Room()};
        QVERIFY_THROWS_EXCEPTION(InputError, addStair(flat, {}));
        QVERIFY_THROWS_EXCEPTION(InputError, addLift(flat, {{0, 1}, {0, 2}}, 0));
    }

    void aRepeatedLevelBringsItsPartsUnderNewNames() {
        Scenario scenario = twoStoreys();
        const Item top = repeatLevel(scenario, 1, 2);
        QCOMPARE(problemsOf(scenario), "");
        QCOMPARE(scenario.levels[top.index].name, "level 3");
        QCOMPARE(scenario.levels[top.index].elevation, 9);
        QCOMPARE(levelNamed(scenario, "stair1 landing (level 3)").elevation, 7.5);
        QCOMPARE(scenario.stairs.at(4).bottom.level, "level 2");
        QCOMPARE(detail::stairwellsOf(scenario).size(), 1U);
        QCOMPARE(scenario.lifts[0].stops.size(), 4U);
        QCOMPARE(detail::namesOf(scenario.doors), (Names{"door1", "door1 (level 2)", "door1 (level 3)"}));
        QCOMPARE(scenario.zones.size() + scenario.refuges.size() + scenario.rooms.size(), 9U);
        const CrowdSpec& crowd = scenario.crowds.at(3);
        QCOMPARE((Names{crowd.room, crowd.exit, crowd.via[0].level, crowd.via[1].level}),
                 (Names{"room1 (level 3)", "refuge1 (level 3)", "level 3", "ground"}));
        QCOMPARE(scenario.exits[0].crowds.back(), crowd.name);
        QCOMPARE(parseScenario(toJson(scenario)).stairs, scenario.stairs);
    }

    void repeatingALevelInTheMiddleLiftsThoseAbove() {
        Scenario scenario = twoStoreys();
        renameLevel(scenario, repeatLevel(scenario, 1, 1).index, "roof");
        repeatLevel(scenario, 1, 2);
        QCOMPARE(problemsOf(scenario), "");
        QCOMPARE(levelNamed(scenario, "roof").elevation, 12);
        QCOMPARE(scenario.stairs[2].bottom.level, "level 3");
        for (const Flight& flight : scenario.stairs)
            QCOMPARE(detail::FlightShape(scenario, flight).rise, 1.5);
    }

    void repeatingPastALimitIsRefusedWithItsCause() {
        Scenario scenario = twoStoreys();
        CHECK_CONTAINS(refusalOf([&] { repeatLevel(scenario, 1, 150); }), "zones");
    }

    void referencesFollowANewName() {
        Scenario scenario = twoStoreys();
        const Scenario before = scenario;
        for (const char* taken : {"", "ground", "lift1", "stair1 upper"}) renameLevel(scenario, 1, taken);
        QCOMPARE(scenario, before);
        renameLevel(scenario, 0, "street");
        renameLevel(scenario, 1, "first");
        renameRefuge(scenario, 0, "lobby");
        renameCrowd(scenario, 0, "guests");
        QCOMPARE(problemsOf(scenario), "");
        for (const char* old : {"\"ground\"", "level 1", "refuge1", "\"people\""})
            QCOMPARE(toJson(scenario).find(old), std::string::npos);
    }

    void landingsFollowAnElevation() {
        Scenario scenario = twoStoreys();
        repeatLevel(scenario, 1, 1);
        setElevation(scenario, 1, 4);
        QCOMPARE(levelNamed(scenario, "stair1 landing").elevation, 2);
        QCOMPARE(levelNamed(scenario, "stair1 landing (level 2)").elevation, 5);
    }

    void deletingACopyLeavesWhatWasThereBefore() {
        Scenario scenario = twoStoreys();
        const Scenario before = scenario;
        remove(scenario, repeatLevel(scenario, 1, 1));
        QCOMPARE(scenario, before);

        removeLevel(scenario, 1);
        QCOMPARE(problemsOf(scenario), "");
        QCOMPARE(scenario.levels,
                 (std::vector<Level>{{"ground", 0, rectangle({Point(0, 0), Point(20, 12)})}}));
        QVERIFY(scenario.stairs.empty() && scenario.lifts.empty() && scenario.gauges.lines.empty());
        QCOMPARE(scenario.exits.at(0).crowds, Names{"people"});
    }

    void whatStoodOnTheFirstLevelDoesNotPassToTheNext() {
        Scenario scenario = twoStoreys();
        removeLevel(scenario, 0);
        QVERIFY(scenario.exits.empty());
        QCOMPARE(detail::namesOf(scenario.crowds), Names{"room1"});
        QCOMPARE(scenario.crowds[0].via.size(), 1U);
        QCOMPARE(scenario.doors.size(), 1U);
    }

    void aStairMovesAndGoesWithItsLandingAndWells() {
        Scenario scenario = twoStoreys();
        repeatLevel(scenario, 1, 1);
        move(scenario, {Kind::Stair, 0}, {3, 0});
        QCOMPARE(bounds(scenario.levels[2].walkable).min(), Point(5.7, 8.52));
        QCOMPARE(bounds(scenario.levels[0].obstacles.at(0)).min(), Point(5.7, 6));
        QCOMPARE(scenario.levels[1].obstacles.size(), 3U);  // the stair above still needs the old well
        remove(scenario, {Kind::Stair, 1});
        QCOMPARE(scenario.stairs.size(), 2U);
        QCOMPARE(scenario.levels.size(), 4U);
        QVERIFY(scenario.levels[0].obstacles.empty());
        QCOMPARE(scenario.levels[1].obstacles.size(), 2U);
    }

    void editsStayOnTheirLevel() {
        Scenario scenario = twoStoreys();
        const std::size_t top = repeatLevel(scenario, 1, 1).index;
        const Scenario before = scenario;
        move(scenario, {Kind::Obstacle, 1, top}, {1, 0});
        cutGap(scenario, box(11, 9, 15, 10), top);
        move(scenario, {Kind::Floor, 0, top}, {1, 0});
        move(scenario, {Kind::Via, 2, top}, {1, 0});
        QCOMPARE(scenario.doors[1].line.from, Point(13.1, 5));
        QCOMPARE(scenario.doors[0], before.doors[0]);
        QCOMPARE(scenario.levels[1], before.levels[1]);
        QCOMPARE(scenario.exits, before.exits);
        QCOMPARE(scenario.crowds[2].via, (std::vector<Via>{{{10, 3}, 1, "level 2"}, {{9, 6}, 1, "ground"}}));
        QCOMPARE(levelOf(scenario, duplicate(scenario, {Kind::Door, 1}, {})), top);
        remove(scenario, {Kind::Room, 1});
        QCOMPARE(scenario.crowds[2].level, "level 2");
    }

    void undoShowsTheLevelOfItsEdit() {
        Document document;
        document.replace(twoStoreys(), {});
        document.select({Kind::Door, 0});
        QCOMPARE(document.level(), 1U);
        document.add("Repeat", [](Scenario& scenario) { return repeatLevel(scenario, 1, 1); });
        QCOMPARE(document.scenario().levels[document.level()].name, "level 2");
        document.edit("Delete a landing", [](Scenario& scenario) { remove(scenario, {Kind::Stair, 0}); });
        QCOMPARE(document.scenario().levels[document.level()].name, "level 2");
        document.showLevel(0);
        QCOMPARE(document.selection(), Item());
        document.steps().undo();
        document.steps().undo();
        QCOMPARE(document.level(), 1U);
        QCOMPARE(document.selection(), (Item{Kind::Door, 0}));
    }

    void namesCountUp() {
        NamePool pool(std::vector<Level>{{"L09"}, {"roof"}, {"7"}, {"8"}});
        QCOMPARE(
            (Names{pool.take("L09"), pool.take("roof"), pool.take("roof"), pool.take("7"), pool.take("new")}),
            (Names{"L10", "roof 2", "roof 3", "9", "new"}));
    }
};

QTEST_GUILESS_MAIN(LevelEditsTest)
#include "level_edits_test.moc"
