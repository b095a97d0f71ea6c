#include <QListWidget>
#include <QPainter>
#include <QSettings>
#include <QSlider>

#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"

using namespace throng;
using namespace throng::test;
using gui::Item;
using gui::qt;

namespace {

/// 20 × 10 m, with a door from (20, 4) to (20, 6) and a pillar.
QString saveHall(Scratch& scratch) {
    return qt(scratch.write("hall.json", toJson({.walkable = box(0, 0, 20, 10),
                                                 .obstacles = {box(4, 4, 7, 7)},
                                                 .exits = {lineExit("door", {20, 4}, {20, 6})},
                                                 .crowds = {crowdIn("guests", 20, box(10, 1, 18, 9))}})));
}

Room roomOf(Driver& user) {
    return user.scenario().room.value_or(Room{0, 0, 0});
}

}  // namespace

class DrawingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings().clear(); }

    void aSliderPreviewsAndMakesOneUndoStep() {
        Driver user;
        auto& slider = user.find<QSlider>("Width");
        const QPoint handle(6 + (slider.width() - 12) * 28 / 98, slider.height() / 2);
        QTest::mousePress(&slider, Qt::LeftButton, {}, handle);
        for (const int way : {10, 20}) QTest::mouseMove(&slider, handle + QPoint(way, 0));
        user.settle();
        const double width = roomOf(user).width;
        QCOMPARE_GT(width, 40);
        QCOMPARE(user.workspace().checker.plan()->extent.max().x(), width);
        QCOMPARE(user.workspace().document.steps().count(), 0);
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, handle + QPoint(20, 0));
        QCOMPARE(user.workspace().document.steps().count(), 1);
        user.choose("Undo");
        QCOMPARE(user.find<QDoubleSpinBox>("Width").value(), 30);
    }

    void aRoomsExitSlidesRoundTheWallsAndTheRoomStaysARoom() {
        Driver user;
        user.drag({30, 10}, {28.5, 4});
        QCOMPARE(roomOf(user), (Room{30, 20, 2, 3.0 / 18, Compass::East}));
        user.drag({30, 4}, {0.5, 20.2});
        QCOMPARE(roomOf(user), (Room{30, 20, 2, 0, Compass::North}));
        user.type("3.5");
        QCOMPARE(user.workspace().document.steps().count(), 3);
        QCOMPARE(exitsOf(user.scenario())[0], lineExit("exit", {0, 20}, {3.5, 20}));
    }

    void itemsMoveReshapeAndGo() {
        Scratch scratch;
        Driver user(saveHall(scratch));
        user.drag({5, 5}, {3, 4});
        QCOMPARE(user.scenario().obstacles[0], box(2, 3, 5, 6));
        user.drag({5, 6}, {6, 8});
        user.doubleClick({3, 3});
        user.doubleClick({2, 6});
        QCOMPARE(user.scenario().obstacles[0][0].outline, (Ring{{2, 3}, {3, 3}, {5, 3}, {6, 8}}));
        user.press("Up");
        QCOMPARE(bounds(user.scenario().obstacles[0]).min(), Point(2, 3.25));
        user.press("Ctrl+D");
        QCOMPARE(bounds(user.scenario().obstacles.at(1)).min(), Point(3, 2.25));
        user.press("Del");
        QCOMPARE(user.scenario().obstacles.size(), 1U);

        user.click({8, 10});
        user.drag({10, 10}, {10, 9.5});
        user.drag({20, 9.5}, {20, 9});  // a corner, so the door's wall stays on its line
        QCOMPARE(user.scenario().walkable[0].outline, (Ring{{0, 0}, {20, 0}, {20, 9}, {0, 9.5}}));
        QCOMPARE(user.scenario().exits[0], lineExit("door", {20, 4}, {20, 6}));
    }

    void escapeAndUndoEndAGesture() {
        Scratch scratch;
        Driver user(saveHall(scratch));
        const Scenario before = user.scenario();
        user.hold({5, 5}, {3, 4});
        QVERIFY(user.scenario() != before);
        user.press("Esc");
        user.letGo({3, 4});
        QCOMPARE(user.scenario(), before);

        user.press("O");
        user.drag({1, 1}, {3, 3});
        user.press("V");
        user.hold({2, 2}, {2, 8});
        user.press("Ctrl+Z");  // takes away what is being dragged
        user.letGo({2, 8});
        QCOMPARE(user.scenario(), before);
    }

    void typedDimensionsAreExact() {
        Scratch scratch;
        Driver user(saveHall(scratch));
        user.press("O");
        user.type("1.1, 1.2");
        user.type("45cm x 0,6");
        QCOMPARE(user.scenario().obstacles.at(1), box(1.1, 1.2, 1.55, 1.8));
        user.press("W");
        user.click({9, 0});
        user.point({9, 3});
        user.type("7.3");
        user.type("2 < 0");
        user.type("2,5");
        CHECK_CONTAINS(user.find<QLabel>("Hint").text().toStdString(), "comma");
        user.press("Esc");
        user.press("Return");
        CHECK_NEAR(area(user.scenario().obstacles.at(2)), 9.3 * 0.2, 1e-9);
        QVERIFY(bounds(user.scenario().obstacles[2]).isApprox(Box(Point(8.9, 0), Point(11, 7.4))));

        user.press("G");
        user.drag({8, 2}, {9.5, 3});
        QCOMPARE(user.scenario().obstacles.size(), 4U);
        CHECK_NEAR(area(user.scenario().obstacles[2]) + area(user.scenario().obstacles[3]), 8.3 * 0.2, 1e-9);
    }

    void aProblemLeadsToItsSpot() {
        Scratch scratch;
        Driver user(saveHall(scratch));
        user.press("O");
        for (const Point& corner : {Point(1, 1), Point(3, 3), Point(3, 1), Point(1, 3), Point(1, 1)})
            user.click(corner);
        user.press("Esc");
        user.press("Esc");
        user.settle();
        auto& list = user.find<QListWidget>("Problems");
        CHECK_CONTAINS(list.item(0)->text().toStdString(), "Obstacle 2 – not a valid polygon");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(0)).center());
        QCOMPARE(user.workspace().document.selection(), (Item{Item::Kind::Obstacle, 1}));
        CHECK_NEAR((user.view().shown().value_or(Box()).center() - Point(2, 2)).norm(), 0, 1e-9);

        user.run();
        QVERIFY(!user.workspace().results.recording() && Driver::dialogsDone());
        user.press("Ctrl+S");
        QCOMPARE(toJson(loadDraft(scratch / "hall.json")), toJson(user.scenario()));
    }

    void propertiesEditTheSelection() {
        Scratch scratch;
        Driver user(saveHall(scratch));
        user.click({14, 5});
        user.select("Exit", "door");
        user.select("Given by", "Density");
        user.enter("Density", "0.5");
        user.enter("Mean", "1.1");
        user.enter("Value", "12");
        user.enter("Value", "-3");  // is refused
        user.settle();
        QCOMPARE(user.workspace().checker.findings().starts->ids.size(), 32U);
        QCOMPARE(user.scenario().crowds[0].speed, Distribution(Normal{1.1, 0.26, 0.82, 1.86}));
        QCOMPARE(user.scenario().crowds[0].delay, Distribution(12.0));
        user.click({20, 5});
        user.enter("Name", "street");
        user.enter("Width", "1");
        QCOMPARE(user.scenario().exits[0], lineExit("street", {20, 4.5}, {20, 5.5}));
        QCOMPARE(user.scenario().crowds[0].exit, "street");
        user.workspace().document.select({Item::Kind::Model});
        user.enter("Following time", "0.9");
        QCOMPARE(user.scenario().model.parameters.at("following_time"), 0.9);
    }

    void aPictureIsScaledByTheRulerAndSavedByARelativePath() {
        Scratch scratch;
        QImage picture(400, 200, QImage::Format_RGB32);
        picture.fill(Qt::white);
        QPainter(&picture).fillRect(0, 0, 100, 100, Qt::blue);  // the upper left
        QVERIFY(picture.save(qt(scratch / "scan.png")));
        Driver user(saveHall(scratch));
        Driver::expectFileDialog(qt(scratch / "scan.png"));
        user.choose("Background Picture");
        user.enter("Opacity", "1");
        user.settle();
        QCOMPARE(user.colourAt({2.2, 8.2}), 0x0000ffU);
        QCOMPARE(user.colourAt({2.2, 2.2}), 0xffffffU);
        user.view().setFocus();
        user.press("R");
        user.drag({0, 0}, {20, 0});
        user.type("30");
        user.press("Ctrl+S");
        QCOMPARE(loadScenario(scratch / "hall.json").background,
                 (Background{scratch / "scan.png", {0, 0}, 30, 1}));
        CHECK_CONTAINS(contentOf(scratch / "hall.json"), "\"file\": \"scan.png\"");
    }

    void theWheelZoomsAboutThePointer() {
        Driver user;
        gui::PlanView& view = user.view();
        const QPointF fixed = view.toWidget({25, 4});
        const double metre = view.toWidget({26, 4}).x() - fixed.x();
        QWheelEvent turn(fixed, view.mapToGlobal(fixed), {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&view, &turn);
        CHECK_NEAR(QLineF(view.toWidget({25, 4}), fixed).length(), 0, 1e-6);
        CHECK_NEAR(view.toWidget({26, 4}).x() - fixed.x(), metre * 1.25 * 1.25, 1e-6);
        user.press("Ctrl+0");
        CHECK_NEAR(view.toWidget({26, 4}).x() - fixed.x(), metre, 1e-6);
    }
};

WINDOW_TEST_MAIN(DrawingTest)
#include "drawing_test.moc"
