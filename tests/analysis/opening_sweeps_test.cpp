#include <numbers>

#include "analysis/study/design_file.hpp"
#include "analysis/study/findings.hpp"
#include "analysis/study/sweep.hpp"
#include "core/geometry/planar.hpp"
#include "core/navigation/plan.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::study;
using namespace throng::test;
using detail::makePlan;

namespace {

Findings findingsFor(const Scenario& scenario, const Sweep& sweep) {
    const Scratch scratch;
    Design design = designOf(scenario, sweep, {.runs = 3});
    const std::vector<World> worlds = prepare(design);
    std::ostringstream stored;
    writeDesign(stored, design);
    Scratch other;
    const auto study =
        conduct(readDesign(other.write("study.json", stored.str())), worlds, PieceStore(scratch / ""), {});
    return study ? findingsOf(*study) : Findings();
}

Scenario turned(const Scenario& scenario, double degrees) {
    return transformed(
        scenario, Eigen::Translation2d(3000, 4000) * Eigen::Rotation2Dd(degrees * std::numbers::pi / 180));
}

/// walledHall, with a gap of 1 m drawn in its east wall.
Scenario withDrawnGap(double depth) {
    Scenario scenario = walledHall(0.3, 1, depth);
    scenario.obstacles = {box(-0.3, -0.3, 0, 10.3), box(0, -0.3, 10.3, 0), box(0, 10, 10.3, 10.3),
                          box(10, 0, 10.3, 4.5), box(10, 5.5, 10.3, 10)};
    return scenario;
}

}  // namespace

class OpeningSweepsTest : public QObject {
    Q_OBJECT

private slots:
    void allEightPlacesAreTriedInThickWalls() {
        for (const double thickness : {0.1, 0.2, 0.45, 0.8}) {
            for (const double width : {0.8, 1.7, 4.0}) {
                const Design design =
                    designOf(turned(walledHall(thickness, width, thickness), 100 * thickness * width),
                             {.positions = 8}, {});
                QCOMPARE(design.layouts.size(), 8U);
                QVERIFY(design.notes.empty());
                for (const Layout& layout : design.layouts) {
                    CHECK_NEAR(makePlan(layout.scenario).exitWidths[0], width, 0.003);
                    CHECK_NEAR(area(floorOf(layout.scenario)), 100 + thickness * width, 0.01);
                }
            }
        }
    }

    void aDrawnGapIsFilledBeforeItsExitChanges() {
        Scenario notch = doorScene(1);
        notch.walkable.push_back(box(10, 4.5, 10.3, 5.5)[0]);
        notch.walkable = floorOf(notch);
        notch.exits[0].shape = upright(10.3, 1);
        Scenario yard = withDrawnGap(0.3);
        yard.walkable = box(-0.3, -0.3, 20, 10.3);
        yard.crowds[0].area = box(0, 0, 10, 10);
        for (const Scenario& drawn : {withDrawnGap(0.3), withDrawnGap(0.15), withDrawnGap(0), notch, yard}) {
            for (const double degrees : {0.0, 37.0}) {
                const Design design = designOf(turned(drawn, degrees), {.widths = {0.7, 2}}, {});
                CHECK_CONTAINS(design.notes.at(0), "is filled in");
                CHECK_NEAR(makePlan(design.layouts[0].scenario).exitWidths[0], 0.7, 0.001);
                CHECK_NEAR(makePlan(design.layouts[1].scenario).exitWidths[0], 2, 0.001);
                CHECK_SOUND(audit(design.layouts[0].scenario));
            }
        }
        for (const Layout& layout : designOf(withDrawnGap(0.3), {.positions = 8}, {}).layouts)
            CHECK_NEAR(area(floorOf(layout.scenario)), 100.3, 0.001);
    }

    void aTieOfFewRunsIsNotCalledNoDifference() {
        CHECK_CONTAINS(findingsFor(doorScene(2, 8), {.widths = {2, 2.1}}).headline, "too few runs to tell");
    }

    void aDoorIsWidenedWithinItsWall() {
        Scenario scenario = twoRooms(0.2, 1, 120);
        scenario.doors[0].line = upright(10.1, 1, 0.7);
        const Design design = designOf(scenario, {.exit = "door", .widths = {1, 2}}, {});
        QCOMPARE(design.axis, "Door width (m)");
        CHECK_NEAR(detail::pointAt(design.layouts[1].scenario.doors[0].line, 0.5).y(), 1, 0.006);
        CHECK_CONTAINS(findingsFor(scenario, {.exit = "door", .widths = {1, 2}}).headline,
                       "“door 2 m wide” is fastest");
    }

    void aDoorMovesAlongItsWallUpToAPartition() {
        Scenario scenario = twoRooms(0.2, 1);
        scenario.obstacles = {box(10, 0, 10.2, 4.5), box(10, 5.5, 10.2, 10), box(10.2, 8, 16, 8.2)};
        const Design design = designOf(scenario, {.exit = "door", .positions = 3}, {});
        QCOMPARE(design.layouts.size(), 4U);
        for (std::size_t i = 1; i < 4; ++i) {
            const Scenario& moved = design.layouts[i].scenario;
            CHECK_NEAR(detail::pointAt(moved.doors[0].line, 0.5).y(), 0.5 + 3.5 * static_cast<double>(i - 1),
                       0.006);
            CHECK_NEAR(area(floorOf(moved)), area(floorOf(scenario)), 0.001);
        }
        scenario.doors[0].line = upright(5, 1);
        CHECK_CONTAINS(refusalOf([&] { designOf(scenario, {.exit = "door", .positions = 3}, {}); }),
                       "stands in no wall");
    }

    void placesThatNobodyCanUseAreSkippedWithTheReason() {
        Scenario scenario = walledHall(0.2, 1, 0.2);
        scenario.obstacles.push_back(box(3, 0, 3.2, 10));
        scenario.crowds[0].area = box(4, 0, 10, 10);
        const Design design = designOf(scenario, {.positions = 4}, {});
        QCOMPARE(design.layouts.size(), 3U);
        QCOMPARE(design.notes.at(0),
                 "The exit fits at 3 of the 4 places. The others are left out: at (-0.2, 5.0), nobody can "
                 "reach it.");

        scenario.exits.push_back({"west", upright(-0.2, 1, 2)});
        scenario.crowds[0].area.clear();
        const Design split = designOf(scenario, {.exit = "exit", .positions = 4}, {});
        CHECK_CONTAINS(split.notes.at(0), "at (-0.2, 5.0), it would leave people with no way out");
    }

    void widthsThatChangeNothingAreReportedAsSuch() {
        Scenario corridor = doorScene(1, 30);
        corridor.walkable.push_back(box(10, 4.5, 15, 5.5)[0]);
        corridor.exits[0].shape = upright(14, 1);
        corridor.doors = {{"counter", upright(5, 1)}};
        for (const char* name : {"door", "counter"}) {
            const Findings findings = findingsFor(corridor, {.exit = name, .widths = {1.2, 2}});
            CHECK_CONTAINS(findings.headline, "These layouts turn out to have the same openings");
            CHECK_CONTAINS(findings.cautions.at(0).message, "2 m wide”, so their times are no comparison");
        }
        const Findings mixed = findingsFor(
            corridor, {.exit = "door", .widths = {1, 2}, .variations = {"crowds.all.count=5,60"}});
        CHECK_CONTAINS(mixed.headline, "“crowds.all.count=5, door 1 m wide” is among the fastest");
        CHECK_CONTAINS(mixed.cautions.at(1).message, "The openings turn out the same");
    }

    // All are nearest to the narrow exit, so by that choice neither of the others is missed.
    void aPoorExitChoiceDoesNotHideTheWorstLoss() {
        Scenario scenario = doorScene(0.7, 120);
        scenario.crowds[0].area = box(5.5, 3, 10, 10);
        scenario.walkable = box(0, -3, 10, 10);
        scenario.exits.push_back({"middling", upright(0, 0.9, -1)});
        scenario.exits.push_back({"wide", upright(0, 3)});
        CHECK_CONTAINS(findingsFor(scenario, {.closeEachExit = true}).headline,
                       "The worst case is “quickest exit, wide closed”");
        QCOMPARE(designOf(fourDoorRoom(), {.closeEachExit = true}, {}).layouts.size(), 5U);
    }
};

QTEST_APPLESS_MAIN(OpeningSweepsTest)
#include "opening_sweeps_test.moc"
