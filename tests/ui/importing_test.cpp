#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QTextDocumentFragment>
#include <QTreeWidget>

#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/dxf.hpp"

using namespace throng;
using namespace throng::test;
using gui::qt;

namespace {

/// 10 × 6 m within walls of 0.2 m, drawn as two faces, with a gap of 1.2 m in the south one.
std::string hallWalls(double unitsPerMetre) {
    const Ring faces{{4, 0},     {0, 0},      {0, 6.4},    {10.4, 6.4}, {10.4, 0},  {5.2, 0},
                     {5.2, 0.2}, {10.2, 0.2}, {10.2, 6.2}, {0.2, 6.2},  {0.2, 0.2}, {4, 0.2}};
    std::string entities;
    for (std::size_t i = 0; i < faces.size(); ++i)
        entities += dxfLine("walls", unitsPerMetre * faces[i], unitsPerMetre * faces[(i + 1) % faces.size()]);
    return entities;
}

/// Has `choose` work the dialog, and then accepts it.
void importPlan(Driver& user, const std::filesystem::path& file, const std::function<void()>& choose) {
    Driver::expectFileDialog(qt(file));
    Driver::expectDialog([&](QWidget& dialog) {
        user.settle();
        choose();
        user.click(user.find<QPushButton>("Import"));
        if (dialog.isVisible()) dialog.close();
    });
    user.choose("Import Plan");
    Driver::waitFor(Driver::dialogsDone, "the dialogs");
    user.settle();
}

std::string resultOf(Driver& user) {
    return QTextDocumentFragment::fromHtml(user.find<QLabel>("Import result").text())
        .toPlainText()
        .toStdString();
}

QTreeWidgetItem& layerRow(Driver& user, const QString& name) {
    return *user.find<QTreeWidget>("Layers").findItems(name, Qt::MatchExactly).at(0);
}

}  // namespace

class ImportingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings().clear(); }

    void aDrawingsLayersAreChosenInADialog() {
        Scratch scratch;
        const auto file = scratch.write(
            "house.dxf", dxf(5, dxfBox("<i>A", 100, 100, 200, 200) + dxfBox("B", 0, 0, 820, 520) +
                                    dxfBox("B", 10, 10, 810, 510)));
        Driver user;
        importPlan(user, file, [&] {
            QVERIFY(!user.find<QPushButton>("Import").isEnabled());
            CHECK_CONTAINS(resultOf(user), "Tick the layers that hold the walls");
            layerRow(user, "B").setCheckState(0, Qt::Checked);
            user.settle();
            QCOMPARE(layerRow(user, "B").text(1) + " " + layerRow(user, "B").text(2), "walls 2");
            QCOMPARE(layerRow(user, "<i>A").text(3), "1");
            CHECK_CONTAINS(resultOf(user), "There is no exit");
            for (const char* syntax : {"--", "{", "[["})
                QVERIFY2(!qt(resultOf(user)).contains(syntax), syntax);
        });
        CHECK_NEAR(area(floorOf(user.scenario())), 8 * 5, 0.4);
        QVERIFY(user.window().isWindowModified());
    }

    void aCancelledImportLeavesThePlan() {
        Scratch scratch;
        Driver user;
        const Scenario before = user.scenario();
        Driver::expectFileDialog(qt(scratch.write("hall.dxf", dxf(6, hallWalls(1)))));
        Driver::expectDialog([&](QWidget&) {
            user.settle();
            QVERIFY(user.find<QPushButton>("Import").isEnabled());
            user.press("Esc");
        });
        user.choose("Import Plan");
        QVERIFY(Driver::dialogsDone());
        QCOMPARE(user.scenario(), before);
    }

    void theDrawingLiesUnderItsPlanInTheChosenUnit() {
        Scratch scratch;
        // The header says millimetres.
        const auto file =
            scratch.write("hall.dxf", dxf(4, hallWalls(100) + dxfLine("notes", {310, 310}, {710, 310}) +
                                                 dxfLine("notes", {-5000, -300}, {-4000, -300})));
        Driver user;
        importPlan(user, file, [&] {
            user.select("Unit", "cm");
            user.settle();
        });
        QCOMPARE(user.scenario().background, (Background{file, {-50, -3}, 60.4, 0.4}));
        QCOMPARE_LT(user.view().toWidget({-20, 0}).x(), 0);  // the far note does not shrink the plan
        const auto darkestNear = [&](const Point& at) {
            int darkest = 255;
            for (const double dy : {-0.02, 0.0, 0.02})
                darkest = std::min(darkest, qGray(user.colourAt(at + Point(0, dy))));
            return darkest;
        };
        user.workspace().document.edit("", [](Scenario& scenario) { scenario.crowds.clear(); });
        user.settle();
        const int shown = darkestNear({3.5, 3.1});  // clear of the room's name
        user.choose("Show Background");
        user.settle();
        QCOMPARE_LT(shown, darkestNear({3.5, 3.1}) - 15);
    }

    void aDrawingIsTracedWithoutAnImportAndMissedWhenGone() {
        Scratch scratch;
        const auto file = scratch.write("hall.dxf", dxf(5, hallWalls(100)));
        Scenario traced;
        {
            Driver user;
            Driver::expectFileDialog(qt(scratch.write("broken.dxf", "0\nSECTION\n")));
            Driver::expectMessage("broken.dxf", "OK");
            user.choose("Background Picture");
            QVERIFY(Driver::dialogsDone() && !user.scenario().background);
            Driver::expectFileDialog(qt(file));
            user.choose("Background Picture");
            user.settle();
            traced = user.scenario();
            QCOMPARE(traced.background, (Background{file, {0, 0}, 10.4, 0.4}));
        }
        std::filesystem::remove(file);
        Driver user(qt(scratch.write("traced.json", toJson(traced))));
        CHECK_CONTAINS(user.find<QLabel>("Notice").text().toStdString(), "The background is missing");
        QCOMPARE(user.scenario().background, traced.background);
    }

    void tracksReplayAndAreMeasuredWhereTheUserDraws() {
        Scratch scratch;
        std::string table;
        for (int person = 0; person < 10; ++person) {
            for (int step = 0; step <= 20; ++step)
                table +=
                    std::format("{} {} {} {}\n", person, 4 * person + step, 50 * step, 400 * (person % 2));
        }
        Driver user;
        Driver::expectFileDialog(qt(scratch.write("run.txt", table)));
        Driver::expectDialog([&](QWidget&) {
            user.select("Unit", "cm");
            user.enter("Frame rate", "2");
        });
        user.choose("Open Trajectories");
        Driver::waitFor([&] { return user.scenario().name == "run"; }, "the tracks");
        user.settle();
        QCOMPARE(user.workspace().figure().record->people.size(), 10);
        user.choose("Line");
        user.drag({5.2, -0.5}, {5.2, 4.5});
        user.choose("Area");
        user.drag({2, -0.5}, {4, 4.5});
        user.settle();
        const std::string text = user.find<QLabel>("Measures").text().toStdString();
        CHECK_CONTAINS(text, "10 cross, 0.50 persons/s");
        CHECK_CONTAINS(text, "1.00 m/s");
        QCOMPARE(parseScenario(toJson(user.scenario()), {}).gauges.areas.size(), 1);
    }

    void aTableThatBeginsWithFramesOpensWithItsStoreysOnceItsColumnsAreNamed() {
        Scratch scratch;
        std::string table;
        for (int frame = 0; frame < 12; ++frame) {
            for (int id = 0; id < 6; ++id)
                table += std::format("{} {} {} {} {}\n", frame, id, 0.5 * frame, id, id < 2 ? 0 : 3);
        }
        Driver user;
        Driver::expectFileDialog(qt(scratch.write("eth.txt", table)));
        Driver::expectDialog([&](QWidget&) {
            CHECK_CONTAINS(user.find<QLabel>("Reason").text().toStdString(),
                           "“Columns”: the table has no header");
            user.select("Unit", "m");
            user.find<QLineEdit>("Columns").setText("frame,id,x,y,z");
            user.enter("Frame rate", "2.5");
        });
        user.choose("Open Trajectories");
        Driver::waitFor([&] { return user.scenario().name == "eth"; }, "the tracks");
        user.settle();
        QCOMPARE(user.scenario().levels.size(), 2);
        user.choose("Line");
        user.drag({2.2, 0}, {2.2, 5.4});
        user.settle();
        CHECK_CONTAINS(user.find<QLabel>("Measures").text().toStdString(), "2 cross");
    }
};

WINDOW_TEST_MAIN(ImportingTest)
#include "importing_test.moc"
