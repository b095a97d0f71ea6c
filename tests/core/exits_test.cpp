#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

Scenario withExit(const Exit& exit) {
    Scenario scenario = doorScene(1, 40);
    scenario.exits = {exit};
    return scenario;
}

std::string refusal(const Scenario& scenario) {
    return refusalOf([&] { return World(scenario); });
}

}  // namespace

class ExitsTest : public QObject {
    Q_OBJECT

private slots:
    void theRoomsExitStartsAtItsShareOfTheFreeWall() {
        const auto lineOn = [](Compass wall) {
            const auto line = std::get<Segment>(exitsOf({.room = Room{30, 20, 2, 0.25, wall}})[0].shape);
            return std::format("{} {}, {} {}", line.from.x(), line.from.y(), line.to.x(), line.to.y());
        };
        QCOMPARE(lineOn(Compass::East), "30 4.5, 30 6.5");
        QCOMPARE(lineOn(Compass::West), "0 4.5, 0 6.5");
        QCOMPARE(lineOn(Compass::South), "7 0, 9 0");
        QCOMPARE(lineOn(Compass::North), "7 20, 9 20");
        for (const double position : {0.0, 1.0}) {
            CHECK_SOUND(
                audit({.room = Room{8, 5, 1, position, Compass::North}, .crowds = {crowdIn("all", 50)}}));
        }
    }

    void aLineWithinFiveCentimetresOfAWallOpensIt() {
        const double exact = evacuationTime(simulate(withExit(lineExit("e", {10, 4}, {10, 5}))));
        QCOMPARE(evacuationTime(simulate(withExit(lineExit("e", {10.05, 5}, {9.96, 4})))), exact);
    }

    void anOpeningInAThinInnerWallIsUsable() {
        for (const double thickness : {0.01, 0.1}) {
            Scenario scenario = withExit(lineExit("stair", {5, 4}, {5, 5}));
            scenario.obstacles = {box(5, 2, 5 + thickness, 8)};
            CHECK_SOUND(audit(scenario));
        }
    }

    void anOpeningMayFollowACurvedWall() {
        Ring circle;
        for (int i = 0; i < 360; ++i) circle.push_back(Eigen::Rotation2Dd(i * EIGEN_PI / 180) * Point(6, 0));
        CHECK_SOUND(audit({.walkable = {{circle}},
                           .exits = {lineExit("e", circle[3], circle[14])},
                           .crowds = {crowdIn("all", 100)}}));
    }

    void aLineAcrossTheFloorIsCrossedFromBothSides() {
        Scenario scenario = withExit(lineExit("middle", {5, 4}, {5, 6}));
        scenario.crowds = {crowdAt("two", {{2, 5}, {9.7, 5}})};
        const RunRecord record = simulate(scenario);
        CHECK_NEAR(record.people[0].distance.value_or(0), 3, 1e-3);
        CHECK_NEAR(record.people[1].distance.value_or(0), 4.7, 1e-3);
        scenario.crowds = {crowdIn("all", 150), crowdAt("on the line", {{5, 5}})};
        CHECK_SOUND(audit(scenario));
    }

    void anAreaIsLeftOnEnteringIt() {
        Scenario scenario = withExit({"area", box(9, 4, 11, 6)});
        scenario.crowds = {crowdAt("outside", {{3, 5}}), crowdAt("inside", {{9.5, 5}})};
        scenario.crowds[1].delay = 2.5;
        const RunRecord record = simulate(scenario);
        CHECK_NEAR(record.people[0].distance.value_or(0), 6, 1e-3);
        QCOMPARE(record.people[1].departure.value_or(Departure()).time, 2.5);
        CHECK_CONTAINS(record.outcome.warnings.at(0), "exits[0].area: 1 person starts inside");
        scenario.crowds = {crowdIn("all", 150)};
        CHECK_SOUND(audit(scenario));
    }

    void assignedPeopleTakeNoOtherExitEvenInACrush() {
        Scenario scenario = doorScene(0.8, 200);
        scenario.exits.push_back(lineExit("beside it", {10, 5.6}, {10, 7}));
        scenario.exits.push_back(lineExit("on the way", {8, 3}, {8, 7}));
        scenario.crowds[0].exit = "door";
        const Audit audited = audit(scenario);
        CHECK_SOUND(audited);
        QCOMPARE(summarise(audited.record).exits[0].count, 200U);
    }

    void thoseWhoLeftDoNotDisturbTheFloorBeyond() {
        Scenario scenario = withExit(lineExit("stair", {5, 4.5}, {5, 5.5}));
        scenario.obstacles = {box(5, 0, 5.2, 10)};
        scenario.exits.push_back(lineExit("north", {5.2, 10}, {10, 10}));
        scenario.crowds = {crowdAt("passer-by", {{6, 0.5}}), crowdIn("leavers", 60, box(2, 2, 5, 8))};
        CHECK_NEAR(simulate(scenario).people[0].departure.value_or(Departure()).time, 9.5 + 0.105, 0.002);
    }

    void misplacedExitsAreRefusedWithTheirPlace() {
        QCOMPARE(refusal(withExit(lineExit("north", {4, 10.4}, {6, 10.4}))),
                 "exits[0].line: \"north\" lies 0.40 m outside the walkable area; the nearest wall point is "
                 "(5.0, 10.0)");
        CHECK_CONTAINS(refusal(withExit(lineExit("e", {10, 9}, {10, 11}))),
                       "runs 1.00 m past the end of its wall");
        CHECK_CONTAINS(refusal(withExit(lineExit("e", {10, 4}, {10, 4.25}))),
                       "exits[0].line: \"e\" is too narrow");
        CHECK_CONTAINS(refusal(withExit(lineExit("e", {9.9, 4}, {9.9, 6}))), "too close to a wall");
        CHECK_CONTAINS(refusal(withExit({"e", box(10, 4, 11, 6)})),
                       "exits[0].area: \"e\" does not overlap the floor");
        CHECK_CONTAINS(refusal(withExit({"e", box(9.9, 4, 11, 6)})), "let it reach onto the floor");

        Scenario twice = doorScene(2);
        twice.exits.push_back(lineExit("second", {10, 5.5}, {10, 7}));
        QCOMPARE(refusal(twice), "exits[1].line: \"second\" overlaps the exit \"door\"");

        Scenario mixed = withExit(lineExit("e", {5, 4}, {5, 6}));
        mixed.obstacles = {box(5, 0, 5.2, 5)};
        CHECK_CONTAINS(refusal(mixed), "partly on a wall and partly across the floor");
    }

    void aPartlyBlockedExitIsAWarning() {
        Scenario scenario = doorScene(2, 40);
        scenario.obstacles = {box(9, 3, 10, 5)};
        const Audit audited = audit(scenario);
        CHECK_SOUND(audited);
        CHECK_CONTAINS(audited.record.outcome.warnings.at(0), "drawn 2.00 m long, but only 1.00 m");
    }
};

QTEST_APPLESS_MAIN(ExitsTest)
#include "exits_test.moc"
