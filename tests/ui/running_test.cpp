#include <QCheckBox>
#include <QPushButton>
#include <QSettings>

#include "analysis/fields/accumulator.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"

using namespace throng;
using namespace throng::test;
using gui::qt;
using State = gui::Runner::State;

namespace {

QString save(Scratch& scratch, const Scenario& scenario) {
    return qt(scratch.write("scenario.json", toJson(scenario)));
}

const Fields& fieldsOf(Driver& user) {
    Driver::waitFor([&] { return user.workspace().figure().field != nullptr; }, "fields");
    return *user.workspace().figure().field->fields;
}

void tick(Driver& user, const QString& name) {
    user.click(user.find<QCheckBox>(name), 0.04);
}

}  // namespace

class RunningTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings().clear(); }

    void aRunStepsPausesAndKeepsWhatItHasWhenCancelled() {
        Scratch scratch;
        Driver user(save(scratch, doorScene(1)));
        const gui::Runner& runner = user.workspace().runner;
        user.press("F7");
        QTRY_COMPARE(runner.state(), State::Paused);
        for (int i = 0; i < 10; ++i) user.press("F7");
        QTRY_COMPARE(fieldsOf(user).frames, 11U);
        QTRY_COMPARE(user.workspace().results.time(), 2);
        CHECK_CONTAINS(user.find<QLabel>("Progress").text().toStdString(),
                       std::format("Paused: {} of 150 inside at 2.0 s", runner.progress().remaining));

        user.enter("Cell size", "2");
        QTRY_COMPARE(fieldsOf(user).grid.cellSize, 2);
        user.select("Heatmap", "Time to exit");
        user.press("F7");
        QTRY_COMPARE(fieldsOf(user).frames, 12U);
        const Fields live = fieldsOf(user);
        QVERIFY(live.timeToExit.hasData.any());

        user.press("Shift+F5");
        user.settle();
        const gui::Recording& recording = *user.workspace().results.recording();
        QCOMPARE(recording.record->outcome.status, Status::Interrupted);
        CHECK_NEAR(recording.end, 2.2, 1e-9);
        QVERIFY(live.density.values.isApprox(fieldsOf(user).density.values));
        QVERIFY(live.timeToExit.values.isApprox(fieldsOf(user).timeToExit.values));
    }

    void pausingChangesNothing() {
        Scratch scratch;
        Driver user(save(scratch, doorScene(1)));
        user.run();
        const Fields whole = fieldsOf(user);
        user.press("F7");
        QTRY_COMPARE(user.workspace().runner.state(), State::Paused);
        user.press("F7");
        user.run();
        QVERIFY((whole.timeToExit.values == fieldsOf(user).timeToExit.values).all());
    }

    void resultsGoStaleAndComeBack() {
        Scratch scratch;
        Driver user(save(scratch, doorScene(1)));
        user.run();
        const gui::Results& results = user.workspace().results;
        const Scenario first = user.scenario();
        user.drag({10, 5}, {10, 8});
        QVERIFY(results.isStale() && user.workspace().figure().faded);
        CHECK_CONTAINS(user.find<QLabel>("Notice").text().toStdString(), "out of date");
        CHECK_CONTAINS(user.find<QLabel>("Outcome").text().toStdString(), "Out of date");
        user.point({5.2, 5.2});
        QVERIFY(!user.find<QLabel>("Values").text().contains("density"));
        user.press("Ctrl+Z");
        QVERIFY(!results.isStale());
        user.press("Ctrl+Y");
        user.click(user.find<QPushButton>("Restore that plan"));
        QVERIFY(!results.isStale() && user.scenario() == first);
    }

    void lettingGoOfAnExitRefreshesTheFields() {
        Scratch scratch;
        Driver user(save(scratch, doorScene(1)));
        const auto densest = [&] {
            Eigen::Index cell = 0;
            fieldsOf(user).density.values.maxCoeff(&cell);
            return fieldsOf(user).grid.centre(cell);
        };
        tick(user, "Run on change");
        user.settle();
        QCOMPARE_LT((densest() - Point(10, 5)).norm(), 3);
        user.hold({10, 5}, {2, 10});
        user.settle();
        QVERIFY(user.workspace().results.isStale());
        user.letGo({2, 10});
        QVERIFY(user.workspace().hasResults() && !user.workspace().figure().faded);
        QCOMPARE_LT((densest() - Point(2, 10)).norm(), 3);
    }

    void aPersonShowsTheirPathAndFigures() {
        Scratch scratch;
        Scenario scenario = doorScene(2);
        scenario.obstacles = {regionFromWkt("POLYGON ((0 7, 3 7, 3 10, 2.8 10, 2.8 7.2, 0 7.2, 0 7))")};
        scenario.crowds = {crowdAt("walker", {{2, 5}}), crowdAt("sealed", {{1, 9}, {2, 8}})};
        Driver user(save(scratch, scenario));
        user.run();
        user.select("Heatmap", "None");
        user.select("Colour by", "Crowd");
        user.click(user.find<QWidget>("Charts"), 0.01);
        for (int i = 0; i < 15; ++i) user.press("Alt+Right");
        user.settle();
        const gui::Results& results = user.workspace().results;
        CHECK_NEAR(results.time(), 3, 1e-9);
        const Point walker = results.moment()->positions[0];
        QCOMPARE(user.colourAt(walker), render::categoryColour(0));
        QCOMPARE(user.colourAt({2, 8}), render::kAlarm);

        user.click(walker);
        user.settle();
        QCOMPARE(user.find<QLabel>("Walked").text(), "8.0 m");
        QCOMPARE(user.find<QLabel>("Speed now").text(), "1.00 m/s");
        CHECK_NEAR((results.figure().path.front() - Point(2, 5)).norm(), 0, 0.005);
        QCOMPARE(user.colourAt(walker), render::kAccent);
        user.click({2, 8});
        QCOMPARE(user.find<QLabel>("Exit").text(), "trapped, with no route");

        user.press("Space");
        Driver::waitFor([&] { return results.time() == results.recording()->end; }, "the replay to end");
    }

    void theViewPanelSetsCellsWindowAndRange() {
        Scratch scratch;
        Driver user(save(scratch, doorScene(1)));
        user.run();
        user.enter("Cell size", "1");
        tick(user, "Limit the time window");
        user.enter("From", "10");
        user.enter("To", "20");
        for (const char* name : {"Fix the range", "Contours", "Streamlines"}) tick(user, name);
        user.enter("Highest", "2");
        user.select("Colours", "Greys");
        user.settle();
        const gui::Results& results = user.workspace().results;
        HistoryReader history(*results.recording()->file);
        const Fields expected = computeFields(history, {.cell = 1, .from = 10, .to = 20});
        QVERIFY((fieldsOf(user).density.values == expected.density.values).all());
        const auto drawing = results.figure().field;
        QVERIFY(drawing->scale.high == 2 && drawing->scale.map == render::ColourMap::Greys);
        QVERIFY(!drawing->contours.empty() && !drawing->streamlines.empty());
        user.point({8.5, 5.5});
        CHECK_CONTAINS(user.find<QLabel>("Values").text().toStdString(),
                       std::format("Mean density: {:.3g} persons/m²", expected.density.values[58]));

        user.enter("From", "5000");
        user.settle();
        QVERIFY(!results.figure().field);
        CHECK_CONTAINS(user.find<QLabel>("Notice").text().toStdString(), "after the last frame");
        tick(user, "Limit the time window");
        user.settle();
        QVERIFY(results.figure().field && results.problem().isEmpty());
    }
};

WINDOW_TEST_MAIN(RunningTest)
#include "running_test.moc"
