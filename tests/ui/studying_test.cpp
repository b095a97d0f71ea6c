#include <QLineEdit>
#include <QSettings>
#include <QWheelEvent>

#include "core/geometry/planar.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/program.hpp"
#include "ui/study/exit_map_view.hpp"
#include "ui/study/maps_page.hpp"
#include "ui/study/study_window.hpp"
#include "ui/view/screen.hpp"

using namespace throng;
using namespace throng::test;
using gui::qt;

namespace {

void startStudy(Driver& user, const QString& command,
                const std::vector<std::pair<QString, QString>>& answers) {
    Driver::expectDialog([&](QWidget&) {
        for (const auto& [field, text] : answers) {
            if (field == "Runs" || field == "Positions")
                user.find<QDoubleSpinBox>(field).setValue(text.toDouble());
            if (field != "Runs" && field != "Positions") user.find<QLineEdit>(field).setText(text);
        }
        user.press("Return");
    });
    user.choose(command);
}

gui::StudyWindow& studyWindow(Driver& user) {
    return *static_cast<gui::StudyWindow*>(user.find<QLabel>("Study status").window());
}

}  // namespace

class StudyingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings().clear(); }

    void variantsAreComparedAsOnTheCommandLine() {
        Scratch scratch;
        const std::string first = scratch.write(
            "a.json", toJson({.name = "Narrow", .room = Room{10, 8, 1}, .crowds = {crowdIn("all", 80)}}));
        Driver user(qt(first));
        user.press("Ctrl+T");
        user.enter("Exit width", "2");
        const std::string second = scratch.write("b.json", toJson(user.scenario()));
        user.find<QTabBar>("Variants").setCurrentIndex(0);
        QCOMPARE(user.scenario().room.value_or(Room()).exitWidth, 1);

        startStudy(user, "Compare Variants", {{"Runs", "6"}, {"Folder", qt(scratch / "window")}});
        user.settle();
        CHECK_CONTAINS(user.find<QLabel>("Verdict").text().toStdString(), "“Variant 2” is fastest");
        QCOMPARE(call({"compare", first, second, "--runs", "6", "--out", scratch / "cli"}).status, 0);
        for (const std::string file : {"/layouts.csv", "/report.html"})
            QVERIFY(contentOf(scratch / ("window" + file)) == contentOf(scratch / ("cli" + file)));

        auto& maps = static_cast<gui::MapPair&>(user.find<QWidget>("Maps"));
        QCOMPARE(maps.figures().at(0).field->scale.high, maps.figures().at(1).field->scale.high);
        const render::Viewport before = maps.layoutOf(1).plan;
        QTest::wheelEvent(maps.window()->windowHandle(), maps.mapTo(maps.window(), QPoint(200, 100)),
                          {0, 240});
        QTRY_VERIFY(maps.layoutOf(1).plan.scale > 1.5 * before.scale);
        QVERIFY(maps.layoutOf(0).plan.metres().isApprox(maps.layoutOf(1).plan.metres()));
        user.click(user.find<QCheckBox>("Difference"), 0.1);
        user.settle();
        QCOMPARE(maps.figures().size(), 1U);
        const render::FieldDrawing& change = *maps.figures()[0].field;
        QVERIFY(change.scale.low == -change.scale.high && change.anyWithoutValue &&
                change.heat().hasData.any());

        // The variant that is out of sight is still unsaved.
        Driver::expectMessage("not saved", "Cancel");
        QVERIFY(!user.window().close() && Driver::dialogsDone());
        QCOMPARE(user.scenario().name, "Variant 2");
    }

    void aSearchIsCancelledReopenedResumedAndAdopted() {
        Scratch scratch;
        const Scenario hall{.name = "Hall",
                            .walkable = box(0, 0, 40, 10),
                            .exits = {lineExit("door", {40, 4}, {40, 6})},
                            .crowds = {crowdIn("all", 150, box(0, 0, 10, 10))}};
        const QString folder = qt(scratch / "study");
        {
            Driver user(qt(scratch.write("hall.json", toJson(hall))));
            startStudy(user, "Search Exits", {{"Runs", "10"}, {"Positions", "4"}, {"Folder", folder}});
            Driver::waitFor([&] { return exists(scratch / "study/pieces"); }, "the first run");
            user.click(user.find<QPushButton>("Cancel"));
            user.settle();
            CHECK_CONTAINS(user.find<QLabel>("Study status").text().toStdString(), "is stopped");
        }
        {
            Driver user(folder);
            user.click(user.find<QPushButton>("Resume"));
            user.settle();
            QVERIFY(studyWindow(user).job().results() && !studyWindow(user).job().isUnfinished());
        }
        Driver user(folder);
        CHECK_CONTAINS(user.find<QLabel>("Verdict").text().toStdString(), "“door at (0.0, 5.0)” is fastest");
        const Scenario before = user.scenario();
        auto& map = static_cast<gui::ExitMapView&>(user.find<QWidget>("Exit positions"));
        const Point at = map.figureLayout().plan.toCanvas(Point(20, 10.3)) * gui::kPixelsPerPoint;
        QTest::mouseClick(&map, Qt::LeftButton, {}, QPointF(at.x(), map.height() - at.y()).toPoint());
        QCOMPARE(detail::pointAt(std::get<Segment>(user.scenario().exits.at(0).shape), 0.5), Point(20, 10));
        user.workspace().document.steps().undo();
        QVERIFY(user.scenario() == before);
    }

    void aStudyThatCannotStartSaysWhy() {
        const Scratch scratch;
        Driver user;
        startStudy(user, "Search Exits",
                   {{"Widths", "1,5; 40"}, {"Positions", "0"}, {"Folder", qt(scratch / "study")}});
        user.settle();
        CHECK_CONTAINS(user.find<QLabel>("Study status").text().toStdString(), "40 m wide: exits[0].line");
        QVERIFY(!exists(scratch / "study"));
    }
};

WINDOW_TEST_MAIN(StudyingTest)
#include "studying_test.moc"
