#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <numbers>

#include "core/scenario/levels.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/towers.hpp"

using namespace throng;
using namespace throng::test;

namespace {

CrowdSpec on(std::string level, CrowdSpec crowd) {
    crowd.level = std::move(level);
    return crowd;
}

/// When each person was first and last seen on each surface.
class Visits {
public:
    explicit Visits(const Scenario& scenario) : names_(surfaceNamesOf(scenario)) {
        Simulation simulation{World(scenario)};
        Frame frame;
        run(simulation, {.until = 2000, .afterStep = [&](const Simulation& stepped) {
                             stepped.capture(frame);
                             for (std::size_t i = 0; i < frame.ids.size(); ++i)
                                 spans_[names_[frame.surfaces[i]]]
                                     .try_emplace(frame.ids[i], frame.time, 0)
                                     .first->second.second = frame.time;
                         }});
        record = simulation.record();
    }

    [[nodiscard]] double secondsOn(const std::string& surface) const {
        const auto [first, last] = spans_.at(surface).at(0);
        return last - first + 0.1;
    }

    /// Times and ids, in order of time.
    [[nodiscard]] std::vector<std::pair<double, std::uint32_t>> entriesTo(const std::string& surface) const {
        std::vector<std::pair<double, std::uint32_t>> entries;
        if (!spans_.contains(surface)) return entries;
        for (const auto& [id, span] : spans_.at(surface)) entries.emplace_back(span.first, id);
        std::ranges::sort(entries);
        return entries;
    }

    [[nodiscard]] double flowOnto(const std::string& surface) const {
        std::vector<double> times;
        for (const auto& [time, id] : entriesTo(surface)) times.push_back(time);
        return flowOf(times).value_or(0);
    }

    RunRecord record;

private:
    std::vector<std::string> names_;
    std::map<std::string, std::map<std::uint32_t, std::pair<double, double>>> spans_;
};

Scenario oneWalker(bool upward, double run) {
    Scenario scenario = twoLevels(2, run);
    scenario.crowds = {on(upward ? "ground" : "upper", crowdAt("walker", {{upward ? 5 : 19, 5}}))};
    if (upward) scenario.exits = {{.name = "east", .shape = upright(20, 10), .level = "upper"}};
    return scenario;
}

/// Someone who comes at 1 m/s takes the model's smoothing time, and half a step, to slow down.
double secondsFor(double metres, double speed) {
    constexpr double kCoasting = 0.15 + 0.05;
    return (metres - kCoasting * (1 - speed)) / speed;
}

std::string refusalOfWorld(const Scenario& scenario) {
    return refusalOf([&] { const World world(scenario); });
}

}  // namespace

class StairsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aWalkerTakesTheTimeOfTheLaw() {
        // Weidmann's 0.69 and 0.61 m/s in plan over his 1.34, on a stair of 178 by 279 mm.
        CHECK_NEAR(Visits(oneWalker(false, 4.7)).secondsOn("stair"), secondsFor(4.7, 0.69 / 1.34), 0.15);
        CHECK_NEAR(Visits(oneWalker(true, 4.7)).secondsOn("stair"), secondsFor(4.7, 0.61 / 1.34), 0.15);

        // Along the slope, the speed goes with the root of tread over riser.
        const double usual = 0.69 / 1.34 * std::hypot(178, 279) / 279;
        CHECK_NEAR(Visits(oneWalker(false, 3)).secondsOn("stair"),
                   secondsFor(3, usual * std::sqrt(178.0 / 279) / std::numbers::sqrt2), 0.15);

        Scenario own = oneWalker(true, 4);
        own.crowds[0].speedUp = 0.8;
        CHECK_NEAR(Visits(own).secondsOn("stair"), secondsFor(4, 0.8 * 4 / 5), 0.15);
    }

    void aRampSlowsOnlyThoseWhoClimbIt() {
        for (const bool upward : {false, true}) {
            Scenario scenario = oneWalker(upward, 10);
            scenario.levels[1].elevation = 0.8;
            scenario.stairs[0].kind = Flight::Kind::Ramp;
            CHECK_NEAR(Visits(scenario).secondsOn("stair"), upward ? 10 * std::exp(3.5 * 0.08) : 10, 0.2);
        }
    }

    void anEscalatorCarriesPeopleOneWayAtItsOwnSpeed() {
        Scenario scenario = oneWalker(true, 4);
        scenario.stairs[0].kind = Flight::Kind::Escalator;
        scenario.stairs[0].speed = 0.65;
        CHECK_NEAR(Visits(scenario).secondsOn("stair"), secondsFor(4, 0.65 * 4 / 5), 0.15);
        scenario.stairs[0].direction = Flight::Direction::Down;
        QVERIFY(simulate(scenario).people[0].trapped);

        scenario = twoLevels(1, 5.2);
        scenario.stairs[0].kind = Flight::Kind::Escalator;
        scenario.stairs[0].direction = Flight::Direction::Down;
        scenario.crowds = {on("upper", crowdIn("riders", 150, box(14, 0, 20, 10)))};
        const double flow = Visits(scenario).flowOnto("stair");
        QCOMPARE_LE(flow, 6000.0 / 3600);
        QCOMPARE_GE(flow, 0.4 * 9000 / 3600);  // the least that is seen in use
    }

    void stairsPassTheHandbooksFlow() {
        for (const char* set : {"measured", "design", "design-1"}) {
            for (const double width : {1.1, 1.5, 2.0}) {
                Scenario scenario = twoLevels(width);
                scenario.model.options["set"] = set;
                scenario.crowds = {on("upper", crowdIn("all", 200))};
                const double flow = Visits(scenario).flowOnto("ground");
                Scenario dogLeg = tower(2, 200, width);
                dogLeg.model = scenario.model;
                dogLeg.doors[1].line = upright(dogLeg.doors[1].line.from.x(), 2, 1.25);
                qInfo("%s, %.1f m: %.3f persons/s, and %.3f on a dog-leg", set, width, flow,
                      Visits(dogLeg).flowOnto("0"));
                CHECK_NEAR(flow / (1.01 * (width - 0.3)), 1, 0.1);
            }
        }
    }

    void theMeasuredSetOfHeadwayPassesWeidmannsFlow() {
        for (const double width : {1.1, 1.5, 2.0}) {
            Scenario scenario = twoLevels(width);
            scenario.model.name = "headway";
            scenario.crowds = {on("upper", crowdIn("all", 200))};
            const double flow = Visits(scenario).flowOnto("ground");
            qInfo("%.1f m: %.3f persons/s", width, flow);
            CHECK_NEAR(flow / (0.98 * width), 1, 0.1);
        }
    }

    void peopleOnOtherLevelsAreNotInTheWay() {
        Scenario scenario = twoLevels();
        scenario.crowds = {crowdAt("walker", {{7, 2}}),
                           on("upper", crowdIn("above", 150, box(0, 0, 7.5, 4)))};
        scenario.crowds[1].delay = 20.0;
        const double alone = 7 + 0.15;  // with the time that it takes to set off
        CHECK_NEAR(simulate(scenario).people[0].departure.value_or(Departure()).time, alone, 0.1);
    }

    void aQueueBacksUpThroughAStair() {
        Scenario scenario = tower(2, 120);
        scenario.exits[0].flowLimit = 0.3;
        const Visits visits(scenario);
        QCOMPARE(visits.record.outcome.status, Status::Complete);
        // Two flights take 12 each, and the 7.5 m² of landings no more than 45. The rest wait above for the
        // exit.
        QCOMPARE_GT(visits.entriesTo("upper 1").back().first, 50 / 0.3);
        QCOMPARE(auditBuilding(scenario).faults, "");
    }

    void landingsMergeAboutEvenlyAndATowerClearsFromTheBottom() {
        for (const char* set : {"measured", "design"}) {
            Scenario scenario = tower(5, 150);
            scenario.model.options["set"] = set;
            const Visits visits(scenario);
            std::vector<double> cleared(4);
            for (std::uint32_t crowd = 0; crowd < cleared.size(); ++crowd) {
                for (const auto& [time, id] : visits.entriesTo(std::format("upper {}", crowd + 1)))
                    cleared[crowd] = visits.record.people[id].crowd == crowd ? time : cleared[crowd];
            }
            const auto entries = visits.entriesTo("upper 1");
            const auto own = std::ranges::count_if(
                std::span(entries).subspan(30, 100),
                [&](const auto& entry) { return visits.record.people[entry.second].crowd == 0; });
            qInfo("%s: %ld of 100 from the storey; cleared %.0f %.0f %.0f %.0f; flow %.2f", set, own,
                  cleared[0], cleared[1], cleared[2], cleared[3], visits.flowOnto("0"));
            CHECK_NEAR(own, 50, 15);
            QVERIFY(std::ranges::is_sorted(std::span(cleared).first(3)));
            QCOMPARE_GT(cleared[3], cleared[1]);  // the top two share one landing to the end
        }
    }

    void aStoreyWaitsForNoStreamThatIsNotThere() {
        const Scenario scenario = loadScenario("data/verification/imo-11.json");
        Simulation simulation{World(scenario)};
        run(simulation, {.until = 60});
        Frame frame;
        simulation.capture(frame);
        const auto atFoot = [](const Point& position) { return position.x() > 18 && position.x() < 20; };
        QCOMPARE_GT(std::ranges::count_if(frame.positions, atFoot), 8);  // 2 persons/m²
    }

    void crowdsPassInCounterflow() {
        Scenario straight = twoLevels(1.2);
        straight.exits.push_back({.name = "roof", .shape = upright(20, 10), .level = "upper"});
        straight.crowds = {crowdIn("up", 60, box(1, 0, 7, 10)),
                           on("upper", crowdIn("down", 60, box(14, 0, 19, 10)))};
        straight.crowds[0].exit = "roof";
        straight.crowds[1].exit = "west";
        Scenario dogLeg = tower(2, 40);
        dogLeg.exits.push_back({.name = "roof", .shape = upright(0, 2), .level = "1"});
        dogLeg.crowds[0].exit = "street";
        dogLeg.crowds.push_back({.name = "up", .count = 20, .exit = "roof", .room = "office 0"});
        for (Scenario scenario : {straight, dogLeg}) {
            for (scenario.seed = 1; scenario.seed <= 8; ++scenario.seed) {
                const BuildingAudit seen = auditBuilding(scenario);
                QCOMPARE(seen.faults, "");
                QCOMPARE(seen.record.outcome.status, Status::Complete);
            }
        }
    }

    void everyModelTakesStairs() {
        for (const char* model : {"reynolds", "naive"}) {
            Scenario scenario = tower(3, 8, 1.5);
            scenario.model.name = model;
            const BuildingAudit seen = auditBuilding(scenario);
            QCOMPARE(seen.faults, "");
            QCOMPARE(seen.record.outcome.status, Status::Complete);
        }
    }

    void routesSpanTheBuilding() {
        Scenario scenario = twoLevels();
        scenario.exits.push_back({.name = "bridge", .shape = upright(0, 2, 9), .level = "upper"});
        scenario.crowds = {on("upper", crowdAt("two", {{2, 8}, {14, 5}}))};
        scenario.stairs[0].top.line = upright(12.7, 1.2);
        // From beside the stair it is 14.4 m to the bridge, and 1.3 + 9.1 + 8 by the stair.
        QCOMPARE(summarise(simulate(scenario)).exits[1].count, 2U);
        scenario.crowds[0].via = {{{18, 8}, 1, "ground"}};
        const RunRecord record = simulate(scenario);
        QCOMPARE(summarise(record).exits[0].count, 2U);
        QCOMPARE_GT(record.people[1].distance.value_or(0), 1.3 + 4.7 + 9 + 17);
    }

    void theQuickestShareTwoStairs() {
        Scenario scenario = twoLevels(1);
        scenario.stairs.push_back({"far", {"ground", upright(8, 1, 0.5)}, {"upper", upright(12.7, 1, 0.5)}});
        scenario.crowds = {on("upper", crowdIn("all", 120, box(14, 4, 20, 10)))};
        const Visits nearest(scenario);
        scenario.crowds[0].exit = "quickest";
        const Visits quickest(scenario);
        QCOMPARE(nearest.entriesTo("far").size(), 0U);
        QCOMPARE_GT(quickest.entriesTo("far").size(), 35U);
        QCOMPARE_LT(evacuationTime(quickest.record), 0.75 * evacuationTime(nearest.record));
    }

    void aClosedStairTrapsThoseAboveItAndNamesTheirLevel() {
        Scenario scenario = tower(3, 5);
        scenario.stairs[2].closesAt = 0;
        const RunRecord record = simulate(scenario);
        QCOMPARE(summarise(record).evacuated, 5U);
        QCOMPARE(summarise(record).trapped, 5U);
        for (const StuckPlace& place : record.outcome.stuck)
            QVERIFY(place.trapped && place.level == "2" && place.position.x() < 12);
    }

    void aDoorOnAStairsLineHoldsThoseWhoComeDown() {
        Scenario scenario = twoLevels();
        scenario.doors = {{.name = "foot", .line = scenario.stairs[0].bottom.line, .opensAt = 40}};
        scenario.crowds = {on("upper", crowdIn("all", 10))};
        const BuildingAudit seen = auditBuilding(scenario);
        QCOMPARE(seen.faults, "");
        for (const Person& person : seen.record.people)
            QCOMPARE_GT(person.departure.value_or(Departure()).time, 44);
    }

    void aLineJustOffTheFloorStillMeetsIt() {
        Scenario scenario = twoLevels();
        scenario.levels[0].walkable = box(0, 0, 7.97, 10);
        scenario.levels[1].walkable = box(12.74, 0, 20, 10);
        scenario.crowds = {on("upper", crowdIn("all", 20))};
        const BuildingAudit seen = auditBuilding(turned(scenario, 1, {0, 0}));
        QCOMPARE(seen.faults, "");
        QCOMPARE(seen.record.outcome.status, Status::Complete);
    }

    void resultsAreTheSameOnAnyNumberOfThreads() {
        Scenario scenario = tower(8, 120);
        scenario.lifts = {liftThrough({"0", "7"})};
        scenario.crowds.back().usesLifts = true;
        scenario.crowds.front().exit = "quickest";
        const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 8);
        const auto positionsOn = [&](int threads) {
            return tbb::task_arena(threads).execute([&] {
                Simulation simulation{World(scenario)};
                run(simulation, {.until = 60});
                Frame frame;
                simulation.capture(frame);
                return frame.positions;
            });
        };
        const std::vector<Point> one = positionsOn(1);
        QVERIFY(one.size() > 700 && one.size() < 830);
        QVERIFY(one == positionsOn(2) && one == positionsOn(8));
    }

    void storeysAndStairwellsAreFound() {
        const Scenario scenario = tower(3, 1);
        const std::vector<detail::Storey> storeys = detail::storeysOf(scenario);
        QCOMPARE(storeys.size(), 3U);
        std::vector<std::string> names;
        for (const std::uint32_t surface : storeys[1].surfaces)
            names.push_back(surfaceNamesOf(scenario)[surface]);
        QCOMPARE(names, (std::vector<std::string>{"1", "upper 1", "landing 1", "lower 1"}));
        QCOMPARE(detail::stairwellsOf(scenario).size(), 1U);
    }

    void badBuildingsGetTheirPlaceAndCause() {
        const auto refusal = [](const std::function<void(Scenario&)>& spoil) {
            Scenario scenario = twoLevels();
            scenario.crowds = {crowdIn("below", 1), on("upper", crowdIn("above", 1))};
            spoil(scenario);
            return refusalOfWorld(scenario);
        };
        QCOMPARE(refusal([](Scenario&) {}), "no error");
        CHECK_CONTAINS(
            refusal([](Scenario& s) { s.levels[1].walkable = box(13.2, 0, 20, 10); }),
            R"(stairs[0].top.line: this line of "stair" misses the floor of "upper": there is no floor in front of it, and the nearest is 0.50 m away)");
        CHECK_CONTAINS(refusal([](Scenario& s) { s.stairs.clear(); }),
                       R"(levels[1]: no stair or lift joins "upper")");
        CHECK_CONTAINS(refusal([](Scenario& s) { s.levels[1].elevation = 30; }),
                       "stairs[0]: \"stair\" rises 30.00 m over 4.70 m, a slope of 81.1°");
        CHECK_CONTAINS(refusal([](Scenario& s) { s.levels[1].elevation = -3; }),
                       "lies 3.00 m below its bottom");
        CHECK_CONTAINS(refusal([](Scenario& s) { s.stairs[0].top.level = "uper"; }),
                       R"(stairs[0].top.level: there is no level named "uper"; did you mean "upper"?)");
        CHECK_CONTAINS(refusal([](Scenario& s) { s.stairs[0].top.line = {{8, 5.6}, {8, 7}}; }),
                       "must face each other");
        CHECK_CONTAINS(refusal([](Scenario& s) { s.walkable = box(0, 0, 1, 1); }), "levels: replaces");
        CHECK_CONTAINS(refusal([](Scenario& s) { s.crowds[1].area = box(30, 0, 40, 5); }),
                       R"(crowds[1].area: "above" lies outside the floor (on the level "upper"))");
        CHECK_CONTAINS(refusal([](Scenario& s) { s.doors = {{"mid", upright(10, 1.2)}}; }),
                       R"(doors[0].line: "mid" lies on a stair)");
        CHECK_CONTAINS(refusal([](Scenario& s) {
                           s.lifts = {liftThrough({"upper", "ground"})};
                           s.exits[0].shape = upright(20, 2);
                           s.lifts[0].stops[1].line = upright(-1, 1, 2);
                       }),
                       "lifts[0].stops[1].line: \"lift at 2\" lies 1.00 m outside");
    }

    void aBuildingSurvivesItsFile() {
        const Scenario scenario = parseScenario(R"json({
            "levels": [{"name": "ground", "walkable": "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))"},
                       {"name": "1", "elevation": 3, "walkable": "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))",
                        "obstacles": ["POLYGON ((1 1, 2 1, 2 2, 1 1))"]}],
            "stairs": [{"bottom": {"line": [[2, 4], [2, 5]]}, "top": {"level": "1", "line": [[7, 4], [7, 5]]},
                        "kind": "Escalator", "direction": "down", "speed": 0.65, "closes_at": 9, "stairwell": "a"}],
            "lifts": [{"stops": [{"level": "1", "line": [[0, 2], [0, 3]]}, {"line": [[0, 2], [0, 3]]}], "discharge": "ground",
                       "capacity": 8, "order": "bottom_up", "transfer_time": 2}],
            "refuges": [{"level": "1", "area": "POLYGON ((7 7, 9 7, 9 9, 7 9, 7 7))", "capacity": 2}],
            "exits": [{"line": [[9, 0], [9, 2]], "crowds": ["a"]}],
            "lines": [{"line": [[1, 0], [1, 2]], "level": "1"}],
            "crowds": [{"name": "a", "count": 1, "level": "1", "mobility": "wheelchair", "uses_lifts": false},
                       {"count": 1, "population": "imo-men-30-50", "via": [{"point": [1, 8], "level": "1"}]}],
            "model": {"set": "measured-2"}})json");
        QVERIFY(validate(scenario).empty());
        QVERIFY(scenario.crowds[0].radius == Distribution(0.36));
        QVERIFY(scenario.crowds[1].speedDown == Distribution(Uniform{0.64, 1.07}));
        QVERIFY(parseScenario(toJson(scenario)) == scenario);
    }

    void anOutsideStairWithADoorstepIsAStairwell() {
        Scenario scenario = tower(2, 1);
        scenario.levels.push_back({"doorstep", -0.5, box(12.2, -3, 14, -1)});
        scenario.stairs.push_back(
            {"steps", {"doorstep", {{12.2, -1}, {14, -1}}}, {"0", {{12.2, 0}, {14, 0}}}});
        scenario.exits = {lineExit("street", {12.2, -3}, {14, -3})};
        scenario.exits[0].level = "doorstep";
        std::size_t flights = 0;
        for (const detail::Stairwell& stairwell : detail::stairwellsOf(scenario))
            flights += stairwell.flights.size();
        QCOMPARE(flights, 3U);
    }
};

QTEST_APPLESS_MAIN(StairsTest)
#include "stairs_test.moc"
