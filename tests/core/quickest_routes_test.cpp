// Routes whose cost is time, and the finding of routes as a job that reports and can be stopped.

#include <numbers>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/navigation/bottlenecks.hpp"
#include "core/scenario/random.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

/// One person of 1 m/s, who is 13 m from the west exit and 17 m from the east one. The 12 m in the west are
/// slow.
Scenario slowWest(double speedFactor, const std::string& choice) {
    Scenario scenario{.walkable = box(0, 0, 30, 4),
                      .exits = {lineExit("west", {0, 1}, {0, 3}), lineExit("east", {30, 1}, {30, 3})},
                      .crowds = {crowdAt("one", {{13, 2}})}};
    scenario.zones = {{"slow", box(0, 0, 12, 4), speedFactor}};
    scenario.crowds[0].exit = choice;
    return scenario;
}

/// The near exit is 4 m wide, but lies behind a gap in a wall.
Scenario innerDoor(double gap, int people, const std::string& choice) {
    Scenario scenario{.walkable = box(0, 0, 60, 10),
                      .obstacles = {box(8, 0, 8.2, 5 - gap / 2), box(8, 5 + gap / 2, 8.2, 10)},
                      .exits = {lineExit("west", {0, 3}, {0, 7}), lineExit("east", {60, 3}, {60, 7})},
                      .crowds = {crowdIn("all", people, box(9, 0, 18, 10))}};
    scenario.crowds[0].exit = choice;
    return scenario;
}

Scenario forest(int pillarsEachWay) {
    const double side = 2.0 * pillarsEachWay + 1;
    Scenario scenario{.walkable = box(0, 0, side, side),
                      .exits = {lineExit("door", {0, 1}, {0, 3})},
                      .crowds = {crowdAt("one", {{side - 0.4, side - 0.4}})}};
    detail::Random random(1);
    for (int x = 0; x < pillarsEachWay; ++x) {
        for (int y = 0; y < pillarsEachWay; ++y) {
            const Point corner = 2 * Point(x, y) + Point(1.3, 1.3) + 0.3 * random.inDisc();
            scenario.obstacles.push_back(box(corner.x(), corner.y(), corner.x() + 0.3, corner.y() + 0.3));
        }
    }
    return scenario;
}

}  // namespace

class QuickestRoutesTest : public QObject {
    Q_OBJECT

private slots:
    // West takes 1 + 12 / factor seconds and east 17, which are equal at 0.75.
    void theQuickestExitIsByTheTimeAcrossZones() {
        CHECK_NEAR(evacuationTime(simulate(slowWest(0.5, "quickest"))), 17, 0.5);
        QCOMPARE(summarise(simulate(slowWest(0.65, "quickest"))).exits[1].count, 1U);
        CHECK_NEAR(evacuationTime(simulate(slowWest(0.85, "quickest"))), 1 + 12 / 0.85, 0.5);
    }

    void theNearestExitStaysTheNearest() {
        CHECK_NEAR(evacuationTime(simulate(slowWest(0.5, "nearest"))), 1 + 12 / 0.5, 0.5);
    }

    void aSlowPatchIsCrossedOrGoneRoundWhicheverIsQuicker() {
        const auto secondsAt = [](double speedFactor) {
            Scenario scenario{.walkable = box(0, 0, 20, 20),
                              .exits = {lineExit("door", {20, 9.7}, {20, 10.3})},
                              .crowds = {crowdAt("one", {{2, 10}})}};
            scenario.zones = {{"mud", box(8, 6, 12, 14), speedFactor}};
            return evacuationTime(simulate(scenario));
        };
        CHECK_NEAR(secondsAt(0.2), std::hypot(6, 4) + 4 + std::hypot(8, 4), 1);  // straight on takes 34 s
        CHECK_NEAR(secondsAt(0.8), 14 + 4 / 0.8, 0.5);
    }

    void aQueueAtAnInnerDoorSendsPeopleToTheFarExit() {
        const auto meanTime = [](const std::string& choice) {
            double sum = 0;
            for (const RunRecord& record : simulateSeeds(innerDoor(0.8, 200, choice), 5))
                sum += evacuationTime(record);
            return sum / 5;
        };
        QCOMPARE_LE(meanTime("quickest"), meanTime("east"));
        CHECK_SOUND(audit(innerDoor(0.8, 200, "quickest")));
    }

    void anInnerDoorWithoutAQueueSendsNobodyAway() {
        QCOMPARE(summarise(simulate(innerDoor(0.8, 10, "quickest"))).exits[0].count, 10U);
        QCOMPARE(summarise(simulate(innerDoor(6, 100, "quickest"))).exits[0].count, 100U);
    }

    void bottlenecksSpanTheGapsInWalls() {
        const detail::Plan plan = detail::makePlan(innerDoor(0.8, 1, "nearest"));
        const detail::Sight sight(plan.walls);
        const std::vector<Segment> lines = findBottlenecks(plan, sight, 2);
        QCOMPARE(lines.size(), 2U);  // one for each face of the wall
        for (const Segment& line : lines) {
            CHECK_NEAR(detail::length(line), 0.8, 1e-6);
            CHECK_NEAR((plan.origin + detail::pointAt(line, 0.5) - Point(8.1, 5)).norm(), 0.1, 1e-6);
        }
        QVERIFY(findBottlenecks(plan, sight, 0.7).empty());
    }

    // Each grown pillar is an octagon, whose corners are cut 1 % beyond the true arc.
    void aFloorWithManyHolesShrinksByTheFormula() {
        const Region floor = floorOf(forest(30));
        const double corners = 4 * (1 - std::pow(std::numbers::sqrt2 - 1.01, 2)) * 0.2 * 0.2;
        const double expected = 60.6 * 60.6 - 900 * (0.3 * 0.3 + 4 * 0.3 * 0.2 + corners);
        CHECK_NEAR(area(detail::Shape(floor).shrunk(0.2).region()), expected, 0.01);
    }

    void progressRisesToTheEndAndChangesNothing() {
        std::vector<double> shares;
        Simulation watched(World(forest(12)), 1,
                           {.onProgress = [&](double share) { shares.push_back(share); }});
        QVERIFY(shares.size() > 3 && std::ranges::is_sorted(shares));
        QVERIFY(shares.front() >= 0 && shares.front() < 0.1 && shares.back() > 0.7 && shares.back() <= 1);
        run(watched);
        QCOMPARE(evacuationTime(watched.record()), evacuationTime(simulate(forest(12))));
    }

    void aStoppedSetUpLeavesTheWorldUsable() {
        const World world(forest(12));
        std::stop_source stop;
        double last = 0;
        const auto stopHalfway = [&](double share) {
            last = share;
            if (share > 0.3) stop.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(SetUpStopped, Simulation(world, 1, {stop.get_token(), stopHalfway}));
        QCOMPARE_LT(last, 0.6);
        Simulation again(world, 1);
        run(again);
        QCOMPARE(evacuationTime(again.record()), evacuationTime(simulate(forest(12))));
    }
};

QTEST_APPLESS_MAIN(QuickestRoutesTest)
#include "quickest_routes_test.moc"
