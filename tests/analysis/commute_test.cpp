#include <numbers>

#include "analysis/commute/episode.hpp"
#include "core/scenario/random.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::commute;
using namespace throng::test;

namespace {

Point headingOf(const Commuter& commuter) {
    return {commuter.observation[Heading], commuter.observation[Heading + 1]};
}

/// The first is at (7, 5), three metres before the door of 2 m. The others wait.
Scenario withBystanders(std::vector<Point> places) {
    Scenario scenario = doorScene(2);
    scenario.crowds = {crowdAt("one", {{7, 5}}), crowdAt("others", std::move(places))};
    scenario.crowds[1].delay = 100.0;
    return scenario;
}

Surroundings firstLook(const Scenario& scenario) {
    return Simulation(World(scenario)).surroundingsOf(0).value_or(Surroundings());
}

}  // namespace

class CommuteTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void raysEndAtWallsAndPassThroughTheExit() {
        const Surroundings seen = firstLook(withBystanders({{1, 1}}));
        CHECK_NEAR((seen.heading - Point(1, 0)).norm(), 0, 1e-6);
        CHECK_NEAR(seen.wayLeft, 3, 1e-4);
        CHECK_NEAR((seen.waypoint - Point(3, 0)).norm(), 0, 1e-4);
        QCOMPARE(seen.rays[0].wall, Surroundings::kWallRange);
        CHECK_NEAR(seen.rays[1].wall, 3 / std::cos(std::numbers::pi / 8), 1e-4);
        CHECK_NEAR(seen.rays[2].wall, 3 * std::numbers::sqrt2, 1e-4);
        CHECK_NEAR(seen.rays[4].wall, 5, 1e-4);
        CHECK_NEAR(seen.rays[8].wall, 7, 1e-4);
    }

    void aShutDoorStopsARay() {
        Scenario scenario = twoRooms(0.2, 2);
        scenario.crowds = {crowdAt("one", {{7, 5}})};
        QCOMPARE(firstLook(scenario).rays[0].wall, Surroundings::kWallRange);
        scenario.doors[0].opensAt = 50;
        CHECK_NEAR(firstLook(scenario).rays[0].wall, scenario.doors[0].line.from.x() - 7, 0.11);
    }

    void peopleAreSeenBySectorButNotThroughWalls() {
        Scenario scenario = withBystanders({{7, 6.5}, {7.1, 8}, {6, 5}, {7, 3.5}, {0.5, 5}});
        scenario.obstacles = {box(6, 4, 8, 4.2)};
        const Surroundings seen = firstLook(scenario);
        QCOMPARE(std::pair(seen.rays[4].near, seen.rays[4].far), std::pair(1, 1));
        CHECK_NEAR(seen.rays[4].person, 1.5, 1e-5);
        QCOMPARE(std::pair(seen.rays[8].near, seen.rays[8].far), std::pair(1, 0));  // the last is too far
        QCOMPARE(seen.rays[12].near, 0);
        QCOMPARE(seen.neighbourCount, 2U);
        CHECK_NEAR((seen.neighbours[0].offset - Point(-1, 0)).norm(), 0, 1e-5);
    }

    void followingTheHeadingRepeatsTheUnsteeredRun() {
        for (const char* name : {"pillar", "foyer", "tower"}) {
            const Scenario scenario = loadScenario(std::format("data/scenarios/{}.json", name));
            const World world(scenario);
            Simulation plain(world);
            run(plain, {.until = 60});
            Episode episode(world, scenario.seed, {.share = 0.05, .until = 60});
            while (!episode.isOver()) {
                std::vector<Point> wishes;
                std::ranges::transform(episode.commuters(), std::back_inserter(wishes), headingOf);
                episode.step(wishes);
            }
            episode.finish();
            const auto distances = [](const Simulation& simulation) {
                std::vector<double> all;
                for (const Person& person : simulation.record().people)
                    all.push_back(person.distance.value_or(-1));
                return all;
            };
            QCOMPARE(distances(episode.simulation()), distances(plain));
        }
    }

    void nobodyWinsByRunningOrByPushingThrough() {
        for (const char* model : {"foresight", "headway"}) {
            Scenario scenario = doorScene(1);
            scenario.model = {model};
            Simulation simulation{World(scenario)};
            const std::vector<Person>& people = simulation.record().people;
            detail::Random random(1);
            std::vector<Point> before(people.size());
            std::ranges::transform(people, before.begin(), &Person::start);
            Frame frame;
            for (int step = 0; step < 300; ++step) {
                for (std::uint32_t id = 0; step % 20 == 0 && id < people.size(); id += 3)
                    simulation.steer(id, 1e6 * (random.direction() + Point(1, 0)));
                simulation.step();
                simulation.capture(frame);
                for (std::size_t i = 0; i < frame.ids.size(); ++i) {
                    const Person& person = people[frame.ids[i]];
                    const Point& place = frame.positions[i];
                    QVERIFY((place - std::exchange(before[frame.ids[i]], place)).norm() <
                            person.speed * simulation.timeStep() + 1e-4);
                    QVERIFY(place.minCoeff() > person.radius - 0.01 && place.y() < 10.01 - person.radius);
                    for (std::size_t j = 0; j < i; ++j)
                        QVERIFY((place - frame.positions[j]).norm() >
                                person.radius + people[frame.ids[j]].radius - 0.01);
                }
            }
            simulation.conclude(Status::TimeLimit);
            CHECK_CONTAINS(simulation.record().outcome.warnings.back(), "steered 50 of the people");
        }
    }

    void someoneHandedBackRegainsTheirSpeed() {
        Simulation simulation{World(withBystanders({{1, 1}}))};
        const auto velocityAfter = [&](const std::optional<Point>& wish) {
            simulation.steer(0, wish);
            for (int step = 0; step < 20; ++step) simulation.step();
            return simulation.surroundingsOf(0).value_or(Surroundings()).velocity;
        };
        CHECK_NEAR((velocityAfter(Point(-0.3, 0)) - Point(-0.3, 0)).norm(), 0, 1e-3);
        CHECK_NEAR(velocityAfter(Point::Zero()).norm(), 0, 1e-6);
        CHECK_NEAR((velocityAfter({}) - Point(1, 0)).norm(), 0, 1e-3);
    }

    void anEpisodeBeginsWhenTheCommuterSetsOff() {
        const Episode episode(World(withBystanders({{1, 1}})), 1, {.person = 1});
        CHECK_NEAR(episode.simulation().time(), 100, 0.11);
        QVERIFY(episode.commuters()[0].acts);
    }

    void theCommutersOfASmallShareAreAmongThoseOfALargeOne() {
        const World world(doorScene(1));
        const Episode few(world, 5, {.share = 0.1});
        const Episode many(world, 5, {.share = 0.5});
        QCOMPARE(few.commuters().size(), 15U);
        QCOMPARE(many.commuters().size(), 75U);
        QVERIFY(std::ranges::equal(few.commuters(), many.commuters().first(15), {}, &Commuter::id,
                                   &Commuter::id));
    }
};

QTEST_APPLESS_MAIN(CommuteTest)
#include "commute_test.moc"
