#include "analysis/fields/accumulator.hpp"
#include "analysis/measures/player_score.hpp"
#include "analysis/replay/replay.hpp"
#include "analysis/replay/wish_trace.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

Simulation played(std::vector<CrowdSpec> crowds, const std::string& model) {
    Scenario scenario = doorScene(2);
    scenario.crowds = std::move(crowds);
    scenario.model = {model};
    Simulation simulation{World(scenario)};
    simulation.takeControl(0);
    return simulation;
}

Perception after(double seconds, Simulation& simulation) {
    for (const double end = simulation.time() + seconds; simulation.time() < end - 1e-9;) simulation.step();
    return simulation.perceive(0).value_or(Perception());
}

/// The player waits for `wait` seconds, and then follows the route.
void record(const std::filesystem::path& file, Simulation& simulation, double wait) {
    HistoryWriter writer(file, simulation.record());
    const auto steer = [&](const Simulation&) {
        const auto seen = simulation.perceive(0);
        if (seen && simulation.time() > wait - 1e-9) simulation.setWish(5 * seen->route);
    };
    steer(simulation);
    run(simulation, {.frames = &writer, .afterStep = steer});
    writer.finish();
}

}  // namespace

class PlayerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thePlayerObeysWithinTheirSpeedLimit() {
        for (const char* model : {"foresight", "headway", "reynolds", "naive"}) {
            Simulation simulation = played({crowdAt("one", {{5, 1}})}, model);
            QCOMPARE(after(2, simulation).position, Point(5, 1));
            simulation.setWish({-0.3, 0.4});
            CHECK_NEAR((after(4, simulation).velocity - Point(-0.3, 0.4)).norm(), 0, 1e-3);
            simulation.setWish({0, 1e300});
            CHECK_NEAR((after(4, simulation).velocity - Point(0, 1)).norm(), 0, 1e-3);
            simulation.setWish({0, 0});
            CHECK_NEAR(after(2, simulation).velocity.norm(), 0, 1e-3);
        }
    }

    void wallsAndBodiesStopThePlayer() {
        for (const char* model : {"foresight", "headway", "reynolds", "naive"}) {
            Simulation simulation =
                played({crowdAt("one", {{5, 5}}),
                        {.name = "waiting", .positions = {{3, 5}}, .radius = 0.2, .delay = 100.0}},
                       model);
            simulation.setWish({-1, 0});
            for (int i = 0; i < 50; ++i)
                QVERIFY((after(0.1, simulation).position - Point(3, 5)).norm() > 0.389);
            simulation.setWish({0, -1});
            const double y = after(12, simulation).position.y();
            QVERIFY(y > 0.189 && y < 0.3);
        }
    }

    void aPersonKnowsTheExitAndTheirNeighbours() {
        Simulation simulation = played({crowdAt("all", {{6, 1}, {6, 5}, {2, 9}, {4, 1}})}, "naive");
        const Perception seen = simulation.perceive(0, 4.5).value_or(Perception());
        QCOMPARE(seen.exit, Point(10, 4));
        CHECK_NEAR((seen.route - Point(4, 3.2).normalized()).norm(), 0, 0.05);
        QCOMPARE(seen.neighbours.size(), 2U);
        QCOMPARE(seen.neighbours[1].id, 3U);
        simulation.step();
        const auto walker = simulation.perceive(0, 4.5).value_or(Perception()).neighbours.at(0);
        CHECK_NEAR((walker.position - Point(6.05, 5)).norm() + (walker.velocity - Point(1, 0)).norm(), 0,
                   1e-5);
    }

    void controlIsOffByDefaultAndTakenOnce() {
        Scenario scenario = doorScene(2);
        scenario.obstacles = {box(3, 0, 3.1, 10)};
        scenario.crowds = {crowdAt("all", {{1, 1}, {5, 5}})};
        Simulation simulation{World(scenario)};
        QVERIFY(!simulation.record().player);
        QVERIFY_THROWS_EXCEPTION(std::logic_error, simulation.setWish({1, 0}));
        CHECK_CONTAINS(refusalOf([&] { simulation.takeControl(2); }), "go from 0 to 1");
        CHECK_CONTAINS(refusalOf([&] { simulation.takeControl(0); }), "is trapped");
        simulation.takeControl(1);
        QVERIFY_THROWS_EXCEPTION(std::logic_error, simulation.takeControl(1));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, simulation.setWish({std::nan(""), 0}));
    }

    // All walk east at 1 m/s. The one from x = 1 passes the player's cell, from 3 to 3.5, with 6.8 s to go on
    // average.
    void thePlayerIsScoredAndEntersNoField() {
        const Scratch scratch;
        Simulation simulation = played({crowdAt("all", {{3.2, 5.45}, {1, 5.02}, {6, 4.5}})}, "naive");
        record(scratch / "h", simulation, 4);
        HistoryReader history(scratch / "h");
        const Fields fields = computeFields(history, {.diagnostics = true});
        CHECK_NEAR(fields.samples.values.sum(), 45 + 20, 2);
        QCOMPARE(fields.stuck.values.sum(), 0);
        QCOMPARE(summarise(history.record()).evacuated, 3U);

        const PlayerScore score = scorePlayer(history.record(), fields).value_or(PlayerScore());
        CHECK_NEAR(score.time.value_or(0), 4 + 6.8, 1e-3);
        CHECK_NEAR(score.peersMedian.value_or(0), (9 + 4) / 2.0, 1e-3);
        CHECK_NEAR(score.fieldTime.value_or(0), 6.8, 1e-3);
        CHECK_CONTAINS(describeScore(score), "did not beat the crowd: out after 10.8 s, ahead of 0 of the 2");
    }

    void aQuickPlayerWins() {
        const Scratch scratch;
        Simulation simulation = played({crowdAt("all", {{5, 5.5}, {1, 5}, {6, 4.5}})}, "naive");
        record(scratch / "h", simulation, 0);
        HistoryReader history(scratch / "h");
        CHECK_CONTAINS(
            describeScore(scorePlayer(history.record(), computeFields(history)).value_or(PlayerScore())),
            "The player beat the crowd: out after 5.0 s, ahead of 1 of the 2");
    }

    void aPlayedRunRepeatsFromItsHistoryOrSaysThatItDoesNot() {
        const Scratch scratch;
        Simulation simulation = played({crowdAt("player", {{8, 5}}), crowdIn("all", 80)}, "reynolds");
        record(scratch / "h", simulation, 3);
        HistoryReader history(scratch / "h");
        const std::vector<Point> path = detail::pathOf(history, 1);
        std::size_t traced = 0;
        const auto count = [&](const Steering& steering) {
            return steering.wishes.size() == 4 && ++traced > 0;
        };
        detail::traceWishes(history.record(), 1, path, count);
        QCOMPARE(traced, path.size());

        RunRecord other = history.record();
        other.player.reset();
        CHECK_CONTAINS(refusalOf([&] { detail::traceWishes(other, 1, path, count); }), "does not repeat");
    }
};

QTEST_APPLESS_MAIN(PlayerTest)
#include "player_test.moc"
