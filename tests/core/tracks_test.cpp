#include <zlib.h>

#include "core/history/history_file.hpp"
#include "core/import/track_history.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;
using imports::ImportedRun;
using imports::TrackOptions;

namespace {

/// Each sample as "time id x y", by way of a history.
std::string samplesIn(const std::filesystem::path& file, const TrackOptions& options = {}) {
    const Scratch scratch;
    ImportedRun(file, options).writeHistory(scratch / "tracks.throng");
    HistoryReader history(scratch / "tracks.throng");
    const std::vector<std::string> ids = history.record().source.value_or(Source()).ids;
    std::string text;
    for (Frame frame; history.next(frame);) {
        for (std::size_t i = 0; i < frame.ids.size(); ++i)
            text += std::format("{:.2f} {} {:.2f} {:.2f}; ", frame.time, ids.at(frame.ids[i]),
                                frame.positions[i].x(), frame.positions[i].y());
    }
    return text;
}

std::string refusalOf(const std::filesystem::path& file, const TrackOptions& options) {
    try {
        const ImportedRun run(file, options);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

std::string warningsOf(const ImportedRun& run) {
    std::string text;
    for (const std::string& warning : run.record().outcome.warnings) text += warning + '\n';
    return text;
}

constexpr const char* kSamples = "1.00 2 1.00 2.00; 1.50 2 1.50 2.00; 1.50 10 3.00 4.25; ";
constexpr const char* kCrowdIt = "pedID,time,posX,posY\n2,1,1,2\n2,1.5,1.5,2\n10,1.5,3,4.25\n";

}  // namespace

class TracksTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private slots:
    void everyFormGivesTheSameSamples_data() {
        QTest::addColumn<QByteArray>("content");
        const auto row = [](const char* name, const char* content) {
            QTest::newRow(name) << QByteArray(content);
        };
        row("archive in cm",
            "# framerate: 2 fps\n# id frame x/cm y/cm z/cm\n2 2 100 200 180\n2 3 150 200 180\n10 3 300 425 "
            "170");
        row("any order", "#framerate: 2\n#unit: m\n10\t3\t3\t4.25\n2\t3\t1.5\t2\n2\t2\t1\t2\n");
        row("a German spreadsheet",
            "\xEF\xBB\xBFRun 7\r\n;;;\r\nY [m];X [m];Time "
            "[s];ID\r\n2;1;1;2\r\n\r\n2;1,5;1,5;2\r\n4,25;3;1,5;10\r\n");
        row("milliseconds",
            "agent_id,time_ms,x_mm,y_mm\r2,1000,1000,2000\r2,1500,1500,2000\r10,1500,3000,4250");
        row("Pathfinder in feet",
            "\"t\",\"id\",\"name\",\"x\",\"y\"\n\"s\",\"\",\"\",\"ft\",\"ft\"\n1,2,\"a, b\",3.2808,6.5617\n"
            "1.5,2,\"a, b\",4.9213,6.5617\n1.5,10,\"c\",9.8425,13.9436\n");
        row("Pathfinder JSON",
            "{\"2\": {\"1.0\": {\"position\": {\"x\": 1, \"y\": 2}}, \"1.5\": {\"position\": {\"x\": 1.5, "
            "\"y\": 2}}},"
            "\"10\": {\"1.5\": {\"position\": {\"x\": 3, \"y\": 4.25}}}}");
        row("crowd:it", kCrowdIt);
    }

    void everyFormGivesTheSameSamples() {
        QFETCH(const QByteArray, content);
        QCOMPARE(samplesIn(scratch_.write("tracks", content.toStdString())), kSamples);
    }

    void gzipIsReadUnlessCutShort() {
        const std::filesystem::path file = scratch_ / "tracks.csv.gz";
        gzFile out = gzopen(file.c_str(), "wb");
        gzputs(out, kCrowdIt);
        gzclose(out);
        QCOMPARE(samplesIn(file), kSamples);
        resize_file(file, file_size(file) - 10);
        CHECK_CONTAINS(refusalOf(file, {}), "cut short");
    }

    void anIdOfNothingButZerosIsPersonZero() {
        const auto file = scratch_.write("zero.txt", "0 0 1 1\n.00 1 2 1\n00 2 3 1\n");
        QCOMPARE(ImportedRun(file, {"m", 1}).record().people.size(), 1);
    }

    void aRowOfTotalsIsNoPerson() {
        const auto file = scratch_.write("sums.csv", "id,frame,x,y\nann,1,1,1\nann,2,2,1\nTotal,3,3,2\n");
        CHECK_CONTAINS(refusalOf(file, {"m", 1}), "line 4: \"Total\" looks like a summary");
    }

    void footstepsAreInterpolated() {
        const auto file = scratch_.write(
            "steps.traj",
            "pedestrianId simTime endTime-PID1 startX-PID1 startY-PID1\n1 0.2 1 0 0\n1 1.2 2 2 1\n");
        QCOMPARE(samplesIn(file, {.frameRate = 2}), "0.50 1 0.60 0.30; 1.00 1 1.60 0.80; ");
    }

    void sparseFramesKeepTheirTimesAndGapsStayEmpty() {
        const auto file =
            scratch_.write("sparse.csv", "id,frame,x,y\n1,5,0,0\n1,15,1,0\n1,25,2,0\n1,45,4,0\n1,55,,\n");
        const TrackOptions options{.unit = "m", .frameRate = 10};
        QCOMPARE(samplesIn(file, options),
                 "0.50 1 0.00 0.00; 1.50 1 1.00 0.00; 2.50 1 2.00 0.00; 4.50 1 4.00 0.00; ");
        const std::string warnings = warningsOf(ImportedRun(file, options));
        CHECK_CONTAINS(warnings, "gaps of 1 samples");
        CHECK_CONTAINS(warnings, "1 rows have no position");
    }

    void whatIsMissingIsAskedForByItsSetting() {
        const std::string refusal = refusalOf(scratch_.write("bare.txt", "1 0 0 0\n1 1 5 0\n"), {});
        CHECK_CONTAINS(refusal, "unit: bare.txt does not say its unit");
        CHECK_CONTAINS(refusal, "frame rate: bare.txt does not say its frame rate");
    }

    void aFloorInAnotherUnitIsNoticed() {
        const auto floor = scratch_.write("floor.wkt", "POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0))");
        const auto file = scratch_.write("far.txt", "1 0 100 100\n1 1 150 100\n1 2 210 100\n");
        CHECK_CONTAINS(refusalOf(file, {"m", 2, floor}), "3 of 3 samples lie outside the floor");
        CHECK_CONTAINS(warningsOf(ImportedRun(file, {"cm", 2, floor})),
                       "1 of 3 samples lie outside the floor");
    }

    void badTablesAreRefusedWithTheirPlace_data() {
        QTest::addColumn<QByteArray>("content");
        const auto row = [](const char* message, const char* content) {
            QTest::newRow(message) << QByteArray(content);
        };
        row("line 3: x is \"one\"", "id,frame,x,y\n1,0,0,0\n1,1,one,0\n");
        row("line 3: has 6 values", "id,frame,x,y\n1,0,0,0\n1,1,0,5,0,5\n");
        row("line 2: the frame is 0.5", "id,frame,x,y\n1,0.5,0,0\n");
        row("line 3: x is \"1,234\", but", "id;frame;x;y\n1;0;0.5;0\n1;1;1,234;0\n");
        row("two columns could be x", "id,frame,x,pos_x,y\n1,0,0,0,0\n");
        row("person 1 is in two places at frame 0", "id,frame,x,y\n1,0,0,0\n1,0,1,0\n");
        row("is a frame or time mistyped?", "id,frame,x,y\n1,0,0,0\n1,1,0,0\n1,2,0,0\n1,99999999,0,0\n");
        row("holds no rows below its header", "id,frame,x,y\n");
        row("holds no trajectories", "");
    }

    void badTablesAreRefusedWithTheirPlace() {
        QFETCH(const QByteArray, content);
        CHECK_CONTAINS(
            refusalOf(scratch_.write("bad.csv", content.toStdString()), {.unit = "m", .frameRate = 1}),
            QTest::currentDataTag());
    }

    void theStoredImportOpens() {
        HistoryReader history("tests/fixtures/history-2-imported.throng");
        const Source source = history.record().source.value_or(Source());
        QCOMPARE(source.ids, (std::vector<std::string>{"2", "10"}));
        QCOMPARE(history.record().scenario.gauges.lines.at(0).line.from, Point(1.2, 0));
        QCOMPARE(area(history.record().scenario.gauges.areas.at(0).area), 4);
        Frame frame;
        history.seek(1);
        QVERIFY(history.next(frame));
        QCOMPARE(frame.time, 1.5);
        QVERIFY(frame.positions.at(1).isApprox(Point(3, 4.25)));
    }

    void theOrderOfColumnsIsHonouredOrQuestioned() {
        std::string rows;  // four people in single file, with the frame first
        for (int frame = 0; frame < 12; ++frame) {
            for (int id = 1; id <= 4; ++id) rows += std::format("{} {} {} 1\n", frame, id, 0.5 * frame - id);
        }
        Scratch scratch;
        const TrackOptions options{"m", 2.5};
        const std::string right = samplesIn(scratch.write("a.txt", "frame id x y\n" + rows), options);
        CHECK_CONTAINS(right, "4.40 4 1.50 1.00; ");
        for (const std::string header :
             {"# columns: frame id x y\n", "% Format = frame, id, x, y\n",
              "# column 1: frame\n# column 2: id\n# column 3: x [m]\n# Column 4: y [m]\n"})
            QCOMPARE(samplesIn(scratch.write("b.txt", header + rows), options), right);
        CHECK_CONTAINS(refusalOf(scratch.write("c.txt", rows), options), "seems to begin with the frame");
        const auto with = [](const char* columns) {
            return TrackOptions{.unit = "m", .frameRate = 2.5, .columns = columns};
        };
        QCOMPARE(samplesIn(scratch / "c.txt", with("Frame,id,x,y")), right);
        QCOMPARE(samplesIn(scratch.write("f.txt", "id frame x y\n" + rows), with("frame id x y")), right);
        CHECK_CONTAINS(refusalOf(scratch / "c.txt", with("frame,id,x")), "columns: must name id");
        CHECK_CONTAINS(refusalOf(scratch / "c.txt", with("frame,id,x,z,y")),
                       "names 5 columns, but line 1 has 4");
        CHECK_CONTAINS(refusalOf(scratch.write("d.txt", "# these are frame id x y\n" + rows), options),
                       "only the names of the columns");
        CHECK_CONTAINS(
            refusalOf(scratch.write("e.txt", "# column 1: tick\n# column 2: id\n" + rows), options),
            "the notes on the columns");
    }

    void aLastFootstepIsWalkedToItsEnd() {
        Scratch scratch;
        const auto file = scratch.write("a.traj",
                                        "pedestrianId simTime endTime-PID1 startX-PID1 startY-PID1 endX-PID1 "
                                        "endY-PID1\n1 1 1.5 0 2 0.7 2\n1 1.5 2 0.7 2 1.4 2\n");
        QCOMPARE(samplesIn(file, {.frameRate = 2}), "1.00 1 0.00 2.00; 1.50 1 0.70 2.00; 2.00 1 1.40 2.00; ");
    }

    void storeysAreWarnedOfAndBodyHeightsAreNot() {
        Scratch scratch;
        CHECK_CONTAINS(
            warningsOf(ImportedRun(scratch.write("a.csv", "t,id,x,y,z\n0,1,0,0,0\n0,2,1,1,3.5\n"), {"m"})),
            "z runs from 0 to 3.5 m");
        QVERIFY(warningsOf(
                    ImportedRun(scratch.write("b.csv", "t,id,x,y,z\n0,1,0,0,120\n0,2,90,90,201\n"), {"cm"}))
                    .find("storeys") == std::string::npos);
    }
};

QTEST_GUILESS_MAIN(TracksTest)
#include "tracks_test.moc"
