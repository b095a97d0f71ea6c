#include "analysis/fields/recorder.hpp"

#include <tbb/task_arena.h>

#include "analysis/export/tables.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

std::string tablesOf(const Analysis& analysis) {
    std::ostringstream out;
    writePeopleCsv(out, analysis.record);
    writeDoorsCsv(out, analysis.measures);
    writeRoomsCsv(out, analysis.measures);
    writeLinesCsv(out, analysis.record, analysis.measures);
    writeAreasCsv(out, analysis.measures);
    writeSummaryJson(out, analysis.record, analysis.fields, {.measures = &analysis.measures});
    return out.str();
}

bool areIdentical(const Fields& a, const Fields& b) {
    return a.grid.cells == b.grid.cells &&
           std::ranges::equal(a.all(), b.all(), [](const Field* one, const Field* other) {
               return (one->values == other->values).all() && (one->hasData == other->hasData).all();
           });
}

Analysis recordInto(const std::filesystem::path& file, Simulation simulation, const FieldOptions& options,
                    double until) {
    Recorder recorder(file, simulation.record(), options);
    run(simulation, {.until = until, .frames = &recorder});
    return recorder.finish();
}

}  // namespace

class RecorderTest : public QObject {
    Q_OBJECT

private slots:
    void itGivesWhatTheHistoryGives_data() {
        QTest::addColumn<double>("until");
        for (const char* fixture : {"", "-doors", "-gauges", "-passages", "-steering"}) {
            for (const double until : {4.0, 60.0})
                QTest::addRow("tests/fixtures/scenario-1%s.json %g", fixture, until) << until;
        }
    }

    void itGivesWhatTheHistoryGives() {
        QFETCH(const double, until);
        const std::string tag = QTest::currentDataTag();
        const World world(loadScenario(tag.substr(0, tag.find(' '))));
        const FieldOptions everything{.cell = 0.7,
                                      .from = 1,
                                      .to = 6,
                                      .diagnostics = true,
                                      .voronoi = true,
                                      .crowding = true,
                                      .speedWindow = 1};
        for (const FieldOptions& options : {FieldOptions(), everything}) {
            const Scratch scratch;
            const Analysis summed = recordInto(scratch / "h", Simulation(world), options, until);
            HistoryReader history(scratch / "h");
            const Analysis read =
                analyse(history, options, history.record().scenario.gauges).value_or(Analysis());
            QCOMPARE_GT(summed.fields.samples.values.sum(), 0);
            QVERIFY(areIdentical(summed.fields, read.fields));
            QCOMPARE(tablesOf(summed), tablesOf(read));
        }
    }

    void thePlayerEntersNoField() {
        const Scratch scratch;
        Simulation simulation{World(doorScene(1, 5))};
        simulation.takeControl(2);
        QCOMPARE(recordInto(scratch / "h", std::move(simulation), {}, 0).fields.samples.values.sum(), 4);
    }

    void aCrowdOfSeveralBlocksIsRecordedAlikeOnAnyThreads() {
        const Scratch scratch;
        const World world(hall(20'000, 1));
        const auto on = [&](int threads) {
            return tbb::task_arena(threads).execute([&] {
                return recordInto(scratch / std::to_string(threads), Simulation(world), {.cell = 2}, 1.5);
            });
        };
        const Analysis serial = on(1);
        QVERIFY(serial.fields.timeToExit.hasData.any());
        QVERIFY(areIdentical(serial.fields, on(2).fields));
        QVERIFY(contentOf(scratch / "1") == contentOf(scratch / "2"));
    }

    void aWindowAfterTheRunIsRefusedAndTheHistoryIsWhole() {
        const Scratch scratch;
        CHECK_CONTAINS(refusalOf([&] {
                           recordInto(scratch / "h", Simulation(World(doorScene(1, 5))), {.from = 99}, 60);
                       }),
                       "after the last frame");
        QCOMPARE(HistoryReader(scratch / "h").record().outcome.status, Status::Complete);
    }
};

QTEST_APPLESS_MAIN(RecorderTest)
#include "recorder_test.moc"
