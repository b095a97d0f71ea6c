#include <QImage>
#include <QPainter>
#include <QSvgRenderer>
#include <set>

#include "core/scenario/scenario_file.hpp"
#include "tests/scene/likeness.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/program.hpp"
#include "tests/ui/three_storeys.hpp"
#include "ui/render/palette.hpp"

using namespace throng;
using namespace throng::test;
namespace fs = std::filesystem;

namespace {

double densityIn(const fs::path& fields, const Point& centre) {
    const std::string table = contentOf(fields);
    const QString row = QString::fromStdString(
        table.substr(table.find(std::format("\n{},{},", centre.x(), centre.y())), 200));
    return row.split(',').at(5).toDouble();
}

}  // namespace

class ExportTest : public QObject {
    Q_OBJECT

    Ending exportWith(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"export", scratch_ / "run/history.throng"});
        return call(arguments);
    }

    Ending exportTower(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"export", scratch_ / "tower/history.throng"});
        return call(arguments);
    }

    Scratch scratch_;

private slots:
    void initTestCase() {
        Scenario scenario = doorScene(2);
        scenario.name = "<b>&</text>";
        scenario.exits[0].name = "=1+1";
        scenario.obstacles = {box(4, 4, 6, 6)};
        QCOMPARE(call({"run", scratch_.write("s.json", toJson(scenario)), "--out", scratch_ / "run"}).status,
                 0);
        QCOMPARE(call({"run", scratch_.write("t.json", toJson(threeStoreys())), "--out", scratch_ / "tower"})
                     .status,
                 0);
    }

    void theImagesOfABuildingEqualThoseOfRun() {
        QCOMPARE(
            exportTower({"--image", scratch_ / "density.png", "--clearing", scratch_ / "levels.png"}).status,
            0);
        for (const char* name : {"density.png", "levels.png"})
            QVERIFY2(contentOf(scratch_ / name) == contentOf(scratch_ / "tower" / name), name);
        QVERIFY(!fs::exists(scratch_ / "run/levels.png"));
    }

    void aVideoShowsAllStoreysOrOne() {
        const std::vector<std::string> common{"--size", "1280x720", "--field", "none",   "--from",
                                              "10",     "--to",     "10.4",    "--time", "10"};
        for (const std::string level : {"", "landing1"}) {
            std::vector<std::string> arguments = common;
            arguments.insert(arguments.end(),
                             {"--video", scratch_ / "t.mp4", "--image", scratch_ / (level + "still.png")});
            if (!level.empty()) arguments.insert(arguments.end(), {"--level", level});
            QCOMPARE(exportTower(arguments).status, 0);
            QCOMPARE(
                call({"-y", "-i", scratch_ / "t.mp4", "-frames:v", "1", scratch_ / "t.png"}, FFMPEG).status,
                0);
            QCOMPARE_LT(shareUnlike(imageIn(scratch_ / (level + "still.png")), imageIn(scratch_ / "t.png")),
                        1e-3);
        }
        QCOMPARE_GT(shareUnlike(imageIn(scratch_ / "still.png"), imageIn(scratch_ / "landing1still.png")),
                    0.01);
    }

    void vtkReadsALayerForEachStorey() {
        // On cells of 0.2 m that start at x = 20, no two surfaces of a storey share one.
        QCOMPARE(
            exportTower({"--vti", scratch_ / "t.vti", "--fields-csv", scratch_ / "t.csv", "--cell", "0.2"})
                .status,
            0);
        const Ending ending =
            call({"tests/cli/compare_vti.py", scratch_ / "t.vti", scratch_ / "t.csv", scratch_ / "t.json"},
                 PYTHON);
        const int rows = 3 * 100 * 60 + 2 * 7 * 13 + 4 * 15 * 6;
        CHECK_CONTAINS(ending.error + ending.out, std::format("{} rows agree", rows));
    }

    void theTracksOfABuildingHaveTheElevationUnderfoot() {
        QCOMPARE(exportTower({"--trajectories", scratch_ / "t.txt"}).status, 0);
        std::istringstream text(
            contentOf(scratch_ / "t.txt").substr(contentOf(scratch_ / "t.txt").find("z/m") + 3));
        std::set<int> people;
        std::set<int> onSecond;
        int id = 0;
        for (double frame = 0, x = 0, y = 0, z = 0; text >> id >> frame >> x >> y >> z;) {
            people.insert(id);
            if (z == 6) onSecond.insert(id);
            const double rise = std::clamp(x - 20, 0.0, 3.0) / 2;
            CHECK_NEAR(std::remainder(z - (y > 5.3 ? rise : -rise), 3), 0, 0.011);
        }
        QCOMPARE(people.size(), 30U);
        QCOMPARE(onSecond.size(), 20U);

        QCOMPARE(exportTower({"--trajectories", scratch_ / "t.sqlite", "--level", "second"}).status, 0);
        QCOMPARE(call({"analyze", scratch_ / "t.sqlite", "--out", scratch_ / "second", "--no-images"}).status,
                 0);
        CHECK_CONTAINS(contentOf(scratch_ / "second/summary.json"), "\"people\": 20");
    }

    void aLevelThatCannotBeExportedIsRefused() {
        const Scratch out;
        const std::vector<std::pair<Ending, std::string>> cases{
            {exportTower({"--image", out / "a.png", "--level", "frist"}), "did you mean \"first\""},
            {exportTower({"--trajectories", out / "a.sqlite"}),
             "holds one floor; pick a level or stair with --level"},
            {exportTower({"--trajectories", out / "a.txt", "--level", "first"}), "--level: applies only"},
            {exportTower({"--image", out / "a.png", "--minus", scratch_ / "run/history.throng"}),
             "say with --level"},
            {exportWith({"--image", out / "a.png", "--minus", scratch_ / "tower/history.throng"}),
             "this one has none"},
            {exportWith({"--image", out / "a.png", "--level", "first"}), "--level: this run has no levels"},
            {exportWith({"--clearing", out / "a.png"}), "no levels"}};
        for (const auto& [ending, message] : cases) {
            CHECK_CONTAINS(ending.error, message);
            QCOMPARE(ending.status, 2);
        }
        QVERIFY(fs::is_empty(out / ""));
    }

    void exportedTracksComeBackWithTheSameFields() {
        for (const char* name : {"tracks.txt", "tracks.sqlite"}) {
            QCOMPARE(exportWith({"--trajectories", scratch_ / name}).status, 0);
            QCOMPARE(call({"analyze", scratch_ / name, "--out", scratch_ / "back", "--no-images"}).status, 0);
            QCOMPARE(exportWith({"--minus", scratch_ / "back/tracks.throng", "--to", "3", "--fields-csv",
                                 scratch_ / "less.csv"})
                         .status,
                     0);
            CHECK_CONTAINS(contentOf(scratch_ / "back/summary.json"), "\"people\": 150");
            QCOMPARE(densityIn(scratch_ / "less.csv", {9.25, 5.25}), 0);
        }
    }

    void aDifferenceIsOneFieldLessTheOther() {
        QCOMPARE(call({"run", scratch_ / "s.json", "--set", "crowds.0.count=20", "--out", scratch_ / "few",
                       "--no-images"})
                     .status,
                 0);
        QCOMPARE(exportWith({"--minus", scratch_ / "few/history.throng", "--fields-csv",
                             scratch_ / "less.csv", "--image", scratch_ / "less.png"})
                     .status,
                 0);
        const Point cell(9.25, 5.25);
        CHECK_NEAR(
            densityIn(scratch_ / "less.csv", cell),
            densityIn(scratch_ / "run/fields.csv", cell) - densityIn(scratch_ / "few/fields.csv", cell),
            1e-6);
        CHECK_CONTAINS(
            exportWith({"--minus", scratch_ / "few/history.throng", "--summary", scratch_ / "s2.json"}).error,
            "--minus: applies only");
    }

    void filesEqualThoseOfRun() {
        const Ending ending =
            exportWith({"--image", scratch_ / "time_to_exit.png", "--field", "Time_To_Exit", "--fields-csv",
                        scratch_ / "fields.csv", "--people-csv", scratch_ / "people.csv", "--curves-csv",
                        scratch_ / "curves.csv", "--quiet"});
        QCOMPARE(ending.out + ending.error, "");
        for (const char* name : {"time_to_exit.png", "fields.csv", "people.csv"})
            QVERIFY2(contentOf(scratch_ / name) == contentOf(scratch_ / "run" / name), name);
        QVERIFY(contentOf(scratch_ / "curves.csv").starts_with("time_s,remaining,flow_=1+1\n0,150,"));
    }

    void theTablesOfDoorsAndRoomsEqualThoseOfRun() {
        Scratch out;
        QCOMPARE(call({"run", out.write("s.json", toJson(twoRooms(0.2, 1.2, 30))), "--out", out / "run",
                       "--no-images"})
                     .status,
                 0);
        QCOMPARE(call({"export", out / "run/history.throng", "--doors-csv", out / "doors.csv", "--rooms-csv",
                       out / "rooms.csv"})
                     .status,
                 0);
        CHECK_CONTAINS(contentOf(out / "doors.csv"), "\ndoor,door,,1.2,30,");
        CHECK_CONTAINS(contentOf(out / "rooms.csv"), "\nwest,,100,30,");
        for (const char* name : {"doors.csv", "rooms.csv"})
            QCOMPARE(contentOf(out / name), contentOf(out / "run" / name));
    }

    void anSvgShowsWhatThePngShows() {
        const auto draw = [&](const char* name, const char* setting) {
            return call({setting, THRONG_PROGRAM, "export", scratch_ / "run/history.throng", "--image",
                         scratch_ / name, "--size", "1500x1000", "--time", "5", "--trails", "--contours",
                         "--view", "2,1,11,9"},
                        "/usr/bin/env")
                .status;
        };
        for (const char* name : {"vtk.png", "map.SVG", "map.pdf"}) QCOMPARE(draw(name, "LANG=C"), 0);
        // Three rasterisers smooth edges in three ways, so VTK and Qt are each held against Cairo.
        QCOMPARE(draw("map.png", "__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null"), 0);
        const QImage png = imageIn(scratch_ / "map.png");
        QCOMPARE(png.size(), QSize(1500, 1000));
        QImage svg(png.size(), QImage::Format_RGB32);
        QPainter painter(&svg);
        QSvgRenderer(QString::fromStdString(scratch_ / "map.SVG")).render(&painter);
        // Qt clips no SVG, so the comparison stays inside the plan's frame.
        const QRect plan(130, 130, 1170, 680);
        QCOMPARE_LT(shareUnlike(png.copy(plan), svg.copy(plan)), 0.002);
        QCOMPARE_LT(shareUnlike(png.copy(plan), imageIn(scratch_ / "vtk.png").copy(plan)), 0.002);
        QCOMPARE_GT(shareUnlike(png.copy(plan), svg.copy(plan).flipped()), 0.05);
        QVERIFY(contentOf(scratch_ / "map.pdf").starts_with("%PDF") &&
                contentOf(scratch_ / "map.pdf").ends_with("%%EOF\n"));
    }

    void vtkReadsTheFieldsAtTheirPlaces() {
        QCOMPARE(exportWith({"--vti", scratch_ / "f.vti", "--fields-csv", scratch_ / "f.csv", "--cell", "1",
                             "--origin", "0.25,0"})
                     .status,
                 0);
        const Ending ending =
            call({"tests/cli/compare_vti.py", scratch_ / "f.vti", scratch_ / "f.csv"}, PYTHON);
        QCOMPARE(ending.error + ending.out, "108 rows agree, 2 cells hidden\n");
    }

    void aVideoPlaysTheWindowAtItsSpeed() {
        QCOMPARE(exportWith({"--video", scratch_ / "-a b.mp4", "--size", "1280x720", "--from", "2", "--to",
                             "6", "--speed", "4"})
                     .status,
                 0);
        QCOMPARE(call({"-i", scratch_ / "-a b.mp4", scratch_ / "frame%d.png"}, FFMPEG).status, 0);
        QVERIFY(fs::exists(scratch_ / "frame26.png") && !fs::exists(scratch_ / "frame27.png"));
        QCOMPARE(exportWith({"--image", scratch_ / "at6.png", "--size", "1280x720", "--field", "none",
                             "--time", "6"})
                     .status,
                 0);
        QCOMPARE_LT(shareUnlike(imageIn(scratch_ / "at6.png"), imageIn(scratch_ / "frame26.png")), 1e-4);
        QCOMPARE_GT(shareUnlike(imageIn(scratch_ / "at6.png"), imageIn(scratch_ / "frame1.png")), 0.01);
    }

    void badInputWritesNothing() {
        Scratch out;
        out.write("old.csv", "old");
        const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
            {{"--image", out / "a.jpg"}, ".png or .svg or .pdf"},
            {{"--image", out / "no/a.png"}, "folder does not exist"},
            {{"--people-csv", out / "old.csv"}, "named twice"},
            {{"--rooms-csv", out / "rooms.csv"}, "has no rooms"},
            {{"--field", "densty"}, "did you mean \"density\""},
            {{"--size", "20000x300"}, "200 to 10000"},
            {{"--size", "big"}, "--size"},
            {{"--video", out / "a.mp4", "--size", "301x300"}, "even number"},
            {{"--video", out / "a.mp4", "--speed", "nan"}, "--speed"},
            {{"--range", "3,1"}, "--range"},
            {{"--time", "1000"}, "--time"},
            {{"--from", "1000"}, "--from"},
            {{"--person", "150", "--time", "0"}, "0 to 149"},
            {{"--trails"}, "only with --time"},
            {{"--view", "50,50,60,60"}, "--view"},
            {{"--colours", "jet"}, "viridis"}};
        for (auto [arguments, message] : cases) {
            arguments.insert(arguments.end(), {"--fields-csv", out / "old.csv"});
            const Ending ending = exportWith(arguments);
            CHECK_CONTAINS(ending.error, message);
            QCOMPARE(ending.status, 2);
        }
        QCOMPARE(exportWith({}).status, 2);
        QCOMPARE(contentOf(out / "old.csv"), "old");
        QCOMPARE(std::ranges::distance(fs::directory_iterator(out / "")), 1);
    }

    void anInterruptedExportLeavesNoFile() {
        const Scratch out;
        Program program(
            {"export", scratch_ / "run/history.throng", "--video", out / "v.mp4", "--speed", "0.1"});
        QVERIFY(QTest::qWaitFor([&] { return !fs::is_empty(out / ""); }, 60'000));
        program.send(SIGINT);
        QCOMPARE(program.wait().status, 1);
        QVERIFY(fs::is_empty(out / ""));
    }
};

QTEST_APPLESS_MAIN(ExportTest)
#include "export_test.moc"
