// What the window shows of a run, on the plan and in 3D.

#include <QCheckBox>
#include <QPushButton>
#include <QScreen>
#include <QTreeWidget>

#include "analysis/grid/surfaces.hpp"
#include "core/geometry/planar.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/scene/pixels.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/program.hpp"
#include "tests/ui/three_storeys.hpp"
#include "ui/panels/controls.hpp"
#include "ui/render/flow_layer.hpp"
#include "ui/view/screen.hpp"

using namespace throng;
using namespace throng::gui;
using namespace throng::test;

namespace {

QImage screenOf(const QWidget& widget) {
    const QWidget& top = *widget.window();
    return top.screen()
        ->grabWindow(top.winId())
        .toImage()
        .copy(QRect(widget.mapTo(&top, QPoint()), widget.size()));
}

QPoint inWidget(const SpaceView& view, const scene::Corner& corner) {
    const Point at = view.stage().toCanvas(corner).value_or(Point::Zero()) * kPixelsPerPoint;
    return {static_cast<int>(at.x()), view.height() - 1 - static_cast<int>(at.y())};
}

SpaceView& runIn3d(Driver& user) {
    user.run();
    user.press("Ctrl+3");
    user.settle();
    return user.find<SpaceView>("3D view");
}

}  // namespace

class ScreenTest : public QObject {
    Q_OBJECT

    QString towerFile() {
        return qt(
            scratch_.write(std::string(QTest::currentTestFunction()) + ".json", toJson(threeStoreys())));
    }

    Scratch scratch_;

private slots:
    void thePlansPixelsAndArrowsAreThoseOfTheFields() {
        Driver user(qt(scratch_.write("room.json", toJson(doorScene(2)))));
        user.run();
        user.enter("Cell size", "2");
        user.settle();
        const auto drawing = user.workspace().results.figure().field;
        const Fields& fields = *drawing->fields;
        const auto placeOf = [&](const Point& metres) {
            const QPointF at = user.view().toWidget(metres);
            return Point(at.x(), user.view().height() - at.y());
        };
        const QImage heat = screenOf(user.view());
        user.select("Colours", "Viridis");
        user.click(user.find<QCheckBox>("Arrows"), 0.03);
        user.settle();
        const QImage arrows = screenOf(user.view());
        int seen = 0;
        for (Eigen::Index cell = 0; cell < std::ssize(fields.grid.cells); ++cell) {
            const Point centre = fields.grid.centre(cell);
            if (!fields.directionX.hasData[cell] || fields.coherence.values[cell] < 0.8 || centre.x() > 9)
                continue;
            CHECK_NEAR(valueOf(pixelAt(heat, placeOf(centre)), drawing->scale), fields.density.values[cell],
                       drawing->scale.high / 200);
            const Point way(fields.directionX.values[cell], fields.directionY.values[cell]);
            CHECK_NEAR(degreesBetween(headingOfArrow(arrows, placeOf(centre), 26), way), 0, 6);
            ++seen;
        }
        QCOMPARE_GT(seen, 14);
    }

    void eachStoreyShowsItsFieldAndCanBeHidden() {
        Driver user(towerFile());
        const SpaceView& view = runIn3d(user);
        user.enter("Cell size", "2");
        user.enter("Tilt", "90");
        user.enter("Pull apart", "1");
        auto& storeys = user.find<QTreeWidget>("Storeys in 3D");
        for (const auto& [name, elevation] : {std::pair("second", 6.0), std::pair("first", 3.0)}) {
            user.settle();
            const render::ColourScale scale = user.workspace().results.figure().field->scale;
            const Fields fields = detail::fieldsOn(*user.workspace().results.fields(), name);
            const Point centre(17, 5);
            const double density =
                fields.density.values[detail::firstFrom(fields.grid, detail::cellOf(centre, fields.grid))];
            QCOMPARE_GT(density, scale.high / 50);
            CHECK_NEAR(
                valueOf(screenOf(view).pixel(inWidget(view, {centre, {elevation}})) & 0xffffffU, scale),
                density, scale.high / 200);
            storeys.setFocus();
            storeys.setCurrentItem(storeys.findItems(name, Qt::MatchExactly).at(0), 0);
            user.press("Space");
        }
        QCOMPARE(view.perspective().hidden, (std::set<std::string>{"first", "second"}));
    }

    void aDragOrbitsAndAClickChoosesSomeoneToFollow() {
        Driver user(towerFile());
        SpaceView& view = runIn3d(user);
        QTest::mousePress(&view, Qt::LeftButton, {}, {200, 100});
        QTest::mouseMove(&view, {150, 130});
        QTest::mouseRelease(&view, Qt::LeftButton, {}, {150, 130});
        QCOMPARE_GT(view.perspective().azimuth, scene::Perspective().azimuth + 10);
        QCOMPARE_GT(view.perspective().tilt, scene::Perspective().tilt + 5);

        Results& results = user.workspace().results;
        user.enter("Tilt", "90");
        user.press("Ctrl+0");
        results.setTime(0);
        user.settle();
        const auto start = results.moment();
        QTest::mouseClick(&view, Qt::LeftButton, {}, inWidget(view, {start->positions.back(), {6, 1}}));
        QCOMPARE(results.chosen(), start->ids.back());
        user.click(user.find<QCheckBox>("Follow the chosen person"), 0.03);
        results.setTime(4);
        user.settle();
        const auto place = view.stage().chosenPlace().value_or(scene::Corner());
        QCOMPARE_GT((place.at - start->positions.back()).norm(), 1);
        CHECK_NEAR(
            (view.stage().toCanvas(place).value_or(Point::Zero()) - view.stage().lens().frame().center())
                .norm(),
            0, 1);
    }

    void aSavedCameraGivesTheWindowsPictureOnTheCommandLine() {
        Driver user(towerFile());
        const SpaceView& view = runIn3d(user);
        user.enter("Azimuth", "130");
        user.enter("Zoom", "1.5");
        Driver::expectDialog([&](QWidget&) { user.type("east"); });
        user.find<QPushButton>("Save camera").click();
        for (const auto& wish :
             {std::pair("Picture of the view", "window.png"), std::pair("The whole run", "run.throng")}) {
            Driver::expectDialog([&](QWidget&) {
                user.select("What", wish.first);
                user.enter("File", qt(scratch_ / wish.second));
            });
            user.press("Ctrl+E");
            user.settle();
        }
        QVERIFY(Driver::dialogsDone());
        const std::string cameras = scratch_ / (std::string(QTest::currentTestFunction()) + ".cameras.json");
        QCOMPARE(call({"export", scratch_ / "run.throng", "--3d", "--cameras", cameras, "--camera", "east",
                       "--image", scratch_ / "cli.png"})
                     .error,
                 "");
        QVERIFY(contentOf(scratch_ / "cli.png") == contentOf(scratch_ / "window.png"));

        user.enter("Azimuth", "0");
        auto& saved = user.find<QComboBox>("Saved");
        saved.setCurrentIndex(-1);
        QTest::keyClick(&saved, Qt::Key_Down);
        QCOMPARE(view.perspective().azimuth, 130);
    }
};

WINDOW_TEST_MAIN(ScreenTest)
#include "screen_test.moc"
