#include <tbb/global_control.h>

#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

/// When people passed x, as seen at every step.
struct Passes {
    std::vector<double> eastward;
    std::vector<double> westward;
    RunRecord record;
};

Passes passesOf(const Scenario& scenario, const Segment& line) {
    Simulation simulation{World(scenario)};
    Passes passes;
    std::vector<Point> last;
    for (const Person& person : simulation.record().people) last.push_back(person.start);
    Frame frame;
    run(simulation, {.afterStep = [&](const Simulation& stepped) {
            stepped.capture(frame);
            for (std::size_t i = 0; i < frame.ids.size(); ++i) {
                const Point& now = frame.positions[i];
                const Point before = std::exchange(last[frame.ids[i]], now);
                const bool east = now.x() > line.from.x();
                if (east != (before.x() > line.from.x()) && now.y() > line.from.y() && now.y() < line.to.y())
                    (east ? passes.eastward : passes.westward).push_back(frame.time);
            }
        }});
    passes.record = simulation.record();
    return passes;
}

double doorFlow(const Scenario& scenario) {
    return flowOf(passesOf(scenario, scenario.doors[0].line).eastward).value_or(0);
}

/// On seeds 1 to 10.
std::vector<double> doorFlows(Scenario scenario) {
    std::vector<double> flows;
    for (scenario.seed = 1; scenario.seed <= 10; ++scenario.seed) flows.push_back(doorFlow(scenario));
    return flows;
}

/// With a second door, far to the north, so that the first is everyone's choice.
Scenario withWayRound() {
    Scenario scenario = twoRooms(0.2, 1, 40);
    scenario.doors = {{"near", upright(10.1, 1, 2)}, {"far", upright(10.1, 1, 9)}};
    scenario.rooms[0].area = box(4, 0, 10, 4);
    return scenario;
}

}  // namespace

class DoorControlTest : public QObject {
    Q_OBJECT

private slots:
    // Laboratory crowds pass 1.7 to 2.3 persons/(m·s); docs/validation.md has the sources.
    void anInnerDoorsFlowGrowsWithItsWidth() {
        for (const double width : {0.8, 1.2, 1.8, 2.4}) {
            const std::vector<double> flows = doorFlows(twoRooms(0.2, width, 250));
            qInfo("%.1f m: %.2f persons/s, from %.2f to %.2f", width, median(flows), std::ranges::min(flows),
                  std::ranges::max(flows));
            for (const double flow : flows) CHECK_NEAR(flow / width, 2, 0.3);
        }
    }

    void aQueueFillsAFlowLimit_data() {
        QTest::addColumn<double>("width");
        QTest::addColumn<double>("limit");
        QTest::addColumn<int>("people");
        QTest::addRow("turnstile") << 0.7 << 0.4 << 60;
        QTest::addRow("slower than a stall") << 1.0 << 0.01 << 4;
        QTest::addRow("design flow") << 1.2 << 1.2 << 200;
        QTest::addRow("near its capacity") << 1.0 << 1.5 << 200;
        QTest::addRow("wide and slow") << 4.0 << 1.0 << 150;
        QTest::addRow("wide and fast") << 4.0 << 5.0 << 300;
    }
    void aQueueFillsAFlowLimit() {
        QFETCH(const double, width);
        QFETCH(const double, limit);
        QFETCH(const int, people);
        Scenario rooms = twoRooms(0.2, width, people);
        rooms.doors[0].flowLimit = limit;
        const std::vector<double> flows = doorFlows(rooms);
        qInfo("%.1f %% of the limit, from %.1f to %.1f", 100 * median(flows) / limit,
              100 * std::ranges::min(flows) / limit, 100 * std::ranges::max(flows) / limit);
        for (const double flow : flows) CHECK_NEAR(flow / limit, 0.975, 0.025);
        CHECK_SOUND(audit(rooms));

        Scenario hall = walledHall(0.2, width, 0.2, people);
        hall.exits[0].flowLimit = limit;
        const Audit audited = audit(hall);
        CHECK_SOUND(audited);
        CHECK_NEAR(summarise(audited.record).exits[0].flow.value_or(0) / limit, 0.975, 0.025);
    }

    void aLimitHoldsAtAreasAndFreeLinesAndInEveryModel() {
        for (const Exit& exit : {Exit{"area", box(9, 4, 10, 6)}, Exit{"line", upright(5, 2)}}) {
            Scenario scenario = doorScene(1, 80);
            scenario.crowds[0].area = box(0, 0, 8.5, 10);
            scenario.exits = {exit};
            scenario.exits[0].flowLimit = 1;
            CHECK_NEAR(summarise(simulate(scenario)).exits[0].flow.value_or(0), 0.975, 0.025);
        }
        Scenario scenario = twoRooms(0.2, 1.2, 60);
        scenario.doors[0].flowLimit = 0.5;
        scenario.model.name = "reynolds";
        CHECK_NEAR(doorFlow(scenario) / 0.5, 0.975, 0.025);
    }

    void aLimitAboveTheCapacityCostsNextToNothing() {
        Scenario scenario = twoRooms(0.2, 1, 200);
        const double free = doorFlow(scenario);
        scenario.doors[0].flowLimit = 10;
        CHECK_NEAR(doorFlow(scenario) / free, 1, 0.05);
    }

    void theQuickestAllowForALimit() {
        Scenario scenario = doorScene(2, 150);
        scenario.exits.push_back({.name = "slow", .shape = upright(0, 2), .flowLimit = 0.5});
        scenario.crowds[0].exit = "quickest";
        // Together they pass about 4.5 persons/s; half of the crowd at the slow one would take 150 s.
        QVERIFY(evacuationTime(simulate(scenario)) < 50);
    }

    void aOneWayDoorIsPassedOnlyThatWay() {
        Scenario scenario = withWayRound();
        scenario.doors[0].oneWay = Point(1, 0.3);
        QCOMPARE(passesOf(scenario, scenario.doors[0].line).eastward.size(), 40U);
        scenario.doors[0].oneWay = Point(-1, 0);
        QVERIFY(passesOf(scenario, scenario.doors[0].line).eastward.empty());
        CHECK_SOUND(audit(scenario));
        scenario.doors.pop_back();
        QCOMPARE(summarise(simulate(scenario)).trapped, 40U);
    }

    void aOneWayDoorPassesAsManyAsAnyOther() {
        Scenario scenario = twoRooms(0.2, 1, 200);
        const double free = doorFlow(scenario);
        scenario.doors[0].oneWay = Point(1, 0);
        CHECK_NEAR(doorFlow(scenario) / free, 1, 0.05);
    }

    void aClosingDoorSendsPeopleRound() {
        for (const double time : {0.0, 2.0, 3.3, 5.0, 7.7, 11.0}) {
            Scenario scenario = withWayRound();
            scenario.doors[0].closesAt = time;
            const Passes passes = passesOf(scenario, scenario.doors[0].line);
            QVERIFY(passes.westward.empty() &&
                    (passes.eastward.empty() || passes.eastward.back() <= time + 1e-6));
            CHECK_SOUND(audit(scenario));
        }
    }

    void peopleWaitAtTheOnlyDoorUntilItOpens() {
        Scenario scenario = twoRooms(0.2, 1, 30);
        scenario.doors[0].opensAt = 90;
        const Passes passes = passesOf(scenario, scenario.doors[0].line);
        QCOMPARE(passes.eastward.size(), 30U);
        CHECK_NEAR(passes.eastward.front(), 90.5, 0.5);
    }

    void thoseBehindTheLastDoorAreTrapped() {
        Scenario scenario = twoRooms(0.2, 1, 30);
        scenario.doors[0].closesAt = 6;
        const Passes passes = passesOf(scenario, scenario.doors[0].line);
        QVERIFY(!passes.eastward.empty());
        QCOMPARE(summarise(passes.record).evacuated, passes.eastward.size());
        QCOMPARE(summarise(passes.record).trapped, 30 - passes.eastward.size());
    }

    void thoseCutOffFromTheirExitTakeAnotherAndItIsSaid() {
        Scenario scenario = twoRooms(0.2, 1, 20);
        scenario.exits.push_back({"west", upright(0, 1)});
        scenario.crowds[0].exit = "exit";
        scenario.crowds[0].via = {{Point(15, 8)}};
        scenario.doors[0].closesAt = 0;
        const RunRecord record = simulate(scenario);
        QCOMPARE(summarise(record).exits[1].count, 20U);
        CHECK_CONTAINS(record.outcome.warnings.at(0), "closed doors cut 20 people off");
    }

    void aShutDoorOnOpenFloorIsWalkedRound() {
        Scenario scenario = doorScene(1);
        scenario.doors = {{.name = "screen", .line = upright(5, 6), .closesAt = 0}};
        scenario.crowds = {crowdAt("one", {{1, 5}})};
        CHECK_NEAR(simulate(scenario).people[0].distance.value_or(0),
                   std::hypot(4, 3.55) + std::hypot(5, 3.25),
                   0.2);  // with a margin of 0.35 m
        scenario.model.name = "headway";
        CHECK_NEAR(simulate(scenario).people[0].distance.value_or(0), std::hypot(4, 3.2) + std::hypot(5, 2.9),
                   0.2);
    }

    void thoseInAClosingExitStepBackAndTakeAnother() {
        Scenario scenario{
            .walkable = box(0, 0, 8, 8),
            .exits = {{.name = "a", .shape = upright(8, 1, 5.5), .closesAt = 4}, {"b", upright(8, 1, 1)}},
            .crowds = {crowdIn("all", 20)}};
        for (const RunRecord& record : simulateSeeds(scenario, 100))
            QCOMPARE(record.outcome.status, Status::Complete);

        // Nor do they take a far one that happens to lie straight behind them.
        scenario.walkable = box(-40, 0, 8, 8);
        scenario.crowds[0].area = box(0, 0, 8, 8);
        scenario.exits.push_back({"far", upright(-40, 1, 5.5)});
        for (const RunRecord& record : simulateSeeds(scenario, 100))
            QCOMPARE(summarise(record).exits[2].count, 0U);
    }

    void theDoorsOfALevelChangeAtAThousandTimesAtMost() {
        Scenario scenario = withWayRound();
        const Segment line = scenario.doors[0].line;
        for (int i = 0; i < 2000; ++i)
            scenario.doors.push_back(
                {.name = "at " + std::to_string(i), .line = line, .closesAt = 1 + i % 1000});
        QVERIFY(validate(scenario).empty());
        scenario.doors.back().opensAt = 0.5;
        const std::vector<Problem> problems = validate(scenario);
        CHECK_CONTAINS(problems.at(0).message, "1001 times at which the doors of one level");
    }

    void controlledDoorsGiveTheSameOnAnyThreadCount() {
        Scenario scenario = withWayRound();
        scenario.crowds[0] = crowdIn("all", 300, box(0, 0, 10, 10));
        scenario.doors[0].closesAt = 20;
        scenario.doors[1].flowLimit = 1.3;
        const double time = evacuationTime(simulate(scenario));
        const tbb::global_control one(tbb::global_control::max_allowed_parallelism, 1);
        QVERIFY(time < HUGE_VAL && evacuationTime(simulate(scenario)) == time);
    }
};

QTEST_APPLESS_MAIN(DoorControlTest)
#include "door_control_test.moc"
