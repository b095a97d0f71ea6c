#include <rapidcheck.h>

#include <numbers>

#include "core/geometry/planar.hpp"
#include "core/navigation/router.hpp"
#include "core/scenario/random.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/core/route_oracle.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::detail;
using namespace throng::test;

namespace {

/// Routes turn at the vertices of an octagon, so a gap beside a corner may need this much more.
constexpr double kOctagon = 0.02;

/// A room with partitions, free-standing walls and pillars, and one or two exits. Half of them are square and
/// on a grid of 10 cm, as drawn plans are, since exact alignments have faults of their own.
class RandomPlan {
public:
    explicit RandomPlan(std::uint32_t seed) : random_(seed), square_(random_.uniform() < 0.5) {
        const double width = between(6, 14);
        const double height = between(5, 12);
        Ring corners{{0, 0}, {width, 0}, {width, height}, {0, height}};
        for (Point& corner : corners)
            corner += square_ ? Point::Zero() : random_.inBox({-Point::Ones(), Point::Ones()});
        scenario.walkable = {{corners}};
        const std::vector<Segment> sides = edges(scenario.walkable);
        const std::size_t first = random_.below(4);
        for (std::size_t i = 0, count = 1 + random_.below(2); i < count; ++i) addExit(sides[(first + i) % 4]);
        for (std::size_t i = 1 + random_.below(3); i > 0; --i) addPartition(sides[random_.below(4)]);
        for (std::size_t i = random_.below(5); i > 0; --i) {
            const Point place(between(0.5, width - 0.5), between(0.5, height - 0.5));
            const bool pillar = random_.uniform() < 0.5;
            addWall(place, turned(Point::UnitX()), 0, pillar ? between(0.2, 0.8) : between(1, 5));
        }
        const double angle = random_.uniform() < 0.5 ? 0 : 2 * std::numbers::pi * random_.uniform();
        const Point shift = random_.uniform() < 0.5 ? Point(0, 0) : Point(456'789.12, 5'678'901.23);
        scenario = transformed(scenario, Eigen::Translation2d(shift) * Eigen::Rotation2Dd(angle));
        radius = 0.1 + 0.01 * static_cast<double>(random_.below(21));
    }

    Scenario scenario;
    double radius = 0;

private:
    double between(double least, double most) {
        const double value = std::lerp(least, most, random_.uniform());
        return square_ ? std::round(10 * value) / 10 : value;
    }

    Point turned(const Point& way) {
        if (square_) return random_.uniform() < 0.5 ? way : leftNormal(way);
        return Eigen::Rotation2Dd(std::numbers::pi * random_.uniform()) * way;
    }

    void addExit(const Segment& side) {
        const double width = between(0.8, 2);
        const Point from = side.from + between(0, length(side) - width - 0.05) * direction(side);
        scenario.exits.push_back(
            lineExit(std::format("exit{}", scenario.exits.size()), from, from + width * direction(side)));
    }

    void addWall(const Point& start, const Point& way, double from, double to) {
        const Point across = leftNormal(way) * std::array{0.01, 0.1, 0.2, 0.8}.at(random_.below(4));
        scenario.obstacles.push_back({{{start + from * way, start + to * way, start + to * way + across,
                                        start + from * way + across}}});
    }

    /// From a side across the room, with a doorway in it or a gap at its end.
    void addPartition(const Segment& side) {
        const Point start = side.from + between(1, length(side) - 1) * direction(side);
        const Point way = Eigen::Rotation2Dd(square_ ? 0 : between(-0.6, 0.6)) * leftNormal(direction(side));
        const double jamb = between(1, 9);
        addWall(start, way, -1, jamb);
        if (random_.uniform() < 0.5) addWall(start, way, jamb + between(0.3, 1.5), 20);
    }

    Random random_;
    bool square_;
};

std::vector<Segment> openingsOf(const Plan& plan) {
    std::vector<Segment> openings;
    openings.reserve(plan.thresholds.size());
    for (const Threshold& threshold : plan.thresholds) openings.push_back(threshold.segment);
    return openings;
}

/// Nothing if an obstacle covers an exit.
std::optional<Plan> planOf(const Scenario& scenario) {
    try {
        Plan plan = makePlan(scenario);
        const auto isOpening = [](const Threshold& one) { return one.kind == Threshold::Kind::Opening; };
        if (std::ranges::all_of(plan.thresholds, isOpening)) return plan;
        return {};
    } catch (const InputError&) {
        return {};
    }
}

std::uint32_t anySeed() {
    return *rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>());
}

/// The starts whose route is longer than a slightly broader body's by brute force, or shorter than a slimmer
/// one's.
std::string wrongRoutes(const RandomPlan& made, const Plan& plan) {
    const Router router(plan);
    const RouteMap& map = router.routes(made.radius, {{0, 1}});
    const double clearance = map.clearance();
    const RouteOracle broader(plan.floor, openingsOf(plan), 1.09 * clearance + kOctagon);
    const RouteOracle slimmer(plan.floor, openingsOf(plan), clearance - kOctagon);
    const std::vector<Segment> walls = edges(plan.floor);
    Random random(1);
    for (int i = 0; i < 100; ++i) {
        const Point start = random.inBox(bounds(plan.floor));
        if (!encloses(walls, start) || !broader.fits(start)) continue;
        const auto first = map.search(start);
        const double found = first ? lengthVia(map.waypoints()[*first], start) : kUnreachable;
        // A route is measured straight to its exit, and the oracle's by way of the doorstep.
        if (found > broader.lengthFrom(start) + 0.05 || found < slimmer.lengthFrom(start) - 2 * clearance)
            return std::format("from {} with radius {}: {} m, not {} to {} m, in {}",
                               describe(start + plan.origin), made.radius, found, slimmer.lengthFrom(start),
                               broader.lengthFrom(start), toJson(made.scenario));
    }
    return "";
}

}  // namespace

class RandomPlansTest : public QObject {
    Q_OBJECT

private slots:
    void aDoorBehindAPartitionIsFoundWhereverItLies() {
        for (int tenths = 0; tenths <= 90; ++tenths) {
            for (const double radius : {0.15, 0.2, 0.25, 0.3}) {
                const double west = tenths / 10.0;
                const Router router(makePlan({.walkable = box(0, 0, 10, 60),
                                              .obstacles = {box(0, 2, 9, 2.1)},
                                              .exits = {lineExit("near", {west, 0}, {west + 0.9, 0}),
                                                        lineExit("far", {4, 60}, {5, 60})}}));
                const RouteMap& map = router.routes(radius, {{0, 1}});
                const auto first = map.search(Point(3, 4) - router.plan().origin);
                QCOMPARE(first ? map.waypoints()[*first].exit : kNoExit, 0);
            }
        }
    }

    void routesAreAsLongAsByBruteForce() {
        QVERIFY(rc::check([] {
            const RandomPlan made(anySeed());
            const auto plan = planOf(made.scenario);
            RC_PRE(plan.has_value());
            RC_ASSERT(wrongRoutes(made, plan.value_or(Plan())) == "");
        }));
    }

    /// Some stand against a wall, closer than routes ever go.
    void nobodyWithAWayOutIsTrapped() {
        QVERIFY(rc::check([] {
            RandomPlan made(anySeed());
            const auto found = planOf(made.scenario);
            RC_PRE(found.has_value());
            const Plan plan = found.value_or(Plan());
            const RouteOracle oracle(plan.floor, openingsOf(plan),
                                     1.09 * clearanceFor(made.radius) + kOctagon);
            const Sight sight(plan.walls);
            std::vector<Point> starts;
            Random random(2);
            for (const Segment& wall : edges(plan.floor)) {
                const Point foot = pointAt(wall, random.uniform());
                const Point inward = leftNormal(direction(wall));
                const Point free = foot + (made.radius + 0.1) * inward;
                const Point start = plan.origin + foot + made.radius * inward;
                const auto touches = [&](const Point& other) {
                    return (other - start).norm() < 2.01 * made.radius;
                };
                if (oracle.lengthFrom(free) < kUnreachable && std::ranges::none_of(starts, touches) &&
                    sight.wallDistance(start - plan.origin) > made.radius - 1e-7)
                    starts.push_back(start);
            }
            RC_PRE(!starts.empty());
            made.scenario.crowds = {{.name = "at walls", .positions = starts, .radius = made.radius}};
            std::optional<World> world;
            RC_PRE(refusalOf([&] { world.emplace(made.scenario); }) == "no error");
            RC_LOG() << toJson(made.scenario);
            if (world) RC_ASSERT(std::ranges::none_of(Simulation(*world).record().people, &Person::trapped));
        }));
    }
};

QTEST_APPLESS_MAIN(RandomPlansTest)
#include "random_plans_test.moc"
