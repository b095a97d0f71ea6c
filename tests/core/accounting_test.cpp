#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "core/simulation/invariants.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

class AccountingTest : public QObject {
    Q_OBJECT

private slots:
    void agentStepsCountOnlyThoseOnTheFloor() {
        Scenario scenario = doorScene(2, 40);
        scenario.crowds[0].rate = 0.5;
        const RunRecord record = simulate(scenario);
        double seconds = 0;
        for (const Person& person : record.people)
            seconds += person.departure.value_or(Departure()).time - person.delay;
        CHECK_NEAR(0.1 * static_cast<double>(record.outcome.agentSteps), seconds, 40 * 0.1);
    }

    void validationFindsSomeoneLostOrDoubled() {
        const auto world = std::make_shared<const detail::WorldData>(doorScene(1, 5));
        const auto faultAfter = [&](const std::function<void(detail::RunState&)>& damage) -> std::string {
            detail::RunState run(world, 1);
            damage(run);
            try {
                checkInvariants(run, {});
            } catch (const std::logic_error& error) {
                return error.what();
            }
            return "";
        };
        QCOMPARE(faultAfter([](auto&) {}), "");
        CHECK_CONTAINS(faultAfter([](auto& run) { --run.crowd.size; }), "seen[id] || people[id].departure");
        CHECK_CONTAINS(faultAfter([](auto& run) { run.crowd.id[1] = 0; }), "!seen[id]");
        CHECK_CONTAINS(faultAfter([](auto& run) { run.crowd.motion.x[2] = NAN; }), "allFinite");
        CHECK_CONTAINS(faultAfter([](auto& run) { --run.remaining; }), "inside == run.remaining");
    }

    void peopleSealedInAreTrapped_data() {
        QTest::addColumn<double>("gap");
        QTest::newRow("no door") << 0.0;
        QTest::newRow("a slit") << 0.25;
    }

    void peopleSealedInAreTrapped() {
        QFETCH(const double, gap);
        Scenario scenario = doorScene(1);
        scenario.obstacles = {box(2, gap, 2.01, 10)};
        scenario.crowds = {crowdIn("sealed", 5, box(0, 4, 2, 6)), crowdIn("free", 5, box(3, 0, 10, 10))};
        const RunRecord record = simulate(scenario);
        const Evacuation evacuation = summarise(record);
        QCOMPARE(record.outcome.status, Status::Stalled);
        QCOMPARE(std::tuple(evacuation.evacuated, evacuation.remaining, evacuation.trapped),
                 std::tuple(5U, 5U, 5U));
        QVERIFY(!evacuation.time);
        QCOMPARE(record.outcome.stuck.size(), 1U);
        const StuckPlace& place = record.outcome.stuck[0];
        QVERIFY(place.trapped && place.people == 5 &&
                bounds(scenario.crowds[0].area).contains(place.position));
    }

    void nobodyIsTrappedForTheSizeOfOthers() {
        Scenario scenario = doorScene(1);
        scenario.obstacles = {box(5, 0, 5.1, 4.82), box(5, 5.18, 5.1, 10)};
        scenario.crowds = {{.name = "mixed", .positions = {{1, 1}}}};
        int passed = 0;
        for (const RunRecord& record : simulateSeeds(scenario, 40)) {
            const Person& person = record.people[0];
            QCOMPARE(person.trapped, person.radius > 0.17);
            QCOMPARE(person.departure.has_value(), !person.trapped);
            passed += person.departure ? 1 : 0;
        }
        QVERIFY(passed > 5 && passed < 35);
    }

    void aDeadlockStallsAndSaysWhere() {
        Scenario scenario{.walkable = box(0, 0, 10, 0.5),
                          .exits = {lineExit("east", {10, 0}, {10, 0.5}), lineExit("west", {0, 0}, {0, 0.5})},
                          .crowds = {crowdAt("a", {{2, 0.25}}), crowdAt("b", {{8, 0.25}})}};
        scenario.crowds[0].exit = "east";
        scenario.crowds[1].exit = "west";
        scenario.exits[0].crowds = {"a"};  // so that neither can give up
        scenario.exits[1].crowds = {"b"};
        const RunRecord record = simulate(scenario);
        QCOMPARE(record.outcome.status, Status::Stalled);
        QCOMPARE(summarise(record).trapped, 0U);
        QCOMPARE(record.outcome.stuck.size(), 1U);
        QVERIFY(record.outcome.stuck[0].people == 2 && !record.outcome.stuck[0].trapped);
        // One has backed away as far as the exit that is not theirs.
        CHECK_NEAR(std::abs(record.outcome.stuck[0].position.x() - 5), 4.5, 0.5);
    }

    void waitingAndCrawlingAreNoStall() {
        Scenario scenario = doorScene(1);
        scenario.crowds = {crowdAt("late and slow", {{1, 5}})};
        scenario.crowds[0].delay = 600.0;
        scenario.crowds[0].speed = 0.05;
        CHECK_NEAR(evacuationTime(simulate(scenario)), 600 + 9 / 0.05, 0.2);
    }

    void aTimeLimitAndAStopKeepTheCount() {
        const World world(doorScene(1));
        Simulation limited(world);
        run(limited, {.until = 10});
        QCOMPARE(limited.record().outcome.status, Status::TimeLimit);
        CHECK_NEAR(limited.time(), 10, 1e-9);

        Simulation stopped(world);
        std::stop_source source;
        run(stopped, {.stop = source.get_token(), .afterStep = [&](const Simulation& simulation) {
                          if (simulation.time() > 9.95) source.request_stop();
                      }});
        QCOMPARE(stopped.record().outcome.status, Status::Interrupted);
        const Evacuation evacuation = summarise(stopped.record());
        QCOMPARE(evacuation.remaining, limited.remaining());
        QCOMPARE_GT(evacuation.evacuated, 10U);
        QVERIFY(std::ranges::all_of(stopped.record().people, [](const Person& p) { return p.distance > 0; }));
    }

    void theThreadCountChangesNothing() {
        Scenario scenario = hall(6000, 4.5);
        scenario.obstacles = {box(10, 10, 12, 25)};
        const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 8);
        const auto positionsOn = [&](int threads) {
            return tbb::task_arena(threads).execute([&] {
                Simulation simulation{World(scenario)};
                run(simulation, {.until = 15});
                Frame frame;
                simulation.capture(frame);
                return frame.positions;
            });
        };
        const std::vector<Point> one = positionsOn(1);
        QVERIFY(one.size() > 5000 && one.size() < 5900);
        QVERIFY(one == positionsOn(2));
        QVERIFY(one == positionsOn(8));
    }
};

QTEST_APPLESS_MAIN(AccountingTest)
#include "accounting_test.moc"
