// What each term of the model does to one person or a few. `throng verify` judges its crowds.

#include <hwy/targets.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "core/scenario/foresight_sets.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

detail::ForesightParameters measuredSet() {
    return detail::foresightSets().front().second;
}

using Path = std::vector<Point>;

/// By id, with a point for each step.
std::vector<Path> pathsIn(const Scenario& scenario, double until = 60) {
    Simulation simulation{World(scenario)};
    std::vector<Path> paths(simulation.record().people.size());
    Frame frame;
    run(simulation, {.until = until, .afterStep = [&](const Simulation& stepped) {
                         stepped.capture(frame);
                         for (std::size_t i = 0; i < frame.ids.size(); ++i)
                             paths[frame.ids[i]].push_back(frame.positions[i]);
                     }});
    return paths;
}

Scenario corridor(double width, double length = 30) {
    return {.walkable = box(0, 0, length, width),
            .exits = {lineExit("east", {length, 0}, {length, width}), lineExit("west", {0, 0}, {0, width})}};
}

CrowdSpec boundFor(const char* exit, CrowdSpec crowd) {
    crowd.exit = exit;
    return crowd;
}

/// From the east round (0, 0) to the north.
Scenario bend(double width, const Point& start) {
    return {.walkable = {{{{0, 0}, {0, 10}, {-width, 10}, {-width, -width}, {10, -width}, {10, 0}}}},
            .exits = {lineExit("north", {-width, 10}, {0, 10})},
            .crowds = {crowdAt("one", {start})}};
}

/// With strangers, urgencies, corners and a jam, so that every term is at work.
Scenario busyScene() {
    Scenario scenario = doorScene(1, 0);
    scenario.obstacles = {box(3, 3, 6, 3.2), regionFromWkt("POLYGON ((4 6, 5 5.5, 5.5 7, 4 6))")};
    scenario.exits.push_back(lineExit("west", {0, 1}, {0, 2}));
    scenario.crowds = {boundFor("door", crowdIn("urged", 150)), boundFor("west", crowdIn("usual", 150))};
    scenario.crowds[0].urgency = 0.8;
    return scenario;
}

}  // namespace

class ForesightTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void aLoneWalkerRelaxesToTheFreeSpeed() {
        Scenario scenario = corridor(4);
        scenario.crowds = {boundFor("east", crowdAt("one", {{1, 2}}))};
        const Path path = pathsIn(scenario)[0];
        for (const std::size_t step : {1, 2, 5, 100})
            CHECK_NEAR((path[step].x() - path[step - 1].x()) / 0.1,
                       1 - std::exp(-0.1 * static_cast<double>(step + 1) / measuredSet().relaxationTime),
                       1e-3);
    }

    void aFollowerKeepsTheirTimeBehindASlowLeader() {
        for (const double urgency : {0.3, 1.0}) {
            Scenario scenario = corridor(0.44);
            scenario.crowds = {boundFor("east", crowdAt("leader", {{3, 0.22}})),
                               boundFor("east", crowdAt("follower", {{1, 0.22}}))};
            scenario.crowds[0].speed = 0.4;
            scenario.crowds[1].urgency = urgency;
            scenario.model.parameters = {{"personal_space", 0},
                                         {"wall_crowding", 0},
                                         {"crowd_flow", 100},
                                         {"packing_density", 50},
                                         {"overtaking", 0}};
            const std::vector<Path> paths = pathsIn(scenario, 30);
            const double usual =
                measuredSet().queueGap + 0.4 * (1 - measuredSet().leaderTrust) * measuredSet().followingTime;
            CHECK_NEAR(paths[0].back().x() - paths[1].back().x() - 0.4,
                       usual * (urgency == 1 ? measuredSet().urgedFollowing : 1), 0.005);
        }
    }

    void aWalkerShiesFromAWallHoweverItIsDrawn() {
        Scenario scenario = corridor(4);
        scenario.crowds = {boundFor("east", crowdAt("one", {{1, 0.21}}))};
        const double whole = pathsIn(scenario)[0].back().y();
        QCOMPARE_GT(whole, 0.3);
        QCOMPARE_LT(whole, 0.2 + measuredSet().wallDistance);
        Ring& outline = scenario.walkable[0].outline = {{30, 0}, {30, 4}, {0, 4}};
        for (int k = 0; k < 300; ++k) outline.emplace_back(0.1 * k, k % 2 * -1e-3);
        CHECK_NEAR(pathsIn(scenario)[0].back().y(), whole, 0.02);
    }

    void twoWhoMeetHeadOnStepRightFromAfar() {
        Scenario scenario = corridor(4);
        scenario.crowds = {boundFor("east", crowdAt("one", {{10, 2}})),
                           boundFor("west", crowdAt("other", {{20, 2}}))};
        const std::vector<Path> paths = pathsIn(scenario, 8);
        std::size_t step = 0;
        while (paths[1][step].x() - paths[0][step].x() > 2) ++step;
        QCOMPARE_LT(paths[0][step].y(), 1.9);
        QCOMPARE_GT(paths[1][step].y(), 2.1);
        QCOMPARE_GT(paths[0].back().x(), 17.4);  // they have lost under half a metre
    }

    void nobodyStepsAsideForSomeoneBehindAWall() {
        Scenario scenario = corridor(4);
        scenario.obstacles = {box(0, 2.45, 30, 2.5)};
        scenario.crowds = {boundFor("east", crowdAt("one", {{10, 2}}))};
        const Path alone = pathsIn(scenario)[0];
        scenario.crowds.push_back(boundFor("west", crowdAt("other", {{20, 2.8}})));
        QVERIFY(pathsIn(scenario)[0] == alone);
    }

    void peopleKeepTheirLaneThroughABend() {
        for (const double lane : {0.8, 1.5, 2.2}) {
            const Path path = pathsIn(bend(3, {9, -lane}))[0];
            // The lane narrows a little each time that it is renewed.
            const double least = 0.2 + measuredSet().cornerMargin;
            QCOMPARE_LE(-path.back().x(), least + measuredSet().laneShare * (lane - least) + 0.1);
            QCOMPARE_GT(-path.back().x(), least + measuredSet().laneShare / 2 * (lane - least));
            const double apex =
                std::ranges::min(path, {}, [](const Point& point) { return point.norm(); }).norm();
            QCOMPARE_GT(apex, 0.3);
            QCOMPARE_LT(apex, lane);
        }
    }

    void nobodyTakesAPillarWide() {
        Scenario scenario = corridor(20);
        scenario.obstacles = {box(14.7, 9.7, 15.3, 10.3)};
        scenario.exits = {lineExit("east", {30, 17}, {30, 18})};
        scenario.crowds = {crowdAt("one", {{1, 3}})};
        CHECK_NEAR(simulate(scenario).people[0].distance.value_or(0), std::hypot(29, 14.2), 0.25);
    }

    void urgencyPacksAQueueAndHastensIt() {
        std::vector<double> times;
        for (const double urgency : {0.0, 0.3, 1.0}) {
            Scenario scenario = doorScene(2);
            scenario.crowds[0].urgency = urgency;
            times.push_back(evacuationTime(simulate(scenario)));
            CHECK_SOUND(audit(scenario));
        }
        QVERIFY(times[0] > 1.05 * times[1] && times[1] > 1.2 * times[2]);
        QCOMPARE(evacuationTime(simulate(doorScene(2))), times[1]);
    }

    void anUrgencyWithoutEffectIsWarnedOf() {
        Scenario scenario = doorScene(1);
        scenario.crowds[0].urgency = 1;
        QVERIFY(World(scenario).warnings().empty());
        for (const char* set : {"design", "measured-2"}) {
            scenario.model.options["set"] = set;
            const World world(scenario);
            CHECK_CONTAINS(world.warnings().at(0), "crowds[0].urgency: urgency has no effect");
        }
        scenario.crowds[0].urgency = 1.2;
        CHECK_CONTAINS(refusalOf([&] { const World world(scenario); }),
                       "crowds[0].urgency: 1.2 is outside the allowed range of 0 to 1");
    }

    void bodiesNeverOverlap() { CHECK_SOUND(audit(busyScene())); }

    void everyInstructionSetGivesTheSameRun() {
        const std::vector<Path> best = pathsIn(busyScene());
        const std::int64_t supported = hwy::SupportedTargets();
        for (std::int64_t rest = supported; (rest & HWY_EMU128) != 0; rest &= rest - 1) {
            hwy::SetSupportedTargetsForTest(rest);
            QVERIFY2(pathsIn(busyScene()) == best, hwy::TargetName(rest & -rest));
        }
        QVERIFY((supported & HWY_EMU128) != 0);
    }

    void anyNumberOfThreadsGivesTheSameRun() {
        const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 8);
        const auto pathsOn = [](int threads) {
            return tbb::task_arena(threads).execute([] { return pathsIn(busyScene()); });
        };
        QVERIFY(pathsOn(1) == pathsOn(2) && pathsOn(1) == pathsOn(8));
    }

    void theSetsAndKeysOfHeadwayStillChooseIt_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* model, const char* change, const char* expected) {
            QTest::addRow("%s %s", model, change) << model << change << expected;
        };
        row("{}", "seed=1", "foresight measured-3");
        row("{}", "model.set=design", "foresight design-2");
        row(R"({"set": "design"})", "seed=1", "foresight design-2");
        row(R"({"time_step": 0.05})", "seed=1", "foresight measured-3");
        row(R"("headway")", "model.set=design", "headway design-1");
        row(R"({"set": "Measured-2"})", "seed=1", "headway measured-2");
        row(R"({"set": "measured-2"})", "model.set=design", "headway design-1");
        row(R"({"set": "design", "time_gap": 0.6})", "seed=1", "headway design-1");
        row("{}", "model.time_gap=0.6", "headway measured-2");
        row(R"("foresight")", "model.set=design-1", "headway design-1");
        row(R"("headway")", "model.set=design-2", "foresight design-2");
        row(R"({"set": "design-1"})", "model.name=headway", "headway design-1");
        row(R"({"set": "design-1"})", "model.name=foresight", "foresight measured-3");
        row(R"({"name": "foresight", "time_gap": 1})", "seed=1", R"(belongs to the model "headway")");
    }

    void theSetsAndKeysOfHeadwayStillChooseIt() {
        QFETCH(const QString, model);
        QFETCH(const QString, change);
        QFETCH(const QString, expected);
        std::string found;
        const std::string refusal = refusalOf([&] {
            const std::string text =
                R"({"room": {}, "crowds": [{"count": 1}], "model": )" + model.toStdString() + "}";
            const ModelChoice chosen =
                simulate(parseScenario(text, {}, {change.toStdString()})).scenario.model;
            found = chosen.name + " " + chosen.options.at("set");
        });
        CHECK_CONTAINS(found + refusal, expected.toStdString());
    }

    void aSetOfAnotherModelThanTheOneAskedForIsRefused() {
        const auto refusal = [](const std::vector<std::string>& changes) {
            return refusalOf([&] { const World world(loadScenario("data/scenarios/room.json", changes)); });
        };
        CHECK_CONTAINS(refusal({"model.set=measured-3", "model.name=headway"}),
                       R"("measured-3" belongs to the model "foresight")");
        CHECK_CONTAINS(refusal({"model.set=design-1", "model.name=foresight"}),
                       R"(belongs to the model "headway")");
        CHECK_CONTAINS(refusal({"model.urgency=1"}), "belongs to a crowd");
    }

    void aProgramThatSetsAKeyOfHeadwayGetsIt() {
        Scenario scenario = doorScene(1, 20);
        scenario.model.parameters["time_gap"] = 0.6;
        const double unnamed = evacuationTime(simulate(scenario));
        scenario.model.name = "headway";
        QCOMPARE(unnamed, evacuationTime(simulate(scenario)));
    }
};

QTEST_APPLESS_MAIN(ForesightTest)
#include "foresight_test.moc"
