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
        QCOMPARE(
            samplesIn(file, {.frameRate = 4}),
            "0.25 1 0.10 0.05; 0.50 1 0.60 0.30; 0.75 1 1.10 0.55; 1.00 1 1.60 0.80; 1.25 1 2.00 1.00; ");
        QCOMPARE(samplesIn(file, {.frameRate = 2}), "0.50 1 0.60 0.30; 1.00 1 2.00 1.00; ");
    }

    void sparseFramesKeepTheirTimesAndGapsStayEmpty() {
        const auto file =
            scratch_.write("sparse.csv", "id,frame,x,y\n1,5,0,0\n1,15,1,0\n1,25,2,0\n1,45,4,0\n1,55,,\n");
        const TrackOptions options{.unit = "m", .frameRate = 10};
        QCOMPARE(samplesIn(file, options),
                 "0.50 1 0.00 0.00; 1.50 1 1.00 0.00; 2.50 1 2.00 0.00; 4.50 1 4.00 0.00; ");
        const std::string warnings = warningsOf(ImportedRun(file, options));
        CHECK_CONTAINS(warnings, "gaps of 1 sample in all");
        CHECK_CONTAINS(warnings, "1 row has no position");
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
              "# col0=frame col1=id col2=x col3=y\n", "# Columns: 1:frame, 2:id, 3:x [m], 4:y [m]\n",
              "# (1) frame (2) id (3) x (4) y\n",
              "# 1. frame number\n# 2. pedestrian ID\n# 3. x position (m)\n# 4. y position (m)\n",
              "# 1st column: frame\n# 2nd column: id\n# 3rd column: x in m\n# 4th column: y in m\n",
              "% 1 - frame\n% 2 - id\n% 3 - x\n% 4 - y\n",
              "# 2024-05-01 10:15:00, cameras 1-4\n# 1) lens corrected\n# frame id x y\n",
              "# column 1: frame\n# column 2: id\n# column 3: x [m]\n# Column 4: y [m]\n"})
            QCOMPARE(samplesIn(scratch.write("b.txt", header + rows), options), right);
        for (const std::string prose : {"# first frame 0, last frame 100, max id 5, x 0..12, y 21..25\n",
                                        "# 2024-05-02: id swaps fixed\n", "# v2: id swaps fixed\n",
                                        "# Time 0 is the alarm. Person 3 stands at x = 0, y = 23\n"}) {
            QCOMPARE(
                samplesIn(scratch.write("p.txt", std::format("{}frame id x y\n{}", prose, rows)), options),
                right);
            CHECK_CONTAINS(refusalOf(scratch.write("p.txt", prose + rows), options),
                           "seems to begin with the frame");
        }
        CHECK_CONTAINS(refusalOf(scratch.write("c.txt", rows), options), "seems to begin with the frame");
        const auto with = [](const char* columns) {
            return TrackOptions{.unit = "m", .frameRate = 2.5, .columns = columns};
        };
        QCOMPARE(samplesIn(scratch / "c.txt", with("Frame,id,x,y")), right);
        QCOMPARE(samplesIn(scratch.write("f.txt", "id frame x y\n" + rows), with("frame id x y")), right);
        CHECK_CONTAINS(refusalOf(scratch / "c.txt", with("frame,id,x")), "columns: must name id");
        CHECK_CONTAINS(refusalOf(scratch / "c.txt", with("frame,id,x,z,y")),
                       "names 5 columns, but line 1 has 4");
        QCOMPARE(samplesIn(scratch.write("g.txt", "# these are frame id x y\n" + rows), options), right);
        CHECK_CONTAINS(refusalOf(scratch.write("d.txt", "# here come frame id x y\n" + rows), options),
                       "only the names of the columns");
        CHECK_CONTAINS(
            refusalOf(scratch.write("e.txt", "# column 1: tick\n# column 2: id\n" + rows), options),
            "the notes on the columns");
    }

    void aClocksTimesCountFromTheEarliest() {
        const auto table = [&](const char* later, const char* earlier) {
            return scratch_.write(
                "clock.csv",
                std::format("id;timestamp;x/m;y/m\n1;{0};1;0\n2;{0};1;3\n1;{1};0;0\n", later, earlier));
        };
        for (const auto& [later, earlier] :
             {std::pair("2025-01-01 00:00:00.25", "2024-12-31 23:59:59.5"),
              {"2024-10-27T02:00:00.250+01:00", "2024-10-27T02:59:59.500+02:00"},
              {"2024-05-01T12:15:01+0200", "2024-05-01T10:15:00.25Z"},
              {"2024-05-01 12:15:01 +0200", "2024-05-01 10:15:00.25 UTC"},
              {"10:00:00,25", "9:59:59,5"}}) {
            QCOMPARE(samplesIn(table(later, earlier)),
                     "0.00 1 0.00 0.00; 0.75 1 1.00 0.00; 0.75 2 1.00 3.00; ");
            CHECK_CONTAINS(warningsOf(ImportedRun(table(later, earlier), {})),
                           std::string("seconds from ") + earlier);
        }
        CHECK_CONTAINS(refusalOf(table("00:00:00.25", "23:59:59.5"), {}), "may span midnight");
        CHECK_CONTAINS(refusalOf(table("05/01/2024 10:15:01", "05/01/2024 10:15:00"), {}),
                       "line 2: the time is");
        CHECK_CONTAINS(refusalOf(table("2024-05-01 10:15:01", "10:15:00"), {}), "line 4: the time is");
        CHECK_CONTAINS(refusalOf(table("10:15:01", "7"), {}), "line 4: the time is");
        CHECK_CONTAINS(refusalOf(table("7", "10:15:01"), {}), "line 4: time is");
    }

    void aClockIsFoundInAnyTable() {
        const TrackOptions options{.unit = "m", .frameRate = 16};
        for (const char* table :
             {"id,frame,time,x,y\n1,0,10:15:00.0,0,0\n1,1,10:15:00.5,1,0\n",
              "id datetime x y\n1 2024-05-01 10:15:00 0 0\n1 2024-05-01 10:15:00.5 1 0\n",
              "# id time x y\n1 2024-05-01 10:15:00 0 0\n1 2024-05-01 10:15:00.5 1 0\n",
              "id,date,time,x,y\n1,2024-12-31,23:59:59.5,0,0\n1,2025-01-01,00:00:00,1,0\n"})
            QCOMPARE(samplesIn(scratch_.write("clock", table), options),
                     "0.00 1 0.00 0.00; 0.50 1 1.00 0.00; ");
        CHECK_CONTAINS(refusalOf(scratch_.write("clock", "10:15:00.0 1 0 0\n10:15:00.5 1 1 0\n"), options),
                       "as in time,id,x,y");
        const auto coarse =
            scratch_.write("clock", "id,frame,time,x,y\n1,0,10:15:00,0,0\n1,8,10:15:00,1,0\n");
        QCOMPARE(samplesIn(coarse, options), "0.00 1 0.00 0.00; 0.50 1 1.00 0.00; ");
        CHECK_CONTAINS(warningsOf(ImportedRun(coarse, options)), "the frames tell the time");
    }

    void aLastFootstepIsWalkedToItsEnd() {
        Scratch scratch;
        const auto file = scratch.write("a.traj",
                                        "pedestrianId simTime endTime-PID1 startX-PID1 startY-PID1 endX-PID1 "
                                        "endY-PID1\n1 1 1.5 0 2 0.7 2\n1 1.5 2 0.7 2 1.4 2\n");
        QCOMPARE(samplesIn(file, {.frameRate = 2}), "1.00 1 0.00 2.00; 1.50 1 0.70 2.00; 2.00 1 1.40 2.00; ");
    }

    void aLastRowBetweenFramesKeepsItsTimeAndPlace() {
        for (const double end : {3.1, 3.4, 3.775}) {
            const auto file = scratch_.write(
                "end.csv", std::format("t,id,x/m,y/m\n0,1,0,0\n1,1,1,0\n2,1,2,0\n3,1,3,0\n{0},1,{0},0\n"
                                       "0,2,0,1\n2,2,2,1\n3,2,3,1\n",
                                       end));
            const ImportedRun run(file, {});
            QCOMPARE(run.record().people.at(0).departure.value_or(Departure()).time, end);
            QCOMPARE(run.record().outcome.endTime, end);
            QCOMPARE(run.record().people.at(0).distance.value_or(0), end);
            CHECK_CONTAINS(samplesIn(file),
                           std::format("3.00 1 3.00 0.00; 3.00 2 3.00 1.00; 4.00 1 {:.2f} 0.00; ", end));
            CHECK_CONTAINS(warningsOf(run), "1 track ends between two frames");
            CHECK_CONTAINS(warningsOf(run), "gaps of 1 sample in all");
        }
    }

    void everyRowThatMakesNoSampleIsCounted_data() {
        QTest::addColumn<QByteArray>("content");
        const auto row = [](const char* warning, const char* content) {
            QTest::newRow(warning) << QByteArray(content);
        };
        row("2 rows have no position", "1 0 NA NA\n1 1 ? ?\n1 2 0 0\n1 3 1 0\n");
        row("1 row has no position", "timestep_time;person_id;person_x;person_y\n0;;;\n1;a;0;0\n2;a;1;0\n");
        row("2 rows begin with # or %", "id,frame,x,y\n#1,0,0,0\n1,1,1,0\n# a note\n# 1,2,2,0\n1,3,3,0\n");
        row("1 row repeats another", "id,frame,x,y\n1,0,0,0\n1,0,0,0\n");
        row("3 of 5 rows fall between frames",
            "id,t,x,y\n1,0,0,0\n1,0.9,1,0\n1,2,2,0\n1,2.4,3,0\n1,3.7,4,0\n");
        row("1 gap of over", "id,t,x,y\n1,0,0,0\n1,0.6,1,0\n1,2,2,0\n1,2.4,3,0\n1,63.7,4,0\n");
        row("1 sample is left out, since a later one",
            R"({"1": {"0": {"position": {"x": 0, "y": 0}}, "0": {"position": {"x": 1, "y": 0}}}})");
        row("1 person has no position", R"({"1": {"0": {"position": {"x": 0, "y": 0}}}, "2": {}})");
    }

    void everyRowThatMakesNoSampleIsCounted() {
        QFETCH(const QByteArray, content);
        CHECK_CONTAINS(warningsOf(ImportedRun(scratch_.write("rows", content.toStdString()), {"m", 1})),
                       QTest::currentDataTag());
    }

    void otherToolsTablesAreReadRightOrRefused_data() {
        QTest::addColumn<QByteArray>("header");
        QTest::addColumn<QByteArray>("row");  // of 0 id, 1 frame, 2 time, 3 x, 4 y, 5 x in mm and 6 y in mm
        QTest::addColumn<QByteArray>("refusal");
        QTest::addColumn<QByteArray>("columns");  // that settle it
        const auto add = [](const char* name, const char* header, const char* row, const char* refusal = "",
                            const char* columns = "") {
            QTest::newRow(name) << QByteArray(header) << QByteArray(row) << QByteArray(refusal)
                                << QByteArray(columns);
        };
        add("ETH obsmat", "",
            "   {1:.7e}   {0:.7e}   {3:.7e}   0.0000000e+00   {4:.7e}   1.2e+00   0.0e+00   0.0e+00",
            "obsmat files are frame,id,x,z,y", "frame,id,x,z,y");
        add("TrajNet", "", "{1:.1f}\t{0:.1f}\t{3}\t{4}", "begin with the frame", "frame,id,x,y");
        add("ATC", "", "{2},{0},{5},{6},1650.2,1250,0.1,0.1", "as in time,id,x,y", "time,id,x/mm,y/mm,z/mm");
        add("Stanford Drone", "", "{0} {5:.0f} {6:.0f} 900 900 {1} 0 0 1 \"Pedestrian\"", "boxes in pixels");
        add("PeTrack", "# z: can be 3d position or height of person\n# id frame x/mm y/mm z/mm markerID\n",
            "{0} {1} {5} {6} 1760 9");
        add("JuPedSim",
            "#ID: the agent ID\n#FR: the current frame\n#X,Y,Z: the agents coordinates (in metres)\n\n"
            "#ID\tFR\tX\tY\tZ\tA\tB\tANGLE\tCOLOR\n",
            "{0}\t{1}\t{3}\t{4}\t0.00\t0.2\t0.2\t-90.00\t0");
        add("SUMO", "timestep_time;person_angle;person_edge;person_id;person_pos;person_x;person_y\n",
            "{2};90;E0;{0};3;{3};{4}");
        add("SUMO's XML", "<?xml version=\"1.0\"?>\n", R"(<person id="{0}" x="{3}" y="{4}"/>)", "xml2csv");
        add("y upwards", "Frame Number,Agent ID,X Position,Y Position,Z Position,Time\n",
            "{1},{0},{3},0,{4},00:00:01", "y seems to point upwards", "frame,id,x,z,y");
        add("inD", "recordingId,trackId,frame,xCenter,yCenter\n", "7,{0},{1},{3},{4}");
        add("a log", "timestamp,pedestrian_id,PosX,PosY\n", "{2},{0},{3},{4}");
        add("unknown names", "Bild;Nummer;Ost;Nord\n", "{1};{0};{3};{4}", "the header on line 1",
            "frame,id,x,y");
        add("a comment with some names", "# frame who east north\n", "{1} {0} {3} {4}",
            "the header on line 1", "frame,id,x,y");
        add("a numbered glossary",
            "# 1 ID  Running number\n# 2 FRAME  Frame number\n# 3 Y  North\n# 4 X  East\n", "{0} {1} {4} {3}",
            "in another order", "id,frame,y,x");
        add("a glossary with times", "# ID: a number\n# Time: since the alarm\n# X: east\n# Y: north\n",
            "{0} {2} {3} {4}", "in another order", "id,time,x,y");
        add("notes in words",
            "# column 1: id\n# column 2: time in seconds\n# column 3: x in m\n# column 4: y in m\n",
            "{0} {2} {3} {4}");
        add("hours", "id,time,x,y\n,h,m,m\n", "{0},{2},{3},{4}", "the time is in \"h\"");
    }

    void otherToolsTablesAreReadRightOrRefused() {
        QFETCH(const QByteArray, header);
        QFETCH(const QByteArray, row);
        QFETCH(const QByteArray, refusal);
        QFETCH(const QByteArray, columns);
        std::string text = header.toStdString();
        std::string right;
        for (int step = 1; step <= 8; ++step) {
            for (int person = 1; person <= 3; ++person) {
                const std::array<double, 7> v{1.0 * person,
                                              1.0 * step,
                                              0.4 * step,
                                              0.5 * step,
                                              2 * person + 0.25 * step,
                                              500.0 * step,
                                              2000.0 * person + 250 * step};
                text += std::vformat(row.toStdString() + '\n',
                                     std::make_format_args(v[0], v[1], v[2], v[3], v[4], v[5], v[6]));
                right += std::format("{:.2f} {} {:.2f} {:.2f}; ", v[2], person, v[3], v[4]);
            }
        }
        const auto file = scratch_.write("other.txt", text);
        TrackOptions options{.unit = row.contains("{5") ? "mm" : "m", .frameRate = 2.5};
        CHECK_CONTAINS(refusalOf(file, options), refusal.isEmpty() ? "accepted" : refusal.data());
        options.columns = columns.toStdString();
        if (refusal.isEmpty() || !columns.isEmpty()) QCOMPARE(samplesIn(file, options), right);
        options.columns = "frame,id,x,y";
        if (columns == "frame,id,x,z,y") CHECK_CONTAINS(refusalOf(file, options), "y is 0 in every row");
    }

    void aWrongUnitOrRateIsNoticed() {
        std::string rows = "id frame x y\n";  // at 1.25 m/s, a metre apart
        for (int frame = 0; frame < 50; ++frame)
            rows += std::format("1 {0} {1} 0\n2 {0} {1} 1\n", frame, 0.125 * frame);
        const auto file = scratch_.write("pair.txt", rows);
        QVERIFY(warningsOf(ImportedRun(file, {"m", 10})).find("check") == std::string::npos);
        CHECK_CONTAINS(refusalOf(file, {"m", 100}), "12.5 m/s, which nobody runs");
        CHECK_CONTAINS(refusalOf(file, {"cm", 10}), "people would be 0.01 m apart");
        CHECK_CONTAINS(warningsOf(ImportedRun(file, {"m", 25})), "faster than walking");
        CHECK_CONTAINS(warningsOf(ImportedRun(file, {"m", 2.5})), "slower than walking");
    }
};

QTEST_GUILESS_MAIN(TracksTest)
#include "tracks_test.moc"
