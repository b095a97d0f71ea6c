#include <numbers>

#include "analysis/fields/accumulator.hpp"
#include "analysis/fields/crowding.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/simulation/run.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

/// Of people who are at `place(person, time)` in frames a second apart.
Analysis analysed(const Scenario& scenario, const FieldOptions& options, std::uint32_t people, int frames,
                  const std::function<Point(int, double)>& place) {
    const RunRecord record{.scenario = scenario, .frameInterval = 1, .people = std::vector<Person>(people)};
    FieldAccumulator accumulator(record, options);
    for (int second = 0; second < frames; ++second) {
        Frame frame{.time = 1.0 * second};
        for (std::uint32_t id = 0; id < people; ++id) {
            frame.ids.push_back(id);
            frame.positions.push_back(place(static_cast<int>(id), second));
        }
        accumulator.add(frame);
    }
    Fields fields = accumulator.finish();
    return {record, std::move(fields), accumulator.measures()};
}

double valueAt(const Fields& fields, const Field& field, const Point& centre) {
    for (Eigen::Index i = 0; i < field.values.size(); ++i) {
        if (fields.grid.centre(i).isApprox(centre) && field.hasData[i]) return field.values[i];
    }
    return std::nan("");
}

/// Of a square lattice with `side` people each way.
Point latticePoint(int index, int side, double spacing) {
    return spacing * (Eigen::Vector2i(index % side, index / side).cast<double>() + Point(0.5, 0.5));
}

}  // namespace

class MeasuresTest : public QObject {
    Q_OBJECT

private slots:
    void aLineCountsEachPersonOnceAndOnlyBetweenItsEnds() {
        const Scenario scenario{.walkable = box(-50, 0, 50, 4),
                                .gauges = {.lines = {{"gate", {{0, 0}, {0, 2}}}}}};
        // Ten follow each other at 2 s; one paces across the line; one passes beside it.
        const auto place = [](int person, double time) {
            if (person == 10) return Point(std::fmod(time, 2) - 0.5, 1);
            return Point(time - 2.5 - 2 * person, person == 11 ? 3 : 1);
        };
        const LineMeasure line = analysed(scenario, {}, 12, 30, place).measures.lines.at(0);
        QCOMPARE(line.crossings.size(), 11);
        QCOMPARE(line.crossings[0].person, 10);
        QCOMPARE(line.crossings[1].time, 3);
        QCOMPARE(line.flow.value_or(0), 0.5);
        QCOMPARE(
            analysed(scenario, {.from = 4, .to = 9}, 12, 30, place).measures.lines.at(0).crossings.size(), 3);
    }

    void voronoiCellsShareTheFloorBetweenNeighbours() {
        // The two own the strips 0 to 3 m and 3 to 10 m, and walk north at 0.5 and 1 m/s.
        const Scenario scenario{.walkable = box(0, 0, 10, 2),
                                .gauges = {.areas = {{"middle", box(1, 0, 4, 2)}}}};
        const auto place = [](int person, double time) {
            return person == 0 ? Point(2, 1 + 0.5 * (time - 1)) : Point(4.0001, time);
        };
        const Analysis analysis =
            analysed(scenario, {.cell = 1, .from = 1, .to = 1, .voronoi = true}, 2, 3, place);
        const AreaState mean = analysis.measures.areas.at(0).mean;
        CHECK_NEAR(mean.density, 1.0 / 6, 1e-9);
        CHECK_NEAR(mean.speed.value_or(0), 0.5, 1e-9);
        CHECK_NEAR(mean.voronoiDensity.value_or(0), (4.0 / 6 + 2.0 / 14) / 6, 1e-4);
        CHECK_NEAR(mean.voronoiSpeed.value_or(0), (4 * 0.5 + 2 * 1) / 6, 1e-4);
        CHECK_NEAR(valueAt(analysis.fields, analysis.fields.voronoiDensity, {8.5, 0.5}), 1.0 / 14, 1e-4);
        CHECK_NEAR(analysis.fields.voronoiDensity.values.sum(), 2, 1e-9);
    }

    void aVoronoiCellDoesNotReachThroughAWall() {
        const Scenario scenario{.walkable = box(0, 0, 10, 2), .obstacles = {box(4, 0, 5, 2)}};
        const Fields fields = analysed(scenario, {.cell = 1, .voronoi = true}, 1, 1, [](int, double) {
                                  return Point(1, 1);
                              }).fields;
        CHECK_NEAR(valueAt(fields, fields.voronoiDensity, {3.5, 0.5}), 1.0 / 8, 1e-9);
        QCOMPARE(valueAt(fields, fields.voronoiDensity, {5.5, 0.5}), 0);
    }

    void anEvenCrowdHasItsDensityUpToTheWalls() {
        const Fields fields =
            analysed({.walkable = box(0, 0, 8, 8)}, {.crowding = true}, 400, 2, [](int person, double) {
                return latticePoint(person, 20, 0.4);
            }).fields;
        CHECK_NEAR(fields.peakDensity.values.minCoeff(), 6.25, 0.05);
        CHECK_NEAR(fields.peakDensity.values.maxCoeff(), 6.25, 0.05);
        QCOMPARE(fields.levelOfService.values.minCoeff(), 6);
        QCOMPARE(fields.pressure.values.maxCoeff(), 0);
    }

    void congestionTakesOverATenthOfTheTime() {
        const auto denseFor = [](int seconds) {
            return analysed({.walkable = box(0, 0, 20, 20)}, {.crowding = true}, 100, 20,
                            [=](int person, double time) {
                                return latticePoint(person, 10, time >= 5 && time < 5 + seconds ? 0.4 : 2);
                            })
                .fields;
        };
        QCOMPARE(denseFor(2).timeAbove.values.maxCoeff(), 2);
        QVERIFY(denseFor(2).congestion.empty());
        const std::vector<CongestedPlace> places = denseFor(3).congestion;
        QCOMPARE(places.size(), 1);
        QCOMPARE(std::tuple(places[0].from, places[0].to, places[0].duration), std::tuple(5, 7, 3));
        QCOMPARE_LT(places[0].position.maxCoeff(), 4);
    }

    void pressureIsDensityTimesTheVarianceOfVelocity() {
        // A lattice at 4/m² sways as one, with the velocities 0, -0.2, 0, 0.2.
        const auto place = [](int person, double time) {
            return Point(latticePoint(person, 20, 0.5) +
                         Point(0.2 * std::sin(time * std::numbers::pi / 2), 0));
        };
        const Fields fields =
            analysed({.walkable = box(0, 0, 10, 10)}, {.from = 1, .to = 8, .crowding = true}, 400, 10, place)
                .fields;
        CHECK_NEAR(valueAt(fields, fields.pressure, {5.25, 5.25}), 4 * 0.02, 1e-3);
    }

    void levelsChangeAtFruinsDensities() {
        const std::array<std::array<double, 5>, 3> published{{{0.308, 0.431, 0.718, 1.076, 2.153},
                                                              {0.828, 1.076, 1.538, 3.588, 5.382},
                                                              {0.538, 0.718, 1.076, 1.538, 2.691}}};
        for (const ServiceScale scale : {ServiceScale::Walkway, ServiceScale::Queue, ServiceScale::Stair}) {
            int level = 1;
            for (const double limit : published.at(static_cast<std::size_t>(scale))) {
                QCOMPARE(detail::levelOfService(limit - 0.001, scale), level);
                QCOMPARE(detail::levelOfService(limit + 0.001, scale), ++level);
            }
        }
    }

    void aLineInAnExitCountsAllWhoLeave() {
        const Scratch scratch;
        const Scenario scenario = loadScenario("tests/fixtures/scenario-1-gauges.json");
        QCOMPARE(parseScenario(toJson(scenario), {}).gauges, scenario.gauges);
        Simulation simulation(World(scenario), 1);
        HistoryWriter writer(scratch / "history.throng", simulation.record());
        run(simulation, {.frames = &writer});
        writer.finish();
        HistoryReader history(scratch / "history.throng");
        const Measures measures = analyse(history, {}, scenario.gauges).value_or(Analysis()).measures;
        QCOMPARE(measures.lines.at(0).crossings.size(), 80);
        QCOMPARE(measures.areas.at(0).states.at(0).density, 80.0 / 100);
    }
};

QTEST_GUILESS_MAIN(MeasuresTest)
#include "measures_test.moc"
