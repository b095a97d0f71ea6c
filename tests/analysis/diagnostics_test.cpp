#include "analysis/fields/diagnostics.hpp"

#include <numbers>
#include <numeric>

#include "analysis/fields/accumulator.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

/// People of radius 0.2 m in a room of 10 × 10 m, recorded to the millimetre.
RunRecord recordOf(const std::vector<Point>& starts) {
    RunRecord record{.scenario = doorScene(2), .frameInterval = 0.2, .resolution = 0.001};
    for (const Point& start : starts) record.people.push_back({.start = start, .speed = 1, .radius = 0.2});
    return record;
}

/// Everyone goes at their velocity, or else stands, from 0 to 10 s.
Fields fieldsOf(const RunRecord& record, std::vector<Point> velocities = {},
                const std::vector<double>& facings = {}, const std::optional<double>& from = {}) {
    velocities.resize(record.people.size(), Point::Zero());
    FieldAccumulator accumulator(record, {.from = from, .diagnostics = true});
    for (int n = 0; n <= 50; ++n) {
        Frame frame{.time = 0.2 * n, .facings = facings};
        for (std::uint32_t id = 0; id < record.people.size(); ++id) {
            frame.ids.push_back(id);
            frame.positions.emplace_back(record.people[id].start + frame.time * velocities[id]);
        }
        accumulator.add(frame);
    }
    return accumulator.finish();
}

std::optional<double> at(const Fields& fields, const Field& field, const Point& place) {
    const Eigen::Index cell = detail::indexOf(fields.grid, detail::cellOf(place, fields.grid)).value_or(0);
    return field.hasData[cell] ? std::optional(field.values[cell]) : std::nullopt;
}

std::vector<Point> lattice(const Point& a, const Point& b) {
    std::vector<Point> points;
    for (int i = -3; i <= 3; ++i) {
        for (int j = -3; j <= 3; ++j) points.emplace_back(Point(5.2, 5.2) + i * a + j * b);
    }
    return points;
}

}  // namespace

class DiagnosticsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTriangularLatticeHasFullOrderAtAnyAngle() {
        const Point a = Eigen::Rotation2Dd(0.3) * Point(0.5, 0);
        const Fields fields = fieldsOf(recordOf(lattice(a, Eigen::Rotation2Dd(std::numbers::pi / 3) * a)));
        CHECK_NEAR(at(fields, fields.latticeOrder, {5.2, 5.2}).value_or(0), 1, 1e-9);
    }

    // In a grid of 0.4 × 0.9 m the six nearest lie at 0, 0, 180, 180, 90 and 270°: (4 - 2) / 6.
    void otherArrangementsHaveLess() {
        const Fields fields = fieldsOf(recordOf(lattice({0.4, 0}, {0, 0.9})));
        CHECK_NEAR(at(fields, fields.latticeOrder, {5.2, 5.2}).value_or(0), 1.0 / 3, 1e-9);
        CHECK_NEAR(detail::hexaticOrder(std::vector<Point>{{1, 0}, {0, 2}, {-1, 0}, {0, -1}}), 0, 1e-12);
        const Fields sparse = fieldsOf(recordOf(lattice({0.9, 0}, {0, 0.9})));
        QVERIFY(!sparse.latticeOrder.hasData.any());
    }

    void overlapIsTheDeepestBeyondRounding() {
        const Fields fields =
            fieldsOf(recordOf({{1.2, 1.2}, {1.57, 1.2}, {1.2, 1.59}, {5.2, 5.2}, {5.599, 5.2}}));
        CHECK_NEAR(at(fields, fields.overlap, {1.2, 1.2}).value_or(0), 0.03, 1e-6);
        CHECK_NEAR(at(fields, fields.overlap, {1.2, 1.59}).value_or(0), 0.01, 1e-6);
        QCOMPARE(at(fields, fields.overlap, {5.2, 5.2}), 0);
        QVERIFY(!at(fields, fields.overlap, {8, 8}));
    }

    // They are 0.4 m wide and 0.24 m deep.
    void ovalsOverlapByHowTheyFace() {
        RunRecord record = recordOf({{1.1, 1.2}, {1.4, 1.2}});
        record.scenario.crowds[0].shape = BodyShape::Oval;
        QCOMPARE(fieldsOf(record, {}, {0, 0}).overlap.values.maxCoeff(), 0);
        CHECK_NEAR(fieldsOf(record, {}, {0, std::numbers::pi / 2}).overlap.values.maxCoeff(), 0.02, 1e-6);
    }

    void stuckTimeLeavesOutWalkersWaitersAndTheTrapped() {
        RunRecord record = recordOf({{1.2, 1.2}, {3.2, 1.2}, {5.2, 1.2}, {1.2, 5.2}});
        record.people[1].delay = 6;
        record.people[2].trapped = true;
        const std::vector<Point> velocities{{0, 0}, {0, 0}, {0, 0}, {0.11, 0}};
        const Fields fields = fieldsOf(record, velocities);
        CHECK_NEAR(at(fields, fields.stuck, {1.2, 1.2}).value_or(0), 8, 1e-9);
        CHECK_NEAR(at(fields, fields.stuck, {3.2, 1.2}).value_or(0), 2, 1e-9);
        CHECK_NEAR(fields.stuck.values.sum(), 10, 1e-9);
        CHECK_NEAR(fieldsOf(record, velocities, {}, 9.1).stuck.values.sum(), 2, 1e-9);
    }

    void theyAreLeftOutUnlessAskedFor() {
        const RunRecord record = recordOf({{1, 1}});
        FieldAccumulator plain(record, {});
        plain.add({0, {0}, {{1, 1}}});
        QCOMPARE(plain.finish().all().back()->name, "last_occupied");
        QCOMPARE(fieldsOf(record).all().back()->name, "psi6");
    }

    void aHistoryKeepsWhatTheyNeed() {
        const Scratch scratch;
        Scenario scenario = doorScene(1, 150);
        scenario.crowds[0].shape = BodyShape::Oval;
        scenario.model = {"reynolds", {}, {{"priority", "destination"}}};
        Simulation simulation{World(scenario)};
        HistoryWriter writer(scratch / "h", simulation.record());
        run(simulation, {.until = 12, .frames = &writer});
        writer.finish();

        HistoryReader history(scratch / "h");
        CHECK_NEAR(computeFields(history, {.diagnostics = true}).overlap.values.maxCoeff(),
                   simulation.record().outcome.maxOverlap, 0.002);
        Frame exact;
        Frame stored;
        simulation.capture(exact);
        history.seek(60);
        QVERIFY(history.next(stored) && stored.ids == exact.ids && !exact.ids.empty());
        for (std::size_t i = 0; i < exact.ids.size(); ++i) {
            CHECK_NEAR((stored.positions[i] - exact.positions[i]).norm(), 0, 0.00071);
            CHECK_NEAR(std::remainder(stored.facings.at(i) - exact.facings.at(i), 2 * std::numbers::pi), 0,
                       0.0008);
        }
    }
};

QTEST_APPLESS_MAIN(DiagnosticsTest)
#include "diagnostics_test.moc"
