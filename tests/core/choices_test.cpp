#include <tbb/task_arena.h>

#include <ranges>

#include "core/geometry/planar.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

/// Where each person first crosses a line, as their distance from its start.
std::vector<double> passagesOver(const Scenario& scenario, const Segment& line) {
    Simulation simulation{World(scenario)};
    std::map<std::uint32_t, Point> last;
    std::map<std::uint32_t, double> places;
    Frame frame;
    run(simulation, {.afterStep = [&](const Simulation& stepped) {
            stepped.capture(frame);
            for (std::size_t i = 0; i < frame.ids.size(); ++i) {
                const Point& now = frame.positions[i];
                const Point before = std::exchange(last.try_emplace(frame.ids[i], now).first->second, now);
                if (detail::meet(line, {before, now}))
                    places.try_emplace(frame.ids[i], (now - line.from).norm());
            }
        }});
    std::vector<double> distances;
    std::ranges::copy(places | std::views::values, std::back_inserter(distances));
    std::ranges::sort(distances);
    return distances;
}

/// 200 people at the west end, with one exit beside them and one 2 m farther on.
Scenario twoDoors(const std::string& choice) {
    Scenario scenario{.walkable = box(0, 0, 20, 10),
                      .exits = {lineExit("near", {12, 0}, {13, 0}), lineExit("far", {15, 0}, {16, 0})},
                      .crowds = {crowdIn("all", 200, box(0, 0, 10, 10))}};
    scenario.crowds[0].exit = choice;
    return scenario;
}

}  // namespace

class ChoicesTest : public QObject {
    Q_OBJECT

private slots:
    void quickestUsesASecondDoor() {
        const double nearest = evacuationTime(simulate(twoDoors("nearest")));
        for (const RunRecord& record : simulateSeeds(twoDoors("quickest"), 20)) {
            QCOMPARE_GT(summarise(record).exits[1].count, 70U);
            QCOMPARE_LT(evacuationTime(record), 0.7 * nearest);
        }
        CHECK_SOUND(audit(twoDoors("quickest")));
    }

    void withoutAQueueTheQuickestIsTheNearest() {
        Scenario scenario = twoDoors("quickest");
        scenario.crowds[0].count = 5;
        for (const RunRecord& record : simulateSeeds(scenario, 20))
            QCOMPARE(summarise(record).exits[0].count, 5U);
    }

    void nobodyDithersBetweenOppositeDoors() {
        Scenario scenario{
            .walkable = box(0, 0, 30, 10),
            .exits = {lineExit("west", {0, 4.5}, {0, 5.5}), lineExit("east", {30, 4.5}, {30, 5.5})},
            .crowds = {crowdIn("all", 400, box(0, 0, 14, 10))}};
        scenario.crowds[0].exit = "quickest";
        Simulation simulation{World(scenario)};
        std::vector<int> turns(400);
        std::vector<bool> eastward(400);
        run(simulation, {.afterStep = [&](const Simulation& stepped) {
                for (std::uint32_t id = std::lround(stepped.time() * 10) % 5; id < 400; id += 5) {
                    const auto seen = stepped.perceive(id, 0);
                    if (!seen || eastward[id] == (seen->route.x() > 0)) continue;
                    eastward[id] = !eastward[id];
                    ++turns[id];
                }
            }});
        QCOMPARE_LE(std::ranges::max(turns), 2);
        QCOMPARE_LT(std::ranges::count(turns, 2), 20);
        // The east door is 16 m from the crowd, in which time some 25 leave by the west.
        CHECK_NEAR(static_cast<double>(summarise(simulation.record()).exits[1].count), 185, 30);
    }

    void aCrowdSwingsWiderOfABendThanOnShortestRoutes() {
        Scenario scenario{.walkable = regionFromWkt("POLYGON ((0 0, 26 0, 26 26, 20 26, 20 6, 0 6, 0 0))"),
                          .exits = {lineExit("end", {20, 26}, {26, 26})},
                          .crowds = {crowdIn("all", 200, box(0, 0, 16, 6))}};
        const std::vector<double> offsets = passagesOver(scenario, {{20, 6}, {26, 0}});
        scenario.model =
            parseScenario(R"({"model": {"set": "measured-1"}})").model;  // takes the shortest routes
        const std::vector<double> hugging = passagesOver(scenario, {{20, 6}, {26, 0}});
        qInfo("half keep %.1f m from the corner, and a tenth %.1f m; on shortest routes %.1f and %.1f m",
              offsets.at(100), offsets.at(180), hugging.at(100), hugging.at(180));
        for (const int rank : {100, 180}) QCOMPARE_GT(offsets.at(rank), 1.1 * hugging.at(rank));
    }

    void aJammedDoorIsLeftForAnotherOnTheWayToOneExit() {
        const Scenario scenario{
            .walkable = box(0, 0, 25, 14),
            .obstacles = {box(12, 0, 12.2, 3), box(12, 3.8, 12.2, 10), box(12, 10.8, 12.2, 14)},
            .exits = {lineExit("end", {25, 2}, {25, 5})},
            .crowds = {crowdIn("all", 200, box(0, 0, 12, 7))}};
        const std::vector<double> places = passagesOver(scenario, {{12.1, 0}, {12.1, 14}});
        QCOMPARE(places.size(), 200);
        CHECK_NEAR(static_cast<double>(std::ranges::count_if(places, [](double y) { return y > 7; })), 80,
                   35);
    }

    void viaPointsArePassedInTurnAndNoExitBeforeThem() {
        Scenario scenario = doorScene(2);
        scenario.exits.push_back(lineExit("across", {5, 0}, {5, 4}));
        scenario.crowds = {crowdAt("one", {{1, 1}})};
        scenario.crowds[0].via = {{{9, 1}, 0.5}, {{9, 9}, 0.5}};
        const Person walker = simulate(scenario).people[0];
        QCOMPARE(walker.departure.value_or(Departure{1}).exit, 0U);
        // The straight legs, and up to a metre for overshooting the two turns.
        CHECK_NEAR(walker.distance.value_or(0), 7.5 + 7.5 + std::hypot(1, 2.7) + 0.5, 0.5);
        scenario.crowds[0].via[1].point = {9.9, 9};
        CHECK_CONTAINS(refusalOf([&] { return World(scenario); }),
                       "crowds[0].via[1]: (9.9, 9.0) must lie on the floor");
    }

    void streamsCross() {
        Scenario scenario{
            .walkable = box(0, 0, 20, 20),
            .exits = {lineExit("east", {20, 8}, {20, 12}), lineExit("north", {8, 20}, {12, 20})},
            .crowds = {crowdIn("from west", 100, box(0, 8, 2, 12)),
                       crowdIn("from south", 100, box(8, 0, 12, 2))}};
        for (const int i : {0, 1}) {
            scenario.crowds[i].rate = 2.5;
            scenario.crowds[i].via = {{i == 0 ? Point(16, 10) : Point(10, 16), 2}};
        }
        for (const RunRecord& record : simulateSeeds(scenario, 10)) {
            for (const Person& person : record.people)
                QCOMPARE(person.departure.value_or(Departure{2}).exit, person.crowd);
        }
    }

    void thoseWhoWaitLetOthersOutOfASeatRow() {
        Scenario scenario = doorScene(1);
        scenario.obstacles = {box(0, 0.5, 6, 1)};
        scenario.crowds = {crowdAt("early", {{0.5, 0.25}}),
                           crowdAt("late", {{2, 0.25}, {3, 0.25}, {4, 0.25}}), crowdAt("apart", {{3, 8}})};
        scenario.crowds[1].delay = scenario.crowds[2].delay = 200.0;
        for (const RunRecord& record : simulateSeeds(scenario, 10)) {
            QCOMPARE_LT(record.people[0].departure.value_or(Departure{0, 200}).time, 70);  // a shuffle of 6 m
            for (const int late : {1, 2, 3})
                CHECK_NEAR(record.people[late].departure.value_or(Departure()).time, 208, 8);
        }
        Simulation simulation{World(scenario)};
        run(simulation, {.until = 199});
        QCOMPARE_GT(simulation.record().people[1].distance.value_or(0), 0);
        QCOMPARE(simulation.record().people[4].distance, 0);
        CHECK_SOUND(audit(scenario));
    }

    void allOfItTogetherIsSoundAndTheSameOnAnyThreads() {
        for (const char* model : {"model.set=design", "model.name=reynolds"}) {
            const Scenario scenario = loadScenario("tests/fixtures/scenario-1-passages.json", {model});
            const auto timesOn = [](int threads, const Scenario& which) {
                std::vector<double> times;
                for (const Person& person :
                     tbb::task_arena(threads).execute([&] { return simulate(which); }).people)
                    times.push_back(person.departure.value_or(Departure()).time);
                return times;
            };
            QCOMPARE(timesOn(1, scenario), timesOn(8, parseScenario(toJson(scenario))));
            if (scenario.model.name == "foresight") CHECK_SOUND(audit(scenario));
        }
    }
};

QTEST_APPLESS_MAIN(ChoicesTest)
#include "choices_test.moc"
