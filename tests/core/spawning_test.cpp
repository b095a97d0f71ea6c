#include <numbers>

#include "core/crowd/packing.hpp"
#include "core/scenario/random.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

std::vector<Person> spawn(const Scenario& scenario) {
    return Simulation(World(scenario)).record().people;
}

std::string refusal(const Scenario& scenario) {
    return refusalOf([&] { return spawn(scenario); });
}

double leastGap(const std::vector<Person>& people) {
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < people.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            least = std::min(
                least, (people[i].start - people[j].start).norm() - people[i].radius - people[j].radius);
        }
    }
    return least;
}

bool same(const Person& a, const Person& b) {
    return a.start == b.start && a.speed == b.speed && a.radius == b.radius && a.delay == b.delay;
}

Eigen::ArrayXd column(const std::vector<Person>& people, double Person::* member) {
    return Eigen::ArrayXd::NullaryExpr(std::ssize(people), [&](Eigen::Index i) { return people[i].*member; });
}

double deviation(const Eigen::ArrayXd& values) {
    return std::sqrt((values - values.mean()).square().mean());
}

}  // namespace

class SpawningTest : public QObject {
    Q_OBJECT

private slots:
    void everyoneFitsWithoutOverlap_data() {
        QTest::addColumn<int>("count");
        for (const int count : {1, 2, 50, 200, 400, 600, 700}) QTest::addRow("%d", count) << count;
    }

    void everyoneFitsWithoutOverlap() {
        QFETCH(const int, count);
        const std::vector<Person> people = spawn(doorScene(1, count));
        QCOMPARE(std::ssize(people), count);
        QCOMPARE_GE(leastGap(people), 0);
        for (const Person& person : people)
            QCOMPARE_LE((person.start - Point(5, 5)).cwiseAbs().maxCoeff(), 5 - person.radius);
    }

    void peopleAreSpreadEvenlyAndApart() {
        Scenario scenario = doorScene(1);
        scenario.walkable = box(0, 0, 10, 80);
        scenario.obstacles = {box(0, 19.9, 10, 20.1), box(0, 39.9, 10, 40.1), box(0, 59.9, 10, 60.1)};
        scenario.crowds = {crowdIn("all", 400)};
        const std::vector<Person> people = spawn(scenario);
        Eigen::Array4d rooms = Eigen::Array4d::Zero();
        for (const Person& person : people) ++rooms[static_cast<int>(person.start.y() / 20)];
        // Independent draws would vary by 9 from room to room, and leave bodies touching.
        QCOMPARE_LE((rooms - 100).abs().maxCoeff(), 10);
        QCOMPARE_GT(leastGap(people), 0.5);
    }

    void densityIsOfTheFloorInTheArea() {
        Scenario scenario = doorScene(1);
        scenario.obstacles = {box(1, 1, 3, 3)};
        scenario.crowds = {{.name = "half", .density = 1.5, .area = box(-5, 0, 5, 10)}};
        const std::vector<Person> people = spawn(scenario);
        QCOMPARE(people.size(), 69U);  // 1.5 × (50 - 4)
        QVERIFY(std::ranges::all_of(people, [](const Person& person) { return person.start.x() <= 5; }));
    }

    void peopleDoNotDependOnTheExitsOrOnLaterCrowds() {
        Scenario scenario = doorScene(1, 200);
        scenario.crowds[0].delay = Uniform{0, 30};
        const std::vector<Person> before = spawn(scenario);

        scenario.exits = {lineExit("elsewhere", {2, 0}, {5, 0}), {"area", box(4, 4, 6, 6)}};
        QVERIFY(std::ranges::equal(before, spawn(scenario), same));

        scenario.crowds.push_back(crowdIn("more", 100));
        const std::vector<Person> both = spawn(scenario);
        QVERIFY(std::ranges::equal(before, std::span(both).first(200), same));
        QCOMPARE_GE(leastGap(both), 0);

        scenario.seed = 2;
        QVERIFY(!same(before[0], spawn(scenario)[0]));
    }

    void denseCrowdsShareOneArea() {
        Scenario scenario = doorScene(1, 300);
        scenario.crowds.push_back(crowdIn("more", 300));
        scenario.crowds.push_back(crowdAt("fixed", {{5, 5}}));
        const std::vector<Person> people = spawn(scenario);
        QCOMPARE_GE(leastGap(people), 0);
        QCOMPARE(people.back().start, Point(5, 5));
    }

    void attributesFollowTheirDistributions() {
        Scenario scenario = hall(20'000, 0.5);
        scenario.crowds[0].delay = LogNormal{3, 0.5};
        const std::vector<Person> people = spawn(scenario);
        const Eigen::ArrayXd speeds = column(people, &Person::speed);
        CHECK_NEAR(speeds.mean(), 1.34, 0.005);
        CHECK_NEAR(deviation(speeds), 0.26 * 0.8796, 0.004);  // a normal distribution cut at two deviations
        QVERIFY(speeds.minCoeff() >= 0.82 && speeds.maxCoeff() <= 1.86);
        CHECK_NEAR(column(people, &Person::radius).mean(), 0.175, 0.0004);
        CHECK_NEAR(deviation(column(people, &Person::radius)), 0.05 / std::sqrt(12), 0.0002);
        CHECK_NEAR(column(people, &Person::delay).log().mean(), 3, 0.012);
        CHECK_NEAR(deviation(column(people, &Person::delay).log()), 0.5, 0.008);
    }

    void impossibleValuesAreDrawnAgain() {
        Scenario scenario = hall(5000, 0.5);
        scenario.crowds[0].speed = Normal{0.3, 1};
        scenario.crowds[0].delay = Normal{0, 10};
        const std::vector<Person> people = spawn(scenario);
        QCOMPARE_GT(column(people, &Person::speed).minCoeff(), 0.05);
        CHECK_NEAR(column(people, &Person::delay).mean(), 10 * std::sqrt(2 / std::numbers::pi),
                   0.3);  // half-normal
    }

    void nobodyStartsInANook() {
        Scenario scenario = doorScene(1, 300);
        scenario.obstacles = {box(1, 0.1, 1.1, 1.1), box(0, 1, 1.1, 1.1)};
        for (const Person& person : spawn(scenario)) QVERIFY(!person.trapped);
    }

    void givenPositionsShrinkRadiiToFitInEverySeed() {
        Scenario scenario = doorScene(1);
        scenario.crowds = {{.name = "close", .positions = {{5, 5}, {5.31, 5}, {0.16, 2}}}};
        for (scenario.seed = 1; scenario.seed <= 20; ++scenario.seed) {
            const std::vector<Person> people = spawn(scenario);
            QCOMPARE_GE(leastGap(people), -1e-9);
            QCOMPARE_LE(people[2].radius, 0.16 + 1e-9);
            QCOMPARE_GE(column(people, &Person::radius).minCoeff(), 0.15);
        }
    }

    void aLargeCrowdThatJamsIsGivenUpSoon() {
        std::vector<Person> people(2800);  // whose bodies would cover 88 % of 20 × 20 m
        detail::Random random(1);
        for (Person& person : people)
            person = {.start = random.inBox({Point(0.2, 0.2), Point(19.8, 19.8)}), .radius = 0.2};
        std::vector<std::optional<detail::Locator>> grounds(1);
        grounds[0].emplace(detail::Shape(box(0.2, 0.2, 19.8, 19.8)));
        const std::uint64_t rounds = detail::separate(people, grounds).value_or(detail::Jam()).rounds;
        QCOMPARE_GT(rounds, 0U);
        QCOMPARE_LT(rounds, 200U);  // which mere patience would spend after the last gain
    }

    void aLargeCrowdThatJamsOnlyRoundAnEarlierOneFits() {
        Scenario scenario{.room = Room{.width = 13, .height = 13}};
        scenario.seed = 216;
        scenario.crowds = {crowdIn("c0", 31), crowdIn("c1", 1069)};
        for (CrowdSpec& crowd : scenario.crowds) crowd.radius = 0.2;
        QCOMPARE_GE(leastGap(spawn(scenario)), -1e-9);
    }

    void whatCannotFitIsAnErrorThatNamesTheCrowd() {
        Scenario scenario = doorScene(1);
        for (const int count : {100, 52}) {
            scenario.crowds = {crowdIn("fine", 3), crowdIn("packed", count, box(4, 4, 6, 6))};
            CHECK_CONTAINS(refusal(scenario),
                           std::format("crowds[1]: the {} people of \"packed\" do not fit", count));
        }
        scenario.crowds = {crowdAt("twins", {{5, 5}, {5, 5}})};
        CHECK_CONTAINS(refusal(scenario), "crowds[0].positions[1]: (5.0, 5.0) of \"twins\" is 0.000 m from");
        scenario.crowds = {crowdAt("astray", {{12, 5}, {0.1, 5}})};
        CHECK_CONTAINS(refusal(scenario),
                       "positions[0]: (12.0, 5.0) of \"astray\" lies 2.00 m outside the floor");
        CHECK_CONTAINS(refusal(scenario), "positions[1]: (0.1, 5.0) of \"astray\" is 0.100 m from a wall");
        scenario.crowds = {crowdIn("away", 5, box(20, 0, 30, 10))};
        QCOMPARE(refusal(scenario), "crowds[0].area: \"away\" lies outside the floor");
        scenario.crowds = {crowdIn("flat", 5, box(0, 0, 0.1, 10))};
        CHECK_CONTAINS(refusal(scenario), "\"flat\" has no place to stand");
        scenario.crowds = {crowdIn("a", 3'000'000), crowdIn("b", 3'000'000)};
        CHECK_CONTAINS(refusal(scenario), "6000000 people are more than the limit");
    }
};

QTEST_APPLESS_MAIN(SpawningTest)
#include "spawning_test.moc"
