#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSettings>

#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/dxf.hpp"

using namespace throng;
using namespace throng::test;
using gui::qt;

class ImportingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings().clear(); }

    void aDrawingsLayersAreChosenInADialog() {
        Scratch scratch;
        const auto file = scratch.write(
            "house.dxf", dxf(5, dxfBox("chairs", 100, 100, 200, 200) + dxfBox("walls", 0, 0, 800, 500)));
        Driver user;
        Driver::expectFileDialog(qt(file));
        Driver::expectDialog([&](QWidget&) {
            auto& accept = user.find<QPushButton>("Import");
            QVERIFY(!accept.isEnabled());
            user.find<QListWidget>("Layers").item(1)->setCheckState(Qt::Checked);
            Driver::waitFor([&] { return accept.isEnabled(); }, "the preview");
            CHECK_CONTAINS(user.find<QLabel>("Import result").text().toStdString(), "7.98 × 4.98 m");
            user.click(accept);
        });
        user.choose("Import Plan");
        Driver::waitFor(Driver::dialogsDone, "the dialogs");
        user.settle();
        CHECK_NEAR(area(floorOf(user.scenario())), 7.98 * 4.98, 1e-3);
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
};

WINDOW_TEST_MAIN(ImportingTest)
#include "importing_test.moc"
