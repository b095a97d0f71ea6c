#include <rapidcheck.h>

#include "analysis/export/tables.hpp"
#include "analysis/fields/accumulator.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

Scenario counterflow(double length, double width, CrowdSpec eastbound, CrowdSpec westbound) {
    eastbound.exit = "east";
    westbound.exit = "west";
    return {.walkable = box(0, 0, length, width),
            .exits = {lineExit("east", {length, 0}, {length, width}), lineExit("west", {0, 0}, {0, width})},
            .crowds = {eastbound, westbound}};
}

double between(double low, double high) {
    return std::lerp(low, high, *rc::gen::resize(100, rc::gen::inRange(0, 1000)) / 1000.0);
}

/// A room strewn with slabs at any angle, which leave slits, wedges and sealed pockets between them.
Scenario clutteredRoom() {
    Scenario scenario = doorScene(between(0.7, 2), 60);
    for (int slabs = static_cast<int>(between(1, 25)); slabs > 0; --slabs) {
        const double x = between(0, 7.5);
        const double y = between(0, 10);
        const double length = between(0.1, 1.5);
        const double thickness = between(0.005, 0.4);
        const Eigen::Affine2d place = Eigen::Translation2d(x, y) * Eigen::Rotation2Dd(between(0, 3.2));
        scenario.obstacles.push_back(
            transformed({.walkable = box(-length, -thickness, length, thickness)}, place).walkable);
    }
    // Of one size, because someone who is too broad for a gap stands still and may bar it for a slimmer
    // person.
    scenario.crowds[0].radius = 0.2;
    return transformed(scenario, Eigen::Affine2d(Eigen::Rotation2Dd(between(0, 6.3))));
}

/// The same with any model, mixed bodies, delays, arrivals, a slow zone and an exit that closes.
Scenario anyScenario() {
    Scenario scenario = clutteredRoom();
    scenario.model = parseScenario(*rc::gen::element<std::string>(
                                       R"({"model": "headway"})", R"({"model": {"set": "design"}})",
                                       R"({"model": "reynolds"})", R"({"model": "naive"})"))
                         .model;
    scenario.seed = static_cast<std::uint64_t>(between(1, 1000));
    scenario.exits[0].closesAt = between(1, 60);
    scenario.zones = {
        {"slow", transformed({.walkable = scenario.walkable}, Eigen::Affine2d(Eigen::Scaling(0.6))).walkable,
         between(0.3, 1)}};
    scenario.crowds[0].radius = Uniform{0.1, between(0.15, 0.3)};
    scenario.crowds[0].delay = Uniform{0, between(1, 20)};
    scenario.crowds.push_back({.name = "late", .count = 15, .exit = "quickest", .rate = between(0.5, 5)});
    return scenario;
}

std::string tablesOf(const Scenario& scenario) {
    const Scratch scratch;
    Simulation simulation{World(scenario)};
    HistoryWriter writer(scratch / "history", simulation.record());
    run(simulation, {.until = 30, .frames = &writer});
    writer.finish();
    HistoryReader history(scratch / "history");
    const Fields fields = computeFields(history, {.diagnostics = true, .voronoi = true, .crowding = true});
    std::ostringstream text;
    writePeopleCsv(text, history.record());
    writeFieldsCsv(text, fields);
    writeCurvesCsv(text, history.record());
    return text.str();
}

}  // namespace

class WalkingTest : public QObject {
    Q_OBJECT

private slots:
    // Smoothing by a = 1 - exp(-0.1 / 0.15) a step, towards a wish that is the free speed, loses 0.1 s × (1 -
    // a) / a = 0.105 s in starting.
    void aloneOneWalksAtTheFreeSpeed() {
        Scenario corridor{.walkable = box(0, 0, 41, 2),
                          .exits = {lineExit("end", {41, 0}, {41, 2})},
                          .crowds = {crowdAt("one", {{1, 1}})}};
        corridor.crowds[0].delay = 7.0;
        for (const double angle : {0.0, 0.785398, 2.1}) {
            const RunRecord record =
                simulate(transformed(corridor, Eigen::Affine2d(Eigen::Rotation2Dd(angle))));
            CHECK_NEAR(evacuationTime(record), 7 + 40 + 0.105, 0.002);
            CHECK_NEAR(record.people[0].distance.value_or(0), 40, 0.002);
        }
    }

    void twoPeopleHeadOnPassEachOther() {
        const Scenario scenario = counterflow(10, 1.2, crowdAt("a", {{2, 0.6}}), crowdAt("b", {{8, 0.6}}));
        for (const RunRecord& record : simulateSeeds(scenario, 50)) QCOMPARE_LT(evacuationTime(record), 11);
        CHECK_SOUND(audit(scenario));
    }

    void aHundredAgainstAHundredAllFinish() {
        const Scenario scenario =
            counterflow(50, 2, crowdIn("a", 100, box(0, 0, 22, 2)), crowdIn("b", 100, box(28, 0, 50, 2)));
        std::vector<double> times;
        for (const RunRecord& record : simulateSeeds(scenario, 50)) {
            QCOMPARE(record.outcome.status, Status::Complete);
            for (const Person& person : record.people)
                QCOMPARE(person.departure.value_or(Departure()).exit, person.crowd);
            times.push_back(evacuationTime(record));
        }
        qInfo("%.0f s, from %.0f to %.0f", median(times), std::ranges::min(times), std::ranges::max(times));
    }

    void crowdsThatWedgeEachOtherComeLoose() {
        const Scenario scenario = counterflow(50, 1.8, crowdIn("a", 100, box(0, 0, 22, 1.8)),
                                              crowdIn("b", 100, box(28, 0, 50, 1.8)));
        // Unless people yield, over half of such runs lock.
        for (const RunRecord& record : simulateSeeds(scenario, 20)) QCOMPARE_LT(evacuationTime(record), 600);
    }

    void aPillarOnTheWayIsWalkedRound() {
        Scenario scenario = doorScene(1);
        scenario.obstacles = {box(5, 4.5, 6, 5.5)};
        scenario.crowds = {crowdAt("one", {{1, 5}})};
        const Audit audited = audit(scenario);
        CHECK_SOUND(audited);
        const double shortest = std::hypot(4, 0.7) + 1 + std::hypot(4, 0.4);
        CHECK_NEAR(audited.record.people[0].distance.value_or(0) / shortest, 1.02,
                   0.02);  // they keep off its corners
        scenario.model.name = "headway";
        CHECK_NEAR(simulate(scenario).people[0].distance.value_or(0), shortest, 0.1);
    }

    void halfMetreSeatRowsEmpty() {
        Scenario scenario = doorScene(1.2);
        for (int row = 0; row < 9; ++row) scenario.obstacles.push_back(box(0, 0.5 + row, 8, 1.0 + row));
        scenario.crowds = {crowdIn("seated", 100, box(0, 0, 8, 9.4))};
        for (const double angle : {0.0, 0.4, 0.785398}) {
            const Scenario turned = transformed(scenario, Eigen::Affine2d(Eigen::Rotation2Dd(angle)));
            CHECK_SOUND(audit(turned));
            for (const RunRecord& record : simulateSeeds(turned, 10))
                QCOMPARE(record.outcome.status, Status::Complete);
        }
    }

    void mapCoordinatesLoseNothing() {
        Scenario local = doorScene(1, 80);
        local.obstacles = {box(7, 4, 8, 5.5)};
        const Point shift(691'000, 5'336'000);
        const RunRecord near = simulate(local);
        const Audit far = audit(transformed(local, Eigen::Affine2d(Eigen::Translation2d(shift))));
        CHECK_SOUND(far);
        for (std::size_t id = 0; id < near.people.size(); ++id) {
            CHECK_NEAR((far.record.people[id].start - shift - near.people[id].start).norm(), 0, 1e-6);
        }
        CHECK_NEAR(evacuationTime(far.record), evacuationTime(near), 0.01);
    }

    // Far from the plan's centre a float resolves only 0.25 mm, and a queue leans on its walls for minutes.
    void roundingDoesNotPressPeopleIntoWallsOnTheLargestSite() {
        Scenario scenario = transformed(doorScene(0.6, 250), Eigen::Affine2d(Eigen::Rotation2Dd(0.5)));
        scenario.walkable.push_back(box(-4980, -4980, -4979, -4979)[0]);
        const Audit audited = audit(scenario);
        CHECK_SOUND(audited);
        QCOMPARE_LT(audited.record.outcome.maxOverlap, 0.001);
    }

    void aLongThinSiteIsWalkedEndToEnd() {
        const Scenario scenario{
            .walkable = regionFromWkt("POLYGON ((0 0, 700 0, 700 700, 697 700, 697 3, 0 3, 0 0))"),
            .exits = {lineExit("gate", {697, 700}, {700, 700})},
            .crowds = {crowdAt("first", {{1, 2.8}}), crowdIn("others", 100, box(600, 0, 700, 700))}};
        const Audit audited = audit(scenario);
        CHECK_SOUND(audited);
        CHECK_NEAR(audited.record.people[0].distance.value_or(0), 696 + 697 + 0.3, 0.5);
    }

    void largeAndFastPeopleDoNotCollide() {
        Scenario scenario = doorScene(2, 30);
        scenario.crowds[0].radius = Uniform{0.3, 0.5};
        scenario.crowds[0].speed = Uniform{3, 5};
        scenario.crowds.push_back({.name = "small", .count = 60, .radius = Uniform{0.05, 0.15}});
        CHECK_SOUND(audit(scenario));
    }

    void inAnyClutterThoseWithARouteGetOut() {
        const auto property = [] {
            const Scenario scenario = clutteredRoom();
            RC_LOG() << toJson(scenario);
            const Audit audited = audit(scenario);
            const Evacuation evacuation = summarise(audited.record);
            RC_ASSERT(evacuation.remaining == evacuation.trapped);
            RC_ASSERT(audited.wallCrossings + audited.jumps + audited.miscounts == 0);
            RC_ASSERT(std::max(audited.deepestOverlap, audited.deepestInWall) < 0.01);
        };
        QVERIFY(rc::check(property));
    }

    void inAnyScenarioAllAreCountedNoneCrossesAWallAndOutputsAreFinite() {
        const auto property = [] {
            const Scenario scenario = anyScenario();
            RC_LOG() << toJson(scenario);
            const Audit audited = audit(scenario);
            const Evacuation evacuation = summarise(audited.record);
            RC_ASSERT(evacuation.evacuated + evacuation.remaining == 75U);
            RC_ASSERT(audited.wallCrossings + audited.jumps + audited.miscounts == 0);
            RC_ASSERT(std::isfinite(audited.record.outcome.maxOverlap));
            const std::string tables = tablesOf(scenario);
            RC_ASSERT(tables.find("nan") == std::string::npos && tables.find("inf") == std::string::npos);
        };
        QVERIFY(rc::check(property));
    }
};

QTEST_APPLESS_MAIN(WalkingTest)
#include "walking_test.moc"
