#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/towers.hpp"

using namespace throng;
using namespace throng::test;

namespace {

CrowdSpec boundFor(const std::string& exit, std::vector<Point> positions) {
    CrowdSpec crowd = crowdAt("for " + exit, std::move(positions));
    crowd.exit = exit;
    return crowd;
}

std::string warningsOf(const RunRecord& record) {
    std::string all;
    for (const std::string& warning : record.outcome.warnings) all += warning + "\n";
    return all;
}

}  // namespace

/// Each way in which people who had a way out stayed inside, in the smallest scene that shows it.
class LocksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void someoneInARefugeStepsOffTheSpotOfAnArrival() {
        Scenario scenario = doorScene(1);
        scenario.refuges = {{"refuge", box(2, 2, 3, 3)}};
        scenario.crowds = {boundFor("refuge", {{5, 5}}), crowdIn("late", 5, box(2.4, 2.4, 2.6, 2.6))};
        scenario.crowds[1].rate = 1;
        scenario.crowds[1].delay = 20.0;
        const RunRecord record = simulate(scenario);
        QCOMPARE(record.outcome.status, Status::Complete);
        QCOMPARE(summarise(record).evacuated, 5U);
    }

    void theTrappedLetTheOtherRidersOutOfALift() {
        Scenario scenario{.exits = {lineExit("out", {6, 3}, {6, 5})},
                          .crowds = {crowdIn("riders", 6, box(0, 0.5, 2, 4.5))},
                          .levels = {{"0", 0, box(0, 0, 6, 8)}, {"1", 30, box(0, 0, 6, 8)}},
                          .lifts = {liftThrough({"0", "1"})}};
        scenario.crowds[0].level = "1";
        scenario.crowds[0].usesLifts = true;
        scenario.exits[0].closesAt = 50;  // on the way down, which takes 22 s
        const BuildingAudit seen = auditBuilding(scenario);
        QCOMPARE(seen.faults, "");
        QCOMPARE(summarise(seen.record).trapped, 6U);
        QCOMPARE(seen.record.outcome.stuck.at(0).level, "0");
    }

    void thoseWhomAOneWayDoorCutsOffTakeAnotherWay() {
        Scenario scenario = twoRooms(0.2, 1, 20);
        scenario.exits.push_back({"west", upright(0, 1)});
        scenario.crowds[0].exit = "exit";
        scenario.crowds[0].via = {{Point(15, 8)}};
        scenario.doors[0].oneWay = Point(-1, 0);
        const RunRecord record = simulate(scenario);
        QCOMPARE(summarise(record).exits[1].count, 20U);
        CHECK_CONTAINS(warningsOf(record), "one-way or closed doors cut 20 people off");
    }

    void someoneWhoStraysThroughAOneWayDoorFindsAnotherExit() {
        Scenario scenario = twoRooms(0.2, 1);
        scenario.exits.push_back({"west", upright(0, 1)});
        scenario.doors[0].oneWay = Point(1, 0);
        scenario.crowds = {boundFor("west", {{9, 5}})};
        Simulation simulation{World(scenario)};
        simulation.steer(0, Point(1, 0));
        while (simulation.time() < 3) simulation.step();
        simulation.steer(0, std::nullopt);
        run(simulation, {});
        QCOMPARE(summarise(simulation.record()).exits[0].count, 1U);
    }

    void ofTwoWhoCannotPassEachOtherOneGivesUpAndItIsSaid() {
        const Scenario passage{
            .walkable = box(0, 0, 20, 0.6),
            .exits = {lineExit("west", {0, 0}, {0, 0.6}), lineExit("east", {20, 0}, {20, 0.6})},
            .crowds = {boundFor("east", {{12, 0.3}}), boundFor("west", {{16, 0.3}})}};
        const Audit seen = audit(passage);
        CHECK_SOUND(seen);
        QCOMPARE_GT(evacuationTime(seen.record), 90);
        CHECK_CONTAINS(warningsOf(seen.record), "counterflow locked: 1 person");
    }

    void thoseWhoTurnOnTwoStairsDoNotWaitForEachOther() {
        Scenario scenario = loadScenario("data/scenarios/tower.json");
        scenario.smoke = {{.extinction = 0.5, .from = 30, .level = "level 2"}};
        for (const RunRecord& record : simulateSeeds(scenario, 6))
            QCOMPARE(record.outcome.status, Status::Complete);
    }

    void nobodyGivesUpForWaitingLong() {
        Scenario scenario = doorScene(1);
        scenario.exits[0].opensAt = 150;
        scenario.exits.push_back({"west", upright(0, 1)});
        scenario.crowds = {crowdIn("patient", 40), crowdIn("others", 40)};
        scenario.crowds[0].exit = scenario.exits[0].name;
        scenario.crowds[1].exit = "west";
        const RunRecord record = simulate(scenario);
        QCOMPARE(summarise(record).exits[0].count, 40U);
        QCOMPARE(warningsOf(record), "");
    }
};

QTEST_APPLESS_MAIN(LocksTest)
#include "locks_test.moc"
