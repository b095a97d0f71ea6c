#include <rapidcheck.h>

#include <numbers>
#include <queue>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/navigation/router.hpp"
#include "core/scenario/random.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::detail;
using namespace throng::test;

namespace {

constexpr double kNoRoute = std::numeric_limits<double>::infinity();

double routeLength(const Router& router, const Point& from, double radius = 0.2) {
    const RouteMap& map = router.routes(radius, {{0}});
    const Point local = from - router.plan().origin;
    const auto first = map.search(local);
    return first ? distance(map.waypoints()[*first].span, local) + map.waypoints()[*first].remaining
                 : kNoRoute;
}

/// An independent method for a doorScene whose whole east wall is the exit: Dijkstra on a lattice of 5 cm,
/// with moves of up to three nodes each way, among the nodes that lie `clearance` from the obstacles.
Eigen::ArrayXXd latticeDistances(const Scenario& scenario, double clearance) {
    constexpr int kNodes = 201;
    Region open = scenario.walkable;
    open.push_back(box(10, 0, 11, 10)[0]);
    const Shape floor(floorOf({.walkable = open, .obstacles = scenario.obstacles}));
    const Locator free(floor.minus(Shape(edges(floor.region())).grown(clearance)));
    const Eigen::ArrayXX<bool> usable = Eigen::ArrayXX<bool>::NullaryExpr(
        kNodes, kNodes, [&](Eigen::Index x, Eigen::Index y) { return free.contains(Point(x, y) * 0.05); });

    Eigen::ArrayXXd distances = Eigen::ArrayXXd::Constant(kNodes, kNodes, kNoRoute);
    std::priority_queue<std::tuple<double, int, int>> queue;
    const auto offer = [&](int x, int y, double length) {
        if (std::min(x, y) < 0 || std::max(x, y) >= kNodes || !usable(x, y) || length >= distances(x, y))
            return;
        distances(x, y) = length;
        queue.emplace(-length, x, y);
    };
    for (int y = 0; y < kNodes; ++y) offer(kNodes - 1, y, 0);
    while (!queue.empty()) {
        const auto [negated, x, y] = queue.top();
        queue.pop();
        for (int move = 0; move < 49 && -negated == distances(x, y); ++move) {
            const int dx = move % 7 - 3;
            const int dy = move / 7 - 3;
            offer(x + dx, y + dy, -negated + 0.05 * std::hypot(dx, dy));
        }
    }
    return distances;
}

}  // namespace

class RoutingTest : public QObject {
    Q_OBJECT

private slots:
    void roundAThinPartitionAtAnyAngleAndPlace() {
        Scenario scenario = doorScene(10);
        scenario.obstacles = {box(5, 0, 5.01, 8)};
        // Two tangents to, and an arc of, the circle of the clearance round the partition's tip.
        const double clearance = clearanceFor(0.2);
        const double tangent = std::sqrt(3 * 3 + 7 * 7 - clearance * clearance);
        const double arc = std::atan2(7, 3) + std::atan2(clearance, tangent);
        const double expected = tangent + arc * clearance + 5;
        for (const double angle : {0.0, 0.1, std::numbers::pi / 4, 2.5}) {
            for (const Point& shift : {Point(0, 0), Point(0.013, 0.37), Point(3'456'789.12, 5'678'901.23)}) {
                const Eigen::Affine2d place = Eigen::Translation2d(shift) * Eigen::Rotation2Dd(angle);
                const Router router(makePlan(transformed(scenario, place)));
                CHECK_NEAR(routeLength(router, place * Point(2, 1)), expected, 0.03);
            }
        }
    }

    void aGapIsUsedOnlyByThoseWhoFit() {
        Scenario scenario = doorScene(10);
        scenario.obstacles = {box(5, 0, 5.2, 1), box(5, 1.38, 5.2, 9)};
        const Router router(makePlan(scenario));
        CHECK_NEAR(routeLength(router, {2, 1.19}, 0.18), 8, 1e-6);
        QCOMPARE_GT(routeLength(router, {2, 1.19}, 0.19), 13);
        QCOMPARE(routeLength(router, {2, 1.19}, 0.5), kNoRoute);
    }

    void aSlitBetweenAPillarAndTheExitsWallIsNotInSight() {
        Scenario scenario = doorScene(1);
        scenario.obstacles = {box(8, 2, 9.7, 3)};
        scenario.crowds = {crowdAt("one", {{9.79, 0.5}})};
        const RunRecord record = simulate(scenario);
        QCOMPARE(record.outcome.status, Status::Complete);
        QCOMPARE_GT(record.people[0].distance.value_or(0), 6);
    }

    void nearestMeansByWalking() {
        Scenario scenario = doorScene(1);
        scenario.exits.push_back(lineExit("west", {0, 4}, {0, 6}));
        scenario.obstacles = {box(8, 0.6, 8.01, 10)};
        scenario.crowds = {crowdAt("near the door as the crow flies", {{7.5, 5}}),
                           crowdAt("assigned", {{1, 5}})};
        scenario.crowds[1].exit = "door";
        const RunRecord record = simulate(scenario);
        QCOMPARE(record.outcome.status, Status::Complete);
        QCOMPARE(record.people[0].departure.value_or(Departure{9}).exit, 1U);
        QCOMPARE(record.people[1].departure.value_or(Departure{9}).exit, 0U);
    }

    void vertexOrderDoesNotMatter() {
        const auto exitTimes = [](const char* walkable, const char* obstacle) {
            Scenario scenario = doorScene(1, 60);
            scenario.walkable = scenario.crowds[0].area = regionFromWkt(walkable);
            scenario.obstacles = {regionFromWkt(obstacle)};
            std::vector<double> times;
            for (const Person& person : simulate(scenario).people)
                times.push_back(person.departure.value_or(Departure()).time);
            return times;
        };
        const auto anticlockwise =
            exitTimes("POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))", "POLYGON ((7 4, 8 4.2, 8 6, 7 4))");
        QCOMPARE_GT(std::ranges::min(anticlockwise), 0);
        QVERIFY(anticlockwise == exitTimes("POLYGON ((10 10, 10 0, 4 0, 0 0, 0 10, 10 10))",
                                           "POLYGON ((8 6, 8 4.2, 7 4, 8 6))"));
    }

    void routesAreAsShortAsThoseOnAFineLattice() {
        const auto property = [] {
            Random random(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));

            Scenario scenario = doorScene(10);
            for (int i = 0; i < 10; ++i) {
                const Eigen::Affine2d place =
                    Eigen::Translation2d(random.inBox({Point(0, 0), Point(7, 10)})) *
                    Eigen::Rotation2Dd(3.2 * random.uniform());
                scenario.obstacles.push_back(
                    transformed({.walkable = box(-1.5, 0, 1.5, 0.01 + random.uniform() / 2)}, place)
                        .walkable);
            }
            const Router router(makePlan(scenario));
            // The lattice errs both ways, so it brackets the route with a slimmer body and a broader one.
            const Eigen::ArrayXXd slimmer = latticeDistances(scenario, 0.16);
            const Eigen::ArrayXXd broader = latticeDistances(scenario, 0.25);
            for (int x = 10; x < 200; x += 17) {
                for (int y = 10; y < 200; y += 17) {
                    if (broader(x, y) == kNoRoute) continue;
                    const double length = routeLength(router, Point(x, y) * 0.05);
                    RC_ASSERT(length <= broader(x, y) + 0.01);
                    RC_ASSERT(length >= slimmer(x, y) / 1.015 - 0.05);
                }
            }
        };
        QVERIFY(rc::check(property));
    }

    void inAForestOfPillarsNoWaypointInSightIsOverlooked() {
        Scenario scenario{.walkable = box(0, 0, 60, 60), .exits = {lineExit("door", {60, 29}, {60, 31})}};
        Random random(1);
        const auto within = [&](double most) { return most * random.uniform(); };
        for (int place = 0; place < 400; ++place) {
            const Point corner = 2.8 * Eigen::Vector2i(place % 20, place / 20).cast<double>();
            const double x = corner.x() + 1 + within(1.5);
            const double y = corner.y() + 1 + within(1.5);
            const double size = 0.1 + within(0.8);
            scenario.obstacles.push_back(box(x, y, x + size, y + size));
        }
        const Router router(makePlan(scenario));
        const RouteMap& map = router.routes(0.2, {{0}});
        const std::vector<Waypoint>& all = map.waypoints();
        const auto byTryingAll = [&](const Point& from) {
            double shortest = kUnreachable;
            for (int i = 0; std::cmp_less(i, all.size()); ++i) {
                if (all[i].span.from != from && lengthVia(all[i], from) < shortest && map.isInSight(from, i))
                    shortest = lengthVia(all[i], from);
            }
            return shortest;
        };
        for (std::size_t i = 1; i < all.size(); i += 7) {
            const Point& turn = all[i].span.from;
            QVERIFY(std::abs(all[i].remaining - byTryingAll(turn)) < 0.01);
            const Point squeezed = turn + 0.3 * (all[i].corner - turn);
            const int found = map.search(squeezed).value_or(0);
            QCOMPARE(lengthVia(all[found], squeezed), byTryingAll(squeezed));
        }
    }
};

QTEST_APPLESS_MAIN(RoutingTest)
#include "routing_test.moc"
