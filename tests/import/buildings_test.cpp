#include <rapidcheck.h>

#include <numbers>

#include "analysis/study/sweep.hpp"
#include "core/geometry/shape.hpp"
#include "tests/import/drafting.hpp"
#include "tests/import/importing.hpp"
#include "tests/support/dxf.hpp"

using namespace throng;
using namespace throng::test;
using detail::Shape;
using imports::ImportedPlan;
using Kind = Building::Opening::Kind;

namespace {

struct Errors {
    double area = 0;  ///< as a share
    double width = 0;
};

ImportedPlan importOf(const Building& building, const Draft& draft, std::int64_t people = 10) {
    return planOf("plan.dxf", dxfOf(building, draft),
                  {.layers = {"A-WALL"}, .autoExits = true, .people = people});
}

void compareWidths(std::vector<double> found, const std::vector<double>& drawn, Errors& worst) {
    RC_ASSERT(found.size() == drawn.size());
    std::ranges::sort(found);
    for (std::size_t i = 0; i < found.size(); ++i)
        worst.width = std::max(worst.width, std::abs(found[i] - drawn[i]));
    RC_ASSERT(worst.width <= 0.02);
}

void compare(const ImportedPlan& plan, const Building& building, Errors& worst) {
    RC_ASSERT(warningsOf(plan) == std::string());
    worst.area = std::max(worst.area, std::abs(floorArea(plan) / building.floor - 1));
    RC_ASSERT(worst.area <= 0.01);
    std::vector<double> exits;
    std::vector<double> doors;
    std::ranges::transform(plan.scenario.exits, std::back_inserter(exits), widthOf);
    std::ranges::transform(plan.scenario.doors, std::back_inserter(doors), detail::length, &Door::line);
    compareWidths(exits, building.widths(Kind::Exit), worst);
    compareWidths(doors, building.widths(Kind::Door), worst);
    RC_ASSERT(plan.scenario.rooms.size() == building.rooms.size());
    for (const auto& [name, at] : building.rooms)
        RC_ASSERT(std::ranges::count(plan.scenario.rooms, name, &Space::name) == 1);
}

std::mt19937 seeded() {
    return std::mt19937(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
}

Region without(const Region& whole, std::initializer_list<Region> parts) {
    Shape shape(whole);
    for (const Region& part : parts) shape = shape.minus(Shape(part));
    return shape.region();
}

/// Round 20 × 10 m, with a gap in the east from y = 4.
Region hallWalls(double thickness = 0.3, double width = 1.2) {
    return without(box(-thickness, -thickness, 20 + thickness, 10 + thickness),
                   {box(0, 0, 20, 10), box(19, 4, 23, 4 + width)});
}

ImportedPlan drawn(const std::string& entities) {
    return planOf("plan.dxf", dxf(6, entities), {.layers = {"walls"}, .autoExits = true, .people = 30});
}

/// It shuts northwards from its hinge, and opens to the west.
std::string swingAt(const Point& hinge, double width) {
    return dxfArc("doors", hinge, width, 90, 180) + dxfLine("doors", hinge, hinge - Point(width, 0));
}

}  // namespace

class BuildingsTest : public QObject {
    Q_OBJECT

private slots:
    void hallsComeOutAsDrawnAndCanBeSearched() {
        Errors worst;
        QVERIFY(rc::check([&] {
            std::mt19937 random = seeded();
            const auto between = [&](double low, double high) {
                return std::uniform_real_distribution(low, high)(random);
            };
            const Point size{between(10, 40), between(9, 25)};
            const double thickness = between(0.1, 0.8);
            const double width = between(0.8, 4);
            const Building hall = hallOf(size, thickness, between(0, size.x() - width), width);
            const ImportedPlan plan = importOf(hall, randomDraft(random));
            compare(plan, hall, worst);
            RC_ASSERT(study::designOf(plan.scenario, {.positions = 8}, {}).layouts.size() == 8U);
        }));
        qInfo("halls: areas within %.3f %%, widths within %.1f mm", 100 * worst.area, 1000 * worst.width);
    }

    void officesHaveTheirDoorsAndNamedRooms() {
        Errors worst;
        QVERIFY(rc::check([&] {
            std::mt19937 random = seeded();
            const Building offices = randomOffices(random);
            compare(importOf(offices, randomDraft(random)), offices, worst);
        }));
        qInfo("offices: areas within %.3f %%, widths within %.1f mm", 100 * worst.area, 1000 * worst.width);
    }

    void doublingAnImportedDoorHalvesTheTime() {
        for (const auto& [thickness, width] :
             {std::pair(0.1, 0.8), {0.8, 0.8}, {0.4, 1.3}, {0.1, 2.0}, {0.8, 2.0}}) {
            const Scenario scenario =
                importOf(hallOf({20, 12}, thickness, 9, width), {.angle = thickness + width, .unit = 4},
                         std::lround(200 * width))
                    .scenario;
            std::vector<double> medians;
            for (const auto& layout : study::designOf(scenario, {.widths = {width, 2 * width}}, {}).layouts) {
                std::vector<double> times;
                std::ranges::transform(simulateSeeds(layout.scenario, 3), std::back_inserter(times),
                                       evacuationTime);
                medians.push_back(median(times));
            }
            qInfo("wall %.1f m, door %.1f m doubled: %.1f to %.1f s", thickness, width, medians.at(0),
                  medians.at(1));
            CHECK_NEAR(medians[1] / medians[0], 0.5, 0.08);
        }
    }

    void theClearWidthIsThatOfTheNarrowestPart() {
        const Region rebated = without(hallWalls(0.4, 1), {box(19, 3.88, 20.25, 5.12)});
        const Region splayed = without(hallWalls(0.6, 1), {{{{{20, 3.6}, {20.6, 4}, {20.6, 5}, {20, 5.4}}}}});
        std::string round;
        for (const double radius : {10.0, 10.4}) {
            const double degrees = std::asin(0.5 / radius) * 180 / std::numbers::pi;
            round += dxfArc("walls", {0, 0}, radius, degrees, -degrees);
        }
        for (const std::string& entities : {dxfFaces("walls", rebated), dxfFaces("walls", splayed), round}) {
            const ImportedPlan plan = drawn(entities);
            QCOMPARE(plan.scenario.exits.size(), 1U);
            CHECK_NEAR(widthOf(plan.scenario.exits[0]), 1, 0.02);
        }
    }

    void glazingBesideADoorIsNoPartOfItsWidth() {
        for (const auto& [gap, layer] :
             {std::pair(1.6, "A-GLAZ"), {3.0, "A-GLAZ"}, {3.0, "doors"}, {5.9, "windows"}}) {
            const ImportedPlan plan = drawn(dxfFaces("walls", hallWalls(0.3, gap)) + swingAt({20, 4}, 1.2) +
                                            dxfBox(layer, 20.12, 5.2, 20.18, 4 + gap));
            QCOMPARE(plan.scenario.exits.size(), 1U);
            CHECK_NEAR(missOf(std::get<Segment>(plan.scenario.exits[0].shape), {20.3, 4}, {20.3, 5.2}), 0,
                       0.002);
        }
    }

    void aNarrowSecondLeafCounts() {
        const ImportedPlan plan =
            drawn(dxfFaces("walls", without(box(-0.3, -0.3, 20.3, 10.3), {box(0, 0, 20, 10)})) +
                  swingAt({20, 4}, 0.9) + dxfArc("doors", {20, 5.35}, 0.45, 180, 270));
        CHECK_NEAR(widthOf(plan.scenario.exits.at(0)), 1.35, 0.002);
    }

    void glazingThatStandsFreeIsAWall() {
        const ImportedPlan plan = drawn(dxfFaces("walls", hallWalls()) + dxfBox("A-GLAZ", 6, 0, 6.05, 8.8));
        CHECK_NEAR(floorArea(plan), 200.36 - 8.8 * 0.05, 0.01);
        CHECK_NEAR(detail::length(plan.scenario.doors.at(0).line), 1.2, 0.002);

        const Region cornerless = without(hallWalls(), {box(-1, -1, 5, 4)});
        const ImportedPlan corner =
            drawn(dxfFaces("walls", cornerless) + dxfLine("A-GLAZ", {5, -0.01}, {-0.01, -0.01}) +
                  dxfLine("A-GLAZ", {-0.01, -0.01}, {-0.01, 4}));
        CHECK_NEAR(floorArea(corner), 200.36, 0.05);
        QCOMPARE(corner.scenario.exits.size(), 1U);
    }

    void aCupboardsDoorDoesNotOpenTheWallBehindIt() {
        Region walls = hallWalls();
        walls.push_back(without(box(3, 9.3, 6, 10.1), {box(3.1, 9.4, 5.9, 11)})[0]);
        const ImportedPlan plan =
            drawn(dxfFaces("walls", Shape(walls).region()) + dxfArc("doors", {4, 9.3}, 0.9, 270, 360));
        QCOMPARE(plan.scenario.exits.size(), 1U);
        CHECK_NEAR(missOf(plan.scenario.doors.at(0).line, {4, 9.35}, {4.9, 9.35}), 0, 0.002);
    }

    void theCavityOfAWallIsNoFloor() {
        const Region outerLeaf = without(hallWalls(0.3), {box(-0.2, -0.2, 20.2, 10.2)});
        const ImportedPlan plan = drawn(dxfFaces("walls", hallWalls(0.1)) + dxfFaces("walls", outerLeaf));
        CHECK_NEAR(floorArea(plan), 200.36, 0.01);
        QCOMPARE(study::designOf(plan.scenario, {.positions = 8}, {}).layouts.size(), 8U);
    }

    void aDoorOfAnotherStoreyOpensNothing() {
        const ImportedPlan plan = drawn(dxfFaces("walls", hallWalls()) + swingAt({20, 4}, 1.2) +
                                        dxfArc("doors", {3, 10.3}, 1, 0, 90) + "30\n3.5\n");
        QCOMPARE(plan.scenario.exits.size(), 1U);
        CHECK_CONTAINS(ledgerOf(plan), "1 ignored (at another height)");
    }

    void aMullionPartsTwoExits() {
        const ImportedPlan plan =
            drawn(dxfFaces("walls", without(hallWalls(0.3, 1), {box(19, 5.1, 22, 6.1)})));
        QCOMPARE(plan.scenario.exits.size(), 2U);
        for (const Exit& exit : plan.scenario.exits) CHECK_NEAR(widthOf(exit), 1, 0.002);
    }

    void pillarsAndPilastersMakeNoDoors() {
        Region walls = hallWalls();
        for (const double x : {4.0, 8.0, 12.0}) {
            for (const double y : {-0.2, 3.0, 9.7}) walls.push_back(box(x, y, x + 0.5, y + 0.5)[0]);
        }
        const ImportedPlan plan = drawn(dxfFaces("walls", Shape(walls).region()));
        QVERIFY(plan.scenario.doors.empty());
        CHECK_NEAR(floorArea(plan), 200 + 0.36 - 3 * (0.25 + 2 * 0.15), 0.01);
    }

    void aThresholdOrALintelShutsNoDoor() {
        const std::string walls = dxfFaces("walls", hallWalls());
        const std::string sill = dxfLine("walls", {20.3, 4}, {20.3, 5.2});
        for (const std::string& more : {sill + swingAt({20, 4}, 1.2), sill + "6\nDASHED\n"})
            CHECK_NEAR(widthOf(drawn(walls + more).scenario.exits.at(0)), 1.2, 0.002);
    }

    void aDoorThatLiesOnNoWallIsToldOf() {
        CHECK_CONTAINS(warningsOf(drawn(dxfFaces("walls", hallWalls()) + swingAt({10, 4}, 1))),
                       "lie on no wall");
    }

    void aNarrowPassageOfSingleLinesIsNoWall() {
        const Ring plan{{18, 4}, {10, 4}, {10, 0}, {0, 0}, {0, 10}, {10, 10}, {10, 4.8}, {18, 4.8}};
        std::string lines;
        for (std::size_t i = 1; i < plan.size(); ++i) lines += dxfLine("walls", plan[i - 1], plan[i]);
        CHECK_NEAR(missOf(std::get<Segment>(drawn(lines).scenario.exits.at(0).shape), {18, 4.01}, {18, 4.79}),
                   0, 0.02);
    }

    void theBorderOfTheSheetIsNoBuilding() {
        const ImportedPlan plan = drawn(dxfFaces("walls", hallWalls()) + dxfBox("walls", -10, -10, 40, 25));
        CHECK_NEAR(floorArea(plan), 200.36, 0.01);
        CHECK_CONTAINS(ledgerOf(plan), "1 ignored (border of the sheet)");
    }

    void aRoomBehindASlitIsSealed() {
        const ImportedPlan plan = drawn(dxfFaces("walls", hallWalls()) + dxfBox("obstacles", 5, 0, 5.2, 9.8));
        CHECK_CONTAINS(warningsOf(plan), "1 room is sealed");
        CHECK_SOUND(audit(plan.scenario));
    }

    void whatMayBeMisreadIsToldOf() {
        const std::string hall = dxfFaces("walls", hallWalls());
        const auto warningsWith = [&](const std::string& more) { return warningsOf(drawn(hall + more)); };
        QCOMPARE(warningsWith(""), "");
        CHECK_CONTAINS(warningsWith(dxfFaces("walls", detail::translated(hallWalls(), {0, 20}))),
                       "2 separate buildings");
        CHECK_CONTAINS(warningsWith(dxfBox("walls", 20.3, -0.3, 28, 0) + dxfBox("walls", 20.3, 10, 28, 10.3)),
                       "check that it is no yard");
        CHECK_CONTAINS(
            warningsWith(dxfBox("doors", 20.1, 4, 20.14, 4.62) + dxfBox("doors", 20.16, 4.58, 20.2, 5.2)),
            "may open only half");
        CHECK_CONTAINS(
            warningsOf(drawn(dxfFaces("walls", hallWalls(0.3, 3)) + dxfLine("walls", {9, 0}, {9, 3}) +
                             dxfLine("walls", {9, 5.5}, {9, 10}))),
            "the narrowest door is 2.50 m wide; check the unit");
        CHECK_CONTAINS(warningsWith(dxfLine("walls", {-9, 0}, {-9, 10})), "outside the floor");
        CHECK_CONTAINS(warningsWith(dxfBox("A-COLS", 3, 3, 3.4, 3.4)), "their names suggest walls: A-COLS");
        CHECK_CONTAINS(warningsWith("0\nHATCH\n8\nwalls\n92\n2\n10\n0\n20\n0\n10\n9\n20\n0\n10\n0\n20\n9\n"),
                       "filled areas that are wider than a wall");
    }
};

QTEST_GUILESS_MAIN(BuildingsTest)
#include "buildings_test.moc"
