#include "core/models/headway.hpp"

#include <hwy/targets.h>

#include "core/geometry/planar.hpp"
#include "core/scenario/headway_sets.hpp"
#include "tests/core/headway_oracle.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::detail;
using namespace throng::test;

namespace {

constexpr float kDrift = 0.4F;  // how far everyone has moved since the sort

/// People in random states in a room with a thin partition, a pillar, an opening and a line across the floor.
struct Snapshot {
    Plan plan;
    Scenery scenery;
    Crowd crowd;
    std::vector<Body> bodies;
    CellIndex cells;
    std::vector<Walker> walkers;
    HeadwayParameters set = headwaySets().front().second;

    static Scenario room(int people) {
        Scenario scenario = doorScene(2, people);
        scenario.obstacles = {box(2, 3, 10, 3.01), regionFromWkt("POLYGON ((4 6, 5 5.5, 5.5 7, 4 6))")};
        scenario.exits.push_back(lineExit("across", {1, 8}, {4, 9}));
        scenario.model.name = "headway";
        return scenario;
    }

    Snapshot(int people, std::uint64_t seed)
        : plan(makePlan(room(people))),
          scenery(room(people), plan, 1.25),
          crowd(people),
          bodies(people + kPadding),
          cells(bounds(plan.floor), 1.25F, kDrift) {
        const Simulation spawned(World(room(people)), seed);
        const auto place = [&](int i, const Point& offset) {
            const Point at = spawned.record().people[crowd.id[i]].start - plan.origin + offset;
            crowd.motion.x[i] = static_cast<float>(at.x());
            crowd.motion.y[i] = static_cast<float>(at.y());
        };
        for (int i = 0; i < people; ++i) {
            crowd.id[i] = i;
            place(i, kDrift * Random(seed).with(i).direction());
            // A little smaller, since touching bodies leave the speed to the last digit of a gap.
            crowd.radius[i] = static_cast<float>(spawned.record().people[i].radius - 0.003);
        }
        crowd.keep(cells.sort(crowd));
        cells.allowForDrift(kDrift);
        for (int i = 0; i < people; ++i) {
            place(i, Point::Zero());
            randomise(i, Random(seed).with(i));
        }
    }

    void randomise(int i, Random random) {
        const bool stands = random.uniform() < 0.1;
        const auto velocity = [&] { return stands ? Vec(0, 0) : Vec(random.inDisc().cast<float>()); };
        const Vec wish = velocity();
        Body& body = bodies[i];
        body = {crowd.motion.position(i), velocity().normalized(), velocity(), crowd.radius[i]};
        if (!stands && i % 3 == 0)  // exactly along an axis or a diagonal, as leavers walk
            body.heading = (1.4F * body.heading).array().round().matrix().normalized();
        crowd.motion.wishX[i] = wish.x();
        crowd.motion.wishY[i] = wish.y();
        crowd.freeSpeed[i] = static_cast<float>(0.8 + random.uniform());
        crowd.course(i).exit = static_cast<std::int16_t>(static_cast<int>(random.below(3)) - 1);
        std::optional<Point> leftAt;
        if (!stands && random.uniform() < 0.1) {
            crowd.outflow[i] = static_cast<int>(random.below(scenery.outflows.size()));
            body.heading = scenery.outflows[crowd.outflow[i]].direction;
            leftAt = plan.thresholds[crowd.outflow[i] / 2].segment.from;
        }
        walkers.push_back({body.position.cast<double>(), body.velocity.cast<double>(), wish.cast<double>(),
                           body.heading.cast<double>(), body.radius, crowd.freeSpeed[i], crowd.course(i).exit,
                           leftAt});
    }

    [[nodiscard]] Move oracleWithWiderGaps(int i, double extra) const {
        std::vector<Walker> changed = walkers;
        changed[i].radius -= extra;
        return headwayOracle(changed, i, plan.walls, set);
    }

    float move(Motion& next) const {
        next = Motion(crowd.size);
        std::vector<CoarsePosition> coarse(bodies.size());
        for (int i = 0; i < crowd.size; ++i) {
            const Vec steps = CoarsePosition::kStepsPerMetre * bodies[i].position;
            coarse[i] = {static_cast<std::int16_t>(std::lround(steps.x())),
                         static_cast<std::int16_t>(std::lround(steps.y()))};
        }
        return Headway(set).move({&crowd, bodies, coarse, &cells, &scenery, Random(1)}, {0, crowd.size},
                                 next);
    }
};

}  // namespace

class HeadwayTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void matchesThePlainVersion_data() {
        QTest::addColumn<int>("people");
        for (const int people : {1, 9, 100, 300, 550}) QTest::addRow("%d", people) << people;
    }

    void matchesThePlainVersion() {
        QFETCH(const int, people);
        for (std::uint64_t seed = 1; seed <= 15; ++seed) {
            Snapshot snapshot(people, seed);
            snapshot.set = headwaySets()[seed % headwaySets().size()].second;
            for (int i = 4; i < people; i += 5) snapshot.walkers[i].heldUp = snapshot.bodies[i].heldUp = 41;
            Motion next;
            QCOMPARE(snapshot.move(next), 0);
            for (int i = 0; i < people; ++i) {
                const Move expected = snapshot.oracleWithWiderGaps(i, 0);
                const Point step = next.position(i).cast<double>() - snapshot.walkers[i].position;
                // Grazing someone at the limit, the speed hangs on less of the gap than a float resolves.
                const double tolerance =
                    1e-4 + (snapshot.oracleWithWiderGaps(i, 5e-7).velocity - expected.velocity).norm();
                CHECK_NEAR((Point(next.vx[i], next.vy[i]) - expected.velocity).norm(), 0, tolerance);
                CHECK_NEAR((step - 0.1 * expected.velocity).norm(), 0, 0.1 * tolerance);
                if (expected.velocity.norm() > 0.021 && snapshot.walkers[i].heldUp == 0) {  // never nudged
                    CHECK_NEAR((Point(next.wishX[i], next.wishY[i]) - expected.wish).norm(), 0, 1e-4);
                }
            }
        }
    }

    void aFifthOfThoseHeldUpAreNudgedEachStep() {
        Snapshot snapshot(500, 1);
        snapshot.set = {};  // in which more of a random crowd stand still
        for (const float heldUp : {0.0F, 21.0F}) {
            for (Body& body : snapshot.bodies) body.heldUp = heldUp;
            Motion next;
            snapshot.move(next);
            double eligible = 0;
            double nudged = 0;
            for (int i = 0; i < snapshot.crowd.size; ++i) {
                const Move plain = snapshot.oracleWithWiderGaps(i, 0);
                const Point wish(next.wishX[i], next.wishY[i]);
                if (!snapshot.bodies[i].stands() && (heldUp > 20 || plain.velocity.norm() < 0.02)) ++eligible;
                if ((wish - plain.wish).norm() < 1e-3) continue;
                ++nudged;
                CHECK_NEAR(wish.norm(), snapshot.crowd.freeSpeed[i], 1e-5);
            }
            QCOMPARE_GT(eligible, 100);
            CHECK_NEAR(nudged, 0.2 * eligible, 3 * std::sqrt(0.2 * 0.8 * eligible));
        }
    }

    void reportsTheDeepestOverlap() {
        Snapshot snapshot(300, 2);
        double deepest = 0;
        for (int i = 0; i < snapshot.crowd.size; ++i) {
            snapshot.crowd.outflow[i] = kInside;
            snapshot.bodies[i].heading = Vec(1, 0);
            snapshot.bodies[i].radius = snapshot.crowd.radius[i] = 0.25F;
            for (int j = 0; j < i; ++j) {
                deepest = std::max(
                    deepest, 0.5 - (snapshot.walkers[i].position - snapshot.walkers[j].position).norm());
            }
        }
        Motion next;
        QCOMPARE_GT(deepest, 0.05);  // so it is deeper than any in a wall
        CHECK_NEAR(snapshot.move(next), deepest, 1e-5);
    }

    void everyInstructionSetGivesTheSameRun() {
        const auto exitTimes = [] {
            std::vector<double> times;
            for (const Person& person : simulate(Snapshot::room(200)).people) {
                times.push_back(person.departure.value_or(Departure()).time);
            }
            return times;
        };
        const std::vector<double> best = exitTimes();
        const std::int64_t supported = hwy::SupportedTargets();
        for (std::int64_t rest = supported; (rest & HWY_EMU128) != 0; rest &= rest - 1) {
            hwy::SetSupportedTargetsForTest(rest);
            qInfo("up to %s", hwy::TargetName(rest & -rest));
            QVERIFY(exitTimes() == best);
        }
        QVERIFY((supported & HWY_EMU128) != 0);
    }
};

QTEST_APPLESS_MAIN(HeadwayTest)
#include "headway_test.moc"
