// Each file in tests/import/cases is a small drawing that is easy to misread. Areas are worked out by hand.

#include <numbers>

#include "analysis/study/sweep.hpp"
#include "core/geometry/shape.hpp"
#include "tests/import/importing.hpp"

using namespace throng;
using namespace throng::test;
using imports::ImportedPlan;

namespace {

ImportedPlan caseOf(const std::string& name, const imports::PlanOptions& options = {}) {
    return imports::importPlan(imports::readDrawing("tests/import/cases/" + name), options);
}

double medianTime(const Scenario& scenario) {
    std::vector<double> times;
    std::ranges::transform(simulateSeeds(scenario, 3), std::back_inserter(times), evacuationTime);
    return median(times);
}

/// The same room, with its obstacles written out and without what the import adds.
Scenario withObstacles(Scenario scenario, std::vector<Region> obstacles) {
    scenario.obstacles = std::move(obstacles);
    scenario.doors.clear();
    scenario.rooms.clear();
    return scenario;
}

}  // namespace

class CasesTest : public QObject {
    Q_OBJECT

private slots:
    void aLargeArcKeepsItsAisleWide() {
        const Region floor = floorOf(caseOf("big-arc.dxf").scenario);
        CHECK_NEAR(area(floor), (100 * 100 - 98.8 * 98.8) * std::numbers::pi / 9, 0.1);
        QCOMPARE(detail::Shape(floor).offset(-0.595).region().size(), 1U);
        QVERIFY(detail::Shape(floor).offset(-0.605).region().empty());
    }

    void dimensionsAndMasksAreNoWalls() {
        for (const auto& [name, rule] : {std::pair("dimension.dxf", "1 ignored (dimensions)"),
                                         std::pair("wipeout.dxf", "1 ignored (masks)")}) {
            const ImportedPlan plan = caseOf(name);
            QVERIFY(plan.scenario.obstacles.empty());
            CHECK_NEAR(floorArea(plan), 200, 1e-6);
            CHECK_CONTAINS(ledgerOf(plan), rule);
        }
    }

    void anInvisibleLineShutsNoDoor() {
        const ImportedPlan plan = caseOf("invisible-entity.dxf");
        CHECK_NEAR(detail::length(plan.scenario.doors.at(0).line), 2, 0.02);
        CHECK_CONTAINS(ledgerOf(plan), "1 ignored (invisible)");
        CHECK_SOUND(audit(plan.scenario));
    }

    void aDoorInAThickWallIsOneGap() {
        ImportedPlan plan = caseOf("door-notch.dxf");
        QCOMPARE(plan.outerDoors.size(), 1U);
        CHECK_NEAR(missOf(plan.outerDoors[0], {20.24, 4.1}, {20.24, 5.9}), 0, 0.002);
        plan.scenario.exits = {lineExit("door", {20.25, 4.1}, {20.25, 5.9})};
        plan.scenario.model.name = "headway";  // with which the case's time was found
        CHECK_NEAR(medianTime(plan.scenario), 55, 5);
    }

    void aSplineOfFitPointsIsRead() {
        const ImportedPlan plan = caseOf("fit-point-spline.dxf");
        CHECK_NEAR(floorArea(plan), 200, 1e-6);
        CHECK_CONTAINS(warningsOf(plan), "not used: planting");
    }

    void bodiesStandOnTheirFootprints() {
        CHECK_NEAR(floorArea(caseOf("mesh.dxf")), 200 - 16, 0.01);
        CHECK_NEAR(floorArea(caseOf("thick-circle.dxf")), 200 - 2.25 * std::numbers::pi, 0.03);
        const ImportedPlan faces = caseOf("upright-3dface.dxf");
        CHECK_NEAR(floorArea(faces), 200 - 9 * 0.02, 0.01);
        CHECK_NEAR(detail::length(faces.scenario.doors.at(0).line), 1, 0.02);
    }

    void levelsAreNeverMergedUnasked() {
        const Scenario map = caseOf("osm-levels.geojson").scenario;
        QCOMPARE(map.levels.size(), 2U);
        CHECK_NEAR(area(floorsOf(map)[0]), 160, 0.6);
        CHECK_NEAR(area(floorsOf(map)[1]), 280, 1e-6);
        CHECK_NEAR(floorArea(caseOf("osm-levels.geojson", {.level = "0"})), 160, 0.6);
        CHECK_NEAR(floorArea(caseOf("osm-levels.geojson", {.level = "1"})), 280, 1e-6);
        const imports::ImportedPlan drawing = caseOf("two-storeys-dxf.dxf");
        QCOMPARE(drawing.scenario.levels.at(1).elevation, 3.5);
        CHECK_CONTAINS(warningsOf(drawing), "no stair and no exit for the level 3.5");
        CHECK_CONTAINS(refusalOf([] { caseOf("two-storeys-dxf.dxf", {.level = "7"}); }),
                       "the heights 0, 3.5 m");
        for (const char* height : {"0", "3.5"})
            CHECK_SOUND(audit(caseOf("two-storeys-dxf.dxf", {.level = height}).scenario));
        CHECK_CONTAINS(warningsOf(caseOf("two-storeys-dxf.dxf", {.level = "all"})), "taken as one level");
    }

    void anIndoorMapHasWallsDoorsAndAnExit() {
        const Scenario scenario = caseOf("osm-rooms.geojson").scenario;
        QCOMPARE(scenario.rooms.size(), 3U);
        QCOMPARE(scenario.doors.size(), 2U);
        for (const Door& door : scenario.doors) CHECK_NEAR(detail::length(door.line), 1, 1e-3);
        QCOMPARE(scenario.exits.size(), 1U);
        CHECK_NEAR(missOf(std::get<Segment>(scenario.exits[0].shape), {500'020, 5'540'006.4},
                          {500'020, 5'540'007.6}),
                   0, 0.01);
        CHECK_SOUND(audit(scenario));
    }

    void twoHalvesOfAnOutlineAreJoined() {
        const ImportedPlan plan = caseOf("outline-gap-floor.dxf");
        CHECK_NEAR(floorArea(plan), 104 + 16 * 0.02 / 2, 0.01);
        CHECK_CONTAINS(assumptionsOf(plan), "2 gaps of up to 0.02 m");
    }

    void specksAreDroppedAndCounted() {
        const ImportedPlan plan = caseOf("png-specks.png", {.scale = 0.05});
        CHECK_NEAR(floorArea(plan), 2400, 1);
        CHECK_CONTAINS(assumptionsOf(plan), "are specks");
    }

    void transparentAndBlackGroundsAreFloor() {
        CHECK_NEAR(floorArea(caseOf("png-trns.png", {.scale = 0.05, .autoExits = true})), 200.2, 0.02);
        const ImportedPlan inverse = caseOf("png-white-on-black.png", {.scale = 0.05, .autoExits = true});
        CHECK_NEAR(floorArea(inverse), 200.2, 0.02);
        CHECK_CONTAINS(warningsOf(inverse), "white was taken as walls");
    }

    void aWidePolylineIsAsWideAsItSays() {
        const ImportedPlan plan = caseOf("polyline-width.dxf");
        CHECK_NEAR(floorArea(plan), 200 - 2 * 10.3 * 0.4, 0.01);
        const double outlined =
            medianTime(withObstacles(plan.scenario, {box(9.8, 0, 10.2, 4.5), box(9.8, 4.1, 16, 4.5),
                                                     box(9.8, 5.5, 10.2, 10), box(9.8, 5.5, 16, 5.9)}));
        CHECK_NEAR(medianTime(plan.scenario), outlined, 0.05 * outlined);
    }

    void aSealedRoomIsNamedAndStaysEmpty() {
        const ImportedPlan plan = caseOf("sealed-room.dxf");
        CHECK_CONTAINS(warningsOf(plan), "1 room is sealed");
        const Audit run = audit(plan.scenario);
        CHECK_NEAR(static_cast<double>(run.record.people.size()), 150, 1);
        CHECK_SOUND(run);
    }

    void theSuggestedExitServesThePeople() {
        ImportedPlan plan = caseOf("suggested-exit.dxf");
        CHECK_CONTAINS(warningsOf(plan), R"("line": [[-0.01, 5.20], [-0.01, 4.00]])");
        plan.scenario.exits = {lineExit("door", {-0.01, 5.2}, {-0.01, 4})};
        CHECK_SOUND(audit(plan.scenario));
    }

    void unitsAreReadOrAskedFor() {
        CHECK_CONTAINS(caseOf("srid-wkt.wkt").summary, "20.00 × 10.00 m and covers 200.0 m²");
        CHECK_NEAR(floorArea(caseOf("survey-feet.dxf")), 5000 * std::pow(1200.0 / 3937, 2), 1e-4);
        CHECK_CONTAINS(warningsOf(caseOf("unitless-centimetres.dxf", {.people = 1})),
                       R"(has no unit, so metres were assumed; "unit: cm" gives 20.0 × 10.0 m)");
    }

    void nobodyStartsInsideAThickWall() {
        const ImportedPlan plan = caseOf("thick-wall.dxf");
        CHECK_NEAR(floorArea(plan), 200 + 0.5, 0.01);
        const Audit run = audit(plan.scenario);
        QCOMPARE(run.record.people.size(), 200U);
        CHECK_SOUND(run);
    }

    void layersAreNamedInUtf8() {
        CHECK_NEAR(floorArea(caseOf("utf8-layer.dxf", {.layers = {"WÄNDE"}})), 19.98 * 9.98, 1e-3);
    }

    void aWideOpeningLosesNoHall() {
        const ImportedPlan plan = caseOf("wide-opening.dxf");
        CHECK_NEAR(floorArea(plan), 39.98 * 19.98 - 19 * 0.02, 0.1);
        QCOMPARE(plan.outerDoors.size(), 1U);
        CHECK_NEAR(missOf(plan.outerDoors[0], {8, 0}, {22, 0}), 0, 0.011);
    }

    void theManualsExampleRunsAsItIs() {
        const ImportedPlan plan = imports::importPlan(imports::readDrawing("data/plans/offices.dxf"),
                                                      {.autoExits = true, .people = 60});
        CHECK_CONTAINS(plan.summary, "Exits: 1. Crowds: 1. Doors: 8. Rooms: 9.");
        CHECK_SOUND(audit(plan.scenario));
    }

    void aWiderExitWidensItsReveal() {
        ImportedPlan plan = caseOf("widened-exit.dxf", {.layers = {"WALLS"}, .people = 300});
        plan.scenario.exits = {{"door", plan.outerDoors.at(0)}};
        const study::Design widths = study::designOf(plan.scenario, {.widths = {0.9, 1.8}}, {});
        CHECK_NEAR(medianTime(widths.layouts.at(1).scenario) / medianTime(widths.layouts.at(0).scenario), 0.5,
                   0.07);
        QCOMPARE(study::designOf(plan.scenario, {.positions = 8}, {}).layouts.size(), 8U);
    }
};

QTEST_GUILESS_MAIN(CasesTest)
#include "cases_test.moc"
