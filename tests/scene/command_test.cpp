// `throng export --3d`, and what becomes of pictures without OpenGL.

#include <QImage>

#include "core/scenario/scenario_file.hpp"
#include "tests/scene/likeness.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/program.hpp"
#include "tests/ui/three_storeys.hpp"

using namespace throng;
using namespace throng::test;
using Words = std::vector<std::string>;

class CommandTest : public QObject {
    Q_OBJECT

    Ending exportWith(Words arguments, bool withOpenGl = true) {
        arguments.insert(arguments.begin(), {THRONG_PROGRAM, "export", scratch_ / "run/history.throng"});
        if (!withOpenGl) arguments.insert(arguments.begin(), "__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null");
        return call(arguments, "/usr/bin/env");
    }

    Scratch scratch_;

private slots:
    void initTestCase() {
        QCOMPARE(
            call({"run", scratch_.write("t.json", toJson(threeStoreys())), "--out", scratch_ / "run"}).error,
            "");
    }

    void aVideoEndsOnThePictureOfItsLastCamera() {
        const Words common{"--3d", "--field", "density", "--to", "4", "--size", "800x600"};
        Words video{"--video", scratch_ / "v.mp4", "--speed", "8", "--camera", "10,40", "--orbit", "90"};
        video.insert(video.end(), common.begin(), common.end());
        QCOMPARE(exportWith(video).error, "");
        QCOMPARE(call({"-loglevel", "error", "-i", scratch_ / "v.mp4", "-update", "1", scratch_ / "last.png"},
                      FFMPEG)
                     .status,
                 0);
        for (const std::string azimuth : {"10", "100"}) {
            Words image{"--image", scratch_ / (azimuth + ".png"), "--time", "4", "--camera", azimuth + ",40"};
            image.insert(image.end(), common.begin(), common.end());
            QCOMPARE(exportWith(image).error, "");
        }
        QCOMPARE_LT(shareUnlike(imageIn(scratch_ / "last.png"), imageIn(scratch_ / "100.png")), 0.001);
        QCOMPARE_GT(shareUnlike(imageIn(scratch_ / "last.png"), imageIn(scratch_ / "10.png")), 0.01);
    }

    void aLiveFieldInAVideoIsThatOfEachMoment() {
        const Words common{"--field", "live_level_of_service", "--queues", "--level", "second", "--size",
                           "800x600"};
        const auto with = [&](Words words) {
            words.insert(words.end(), common.begin(), common.end());
            return exportWith(words).error;
        };
        QCOMPARE(with({"--video", scratch_ / "live.mp4", "--to", "12", "--speed", "30"}), "");
        QCOMPARE(
            call({"-loglevel", "error", "-i", scratch_ / "live.mp4", "-update", "1", scratch_ / "live.png"},
                 FFMPEG)
                .status,
            0);
        for (const std::string time : {"1", "12"})
            QCOMPARE(with({"--image", scratch_ / (time + ".png"), "--time", time}), "");
        QCOMPARE_LT(shareUnlike(imageIn(scratch_ / "live.png"), imageIn(scratch_ / "12.png")), 0.001);
        QCOMPARE_GT(shareUnlike(imageIn(scratch_ / "live.png"), imageIn(scratch_ / "1.png")), 0.01);
        CHECK_CONTAINS(exportWith({"--field", "live_density", "--image", scratch_ / "when.png"}).error,
                       "give it with --time");
    }

    void aRunWithACountingLineDrawsItsMeasures() {
        const Ending ending = call({"run", scratch_.write("door.json", toJson(doorScene(2))), "--line",
                                    "9,0,9,10", "--out", scratch_ / "line"});
        QCOMPARE(ending.status, 0);
        QVERIFY(!QImage(QString::fromStdString(scratch_ / "line/measures.png")).isNull());
    }

    void aFileNameThatIsNotUtf8StillGivesItsPictures() {
        const std::string room =
            R"({"room": {"width": 5, "height": 5, "exit_width": 1}, "crowds": [{"count": 5}]})";
        scratch_.write("caf\xe9.json", room);
        const Ending ending = call(
            {"-c", R"("$0" run "$1"/caf*.json --out "$1"/cafe)", THRONG_PROGRAM, scratch_ / ""}, "/bin/sh");
        QCOMPARE(ending.error, "");
        QVERIFY(!QImage(QString::fromStdString(scratch_ / "cafe/density.png")).isNull());
    }

    void withoutOpenGlPlansAreStillDrawnAndItIsSaid() {
        const Ending plan = exportWith(
            {"--image", scratch_ / "cairo.png", "--video", scratch_ / "cairo.mp4", "--speed", "100"}, false);
        QCOMPARE(plan.status, 0);
        QVERIFY2(plan.error.starts_with("Note: there is no usable OpenGL") &&
                     std::ranges::count(plan.error, '\n') == 1,
                 plan.error.c_str());
        QCOMPARE_LT(shareUnlike(imageIn(scratch_ / "cairo.png"), imageIn(scratch_ / "run/density.png")),
                    0.02);
        const Ending space = exportWith({"--3d", "--image", scratch_ / "none.png"}, false);
        QCOMPARE(space.status, 1);
        CHECK_CONTAINS(space.error, "needs OpenGL");
        QVERIFY(!exists(scratch_ / "none.png"));
    }

    void badSettingsAreRefusedWithTheirFlag() {
        const std::map<std::string, Words> cases{
            {"--camera: expected AZIMUTH,TILT", {"--camera", "25"}},
            {"or a name together with --cameras", {"--camera", "1,2,3,4"}},
            {"--camera: the tilt 95 is outside", {"--camera", "0,95"}},
            {"--pull-apart: 0.5 is outside", {"--pull-apart", "0.5"}},
            {"--wall-height: nan is outside", {"--wall-height", "nan"}},
            {"--hide: there is no storey \"secnd\"", {"--hide", "secnd"}},
            {"--fade: there is no storey \"landing1\"", {"--fade", "landing1"}},
            {"--hide: leaves no storey", {"--hide", "ground", "--hide", "first", "--hide", "second"}},
            {"--hide: leaves no storey to show", {"--level", "first", "--hide", "first"}},
            {"has no camera \"stairs\"",
             {"--cameras", "tests/fixtures/cameras-1.json", "--camera", "stairs"}},
            {"--camera: aims at (500.0, 0.0), far", {"--look-at", "500,0,0"}},
            {"--view: applies to a plan", {"--view", "0,0,5,5"}}};
        for (auto [message, flags] : cases) {
            flags.insert(flags.end(), {"--3d", "--image", scratch_ / "bad.png"});
            const Ending ending = exportWith(flags);
            CHECK_CONTAINS(ending.error, message);
            QCOMPARE(ending.status, 2);
        }
        CHECK_CONTAINS(exportWith({"--3d", "--image", scratch_ / "bad.pdf"}).error, "must end in .png");
        CHECK_CONTAINS(exportWith({"--3d", "--vti", scratch_ / "bad.vti"}).error, "--3d: applies only to");
        QVERIFY(!exists(scratch_ / "bad.png"));
    }
};

QTEST_GUILESS_MAIN(CommandTest)
#include "command_test.moc"
