#include "core/models/wishes.hpp"

#include <numbers>

#include "core/models/naive.hpp"
#include "core/models/reynolds.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::detail;

#define CHECK_VECTOR(actual, wantedX, wantedY) \
    do {                                       \
        const auto vector = (actual);          \
        CHECK_NEAR(vector.x(), wantedX, 1e-4); \
        CHECK_NEAR(vector.y(), wantedY, 1e-4); \
    } while (false)

namespace {

Vec atDegrees(double angle) {
    return Point(std::cos(angle * std::numbers::pi / 180), std::sin(angle * std::numbers::pi / 180))
        .cast<float>();
}

/// All are discs of radius 0.2 m. The person heads east, with 10 m to go.
Neighbourhood among(const std::vector<Vec>& offsets) {
    Neighbourhood around;
    around.shape = {.thickness = 0.2F};
    around.heading = {1, 0};
    around.way = 10;
    for (const Vec& offset : offsets)
        around.people.push_back({offset, around.shape, gapBetween(around.shape, offset, around.shape)});
    return around;
}

}  // namespace

class WishesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // Gaps of 0.1 and 0.4 m.
    void neighboursRepelByTheirGap() {
        const Neighbourhood around = among({{0.3F, 0.4F}, {0, -0.8F}});
        CHECK_VECTOR(separationFromNeighbours(around, {0.2F, 1}), -2 * 0.6, -2 * 0.8 + 0.5);
        CHECK_VECTOR(separationFromNeighbours(around, {0.2F, 2}), -4 * 0.6, -4 * 0.8 + 0.25);
        CHECK_VECTOR(separationFromNeighbours(around, {0.2F, 3}), -8 * 0.6, -8 * 0.8 + 0.125);
    }

    void overlapCountsAsAGapOfAMillimetre() {
        CHECK_VECTOR(separationFromNeighbours(among({{0.39F, 0}}), {0.01F, 1}), -10, 0);
    }

    void raysHitDiscsWallsAndOvals() {
        // 3-4-5: passing 0.12 m from the centre leaves a half chord of 0.16 m.
        CHECK_NEAR(rayHit({1, 0}, {1, 0.12F}, {.thickness = 0.2F}), 0.84, 1e-6);
        QVERIFY(std::isinf(rayHit({1, 0}, {1, 0.21F}, {.thickness = 0.2F})));
        QVERIFY(std::isinf(rayHit({-1, 0}, {1, 0}, {.thickness = 0.2F})));

        const Capsule wall{{0, 1}};
        CHECK_NEAR(rayHit(atDegrees(60), {0.5F, 0}, wall), 1, 1e-6);
        QVERIFY(std::isinf(rayHit(atDegrees(65), {0.5F, 0}, wall)));  // 0.5 tan 65° = 1.07
        QVERIFY(std::isinf(rayHit(atDegrees(180), {0.5F, 0}, wall)));

        const Capsule oval = Capsule::ofBody(0.3F, 0.5F, {1, 0});
        CHECK_NEAR(rayHit({1, 0}, {1, 0.1F}, oval), 0.85, 1e-6);   // on the back
        CHECK_NEAR(rayHit({1, 0}, {1, 0.24F}, oval), 0.88, 1e-6);  // on a shoulder: 9-12-15
        CHECK_NEAR(rayHit({0, 1}, {0, 1}, oval), 0.7, 1e-6);
    }

    void gapsBetweenOvalsDependOnHowTheyFace() {
        const Capsule east = Capsule::ofBody(0.3F, 0.5F, {1, 0});
        const Capsule north = Capsule::ofBody(0.3F, 0.5F, {0, 1});
        CHECK_NEAR(gapBetween(east, {1, 0}, east).width, 0.7, 1e-6);
        CHECK_NEAR(gapBetween(east, {0, 1}, east).width, 0.4, 1e-6);
        CHECK_NEAR(gapBetween(east, {1, 0}, north).width, 0.55, 1e-6);
        const Gap slanted = gapBetween(east, {0.3F, 0.7F}, east);  // shoulder centres (0.3, 0.4) apart
        CHECK_NEAR(slanted.width, 0.2, 1e-6);
        CHECK_VECTOR(slanted.direction, 0.6, 0.8);
    }

    // Of four rays, the east one meets the nearer person 0.1 m past the body, the north one the wall at 0.4
    // m, and the south one someone out of range.
    void raysRepelFromTheirFirstHits() {
        Neighbourhood around = among({{0.5F, 0}, {0.95F, 0}, {0, -1.3F}});
        around.walls.push_back({{0, 0.6F}, {{1, 0}}});
        CHECK_VECTOR(separationByRays(around, evenDirections(4), 1, {0.2F, 2}), -4, -0.25);
    }

    // At 0.8 m, a disc widened to 0.4 m spans 30° each way.
    void aConeIsHalfAsWideAsTheWidenedDisc() {
        const Neighbourhood::Other ahead = among({{0.8F, 0}}).people[0];
        for (const double angle : {0.0, 14.9, -14.9}) QVERIFY(isInCone(atDegrees(angle), ahead));
        for (const double angle : {15.1, -15.1, 90.0, 180.0}) QVERIFY(!isInCone(atDegrees(angle), ahead));
        const Neighbourhood::Other pressed = among({{0, 0.39F}}).people[0];
        QVERIFY(isInCone(atDegrees(45.1), pressed));
        QVERIFY(!isInCone(atDegrees(44.9), pressed));
    }

    void conesTurnTheVelocityAsLittleAsTheyCan() {
        const auto change = [](const std::vector<Vec>& others, const Vec& velocity) {
            Neighbourhood around = among(others);
            around.heading = {0, 1};  // which must not matter
            around.velocity = velocity;
            return separationByCones(around, evenDirections(12));
        };
        CHECK_VECTOR(change({{0, 0.8F}}, {2, 0}), 0, 0);
        CHECK_VECTOR(change({{0.8F, 0}}, {2, 0}), std::numbers::sqrt3 - 2, -1);
        CHECK_VECTOR(change({{0.8F, 0}, 0.8F * atDegrees(-30)}, {2, 0}), std::numbers::sqrt3 - 2, 1);
        CHECK_VECTOR(change({{0.4F, 0}, {0, 0.4F}, {-0.4F, 0}, {0, -0.4F}}, {2, 0}), -2, 0);
        CHECK_VECTOR(change({{0.8F, 0}}, {0, 0}), 0, 0);
    }

    void alignmentAndCohesionAreMeans() {
        Neighbourhood around = among({{0.5F, 0}, {0, 1}});
        around.people[0].velocity = {1, 0};
        around.people[1].velocity = {0.2F, -1};
        CHECK_VECTOR(alignment(around), 0.6, -0.5);
        CHECK_VECTOR(cohesion(around, false), 0.1, 0.8);  // weights 0.25 and 1
        CHECK_VECTOR(cohesion(around, true), 0.4, 0.2);   // 4 and 1
        CHECK_VECTOR(alignment(among({})), 0, 0);
        CHECK_VECTOR(cohesion(among({}), true), 0, 0);
    }

    void theDestinationIsStretchedAndCut() {
        CHECK_VECTOR(destination(among({}), 2, 30), 10, 0);
        CHECK_VECTOR(destination(among({}), 12, 30), 12, 0);
        CHECK_VECTOR(destination(among({}), 2, 3), 3, 0);
    }

    void arbitrationWeighsAndGrantsInTurn() {
        // The mean length is 2.
        const FourWishes urges = weighted({Vec(-1, 0), Vec(0, 4), Vec(3, 0), Vec(0, 0)});
        CHECK_VECTOR(urges[0], -0.5, 0);
        CHECK_VECTOR(urges[1], 0, 8);
        CHECK_VECTOR(urges[2], 4.5, 0);
        const FourWishes shares = granted(urges, 2);
        CHECK_VECTOR(shares[0], -0.5, 0);
        CHECK_VECTOR(shares[1], 0, 1.5);
        CHECK_VECTOR(shares[2], 0, 0);
        CHECK_VECTOR(granted(urges, 20)[2], 4.5, 0);
        CHECK_VECTOR(weighted({Vec(0, 0), Vec(0, 0), Vec(0, 0), Vec(0, 0)})[0], 0, 0);
    }

    // Separation (0, -1), destination (2, 0), alignment (0.4, 0) and cohesion (0, 0.6) have the mean
    // length 1.
    void reynoldsMergesByPriority() {
        Neighbourhood around = among({{0, 0.6F}});
        around.people[0].velocity = {0.4F, 0};
        ReynoldsParameters parameters;
        parameters.separationDistance = 0.2;
        parameters.separationExponent = parameters.alignmentGain = parameters.cohesionGain = 1;
        parameters.longestDestination = parameters.mostLength = 2;
        CHECK_VECTOR(Reynolds(parameters).wishOf(around, nullptr), 0.5, -0.5);
        parameters.priority = {1, 0, 2, 3};
        CHECK_VECTOR(Reynolds(parameters).wishOf(around, nullptr), 1, 0);
        parameters.priority = {3, 2, 0, 1};
        std::vector<Wish> parts;
        CHECK_VECTOR(Reynolds(parameters).wishOf(around, &parts), (0.16 + 0.48) / 2, (0.36 - 1) / 2);
        QCOMPARE(parts.at(3).name, "destination");
        CHECK_VECTOR(parts[3].wanted, 2, 0);
        CHECK_VECTOR(parts[3].granted, 0.24, 0);
    }

    void naiveWalksOnlyIntoFreeSpace() {
        NaiveParameters parameters;
        parameters.lookAhead = 0.5;
        const Naive naive(parameters);
        CHECK_VECTOR(naive.wishOf(among({{0.89F, 0}}), nullptr), 0, 0);
        CHECK_VECTOR(naive.wishOf(among({{0.91F, 0}, {0.4F, 0.25F}, {-0.4F, 0}}), nullptr), 1, 0);
    }
};

QTEST_APPLESS_MAIN(WishesTest)
#include "wishes_test.moc"
