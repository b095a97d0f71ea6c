#include "analysis/replay/replay.hpp"

#include "analysis/fields/accumulator.hpp"
#include "analysis/measures/curves.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::detail;
using namespace throng::test;

namespace {

/// Person 0 walks east at 0.5 m/s and leaves at 13.1 s. Person 1 stands.
Frame frameNumber(int number) {
    const double time = 0.2 * number;
    return time < 13.1 ? Frame{time, {0, 1}, {{1 + time / 2, 5}, {2, 2}}} : Frame{time, {1}, {{2, 2}}};
}

RunRecord walkAndStand() {
    return {.scenario = doorScene(1),
            .frameInterval = 0.2,
            .people = {{.departure = Departure{0, 13.1}}, {}},
            .outcome = {.endTime = 24}};
}

}  // namespace

class ReplayTest : public QObject {
    Q_OBJECT

private slots:
    void anyMomentComesInAnyOrder() {
        const Scratch scratch;
        const RunRecord record = walkAndStand();
        HistoryWriter writer(scratch / "h.throng", record);
        for (int number = 0; number <= 120; ++number) {
            writer.add(frameNumber(number));
            if (number == 6) writer.flush();
            if (number == 9) QCOMPARE(HistoryReader(scratch / "h.throng").frameCount(), 7U);
        }
        writer.finish();
        HistoryReader history(scratch / "h.throng");
        Replay replay(history);
        for (const double time : {12.33, 0.0, 0.1, 13.05, 11.4, 11.5, 1.3, 6.0}) {
            const Moment moment = replay.at(time, time > 5);
            QCOMPARE(moment.ids, (std::vector<std::uint32_t>{0, 1}));
            CHECK_NEAR(moment.positions[0].x(), 1 + time / 2, 1e-9);
            CHECK_NEAR(moment.speeds[0], 0.5, 1e-9);
            QCOMPARE(moment.speeds[1], 0);
            if (time > 5)
                CHECK_NEAR(moment.earlier.back()[0].x(), 1 + (time - kTrailSeconds + 0.3) / 2, 0.151);
        }
        for (const double time : {13.1, 24.0, 1e9})
            QCOMPARE(replay.at(time, true).ids, std::vector<std::uint32_t>{1});
        const std::vector<Point> path = pathOf(history, 0);
        QCOMPARE(path.size(), 66U);
        CHECK_NEAR(path.back().x(), 7.5, 1e-9);

        std::stop_source stop;  // NOLINT(misc-const-correctness): request_stop is const in libstdc++ only
        stop.request_stop();
        QVERIFY(!computeFieldsUnlessStopped(history, {}, stop.get_token()));
    }

    void aLookAtGrowingFieldsDoesNotChangeThem() {
        FieldAccumulator accumulator(walkAndStand(), {.cell = 5});
        for (int number = 0; number < 10; ++number) {
            accumulator.add(frameNumber(number));
            QCOMPARE(accumulator.soFar().samples.values.sum(), 2 * (number + 1));
        }
        const Fields fields = accumulator.finish();
        QCOMPARE(fields.samples.values.sum(), 20);
        CHECK_NEAR(fields.timeToExit.values[2], 13.1 - 0.9, 1e-9);
    }

    void curvesCountEveryone() {
        RunRecord record{.scenario = doorScene(1), .outcome = {.endTime = 60}};
        for (int i = 0; i < 100; ++i) record.people.push_back({.departure = Departure{0, 0.25 + 0.5 * i}});
        QCOMPARE(curvesOf(record).times.back(), 49.75);
        record.people.emplace_back();
        const Curves curves = curvesOf(record);
        QCOMPARE(curves.times.size(), 301U);
        QCOMPARE(curves.remaining.front(), 101);
        QCOMPARE(curves.remaining[50], 81);
        QCOMPARE(curves.remaining.back(), 1);
        for (const int at : {0, 100}) CHECK_NEAR(curves.flows[0][at], 2, 1e-9);
        QCOMPARE(curves.flows[0].back(), 0);
    }
};

QTEST_APPLESS_MAIN(ReplayTest)
#include "replay_test.moc"
