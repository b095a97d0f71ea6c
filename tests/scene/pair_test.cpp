// Two runs side by side: their values, their picture, the command line and the window.

#include <QAction>
#include <QApplication>
#include <QPointer>
#include <QScreen>
#include <QWheelEvent>

#include "analysis/fields/accumulator.hpp"
#include "analysis/grid/cell_lookup.hpp"
#include "analysis/measures/curves.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/scene/pixels.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/program.hpp"
#include "tests/ui/three_storeys.hpp"
#include "ui/study/pair_window.hpp"

using namespace throng;
using namespace throng::gui;
using namespace throng::test;
using Words = std::vector<std::string>;

namespace {

Scenario named(Scenario scenario, const std::string& name) {
    scenario.name = name;
    return scenario;
}

/// With a deeper top storey, so that it alone would get another camera.
Scenario deeperTower() {
    Scenario tower = named(threeStoreys(), "deeper");
    tower.levels[2].walkable = box(0, 0, 20, 24);
    return tower;
}

/// A wheelchair user waits on the first storey, while the others start after a delay.
Scenario towerWithRefuge(double delay) {
    Scenario tower = threeStoreys();
    tower.lifts.clear();
    tower.refuges = {{"refuge", box(1, 1, 4, 4), "first"}};
    tower.crowds[1].delay = delay;
    tower.crowds.push_back(crowdAt("rider", {{5, 3}}));
    tower.crowds.back().level = "first";
    tower.crowds.back().mobility = Mobility::Wheelchair;
    return tower;
}

double valueAt(const Fields& fields, Field Fields::* field, const Point& place) {
    return (fields.*field)
        .values[detail::indexOf(fields.grid, detail::cellOf(place, fields.grid)).value_or(-1)];
}

scene::PairScene sceneOf(scene::PairReel& reel, const render::PairSpec& spec) {
    return reel.sceneOf(spec).value_or(scene::PairScene());
}

QPoint inWidget(const PairView& view, const Point& onCanvas) {
    const Point at = onCanvas * view.width() / view.painter().layout().size.x();
    return {static_cast<int>(at.x()), view.height() - static_cast<int>(at.y())};
}

void dragIn(PairView& view, std::size_t panel, const QPoint& shift) {
    const QPoint from = inWidget(view, view.painter().layout().frames.at(panel).center());
    QTest::mousePress(&view, Qt::LeftButton, {}, from);
    QTest::mouseMove(&view, from + shift);
    QTest::mouseRelease(&view, Qt::LeftButton, {}, from + shift);
}

void pickNext(Driver& user, const QString& choice) {
    QTest::keyClick(&user.find<QComboBox>(choice), Qt::Key_Down);
    user.settle();
}

}  // namespace

class PairTest : public QObject {
    Q_OBJECT

    [[nodiscard]] std::filesystem::path history(const std::string& name) const {
        return scratch_ / (name + "/history.throng");
    }

    Ending exportPair(const std::string& first, const std::string& second, Words words) {
        words.insert(words.begin(), {"export", history(first), "--beside", history(second)});
        return call(words);
    }

    PairView& openBeside(Driver& user, const std::string& other) {
        Driver::expectDialog([](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
        Driver::expectFileDialog(qt(history(other)));
        user.choose("Side by Side");
        user.settle();
        return user.find<PairView>("Side by side");
    }

    Scratch scratch_;

private slots:
    void initTestCase() {
        const Scenario renamed = named(threeStoreys(), "renamed");
        std::string text = toJson(renamed);
        for (const std::string level : {"\"ground\"", "\"first\"", "\"second\""}) {
            for (std::size_t at = 0; (at = text.find(level)) != std::string::npos;) text.insert(at + 1, "x");
        }
        Scenario twoExits = named(doorScene(1, 20), "two");
        twoExits.exits.insert(twoExits.exits.begin(), lineExit("west", {0, 4}, {0, 6}));
        const std::map<std::string, std::string> scenarios{
            {"narrow", toJson(named(doorScene(0.9, 50), "narrow"))},
            {"wide", toJson(named(doorScene(2.4, 50), "wide"))},
            {"far", toJson(transformed(doorScene(2, 3), Eigen::Affine2d(Eigen::Translation2d(100, 0))))},
            {"two", toJson(twoExits)},
            {"tower", toJson(threeStoreys())},
            {"deeper", toJson(deeperTower())},
            {"prompt", toJson(towerWithRefuge(0))},
            {"late", toJson(towerWithRefuge(60))},
            {"renamed", text}};
        for (const auto& [name, json] : scenarios)
            QCOMPARE(
                call({"run", scratch_.write(name + ".json", json), "--out", scratch_ / name, "--no-images"})
                    .status,
                0);
        QCOMPARE(
            call({"run", scratch_ / "narrow.json", "--out", scratch_ / "cut", "--no-images", "--until", "5"})
                .status,
            3);
    }

    // A mean density is the time spent in a cell, over its area and the length of the window.
    void panelsShowTheDensitiesOfOneWindowAndTheirDifference() {
        HistoryReader narrowRun(history("narrow"));
        HistoryReader wideRun(history("wide"));
        const std::array own{computeFields(wideRun), computeFields(narrowRun)};
        QCOMPARE_GT(own[1].to, 1.5 * own[0].to);
        const double window = own[1].to + narrowRun.record().frameInterval;

        scene::PairReel reel(history("wide"), history("narrow"));
        scene::PairPainter painter(0);
        painter.arrange(sceneOf(reel, {}), {}, {}, {});
        QCOMPARE(exportPair("wide", "narrow", {"--image", scratch_ / "pair.png"}).error, "");
        const QImage image(qt(scratch_ / "pair.png"));
        const render::ColourScale& shared = painter.scene().pair.figures.at(0).field->scale;
        const render::ColourScale& signedScale = painter.scene().pair.figures.at(2).field->scale;
        QCOMPARE(signedScale.low, -signedScale.high);
        for (const Point& place :
             {Point(9.25, 5.25), Point(8.75, 4.75), Point(8.25, 5.25), Point(7.25, 4.75)}) {
            const auto shownIn = [&](std::size_t panel, const render::ColourScale& scale) {
                return valueOf(pixelAt(image, painter.viewOf(panel).toCanvas(place)), scale);
            };
            const double a = valueAt(own[0], &Fields::occupied, place) / 0.25 / window;
            const double b = valueAt(own[1], &Fields::occupied, place) / 0.25 / window;
            CHECK_NEAR(shownIn(0, shared), a, shared.high / 100);
            CHECK_NEAR(shownIn(1, shared), b, shared.high / 100);
            CHECK_NEAR(shownIn(2, signedScale), a - b, signedScale.high / 50);
        }
    }

    void whoWaitsInARefugeCountsUntilTheLongerRunEnds() {
        scene::PairReel reel(history("prompt"), history("late"));
        const double end = detail::endOf(reel.runs().record(0));
        const render::PairFigure pair = sceneOf(reel, {.fields = {.from = end + 1}, .level = "first"}).pair;
        CHECK_NEAR(0.25 * pair.figures.at(0).field->whole->density.values.sum(), 1, 1e-9);
    }

    void aRunThatWasCutOffEndsTheWindow() {
        scene::PairReel reel(history("narrow"), history("cut"));
        const render::PairFigure pair = sceneOf(reel, {}).pair;
        CHECK_NEAR(pair.figures.at(0).field->fields->to, 5, 0.21);
        // Up to there, they are the same run.
        QCOMPARE(pair.figures.at(2).field->heat().values.abs().maxCoeff(), 0);
    }

    void aLiveFieldFadesOnceItsRunHasEmptied() {
        scene::PairReel reel(history("narrow"), history("wide"));
        const double end = detail::endOf(reel.runs().record(1));
        const auto peopleIn = [&](std::size_t panel, double time) {
            return 0.25 * sceneOf(reel, {.view = {.field = {.name = "live_density"}}, .time = time})
                              .pair.figures.at(panel)
                              .field->heat()
                              .values.sum();
        };
        QCOMPARE_GT(peopleIn(1, end + 2), 0);
        QCOMPARE_LT(peopleIn(1, end + 2), 0.6 * peopleIn(1, end));
        QCOMPARE(peopleIn(1, end + 5.5), 0);
        QCOMPARE_GT(peopleIn(0, end + 5.5), 1);
        CHECK_NEAR(peopleIn(2, end + 5.5), peopleIn(0, end + 5.5), 1e-9);
    }

    void anExitHasOneColourInBothRuns() {
        scene::PairReel reel(history("wide"), history("two"));
        const render::PairFigure pair =
            sceneOf(reel, {.view = {.colouring = render::Colouring::Exit}, .time = 0}).pair;
        QCOMPARE(pair.key.names.size(), 2U);
        const render::Figure& second = pair.figures.at(1);
        const auto colours = coloursAt(*second.moment, *second.record, render::Colouring::Exit, {});
        const RunRecord& record = reel.runs().record(1);
        for (std::size_t id = 0; id < record.people.size(); ++id) {
            const std::string& exit =
                record.scenario.exits[record.people[id].departure.value_or(Departure()).exit].name;
            QCOMPARE(colours.at(id),
                     std::ranges::find(pair.key.names, exit, &render::CrowdKey::Entry::name)->colour);
        }
    }

    void panelsSuitTheShapeOfThePlan() {
        scene::PairReel reel(history("wide"), history("narrow"));
        const render::PairFigure pair = sceneOf(reel, {}).pair;
        const auto framesFor = [&](const Point& sizes) { return layOutPair(pair, {sizes}, {}).frames; };
        QCOMPARE(framesFor({100, 10})[2].min().x(), framesFor({100, 10})[1].min().x());
        QCOMPARE(framesFor({10, 100})[2].min().y(), framesFor({10, 100})[0].min().y());
        QCOMPARE(framesFor({10, 10})[1].min().y(), framesFor({10, 10})[0].min().y());
        QCOMPARE(framesFor({10, 10})[2].min().x(), framesFor({10, 10})[0].min().x());
        QCOMPARE(sceneOf(reel, {.view = {.field = {.name = "none"}}}).pair.figures.size(), 2U);
    }

    void aVideoRunsToTheEndOfTheLongerRun() {
        QCOMPARE(exportPair("wide", "narrow",
                            {"--video", scratch_ / "v.mp4", "--speed", "100", "--size", "400x300"})
                     .error,
                 "");
        const Ending frames =
            call({"-loglevel", "error", "-i", scratch_ / "v.mp4", "-f", "rawvideo", "-pix_fmt", "gray", "-"},
                 FFMPEG);
        const double end = detail::endOf(HistoryReader(history("narrow")).record());
        CHECK_NEAR(static_cast<double>(frames.out.size()) / (400 * 300), 1 + std::ceil(end / 4), 0);
    }

    void badInputIsRefused() {
        const std::string file = scratch_ / "bad.png";
        const std::vector<std::tuple<std::string, std::string, Words, std::string>> cases{
            {"wide", "far", {}, "--beside: the two floors do not overlap"},
            {"wide", "tower", {}, "one run has levels"},
            {"tower", "renamed", {}, "none in common"},
            {"tower", "deeper", {"--level", "roof"}, "--level"},
            {"wide", "narrow", {"--vti", scratch_ / "f.vti"}, "only to an image or a video"},
            {"wide", "narrow", {"--time", "1", "--person", "1"}, "--person"},
            {"wide", "cut", {"--from", "8"}, "compared only up to"}};
        for (auto [first, second, words, message] : cases) {
            words.insert(words.end(), {"--image", file});
            const Ending ending = exportPair(first, second, words);
            CHECK_CONTAINS(ending.error, message);
            QCOMPARE(ending.status, 2);
            QVERIFY(!std::filesystem::exists(file));
        }
    }

    void aVariantIsRunWithTheSameSeedAndSharesTheTimeAndThePlan() {
        Driver user(qt(scratch_ / "narrow.json"));
        user.press("Ctrl+T");
        user.workspace().document.edit("Widen", [](Scenario& scenario) {
            scenario.exits = doorScene(2.4).exits;
            scenario.seed = 7;
        });
        Driver::expectDialog([](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
        user.press("Ctrl+Shift+M");
        user.settle();
        QVERIFY(Driver::dialogsDone());
        auto& view = user.find<PairView>("Side by side");
        const scene::PairPainter& painter = view.painter();
        user.choose("Both to the Start");
        QTest::keyClick(&user.find<QSlider>("Time of both"), Qt::Key_PageUp);
        user.settle();
        std::array<std::size_t, 2> inside{};
        for (std::size_t side = 0; side < 2; ++side) {
            const render::Figure& figure = painter.scene().pair.figures.at(side);
            QCOMPARE(figure.record->scenario.seed, 7U);
            QCOMPARE(figure.moment->time, 10);
            inside.at(side) = figure.moment->ids.size();
        }
        QCOMPARE_LT(inside[0], inside[1]);

        const render::Viewport before = painter.viewOf(0);
        const Point door(9, 5);
        const QPoint at = inWidget(view, painter.viewOf(2).toCanvas(door));
        QWheelEvent wheel(at, view.mapToGlobal(at), {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &wheel);
        dragIn(view, 1, {-30, 0});
        user.settle();
        for (std::size_t panel = 0; panel < 3; ++panel) {
            const render::Viewport now = painter.viewOf(panel);
            CHECK_NEAR(now.scale, 1.25 * 1.25 * before.scale, 1e-6);
            const Point moved =
                (now.toCanvas(door) - now.frame.min() - before.toCanvas(door) + before.frame.min()) *
                view.width() / painter.layout().size.x();
            CHECK_NEAR((moved - Point(-30, 0)).norm(), 0, 1.5);
        }

        // The narrow door has the longer queue.
        QTest::mouseClick(&user.find<QCheckBox>("People of both"), Qt::LeftButton, {}, {8, 10});
        user.settle();
        const QImage screen = view.screen()->grabWindow(view.window()->winId()).toImage();
        const QRgb queue = screen.pixel(
            view.mapTo(view.window(), inWidget(view, painter.viewOf(2).toCanvas(Point(9.25, 5.25)))));
        QCOMPARE_GT(qBlue(queue), qRed(queue) + 40);
    }

    void buildingsThatDifferShareOneCameraAndExportAsOnTheCommandLine() {
        Driver user(qt(scratch_ / "tower.json"));
        PairView& view = openBeside(user, "deeper");
        const scene::PairPainter& painter = view.painter();
        QCOMPARE(painter.scene().pair.figures.at(1).plan->level, "ground");
        pickNext(user, "Level of both");
        QCOMPARE(painter.scene().pair.figures.at(1).plan->level, "first");

        user.choose("Both to the Start");
        user.choose("Both in 3D");
        user.settle();
        dragIn(view, 2, {-60, 20});
        user.settle();
        const scene::Perspective camera = view.camera().perspective;
        QCOMPARE_GT(camera.azimuth, 40);
        const auto inFrame = [&](std::size_t panel, const scene::Corner& corner) -> Point {
            return painter.stage(panel).toCanvas(corner).value_or(Point::Zero()) -
                   painter.layout().frames.at(panel).min();
        };
        for (const scene::Corner& corner : {scene::Corner{{0, 0}, {0}}, scene::Corner{{20, 24}, {6}}}) {
            QVERIFY(Box(Point::Ones(), painter.layout().frames[0].sizes()).contains(inFrame(0, corner)));
            for (const std::size_t panel : {1, 2})
                CHECK_NEAR((inFrame(panel, corner) - inFrame(0, corner)).norm(), 0, 1e-6);
        }

        Driver::expectFileDialog(qt(scratch_ / "window.png"));
        user.choose("Export Picture of Both");
        user.settle();
        QVERIFY(Driver::dialogsDone());
        QCOMPARE(exportPair("tower", "deeper",
                            {"--3d", "--camera", std::format("{},{}", camera.azimuth, camera.tilt), "--time",
                             "0", "--queues", "--image", scratch_ / "cli.png"})
                     .error,
                 "");
        QVERIFY(contentOf(scratch_ / "cli.png") == contentOf(scratch_ / "window.png"));
    }

    void cancellingTheRunsClosesTheComparison() {
        Driver user(qt(scratch_ / "narrow.json"));
        user.press("Ctrl+T");
        Driver::expectDialog([](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
        user.choose("Side by Side");
        // No result can have come, since no event has been handled since.
        const QPointer window = user.window().findChild<PairWindow*>();
        QVERIFY(window);
        const std::filesystem::path file = *window->sides()[0].history;
        window->findChild<QPushButton*>()->click();
        QTRY_VERIFY(window.isNull());
        user.settle();
        QVERIFY(!exists(file));
    }

    void theWindowSaysWhyRunsCannotBeCompared() {
        Driver user(qt(scratch_ / "wide.json"));
        openBeside(user, "far");
        CHECK_CONTAINS(user.find<QLabel>("Status of both").text().toStdString(), "do not overlap");
        QVERIFY(!user.find<QSlider>("Time of both").isEnabled());
    }
};

WINDOW_TEST_MAIN(PairTest)
#include "pair_test.moc"
