#include "analysis/export/tables.hpp"
#include "analysis/fields/accumulator.hpp"
#include "analysis/measures/door_counter.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

Analysis analysisOf(const Scenario& scenario, const FieldOptions& options = {}) {
    const Scratch scratch;
    Simulation simulation{World(scenario)};
    HistoryWriter writer(scratch / "history.throng", simulation.record());
    run(simulation, {.frames = &writer});
    writer.finish();
    HistoryReader history(scratch / "history.throng");
    return analyse(history, options, {}).value_or(Analysis());
}

std::string tablesOf(const Measures& measures) {
    std::ostringstream text;
    writeDoorsCsv(text, measures);
    writeRoomsCsv(text, measures);
    return text.str();
}

}  // namespace

class DoorsAndRoomsTest : public QObject {
    Q_OBJECT

private slots:
    // At 1 m/s, after about 0.1 s of setting off.
    void aLoneWalkerPassesWhenTheDistanceSays() {
        Scenario scenario = twoRooms(0.2, 1.2);
        scenario.crowds = {crowdAt("one", {{4, 5}})};
        scenario.crowds[0].delay = 10.0;
        scenario.rooms.insert(scenario.rooms.end(),
                              {{"east", box(10.1, 0, 25, 10)}, {"nook", box(0, 0, 2, 2)}});
        const Measures measures = analysisOf(scenario).measures;
        const DoorMeasure& door = measures.doors.at(1);
        QVERIFY(door.name == "door" && door.kind == DoorMeasure::Kind::Door && door.count == 1 && !door.flow);
        CHECK_NEAR(door.width.value_or(0), 1.2, 1e-9);
        CHECK_NEAR(door.first.value_or(0), 10 + 0.1 + 6.1, 0.05);
        QVERIFY(door.maxQueue == 0 && door.meanWait == 0);
        CHECK_NEAR(measures.doors[0].first.value_or(0) - door.first.value_or(0), 10.1, 0.02);

        QVERIFY(measures.rooms.at(0).peopleAtStart == 1 && measures.rooms.at(1).peopleAtStart == 0);
        CHECK_NEAR(measures.rooms[0].cleared.value_or(0), door.first.value_or(0), 0.11);
        CHECK_NEAR(measures.rooms[1].size, 100, 1e-9);
        QCOMPARE(measures.rooms[1].cleared, measures.doors[0].last);
        QCOMPARE(measures.rooms.at(2).cleared, 0);

        scenario.zones = {{.name = "mud", .area = box(6, 0, 10, 10), .speedFactor = 0.25}};
        QCOMPARE(analysisOf(scenario).measures.doors.at(1).meanWait, 0);
    }

    // The k-th of n leaves after k / rate, so the mean wait is (n - 1) / (2 rate), less the walk there.
    void aCappedDoorHasTheWaitOfAQueue() {
        Scenario scenario = twoRooms(0.2, 1, 60);
        scenario.doors[0].flowLimit = 0.5;
        scenario.crowds[0] = crowdIn("all", 60, box(5, 2, 10, 8));
        const Measures measures = analysisOf(scenario).measures;
        const DoorMeasure& door = measures.doors.at(1);
        QCOMPARE(door.count, 60U);
        CHECK_NEAR(door.flow.value_or(0), 0.4875, 0.0125);
        CHECK_NEAR(door.meanWait.value_or(0), 59, 3);
        CHECK_NEAR(static_cast<double>(door.maxQueue), 58, 2);
        QVERIFY(measures.doors[0].count == 60 && measures.doors[0].maxQueue == 0);
    }

    void eachIsCountedOnceInACrushAndRightBeforeTheExit() {
        Scenario scenario = twoRooms(0.01, 0.8, 300);
        scenario.doors.push_back({"sill", upright(19.95, 10)});
        const Analysis analysis = analysisOf(scenario);
        for (const DoorMeasure& door : analysis.measures.doors) QCOMPARE(door.count, 300U);
        QCOMPARE(analysis.measures.doors[0].flow, summarise(analysis.record).exits[0].flow);
        QCOMPARE(tablesOf(analysisOf(scenario, {.from = 20, .to = 30}).measures),
                 tablesOf(analysis.measures));
    }

    void aStepBackIsNoPassButAReturnIs() {
        const RunRecord record{.scenario = twoRooms(0.2, 1), .frameInterval = 0.2, .people = {{.speed = 5}}};
        const detail::BuildingPlan plan = detail::makeBuildingPlan(record.scenario, 1);
        const auto passesOn = [&](std::initializer_list<double> places) {
            detail::DoorCounter counter(record, plan);
            Frame frame{.ids = {0}};
            for (const double x : places) {
                frame.positions = {{x, 5}};
                counter.add(frame);
                frame.time += 0.2;
            }
            return counter.measures().at(1).count;
        };
        QCOMPARE(passesOn({9.5, 10.2, 10.0, 10.3, 9.9, 9.0}), 0U);
        QCOMPARE(passesOn({9.5, 10.2, 10.0, 10.3, 11.0}), 1U);
        QCOMPARE(passesOn({9.5, 10.2, 11.0, 10.2, 9.3}), 2U);
    }

    void aRoomWithSomeoneLeftHasNoTime() {
        Scenario scenario = twoRooms(0.2, 1, 5);
        scenario.doors[0] = {.name = "=shut, for good", .line = upright(10, 1), .closesAt = 0};
        scenario.exits = {{"area", box(19, 0, 21, 10)}};
        QCOMPARE(tablesOf(analysisOf(scenario).measures),
                 "name,kind,level,width_m,count,first_s,last_s,flow_per_s,max_queue,mean_wait_s\n"
                 "area,exit,,,0,,,,0,\n"
                 "\"'=shut, for good\",door,,1,0,,,,0,\n"
                 "name,level,area_m2,people_at_start,cleared_s\n"
                 "west,,100,5,\n");
    }
};

QTEST_APPLESS_MAIN(DoorsAndRoomsTest)
#include "doors_and_rooms_test.moc"
