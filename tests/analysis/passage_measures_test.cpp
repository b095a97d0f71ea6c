#include <numbers>

#include "analysis/verification/real_paths.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;
using namespace throng::verification;

namespace {

/// Someone sets off every half second and walks south at 1.25 m/s, at each of these x in turn.
Paths steadyStream(const std::vector<double>& lanes) {
    Paths paths(0.05);
    for (std::size_t id = 0; id < 200; ++id) {
        Paths::Path& path = paths.people.emplace_back(0.5 * static_cast<double>(id));
        for (int k = 0; k < 200; ++k)
            path.points.emplace_back(lanes[id % lanes.size()], 6.01 - 1.25 * paths.interval * k);
    }
    return paths;
}

Occupancy mapOf(const Paths& paths) {
    Occupancy map;
    addOccupancy(paths, {2}, map);
    return map;
}

}  // namespace

class PassageMeasuresTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSteadyStreamHasItsFlowDensityAndSpeed() {
        const PassageFigures figures = figuresOf(steadyStream({0.2, 0.7, 1.2, 1.7}), {2});
        CHECK_NEAR(figures.flow, 2, 1e-6);
        CHECK_NEAR(figures.speed, 1.25, 1e-6);
        CHECK_NEAR(figures.density, 2 / (1.25 * 2), 0.01);
        CHECK_NEAR(figures.atWall, 0.25, 1e-6);
        CHECK_NEAR(figures.turning, 0, 1e-6);
    }

    void onACircleOneTurnsByTheSpeedOverTheRadius() {
        Paths paths(0.1);
        for (int id = 0; id < 10; ++id) {
            Paths::Path& path = paths.people.emplace_back(id);
            for (int k = 0; k < 60; ++k)
                path.points.push_back(Eigen::Rotation2Dd(0.5 - 0.05 * k) * Point(0, -2));
        }
        CHECK_NEAR(figuresOf(paths, {3, true}).turning, 0.5 * 180 / std::numbers::pi, 1e-6);
    }

    void theMisplacedShareIsThatInOtherLanes() {
        const Occupancy map = mapOf(steadyStream({0.4, 0.7, 1.0, 1.3}));
        CHECK_NEAR(misplaced(map, map), 0, 1e-9);
        CHECK_NEAR(misplaced(map, mapOf(steadyStream({0.4, 0.7, 1.0, 1.6}))), 0.25, 1e-9);
        CHECK_NEAR(misplaced(map, mapOf(steadyStream({1.6}))), 1, 1e-9);
    }

    void aQuarterOfTheRunsIsSetAside() {
        QCOMPARE(passageRuns().size(), 35U);
        QCOMPARE(std::ranges::count(passageRuns(), Use::SetAside, &PassageRun::use), 9);
    }

    void theTracksOfAnotherRunAreRefused() {
        Scratch folder;
        QVERIFY(!readPaths(folder / "", passageRuns()[0]));
        folder.write(passageRuns()[0].name + ".txt", "1 1 90 10 170\n1 2 90 0 170\n");
        CHECK_CONTAINS(refusalOf([&] { readPaths(folder / "", passageRuns()[0]); }),
                       "it has 1 people, but the run uo-050-180-180 has 61");
    }

    /// The stated figures come from another implementation of the measures.
    void theRealTracksGiveTheStatedFigures() {
        if (!exists(thirdPartyData())) QSKIP("the third-party data are absent");
        for (const PassageRun& run : passageRuns()) {
            const PassageFigures own =
                figuresOf(readPaths(thirdPartyData() / "hermes", run).value_or(Paths(1)), run.passage());
            CHECK_NEAR(own.flow / run.real.flow, 1, 0.025);  // one person more or less, in the shortest runs
            CHECK_NEAR(own.density / run.real.density, 1, 0.02);
            CHECK_NEAR(own.speed / run.real.speed, 1, 0.02);
            CHECK_NEAR(own.atWall, run.real.atWall, 0.003);
            CHECK_NEAR(own.turning / run.real.turning, 1, 0.1);
        }
    }

    void theRunsAreRebuiltAsTheScenariosBesideTheTracks() {
        if (!exists(thirdPartyData())) QSKIP("the third-party data are absent");
        for (const PassageRun& run : passageRuns()) {
            const Scenario given = loadScenario(thirdPartyData() / "hermes/scenarios" / (run.name + ".json"));
            const Scenario own = run.scenario();
            CHECK_NEAR(area(floorOf(own)), area(floorOf(given)), 1e-6);
            QCOMPARE(own.crowds.size(), given.crowds.size());
            for (std::size_t i = 0; i < own.crowds.size(); ++i) {
                QVERIFY(own.crowds[i].count == given.crowds[i].count &&
                        own.crowds[i].speed == given.crowds[i].speed);
                QVERIFY(bounds(own.crowds[i].area).isApprox(bounds(given.crowds[i].area)));
                CHECK_NEAR(own.crowds[i].rate.value_or(0), given.crowds[i].rate.value_or(1), 1e-4);
            }
        }
    }
};

QTEST_APPLESS_MAIN(PassageMeasuresTest)
#include "passage_measures_test.moc"
