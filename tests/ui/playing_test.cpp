#include <QSettings>

#include "core/scenario/catalogue.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"
#include "ui/render/wish_layer.hpp"

using namespace throng;
using namespace throng::test;
using gui::qt;
using State = gui::Runner::State;

namespace {

QString twoPeople(Scratch& scratch) {
    Scenario scenario = doorScene(2);
    scenario.crowds = {crowdAt("all", {{8, 4}, {1, 8}})};
    scenario.crowds[0].speed = 2.0;
    scenario.model = {"reynolds"};
    return qt(scratch.write("scenario.json", toJson(scenario)));
}

}  // namespace

class PlayingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings().clear(); }

    void stairsViaPointsAndTimesAreSetInTheWindow() {
        Scratch scratch;
        Driver user(qt(scratch.write("scenario.json", toJson(doorScene(2, 30)))));
        user.choose("Zone");
        user.drag({6, 3}, {9, 7});
        user.select("Kind", "Stair");
        user.enter("Rises towards", "180");
        user.workspace().document.select({gui::Item::Kind::Exit});
        user.enter("Opens at", "40");
        user.workspace().document.select({gui::Item::Kind::Model});
        user.select("Set", "design");
        user.workspace().document.select({gui::Item::Kind::Crowd});
        user.select("Exit", "quickest");
        user.select("Population", "imo-men-30-50");
        user.enter("Arrival rate", "3");
        user.enter("Via points", "1");
        user.choose("Select");
        user.drag({5, 5}, {2, 8});
        user.run();
        const std::shared_ptr<const RunRecord> record = user.workspace().figure().record;
        const CrowdSpec& crowd = record->scenario.crowds[0];
        QVERIFY(crowd.exit == "quickest" && crowd.rate == 3 && std::get<Uniform>(crowd.speed).min == 0.97);
        QCOMPARE(crowd.via.at(0).point, Point(2, 8));
        QCOMPARE(record->scenario.zones.at(0).stair.value_or(Stair()).up, Point(-1, 0));
        QCOMPARE(record->scenario.model, detail::withDefaults({.options = {{"set", "design"}}}));
        CHECK_NEAR(evacuationTime(*record), 55, 15);
    }

    void theModelAndBodiesAreChosenInThePanel() {
        Scratch scratch;
        Driver user(qt(scratch.write("scenario.json", toJson(doorScene(2, 30)))));
        user.workspace().document.select({gui::Item::Kind::Crowd, 0});
        user.select("Shape", "Oval");
        user.settle();
        CHECK_CONTAINS(user.workspace().checker.findings().errors.at(0).message, "moves only discs");
        user.workspace().document.select({gui::Item::Kind::Model});
        user.select("Model", "reynolds");
        user.select("Separation", "rays");
        user.select("Priority 2", "cohesion");
        user.enter("Directions", "24");
        user.select("Heatmap", "Lattice order");
        user.run();
        const render::Figure figure = user.workspace().figure();
        const ModelChoice& model = figure.record->scenario.model;
        QCOMPARE(model.options.at("separation"), "rays");
        QCOMPARE(model.options.at("priority"), "separation,cohesion,alignment,destination");
        QCOMPARE(model.parameters.at("directions"), 24);
        QCOMPARE(figure.field->heat().name, "psi6");
    }

    // Alone, the destination takes the whole wish, so its arrow lies on the merged one.
    void aChosenPersonShowsTheirWishesLiveAndInTheReplay() {
        Scratch scratch;
        Driver user(twoPeople(scratch));
        user.press("F7");
        QTRY_VERIFY(user.workspace().hasResults() && user.workspace().figure().moment);
        user.click(Point(1, 8));
        QTRY_VERIFY(user.workspace().figure().steering);
        const Point live = user.workspace().figure().steering.value_or(Steering()).merged;
        CHECK_NEAR((live - 2 * Point(9, -2.2).normalized()).norm(), 0, 0.02);
        CHECK_CONTAINS(user.find<QLabel>("Wishes").text().toStdString(),
                       "Destination: 2.00 of 6.00 m/s granted");

        user.run();
        user.workspace().results.setTime(0);
        user.settle();
        QCOMPARE(user.workspace().figure().steering.value_or(Steering()).merged, live);
        QCOMPARE(user.colourAt(Point(1, 8) + 0.6 * live), render::wishColour("destination"));
    }

    void thePlayerIsSteeredByKeyAndPointerAndThenScored() {
        Scratch scratch;
        Driver user(twoPeople(scratch));
        user.run();
        gui::Results& results = user.workspace().results;
        results.setTime(0);
        user.settle();
        user.click(Point(8, 4));
        user.press("F8");
        QTRY_VERIFY(user.workspace().runner.isPlaying() && results.moment());
        QCOMPARE(user.workspace().runner.state(), State::Paused);

        QTest::keyPress(user.window().windowHandle(), Qt::Key_W);  // which is otherwise the wall tool
        QTRY_VERIFY(results.moment()->positions[0].y() > 4.3);
        QTest::keyRelease(user.window().windowHandle(), Qt::Key_W);
        QCOMPARE(results.moment()->positions[0].x(), 8);
        user.hold({10.3, 5}, {10.4, 5});
        QTRY_VERIFY_WITH_TIMEOUT(!user.workspace().runner.isPlaying(), 60'000);
        user.letGo({10.4, 5});

        QCOMPARE(results.recording()->record->player.value_or(Player{.id = 9}).id, 0U);
        CHECK_CONTAINS(user.find<QLabel>("Notice").text().toStdString(), "the crowd: out after");
        CHECK_NEAR(user.workspace().figure().field->fields->occupied.values.sum(), 9.27 / 2 + 0.5, 0.3);
        user.run();
        QVERIFY(!results.recording()->record->player);
    }
};

WINDOW_TEST_MAIN(PlayingTest)
#include "playing_test.moc"
