#include <QScreen>
#include <QSettings>
#include <ranges>

#include "analysis/commute/episode.hpp"
#include "analysis/commute/learned_policy.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/simulation/run.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"
#include "tests/ui/three_storeys.hpp"
#include "ui/render/wish_layer.hpp"
#include "ui/view/ghost_layer.hpp"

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

/// Steps an episode with the learned policy until a time, or to its end.
void walk(commute::Episode& episode, double until = 1e9) {
    while (!episode.isOver() && episode.simulation().time() < until - 1e-6)
        episode.step(std::array{commute::learnedWish(episode.commuters().front().observation)});
}

double timeOut(const Simulation& simulation, std::uint32_t id) {
    return simulation.record().people[id].departure.value_or(Departure{.time = -1}).time;
}

/// The player stands still until a time, and then gives up.
void standUntil(Driver& user, double time) {
    user.press("F5");
    Driver::waitFor([&] { return user.workspace().results.time() > time; }, "the time to pass");
    user.choose("Cancel");
    user.settle();
}

/// Whether the four sides of the diamond lie round a place.
bool showsGhostAt(Driver& user, const Point& place) {
    const QImage screen = user.window().screen()->grabWindow(user.window().winId()).toImage();
    const QPoint centre = user.view().mapTo(&user.window(), user.view().toWidget(place).toPoint());
    const std::array sides{QPoint(1, 1), QPoint(1, -1), QPoint(-1, 1), QPoint(-1, -1)};
    return std::ranges::all_of(sides, [&](const QPoint& side) {
        return std::ranges::any_of(std::views::iota(4, 12), [&](int pixels) {
            return (screen.pixel(centre + pixels * side) & 0xffffffU) == gui::kGhostMagenta;
        });
    });
}

std::string noticeOf(Driver& user) {
    return user.find<QLabel>("Notice").text().toStdString();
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

        user.press("Shift+F8");
        user.settle();
        const double time = results.recording()->record->people[0].departure.value_or(Departure()).time;
        CHECK_CONTAINS(noticeOf(user), std::format("You: {:.1f} s", std::round(10 * time) / 10));
        user.run();
        QVERIFY(!results.recording()->record->player);
    }

    void theLearnedCommuterRacesAsAGhost() {
        Scratch scratch;
        Driver user(qt(scratch.write("scenario.json", toJson(doorScene(1, 80)))));
        gui::Results& results = user.workspace().results;
        const gui::Racer& racer = user.workspace().racer;
        const World world(user.scenario());
        Simulation crowd(world);
        run(crowd);
        const std::vector<Person>& people = crowd.record().people;
        const auto id = static_cast<std::uint32_t>(
            std::ranges::min_element(people, {}, [](const Person& one) { return one.start.x(); }) -
            people.begin());
        user.run();
        results.choose(id);
        user.choose("Race the Learned Commuter");
        QVERIFY(!racer.race());
        user.press("F8");
        QTRY_VERIFY_WITH_TIMEOUT(racer.race() && racer.race()->decided && results.moment(), 60'000);
        QTRY_VERIFY(showsGhostAt(user, people[id].start));
        QCOMPARE(user.colourAt(people[id].start), render::kAccent);  // the player shows through

        QVERIFY(racer.verdict().isEmpty());
        standUntil(user, 3.5);

        commute::Episode alone(world, world.scenario().seed, {.person = id});
        walk(alone, 3);
        const Point place = alone.commuters().front().position;
        walk(alone);
        const double learned = timeOut(alone.simulation(), id);
        QVERIFY(learned > 3);
        QCOMPARE(racer.race()->learned, learned);
        QCOMPARE(racer.race()->route, timeOut(crowd, id));
        CHECK_CONTAINS(noticeOf(user), "The learned commuter won the race.\nYou: did not get out\n");

        results.setTime(0);
        user.settle();
        QVERIFY(!showsGhostAt(user, place));
        results.setTime(3);
        user.settle();
        CHECK_NEAR((racer.race()->ghostAt(3).value_or(commute::Footstep()).position - place).norm(), 0, 1e-4);
        QVERIFY(showsGhostAt(user, place));
        QVERIFY(!racer.race()->ghostAt(learned));

        user.choose("Race the Learned Commuter");
        user.settle();
        QVERIFY(!racer.race());
        QVERIFY(!showsGhostAt(user, place));
        QVERIFY(noticeOf(user).starts_with("The player did not get out."));
    }

    void theGhostShowsOnlyOnItsLevel() {
        Scratch scratch;
        Driver user(qt(scratch.write("scenario.json", toJson(threeStoreys()))));
        gui::Results& results = user.workspace().results;
        user.run();
        results.choose(0);  // on the first floor
        user.press("F8");
        QTRY_VERIFY(user.workspace().runner.isPlaying() && results.moment());
        standUntil(user, 1.2);
        user.choose("Race the Learned Commuter");
        results.setTime(1);
        user.settle();
        const commute::Race race = *user.workspace().racer.race();
        const Point place = race.ghostAt(1).value_or(commute::Footstep()).position;
        QCOMPARE(race.steps.front().surface, 1U);
        QCOMPARE(race.steps.back().surface, 0U);
        QCOMPARE(user.workspace().document.level(), 1U);
        QVERIFY(showsGhostAt(user, place));
        user.press("PgUp");
        user.settle();
        QCOMPARE(user.workspace().document.level(), 2U);
        QVERIFY(!showsGhostAt(user, place));
    }

    void aRaceCanBeStoppedAndNeedsTheSamePeople() {
        const World world(doorScene(1, 20));
        RunRecord played = Simulation(world).record();
        played.player = {.id = 3};
        std::stop_source stop;
        const commute::Race race = commute::runRace(world, played, stop.get_token(),
                                                    [&](const commute::Race&) { stop.request_stop(); });
        QVERIFY(!race.walked && !race.decided && race.ghostAt(0) && !race.ghostAt(1));
        played.people[0].start.x() += 0.1;
        QVERIFY_THROWS_EXCEPTION(InputError, commute::runRace(world, played));
    }

    void theVerdictNamesTheWinnerAndThoseWhoStayedInside() {
        QCOMPARE(describeRace(commute::Race{.learned = 12, .route = 15}, 11.5),
                 "You won the race.\nYou: 11.5 s\nLearned commuter: 12.0 s\nCrowd's own rule: 15.0 s");
        QCOMPARE(
            describeRace(commute::Race{.learned = 12.01}, 12.04),
            "The race is a tie.\nYou: 12.0 s\nLearned commuter: 12.0 s\nCrowd's own rule: did not get out");
        QCOMPARE(describeRace(commute::Race{.route = 9}, {}),
                 "Nobody won the race.\nYou: did not get out\nLearned commuter: did not get out\n"
                 "Crowd's own rule: 9.0 s, which beats both");
    }
};

WINDOW_TEST_MAIN(PlayingTest)
#include "playing_test.moc"
