#include <rapidcheck.h>

#include "analysis/fields/accumulator.hpp"
#include "core/scenario/random.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

/// One position a second, from time 0.
struct Track {
    std::vector<Point> positions;
    std::optional<double> exitTime;
};

Fields fieldsOf(const std::vector<Track>& tracks, const FieldOptions& options = {.cell = 1},
                const Region& floor = box(0, 0, 4, 2)) {
    std::vector<std::optional<double>> exitTimes;
    std::size_t frames = 0;
    for (const Track& track : tracks) {
        exitTimes.push_back(track.exitTime);
        frames = std::max(frames, track.positions.size());
    }
    FieldAccumulator accumulator(floor, options, 1, exitTimes);
    for (std::size_t second = 0; second < frames; ++second) {
        Frame frame{.time = static_cast<double>(second)};
        for (std::uint32_t id = 0; id < tracks.size(); ++id) {
            if (second >= tracks[id].positions.size()) continue;
            frame.ids.push_back(id);
            frame.positions.push_back(tracks[id].positions[second]);
        }
        accumulator.add(frame);
    }
    return accumulator.finish();
}

constexpr double kNoData = -999;
constexpr double kNoCell = -888;

double at(const Fields& fields, const Field& field, double x, double y) {
    for (Eigen::Index i = 0; i < field.values.size(); ++i) {
        if ((fields.grid.centre(i) - Point(x, y)).norm() < 1e-6)
            return field.hasData[i] ? field.values[i] : kNoData;
    }
    return kNoCell;
}

/// Speeds up: its velocities are 0.4, 0.6, 1.2 and 1.6 m/s eastwards.
Track eastward() {
    return {{{0.2, 0.5}, {0.6, 0.5}, {1.4, 0.5}, {3.0, 0.5}}, 3.5};
}

}  // namespace

class FieldsTest : public QObject {
    Q_OBJECT

private slots:
    void twoTracksByHand() {
        const Track northward{{{0.5, 0.1}, {0.5, 1.1}}, 6};
        const Fields f = fieldsOf({eastward(), northward});
        QCOMPARE(at(f, f.samples, 0.5, 0.5), 3);
        QCOMPARE(at(f, f.occupied, 0.5, 0.5), 3);
        QCOMPARE(at(f, f.density, 0.5, 0.5), 3.0 / 4);
        QCOMPARE(at(f, f.meanVx, 0.5, 0.5), (0.4 + 0.6 + 0) / 3);
        QCOMPARE(at(f, f.meanVy, 0.5, 0.5), 1.0 / 3);
        QCOMPARE(at(f, f.speed, 0.5, 0.5), (0.4 + 0.6 + 1) / 3);
        QCOMPARE(at(f, f.directionX, 0.5, 0.5), 2 / std::sqrt(5));
        QCOMPARE(at(f, f.directionY, 0.5, 0.5), 1 / std::sqrt(5));
        QCOMPARE(at(f, f.coherence, 0.5, 0.5), std::sqrt(5) / 3);
        QCOMPARE(at(f, f.timeToExit, 0.5, 0.5), (3.5 + 2.5 + 6) / 3);
        QCOMPARE(at(f, f.lastOccupied, 0.5, 0.5), 1);
        QCOMPARE(at(f, f.speed, 1.5, 0.5), 1.2);
        QCOMPARE(at(f, f.speed, 3.5, 0.5), 1.6);
    }

    void anUnvisitedCellHasNoDataButAStandingPersonHasZeroSpeed() {
        const Fields f = fieldsOf({{{{0.5, 0.5}, {0.5, 0.5}}, 2}});
        QCOMPARE(at(f, f.speed, 0.5, 0.5), 0);
        QCOMPARE(at(f, f.directionX, 0.5, 0.5), kNoData);
        QCOMPARE(at(f, f.density, 2.5, 1.5), 0);
        for (const Field* field :
             {&f.speed, &f.meanVx, &f.directionY, &f.coherence, &f.timeToExit, &f.lastOccupied}) {
            QCOMPARE(at(f, *field, 2.5, 1.5), kNoData);
        }
    }

    void opposedStreamsHaveNoDirection() {
        const Fields f = fieldsOf({{{{0.1, 0.5}, {0.9, 0.5}}, 2}, {{{0.6, 0.2}, {0.4, 0.2}}, 2}});
        QCOMPARE(at(f, f.coherence, 0.5, 0.5), 0);
        QCOMPARE(at(f, f.directionX, 0.5, 0.5), kNoData);
        QCOMPARE(at(f, f.meanVx, 0.5, 0.5), 0.3);
    }

    void thoseWhoNeverLeftAreCensored() {
        const Fields f = fieldsOf({eastward(), {{{0.5, 0.5}, {0.5, 0.5}, {0.5, 1.5}}, {}}});
        QCOMPARE(at(f, f.timeToExit, 0.5, 0.5), 3);
        QCOMPARE(at(f, f.censoredSamples, 0.5, 0.5), 2);
        QCOMPARE(at(f, f.timeToExit, 0.5, 1.5), kNoData);
    }

    void theWindowIncludesBothEndsAndKeepsVelocities() {
        const Fields f = fieldsOf({eastward()}, {.cell = 1, .from = 1, .to = 2});
        QCOMPARE(f.frames, 2U);
        QCOMPARE(at(f, f.density, 0.5, 0.5), 0.5);
        QCOMPARE(at(f, f.speed, 0.5, 0.5), 0.6);
        QCOMPARE(at(f, f.speed, 1.5, 0.5), 1.2);
        QCOMPARE(at(f, f.samples, 3.5, 0.5), 0);
    }

    void cellsIncludeTheirLowerAndLeftEdges() {
        const Fields f = fieldsOf({{{{0.3, 0.7}}, 1}, {{{-0.1, -0.001}}, 1}}, {.cell = 0.1});
        QCOMPARE(at(f, f.density, 0.35, 0.75), 100.0);
        QCOMPARE(at(f, f.samples, -0.05, -0.05), 1);
        const Fields shifted = fieldsOf({{{{1.25, 0.4}}, 1}}, {.cell = 1, .origin = {0.25, -7.5}});
        QCOMPARE(at(shifted, shifted.samples, 1.75, 0), 1);
    }

    void cutCellsAndSamplesInWallsStayFinite() {
        const Region floor =
            regionFromWkt("POLYGON ((0 0, 4 0, 0 4, 0 0), (1.25 1.25, 1.75 1.25, 1.75 1.75, 1.25 1.25))");
        const Fields f = fieldsOf({{{{3.5, 3.5}}, 1}, {{{0.1, 3.1}}, 1}}, {.cell = 1}, floor);
        QCOMPARE(f.grid.cells.size(), 10U + 1);
        QCOMPARE(at(f, f.walkableFraction, 0.5, 3.5), 0.5);
        QCOMPARE(at(f, f.density, 0.5, 3.5), 1);
        QCOMPARE(at(f, f.walkableFraction, 1.5, 1.5), 0.875);
        QCOMPARE(at(f, f.walkableFraction, 3.5, 3.5), 0);
        QCOMPARE(at(f, f.samples, 2.5, 2.5), kNoCell);
        for (const Field* field : f.all()) QVERIFY(field->values.allFinite());
    }

    void densitySumsToTheHeadCountAndFractionsToTheFloor() {
        const auto property = [] {
            detail::Random random(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
            const Eigen::Affine2d place =
                Eigen::Translation2d(5e6 * random.inDisc()) * Eigen::Rotation2Dd(random.uniform());
            const Scenario site =
                transformed({.walkable = box(0, 0, 9, 7), .obstacles = {box(1, 1, 1.01, 6)}}, place);
            const FieldOptions options{.cell = 0.1 + 2 * random.uniform(), .origin = random.inDisc()};
            std::vector<Track> tracks(20);
            double samples = 0;
            for (Track& track : tracks) {
                track.positions.resize(&track == tracks.data() ? 10 : 1 + random.below(10));
                for (Point& position : track.positions) position = place * Point(12 * random.inDisc());
                samples += static_cast<double>(track.positions.size());
            }
            const Fields f = fieldsOf(tracks, options, floorOf(site));
            RC_ASSERT(std::abs(f.density.values.sum() * options.cell * options.cell - samples / 10) < 1e-9);
            RC_ASSERT(std::abs(f.walkableFraction.values.sum() * options.cell * options.cell - (63 - 0.05)) <
                      1e-4);
        };
        QVERIFY(rc::check(property));
    }

    void aWindowOfAHistoryEqualsThatOfAllItsFrames() {
        HistoryReader history("tests/fixtures/history-1.throng");
        const std::vector<std::optional<double>> exitTimes(history.record().people.size());
        const FieldOptions window{.from = 9.2, .to = 10.4};
        FieldAccumulator accumulator(floorOf(history.record().scenario), window, 0.2, exitTimes);
        for (Frame frame; history.next(frame);) accumulator.add(frame);
        const Fields streamed = accumulator.finish();
        const Fields sought = computeFields(history, window);
        QCOMPARE(sought.frames, 7U);
        QCOMPARE_GT(sought.speed.values.sum(), 0);
        QVERIFY((sought.speed.values == streamed.speed.values).all());
        QVERIFY((sought.density.values == streamed.density.values).all());
    }

    void badOptionsAreRefused() {
        const auto refusal = [](const FieldOptions& options, const Region& floor = box(0, 0, 4, 2)) {
            return refusalOf([&] { return fieldsOf({eastward()}, options, floor); });
        };
        CHECK_CONTAINS(refusal({.cell = 0}), "cell size: 0 is outside");
        CHECK_CONTAINS(refusal({.cell = std::nan("")}), "cell size");
        CHECK_CONTAINS(refusal({.cell = 0.05}, box(0, 0, 1000, 1000)), "more than the limit");
        CHECK_CONTAINS(refusal({.from = 3, .to = 2}), R"(start time: 3 s is after "end time" 2 s)");
        CHECK_CONTAINS(refusal({.from = 1.2, .to = 1.8}), "no frame lies in this time window");
    }
};

QTEST_APPLESS_MAIN(FieldsTest)
#include "fields_test.moc"
