#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <numbers>

#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

Scenario with(const Scenario& scenario, const std::vector<std::string>& overrides) {
    return parseScenario(toJson(scenario), {}, overrides);
}

Scenario reynolds(Scenario scenario) {
    scenario.model = {"reynolds"};
    return scenario;
}

std::vector<double> endsOf(const RunRecord& record) {
    std::vector<double> ends;
    for (const Person& person : record.people)
        ends.insert(ends.end(),
                    {person.departure ? person.departure->time : -1, person.distance.value_or(-1)});
    return ends;
}

/// From 21 points along each oval's line of shoulders, so it shares nothing with the simulation's formula.
double deepestAmongOvals(const Frame& frame, double radius, double aspect) {
    const auto pointOf = [&](std::size_t i, int step) {
        return Point(frame.positions[i] + step / 10.0 * radius * (1 - aspect) *
                                              Point(-std::sin(frame.facings[i]), std::cos(frame.facings[i])));
    };
    double least = 1;
    for (std::size_t a = 0; a < frame.ids.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if ((frame.positions[a] - frame.positions[b]).norm() > 2 * radius) continue;
            for (int pair = 0; pair < 21 * 21; ++pair)
                least = std::min(least, (pointOf(a, pair / 21 - 10) - pointOf(b, pair % 21 - 10)).norm());
        }
    }
    return 2 * radius * aspect - least;
}

}  // namespace

class SteeringTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // v approaches v0 with the lag τ, which loses τ seconds, less half a step.
    void aloneTheyWalkAtTheirFreeSpeed() {
        Scenario scenario = doorScene(2);
        scenario.crowds = {crowdAt("one", {{2, 5}})};
        scenario.model = {"naive"};
        CHECK_NEAR(evacuationTime(simulate(scenario)), 8, 1e-3);
        scenario.model = {"reynolds", {{"reaction_time", 0.5}}};
        CHECK_NEAR(evacuationTime(simulate(scenario)), 8.475, 2e-3);
    }

    void everyMethodFollowsTheRouteRoundWalls() {
        Scenario scenario = reynolds(doorScene(1.6, 60));
        scenario.obstacles = {box(6, 0, 6.01, 8), box(8, 4.5, 9, 5.5)};
        scenario.crowds[0].area = box(0, 0, 5.5, 8);
        for (const std::string method : {"neighbours", "rays", "rvo"}) {
            const Audit audited =
                audit(with(scenario, {"model.separation=" + method, "model.overlap_limit=0.005"}));
            CHECK_SOUND(audited);
        }
    }

    void theExampleRoomEmpties() {
        for (const RunRecord& record :
             simulateSeeds(loadScenario("data/scenarios/room.json", {"model=reynolds"}), 4)) {
            QCOMPARE(record.outcome.status, Status::Complete);
            QVERIFY(record.outcome.maxOverlap < 0.02);
        }
    }

    void pressureSqueezesNobodyPastTheLimit() {
        Scenario scenario = doorScene(0.8, 400);
        scenario.obstacles = {box(8.5, 5.5, 10, 5.51)};
        scenario.crowds[0].speed = 3.0;
        for (const ModelChoice& model :
             {ModelChoice{
                  "reynolds", {{"reaction_time", 0}, {"time_step", 0.1}}, {{"priority", "destination"}}},
              ModelChoice{"naive", {{"look_ahead", 0}}}}) {
            scenario.model = model;
            const Audit audited = audit(scenario);
            QVERIFY(audited.deepestOverlap > 0.008);  // so there was pressure
            QVERIFY(std::max(audited.deepestOverlap, audited.deepestInWall) < 0.0101);
            CHECK_NEAR(audited.record.outcome.maxOverlap, audited.deepestOverlap, 1e-3);
            QCOMPARE(audited.wallCrossings + audited.jumps + audited.miscounts, 0);
        }
    }

    void thoseWhoWaitAreNotPushed() {
        Scenario scenario = with(doorScene(2, 100), {"model.name=reynolds", "model.priority=destination"});
        scenario.crowds.insert(scenario.crowds.begin(), crowdAt("waiting", {{9, 5}}));
        scenario.crowds[0].delay = 20.0;
        Simulation simulation{World(scenario)};
        run(simulation, {.until = 3});  // after which they would give way
        QCOMPARE(simulation.record().people[0].distance, 0);
        const auto seen = simulation.perceive(0, 1);
        QVERIFY(seen && seen->neighbours.size() >= 3);
    }

    // Each is in the other's way, and `naive` has no way round.
    void aJamIsReportedAsAStall() {
        const RunRecord record =
            simulate({.walkable = box(0, 0, 10, 2),
                      .exits = {lineExit("w", {0, 0}, {0, 2}), lineExit("e", {10, 0}, {10, 2})},
                      .crowds = {{.name = "a", .positions = {{2, 1}}, .exit = "e"},
                                 {.name = "b", .positions = {{8, 1}}, .exit = "w"}},
                      .model = {"naive"}});
        QCOMPARE(record.outcome.status, Status::Stalled);
        QCOMPARE(record.outcome.stuck.at(0).people, 2U);
        QVERIFY(!summarise(record).time);
    }

    void ovalsTurnToFaceTheirWay() {
        Simulation simulation{World(Scenario{
            .walkable = box(0, 0, 10, 10),
            .obstacles = {box(0, 2, 8, 10)},
            .exits = {lineExit("north", {8, 10}, {10, 10})},
            .crowds = {{.name = "one", .positions = {{1, 1.5}}, .speed = 1.0, .shape = BodyShape::Oval}},
            .model = {"reynolds"}})};
        Frame frame;
        simulation.capture(frame);
        CHECK_NEAR(frame.facings.at(0), 0, 0.1);
        while (simulation.time() < 14) simulation.step();
        simulation.capture(frame);
        CHECK_NEAR(frame.facings.at(0), std::numbers::pi / 2, 0.1);
    }

    void ovalsPackCloserThanTheirCirclesButStaySolid() {
        Simulation simulation{
            World(with(doorScene(1, 150), {"model.name=reynolds", "model.priority=destination",
                                           "crowds.all.shape=oval", "crowds.all.radius=0.25"}))};
        double deepest = 0;

        Frame frame;
        run(simulation, {.until = 12, .afterStep = [&](const Simulation& stepped) {
                             stepped.capture(frame);
                             deepest = std::max(deepest, deepestAmongOvals(frame, 0.25, 0.6));
                         }});
        QVERIFY(deepestAmongOvals(frame, 0.25, 1) > 0.15);
        QVERIFY(deepest > 0.005 && deepest < 0.0101);
    }

    void threadsChangeNothing() {
        const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 8);
        for (const std::vector<std::string>& model :
             {std::vector<std::string>{"model.name=naive"},
              {"model.name=reynolds", "model.priority=destination", "crowds.all.shape=oval"},
              {"model.name=reynolds", "model.separation=rays"},
              {"model.name=reynolds", "model.separation=rvo"}}) {
            const World world(with(hall(1500, 3), model));
            const auto endsOn = [&](int threads) {
                Simulation simulation(world);
                tbb::task_arena(threads).execute([&] { run(simulation, {.until = 5}); });
                return endsOf(simulation.record());
            };
            QVERIFY(endsOn(1) == endsOn(8));
        }
    }

    void wishesExplainTheNextStepWithoutChangingIt() {
        for (const std::string model : {"foresight", "headway", "reynolds", "naive"}) {
            const Scenario scenario = with(doorScene(2, 60), {"model.name=" + model});
            Simulation simulation{World(scenario)};
            run(simulation, {.afterStep = [&](const Simulation&) { simulation.steeringOf(7); }});
            QVERIFY(endsOf(simulation.record()) == endsOf(simulate(scenario)));
            QVERIFY(!simulation.steeringOf(7));
        }
        // With no lag and nobody to bump into, the merged wish is the next velocity.
        Scenario scenario = doorScene(2);
        scenario.crowds = {crowdAt("two", {{2, 5}, {2, 5.7}})};
        scenario.model = {"reynolds", {{"reaction_time", 0}}};
        Simulation simulation{World(scenario)};
        const Steering steering = simulation.steeringOf(0).value_or(Steering());
        simulation.step();
        Point sum = Point::Zero();
        for (const Wish& wish : steering.wishes) sum += wish.granted;
        QVERIFY(steering.wishes.at(0).granted.y() < 0);
        CHECK_NEAR((sum - steering.merged).norm(), 0, 1e-6);
        CHECK_NEAR((simulation.perceive(0).value_or(Perception()).velocity - steering.merged).norm(), 0,
                   1e-5);
    }

    void settingsSurviveSavingAndAChangeOfModelDropsThem() {
        const Scenario scenario =
            with(doorScene(2), {R"(model.priority=["Cohesion", "destination"])", "model.separation=RVO",
                                "model.name=reynolds", "crowds.all.shape=Oval", "crowds.all.aspect=0.5"});
        const Scenario restored = parseScenario(toJson(scenario));
        QCOMPARE(restored.model.options.at("priority"), "cohesion,destination,separation,alignment");
        QCOMPARE(restored.model.options.at("separation"), "rvo");
        QVERIFY(restored.crowds == scenario.crowds && restored.crowds[0].aspect == 0.5);
        QCOMPARE(with(scenario, {"model.name=reynolds"}).model.options.at("separation"), "rvo");
        QVERIFY(with(scenario, {"model.name=naive"}).model == ModelChoice{"naive"});
    }

    void mistakesAreNamed() {
        for (const auto& [change, message] : std::vector<std::pair<std::string, std::string>>{
                 {"model.separation=ray", R"(model.separation: there is no "ray"; did you mean "rays"?)"},
                 {"model.separation=2", "model.separation: expected a word"},
                 {"model.priority=cohesion, cohesion", R"("cohesion" is named twice)"},
                 {"model.directions=8.5", "8.5 is no whole number"},
                 {"model.wish_max=much", "model.wish_max: expected a number"},
                 {"model.time_gap=1", R"(belongs to the model "headway")"},
                 {"crowds.all.shape=square", R"(crowds[0].shape: "square" is no shape)"},
                 {"crowds.all.aspect=0.5", "crowds[0].aspect: has no meaning"}}) {
            const std::vector overrides{change};
            CHECK_CONTAINS(refusalOf([&] { return World(with(reynolds(doorScene(2)), overrides)); }),
                           message);
        }
        CHECK_CONTAINS(refusalOf([] { return World(with(doorScene(2), {"crowds.all.shape=oval"})); }),
                       R"(crowds[0].shape: the model "foresight" moves only discs)");
    }
};

QTEST_APPLESS_MAIN(SteeringTest)
#include "steering_test.moc"
