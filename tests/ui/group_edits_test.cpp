#include "ui/document/group_edits.hpp"

#include "core/scenario/flight_shape.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/towers.hpp"
#include "tests/ui/house.hpp"
#include "tests/ui/three_storeys.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/level_edits.hpp"
#include "ui/document/part_tree.hpp"
#include "ui/document/stair_widths.hpp"
#include "ui/document/staircases.hpp"
#include "ui/document/variants.hpp"

using namespace throng;
using namespace throng::gui;
using namespace throng::test;

namespace {

Selection together(std::vector<Item> items) {
    return {std::move(items), {}};
}

/// Two storeys of 20 × 12 m with a drawn dog-leg. Upstairs, its well is obstacle 0 and a pillar obstacle 1.
Scenario withDrawnStair() {
    Scenario scenario{.walkable = box(0, 0, 20, 12), .exits = {lineExit("street", {9, 0}, {11, 0})}};
    addLevel(scenario, 0);
    addStair(scenario, {.level = 1, .start = {5, 4}, .reach = {0, 4}, .shape = StairShape::DogLegLeft});
    addObstacle(scenario, box(10, 5, 11, 6), 1);
    addCrowd(scenario, box(14, 2, 18, 8), 1);
    return scenario;
}

/// Such as "Doors 2 [a, b]".
QString outlineOfTree(const std::vector<PartRow>& rows, int row = 0) {
    QStringList children;
    for (const int child : rows[row].children) children << outlineOfTree(rows, child);
    const QString own = (rows[row].text + ' ' + rows[row].count).trimmed();
    return children.isEmpty() ? own : (own + " [" + children.join(", ") + ']').trimmed();
}

}  // namespace

class GroupEditsTest : public QObject {
    Q_OBJECT

private slots:
    void anOpeningMovesOnceWhetherOrNotItIsSelected() {
        for (const bool withOpenings : {false, true}) {
            Scenario scenario = house();
            std::vector<Item> items{{Kind::Floor}, {Kind::Obstacle, 0}, {Kind::Obstacle, 1}};
            if (withOpenings) items.insert(items.end(), {{Kind::Door}, {Kind::Exit}});
            moveAll(scenario, together(items), {0, 0.25});
            QCOMPARE(scenario.doors[0].line, (Segment{{6, 2.25}, {6, 3.25}}));
            QCOMPARE(scenario.exits[0], lineExit("street", {12, 5.25}, {12, 6.45}));
            QCOMPARE(scenario.obstacles[1], box(5.85, 0.75, 6.15, 7.75));
            QCOMPARE(scenario.rooms, house().rooms);
        }
    }

    void aStaircaseMovesOnceAndObstaclesKeepTheirNumbers() {
        for (const bool withWell : {false, true}) {
            Scenario scenario = withDrawnStair();
            std::vector<Item> items{{Kind::Stair, 0}, {Kind::Stair, 1}, {Kind::Obstacle, 1, 1}};
            if (withWell) items.push_back({Kind::Obstacle, 0, 1});
            moveAll(scenario, together(items), {1, 0});
            QCOMPARE(scenario.levels[1].obstacles.size(), 2U);
            QCOMPARE(scenario.levels[1].obstacles[1], box(11, 5, 12, 6));
            // Two flights of 1.2 m, 0.2 m apart, now round x = 6.
            for (const std::size_t level : {0, 1})
                QVERIFY(bounds(scenario.levels[level].obstacles.at(0))
                            .isApprox(Box(Point(4.7, 4), Point(7.3, 8))));
            CHECK_NEAR(bounds(detail::footprintsOn(scenario, 2)).center().x(), 6, 1e-9);
        }
    }

    void exactlyTheSelectedPartsAreRemoved() {
        Scenario scenario = withDrawnStair();
        addObstacle(scenario, box(12, 5, 13, 6), 1);
        addObstacle(scenario, box(12, 8, 13, 9), 1);
        removeAll(scenario, together({{Kind::Stair, 0},
                                      {Kind::Stair, 1},
                                      {Kind::Floor, 0, 2},
                                      {Kind::Obstacle, 1, 1},
                                      {Kind::Obstacle, 3, 1}}));
        QVERIFY(scenario.stairs.empty() && scenario.levels.size() == 2 &&
                scenario.levels[0].obstacles.empty());
        QCOMPARE(scenario.levels[1].obstacles, std::vector<Region>{box(12, 5, 13, 6)});

        Scenario tower = threeStoreys();
        tower.lifts.push_back({.name = "other", .stops = tower.lifts[0].stops});
        removeAll(tower, together({{Kind::Lift, 0, 0}, {Kind::Lift, 0, 2}, {Kind::Crowd, 0}}));
        QVERIFY(tower.lifts.size() == 1 && tower.lifts[0].name == "other");
        QCOMPARE(tower.crowds, std::vector{threeStoreys().crowds[1]});
    }

    void aCopiedRoomHasItsDoorAndItsPeople() {
        Scenario scenario = house();
        const Selection copies = duplicateAll(
            scenario, together({{Kind::Obstacle, 1}, {Kind::Door}, {Kind::Room, 0}, {Kind::Crowd}}), {2, 0});
        QVERIFY(copies ==
                together({{Kind::Obstacle, 2}, {Kind::Door, 1}, {Kind::Room, 2}, {Kind::Crowd, 1}}));
        QCOMPARE(scenario.doors[1].line, (Segment{{8, 2}, {8, 3}}));
        QCOMPARE(areaOf(scenario, scenario.crowds[1]), box(2.5, 0.5, 7.85, 7.5));
        QCOMPARE(scenario.crowds[0], house().crowds[0]);
    }

    void aDrawnStairThatIsWidenedStillMovesWithItsWell() {
        Scenario scenario = withStairWidth(withDrawnStair(), {{Kind::Stair, 1}}, 1.6).scenario;
        for (const Flight& flight : scenario.stairs)
            CHECK_NEAR(detail::FlightShape(flight).width(), 1.6, 1e-5);
        move(scenario, {Kind::Stair, 1}, {0, 2});
        QCOMPARE(scenario.levels[0].obstacles.size(), 1U);
        CHECK_NEAR(bounds(scenario.levels[0].obstacles[0]).min().y(), 6, 1e-5);
        CHECK_NEAR(area(scenario.levels[0].walkable), 20 * 12, 1e-3);
        const BuildingAudit run = auditBuilding(scenario);
        QCOMPARE(run.faults, "");
        QVERIFY(std::isfinite(evacuationTime(run.record)));
    }

    void aStairThatDoesNotFitNamesAWidthThatDoes() {
        Scenario scenario = withDrawnStair();
        // The stair is 2.6 m wide over all, and these leave it 0.28 m on each side beyond the 0.3 m that move
        // with it.
        for (const double x : {3.12, 6.88})
            scenario.doors.push_back({std::format("at {}", x), {{x, 5}, {x, 6}}});
        CHECK_CONTAINS(refusalOf([&] { withStairWidth(scenario, {{Kind::Stair, 0}}, 2); }),
                       "1.45 m would fit");
    }

    void anOutsideStairMayEndOnADoorstep() {
        Scenario tower = threeStoreys();
        tower.levels.push_back({"doorstep", 0, box(5, -7, 6.2, -5)});
        tower.stairs.push_back(
            {"outside", {"doorstep", {{5, -5}, {6.2, -5}}}, {"first", {{5, 0}, {6.2, 0}}}});
        tower.exits.push_back({.name = "yard", .shape = Segment{{5, -7}, {6.2, -7}}, .level = "doorstep"});
        QCOMPARE(stairwellsAround(tower, {{Kind::Stair, 4}}), (std::vector<Item>{{Kind::Stair, 4}}));
        QCOMPARE(stairwellsAround(tower, {{Kind::Stair, 2}}).size(), 4U);
    }

    void theTreeHasStoreysKindsAndCounts() {
        QCOMPARE(
            outlineOfTree(partTreeOf(house(), "")),
            "[Scenario, Model, Exits 1 [street], Doors 1 [inner], Rooms 2 [office, lobby], Crowds 1 [staff], "
            "Floors 1 [Floor 1], Obstacles 2 [Obstacle 1, Obstacle 2]]");
        // An upper storey has two flights, a landing, two floors, a lift's door and a crowd.
        QCOMPARE(outlineOfTree(partTreeOf(threeStoreys(), "UPPER")),
                 "[second 1 of 7 [Flights 1 of 2 [upper2]], first 1 of 7 [Flights 1 of 2 [upper1]]]");
        QCOMPARE(outlineOfTree(partTreeOf(threeStoreys(), "lift ground")),
                 "[ground 1 of 3 [Lift doors 1 [car]]]");
        QCOMPARE(outlineOfTree(partTreeOf(threeStoreys(), "no such thing")), "");
        Scenario german = house();
        german.rooms[1].name = "Büro";
        QCOMPARE(outlineOfTree(partTreeOf(german, "buro")), "[Rooms 1 of 2 [Büro]]");
    }

    void aSelectionOnSeveralLevelsStaysWhileSomeOfItShows() {
        Document document;
        document.replace(threeStoreys(), {});
        document.showLevel(2);
        document.selectSeveral({{Kind::Crowd, 0}, {Kind::Crowd, 1}});
        QVERIFY(document.level() == 2 && document.selection() == (Item{Kind::Crowd, 1}));
        document.showLevel(1);
        QVERIFY(document.selectedItems().isSeveral() && document.selection() == (Item{Kind::Crowd, 0}));
        document.showLevel(0);
        QVERIFY(document.selectedItems() == Selection());
    }

    void eachVariantKeepsItsOwnSteps() {
        const Scratch scratch;
        Document document;
        Variants variants(document);
        const auto setSeed = [&](int seed) { document.edit("", [&](Scenario& s) { s.seed = seed; }); };
        document.replace(threeStoreys(), {});
        setSeed(2);
        document.save(QString::fromStdString(scratch / "first.json"));
        setSeed(3);
        document.select({Kind::Crowd, 1});
        variants.duplicate();
        QVERIFY(document.isModified() && !document.steps().canUndo() && document.file().isEmpty());
        document.select({Kind::Exit});
        setSeed(4);

        variants.choose(0);
        QVERIFY(document.level() == 2 && document.selection() == (Item{Kind::Crowd, 1}) &&
                document.isModified());
        document.steps().undo();
        QCOMPARE(document.scenario().seed, 2U);
        variants.choose(1);
        QVERIFY(!variants.isModified(0) && document.level() == 0 && document.selection() == Item{Kind::Exit});
        document.steps().undo();
        QVERIFY(document.scenario().seed == 3 && document.isModified() && variants.scenario(0).seed == 2);
        variants.closeCurrent();
        document.steps().redo();
        QVERIFY(document.scenario().seed == 3 && document.file().endsWith("first.json"));
    }
};

QTEST_GUILESS_MAIN(GroupEditsTest)
#include "group_edits_test.moc"
