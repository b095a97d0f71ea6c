#include "core/scenario/bodies.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/towers.hpp"

using namespace throng;
using namespace throng::test;

namespace {

/// Lobbies of 6 × 8 m that only a lift joins. The exit is 1.5 m in front of its door.
Scenario lobbies(const std::vector<double>& elevations) {
    Scenario scenario{.exits = {lineExit("out", {1.5, 0}, {1.5, 8})}};
    std::vector<std::string> names;
    for (const double elevation : elevations) {
        names.push_back(std::to_string(names.size()));
        scenario.levels.push_back({names.back(), elevation, box(0, 0, 6, 8)});
    }
    scenario.lifts = {liftThrough(names)};
    return scenario;
}

CrowdSpec riders(int count, const std::string& level) {
    CrowdSpec crowd = crowdIn("riders " + level, count, box(0, 0.5, count > 10 ? 4 : 1.8, 4.5));
    crowd.level = level;
    crowd.usesLifts = true;
    crowd.speed = 1.25;
    return crowd;
}

CrowdSpec inWheelchairs(int count, const std::string& level) {
    CrowdSpec crowd = detail::wheelchairUsers();
    crowd.name = "wheelchair users";
    crowd.count = count;
    crowd.level = level;
    return crowd;
}

double lastOutOf(const RunRecord& record, std::uint32_t crowd) {
    double last = 0;
    for (const Person& person : record.people) {
        if (person.crowd == crowd)
            last = std::max(last, person.departure.value_or(Departure{0, HUGE_VAL}).time);
    }
    return last;
}

constexpr double kDoors = 1.8 + 3;
constexpr double kWalkOut = 1.5 / 1.25 + 0.15;

}  // namespace

class LiftsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void timesAgreeWithAHandCalculation_data() {
        QTest::addColumn<double>("height");
        QTest::addColumn<double>("speed");
        QTest::addColumn<int>("capacity");
        QTest::addColumn<int>("people");
        QTest::newRow("one person") << 3.5 << 1.6 << 13 << 1;
        QTest::newRow("too short for full speed") << 3.5 << 2.5 << 8 << 6;
        QTest::newRow("four trips") << 30.0 << 1.6 << 13 << 50;
        QTest::newRow("a small slow car") << 7.0 << 0.63 << 4 << 18;
        QTest::newRow("from a basement") << -6.0 << 1.0 << 21 << 60;
    }

    void timesAgreeWithAHandCalculation() {
        QFETCH(const double, height);
        QFETCH(const double, speed);
        QFETCH(const int, capacity);
        QFETCH(const int, people);
        Scenario scenario = lobbies({0, height});
        scenario.lifts[0].speed = speed;
        scenario.lifts[0].capacity = capacity;
        scenario.crowds = {riders(people, "1")};
        const double metres = std::abs(height);
        const double trip = 1.2 + (metres >= speed * speed / 0.8 ? metres / speed + speed / 0.8
                                                                 : 2 * std::sqrt(metres / 0.8));
        const int trips = (people + capacity - 1) / capacity;
        const double expected = trips * 2 * (trip + kDoors) + 2 * 1.2 * people - 3 + kWalkOut;
        const BuildingAudit seen = auditBuilding(scenario);
        QCOMPARE(seen.faults, "");
        qInfo("%.1f s, and %.1f s by hand", evacuationTime(seen.record), expected);
        CHECK_NEAR(evacuationTime(seen.record) / expected, 1, 0.05);
    }

    void levelsAreServedInTheStatedOrder() {
        Scenario scenario = lobbies({0, 4, 8, 12});
        scenario.lifts[0].capacity = 4;
        scenario.crowds = {riders(4, "1"), riders(4, "2"), riders(4, "3")};
        RunRecord record = simulate(scenario);
        QVERIFY(lastOutOf(record, 2) + 20 < lastOutOf(record, 1) &&
                lastOutOf(record, 1) + 20 < lastOutOf(record, 0));
        scenario.lifts[0].order = Lift::Order::BottomUp;
        record = simulate(scenario);
        QVERIFY(lastOutOf(record, 0) + 20 < lastOutOf(record, 1) &&
                lastOutOf(record, 1) + 20 < lastOutOf(record, 2));

        // With room to spare, it takes all in on its way down.
        scenario.lifts[0] = liftThrough({"0", "1", "2", "3"});
        record = simulate(scenario);
        CHECK_NEAR(lastOutOf(record, 2) - lastOutOf(record, 0), 8 * 1.2, 1.5);
    }

    void twoLiftsShareOneQueue() {
        Scenario scenario = lobbies({0, 20});
        scenario.lifts[0].capacity = 6;
        scenario.crowds = {riders(36, "1")};
        const double alone = evacuationTime(simulate(scenario));
        scenario.lifts.push_back(liftThrough({"0", "1"}, 6.5));
        scenario.lifts[1].capacity = 6;
        const BuildingAudit seen = auditBuilding(scenario);
        QCOMPARE(seen.faults, "");
        CHECK_NEAR(evacuationTime(seen.record) / alone, 0.5, 0.06);
    }

    void aWheelchairTakesFourPlaces() {
        Scenario scenario = lobbies({0, 30});
        scenario.lifts[0].capacity = 8;
        scenario.crowds = {inWheelchairs(4, "1")};
        const RunRecord record = simulate(scenario);
        const double roundTrip = 2 * (1.2 + 30 / 1.6 + 2 + kDoors);
        QVERIFY(evacuationTime(record) > 2 * roundTrip && evacuationTime(record) < 3 * roundTrip);
        scenario.lifts[0].capacity = 3;
        const World world(scenario);
        CHECK_CONTAINS(world.warnings().at(0), "a wheelchair takes the room of 4");
    }

    void onlyThoseWhoUseLiftsRide() {
        Scenario scenario = tower(2, 1);
        scenario.lifts = {liftThrough({"0", "1"})};
        scenario.lifts[0].speed = 0.05;
        QCOMPARE_LT(evacuationTime(simulate(scenario)), 40);
        scenario.crowds[0].usesLifts = true;
        QCOMPARE_GT(evacuationTime(simulate(scenario)), 2 * 3.2 / 0.05);
        scenario.crowds[0].exit = "quickest";
        QCOMPARE_LT(evacuationTime(simulate(scenario)), 40);
    }

    void wheelchairsTakeRampsButNoStairs() {
        Scenario scenario = twoLevels(1.5, 10);
        scenario.levels[1].elevation = 1;
        scenario.crowds = {inWheelchairs(2, "upper")};
        const RunRecord record = simulate(scenario);
        QCOMPARE(summarise(record).trapped, 2U);
        QCOMPARE(record.outcome.stuck.at(0).level, "upper");
        CHECK_CONTAINS(record.outcome.warnings.at(0), "wheelchair users take no stairs");
        scenario.stairs[0].kind = Flight::Kind::Ramp;
        QCOMPARE(summarise(simulate(scenario)).evacuated, 2U);
    }

    void aRefugeTakesThoseWithNoWayDownUntilItIsFull() {
        Scenario scenario = twoLevels();
        scenario.refuges = {{"lobby", box(16, 0, 20, 2), "upper", 3}};
        scenario.crowds = {inWheelchairs(3, "upper"), crowdIn("staff", 20)};
        scenario.crowds[1].level = "upper";
        const BuildingAudit seen = auditBuilding(scenario);
        QCOMPARE(seen.faults, "");
        QCOMPARE(seen.record.outcome.status, Status::Complete);
        const Evacuation all = summarise(seen.record);
        QVERIFY(all.evacuated == 20 && all.sheltered == 3 && all.remaining == 3 && all.trapped == 0 &&
                all.time);
        CHECK_CONTAINS(describeOutcome(seen.record), "and 3 wait in a refuge");

        scenario.crowds[0].count = 5;
        const RunRecord record = simulate(scenario);
        const Evacuation some = summarise(record);
        QVERIFY(some.sheltered == 3 && some.trapped == 2 && !some.time);
        CHECK_CONTAINS(record.outcome.warnings.at(0), "had no place for 2 of those");

        scenario.refuges[0].capacity = 100;
        CHECK_CONTAINS(refusalOf([&] { simulate(scenario); }),
                       "refuges[0].capacity: \"lobby\" has room for 8 wheelchairs");
    }

    void aCrowdMayBeSentToARefugeOnOneLevel() {
        Scenario scenario = doorScene(1, 1);
        scenario.refuges = {{"bay", box(0, 0, 2, 2)}};
        scenario.crowds = {crowdAt("patient", {{1, 8}})};
        scenario.crowds[0].exit = "bay";
        const RunRecord record = simulate(scenario);
        CHECK_NEAR(record.outcome.sheltered.at(0).time, 6.15, 0.25);
        QVERIFY(!record.people[0].departure);
    }

    void aReservedExitIsAWallToAllOthers() {
        for (const char* choice : {"nearest", "quickest"}) {
            Scenario scenario{
                .walkable = box(0, 0, 20, 10),
                .exits = {lineExit("staff only", {0, 4}, {0, 6}), lineExit("main", {20, 4}, {20, 5})},
                .crowds = {crowdIn("staff", 10, box(0, 0, 5, 10)), crowdIn("public", 60, box(0, 0, 5, 10))}};
            scenario.exits[0].crowds = {"staff"};
            scenario.crowds[1].exit = choice;
            const Audit seen = audit(scenario);
            CHECK_SOUND(seen);
            for (const Person& person : seen.record.people)
                QCOMPARE(person.departure.value_or(Departure{9}).exit, person.crowd);
        }
    }
};

QTEST_APPLESS_MAIN(LiftsTest)
#include "lifts_test.moc"
