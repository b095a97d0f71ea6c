#include <QApplication>
#include <QListWidget>
#include <QMimeData>
#include <QSettings>
#include <QSlider>

#include "core/history/history_file.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/program.hpp"
#include "ui/render/page.hpp"

using namespace throng;
using namespace throng::test;
using gui::qt;
namespace fs = std::filesystem;

namespace {

void exportAs(Driver& user, const QString& what, const fs::path& file) {
    Driver::expectDialog([&](QWidget&) {
        user.select("What", what);
        user.enter("File", qt(file));
    });
    user.press("Ctrl+E");
    user.settle();
}

QString workRoot() {
    return qEnvironmentVariable("XDG_DATA_HOME") + "/Throng/Throng/work";
}

QStringList workFiles(const QString& name) {
    QStringList files;
    for (const auto& entry : QDirListing(workRoot(), {name}, QDirListing::IteratorFlag::Recursive))
        files << entry.filePath();
    return files;
}

}  // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings().clear(); }

    void fromAnEmptyPlanToTheCommandLinesNumbers() {
        const Scratch scratch;
        Scenario drawn;
        {
            Driver user;
            user.press("Ctrl+Shift+N");
            user.settle();
            QCOMPARE(user.find<QListWidget>("Problems").count(), 3);
            user.press("F");
            user.drag({0, 0}, {16, 10});
            user.press("O");
            user.drag({11, 4}, {13, 6});
            user.press("E");
            user.click({16, 5});
            user.drag({2, 0}, {4, 0});
            user.press("C");
            user.drag({1, 2}, {10, 9});
            user.enter("People", "120");
            drawn = user.scenario();
            QCOMPARE(drawn.walkable, box(0, 0, 16, 10));
            QCOMPARE(drawn.obstacles, std::vector<Region>{box(11, 4, 13, 6)});
            QCOMPARE(drawn.exits, (std::vector{lineExit("exit1", {16, 4.4}, {16, 5.6}),
                                               lineExit("exit2", {2, 0}, {4, 0})}));
            QCOMPARE(drawn.crowds, std::vector{crowdIn("crowd1", 120, box(1, 2, 10, 9))});

            for (int i = 0; i < 4; ++i) user.press("Ctrl+Z");
            QVERIFY(user.scenario().exits.empty() && user.scenario().obstacles == drawn.obstacles);
            for (int i = 0; i < 4; ++i) user.press("Ctrl+Shift+Z");
            QCOMPARE(user.scenario(), drawn);
            QTRY_VERIFY(user.window().isWindowModified());
            Driver::expectFileDialog(qt(scratch / "hall"));
            user.press("Ctrl+S");
            QTRY_VERIFY(!user.window().isWindowModified());
            QVERIFY(user.window().close() && Driver::dialogsDone());
        }
        Driver user(qt(scratch / "hall.json"));
        QCOMPARE(user.scenario(), drawn);
        QCOMPARE(user.find<QListWidget>("Problems").item(0)->text(), "No problems.");
        user.run();
        CHECK_CONTAINS(user.find<QLabel>("Outcome").text().toStdString(), "All 120 people are out");

        const gui::Results& results = user.workspace().results;
        user.click(user.find<QSlider>("Timeline"), 0.5);
        user.settle();
        CHECK_NEAR(results.moment()->time, results.recording()->end / 2, 0.3);
        const auto isInside = [&](const Person& person) {
            return person.departure.value_or(Departure()).time > results.moment()->time;
        };
        const auto inside = std::ranges::count_if(results.recording()->record->people, isInside);
        CHECK_CONTAINS(user.find<QLabel>("Time").text().toStdString(), std::format("· {} inside", inside));
        user.press("End");
        user.settle();

        exportAs(user, "Fields (CSV)", scratch / "fields.csv");
        exportAs(user, "People", scratch / "people.csv");
        exportAs(user, "Picture of the view", scratch / "density.png");
        exportAs(user, "The whole run", scratch / "kept.throng");
        QVERIFY(Driver::dialogsDone());
        QCOMPARE(call({"run", scratch / "hall.json", "--out", scratch / "cli"}).status, 0);
        QCOMPARE(call({"analyze", scratch / "kept.throng", "--out", scratch / "again"}).error, "");
        for (const char* name : {"fields.csv", "people.csv", "density.png"}) {
            QVERIFY2(contentOf(scratch / name) == contentOf(scratch / "cli" / name), name);
            QVERIFY2(contentOf(scratch / name) == contentOf(scratch / "again" / name), name);
        }

        // The file and the screen both show the pillar, the exits, and each cell in the colour of its
        // density.
        const render::Figure figure = results.figure();
        const QImage image(qt(scratch / "density.png"));
        const auto inFile = [&](const Point& metres) {
            const Point at = render::layOutPage(figure).layout.plan.toCanvas(metres);
            return image.pixel(static_cast<int>(at.x()), image.height() - 1 - static_cast<int>(at.y())) &
                   0xffffffU;
        };
        const Fields& fields = *figure.field->fields;
        const auto colourOfCell = [&](const Point& at) {
            const double density =
                fields.density.values[detail::firstFrom(fields.grid, detail::cellOf(at, fields.grid))];
            return render::coloursOf(
                render::ColourMap::MagmaReversed)[static_cast<int>(256 * density / figure.field->scale.high)];
        };
        QCOMPARE_NE(colourOfCell({3.25, 1.25}), colourOfCell({5.25, 6.25}));
        for (const auto& [at, colour] :
             std::vector<std::pair<Point, QRgb>>{{{12, 5}, render::kLightPalette.wall},
                                                 {{16, 5}, render::kExitGreen},
                                                 {{3, 0}, render::kExitGreen},
                                                 {{15.25, 9.25}, render::kLightPalette.unvisited},
                                                 {{3.25, 1.25}, colourOfCell({3.25, 1.25})},
                                                 {{5.25, 6.25}, colourOfCell({5.25, 6.25})}}) {
            QCOMPARE(inFile(at), colour);
            QCOMPARE(user.colourAt(at), colour);
        }
    }

    void theExampleGoesToAMapInThreeSteps() {
        Scratch scratch;
        Driver user;
        QCOMPARE(user.workspace().checker.findings().starts->ids.size(), 1000U);
        QVERIFY(!user.window().findChild<QAction*>("Export")->isEnabled());
        user.run();
        scratch.write("map.pdf", "old");
        Driver::expectDialog([&](QWidget& dialog) {
            Driver::expectMessage("must end in .png or .svg or .pdf", "OK");
            user.enter("File", qt(scratch / "map.jpg"));
            Driver::expectMessage("exists already", "No");
            user.enter("File", qt(scratch / "map.pdf"));
            QVERIFY(dialog.isVisible() && contentOf(scratch / "map.pdf") == "old");
            Driver::expectMessage("exists already", "Yes");
            user.enter("File", qt(scratch / "map.pdf"));
        });
        user.press("Ctrl+E");
        user.settle();
        QVERIFY(Driver::dialogsDone() && contentOf(scratch / "map.pdf").starts_with("%PDF"));
    }

    void aDroppedHistoryOpensWithItsResults() {
        Driver user;
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(QFileInfo("tests/fixtures/history-1.throng").absoluteFilePath())});
        QDragEnterEvent enter(QPointF(300, 300), Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&user.window(), &enter);
        QApplication::sendEvent(&user.window(), &drop);
        user.settle();
        QVERIFY(user.workspace().hasResults() && user.workspace().figure().hasHeat());
        QCOMPARE(user.scenario(), HistoryReader("tests/fixtures/history-1.throng").record().scenario);
        QVERIFY(user.workspace().document.file().isEmpty());  // so that Save cannot write over the history
        CHECK_CONTAINS(QSettings().value("recent").toStringList().value(0).toStdString(), "history-1.throng");
    }

    void changesAreNotLostWithoutAQuestion() {
        Scratch scratch;
        Driver user(qt(scratch.write("room.json", contentOf("data/scenarios/room.json"))));
        user.enter("Width", "12,5");
        Driver::expectFileDialog(qt(scratch.write("broken.json", R"({"rooom": {}})")));
        Driver::expectMessage("did you mean \"room\"", "OK");
        user.press("Ctrl+O");
        QVERIFY(Driver::dialogsDone());
        Driver::expectMessage("not saved", "Cancel");
        user.press("Ctrl+N");
        Driver::expectMessage("not saved", "Cancel");
        QVERIFY(!user.window().close());
        Driver::expectMessage("not saved", "Save");
        user.choose("Hall and foyer");
        QVERIFY(Driver::dialogsDone());
        QCOMPARE(user.scenario().name, "Hall and foyer");
        QCOMPARE(loadScenario(scratch / "room.json").room.value_or(Room()).width, 12.5);
    }

    void aKilledWindowsChangesComeBack() {
        const Scratch scratch;
        {
            Driver first;
            first.enter("Name", "<b>Unsaved");
            first.settle();
            const Driver second;  // the first is alive, so there is nothing to recover
            QVERIFY(Driver::dialogsDone());
            // What a kill leaves: the folder, and no process that holds its lock.
            fs::copy(first.workspace().folder.path().toStdString(), scratch / "left");
        }
        QCOMPARE(workFiles("*"), QStringList());
        fs::copy(scratch / "left", workRoot().toStdString() + "/left");
        for (const QString answer : {"Later", "Recover"}) {
            Driver::expectMessage("“<b>Unsaved”", answer);
            Driver user;
            QVERIFY(Driver::dialogsDone());
            QCOMPARE(user.scenario().name, answer == "Later" ? "Room" : "<b>Unsaved");
            QCOMPARE(user.window().isWindowModified(), answer == "Recover");
            QCOMPARE(workFiles("unsaved.json").size(), 1);
        }
    }

    void closingInMidRunNeitherHangsNorCrashes_data() {
        QTest::addColumn<QString>("keys");
        QTest::newRow("preparing") << "";
        QTest::newRow("running") << "F5";
        QTest::newRow("paused") << "F6";
    }

    void closingInMidRunNeitherHangsNorCrashes() {
        QFETCH(const QString, keys);
        Scratch scratch;
        Scenario endless = hall(20'000, 1);
        endless.crowds[0].delay = Uniform{0, 86'400};
        {
            Driver user(qt(scratch.write("endless.json", toJson(endless))));
            user.select("Run speed", "Fastest");
            user.press("F5");
            if (!keys.isEmpty()) {
                Driver::waitFor([&] { return user.workspace().runner.progress().time > 2; }, "the run");
                user.press(keys);
            }
            QVERIFY(user.workspace().runner.state() != gui::Runner::State::Idle && user.window().close());
        }
        QVERIFY(gui::Worker::waitForAll(60'000));
        QCOMPARE(workFiles("*"), QStringList());
    }

    void layoutAndThemeAreRemembered() {
        {
            Driver user;
            user.choose("Dark");
            user.window().findChild<QDockWidget*>("Charts panel")->toggleViewAction()->trigger();
            QVERIFY(user.window().close());
        }
        Driver user;
        QCOMPARE(user.colourAt({-3, 10.3}), render::kDarkPalette.paper);
        QVERIFY(user.window().findChild<QDockWidget*>("Charts panel")->isHidden());
        user.choose("Reset Layout");
        user.choose("Light");
        user.settle();
        QVERIFY(!user.window().findChild<QDockWidget*>("Charts panel")->isHidden());
        QCOMPARE(user.colourAt({-3, 10.3}), render::kWhite);
    }

    void helpNeedsNoDisplay() {
        const Ending help = call({"--help"}, THRONG_PROGRAM "-gui");
        QCOMPARE(help.status, 0);
        CHECK_CONTAINS(help.out, "Example: throng-gui");
        QCOMPARE(call({"--nonsense"}, THRONG_PROGRAM "-gui").status, 2);
    }
};

WINDOW_TEST_MAIN(WindowTest)
#include "window_test.moc"
