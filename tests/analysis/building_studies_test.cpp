#include <numbers>

#include "analysis/fields/accumulator.hpp"
#include "analysis/grid/surfaces.hpp"
#include "analysis/study/building_results.hpp"
#include "analysis/study/findings.hpp"
#include "analysis/study/study_tables.hpp"
#include "analysis/study/sweep.hpp"
#include "core/geometry/planar.hpp"
#include "core/scenario/flight_shape.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::study;
using namespace throng::test;

namespace {

Study carryOut(Design design, const Scratch& scratch) {
    const std::vector<World> worlds = prepare(design);
    if (auto study = conduct(design, worlds, PieceStore(scratch / ""), {})) return *study;
    throw std::runtime_error("the study was stopped");
}

Scenario tower() {
    return loadScenario("data/scenarios/tower.json");
}

/// 100 people above one straight stair of 1 m.
Scenario oneStair() {
    return loadScenario("data/verification/iso-12-down.json");
}

Scenario widened(const Scenario& scenario, const std::string& stair, double width) {
    return designOf(scenario, {.widths = {width}, .stair = stair}, {}).layouts.at(0).scenario;
}

std::string refusalOf(const Scenario& scenario, const Sweep& sweep) {
    try {
        designOf(scenario, sweep, {});
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

Region floorNamed(const Scenario& scenario, const std::string& level) {
    return floorsOf(scenario).at(detail::levelIndex(scenario, level));
}

double meanOf(const Study& study, std::size_t layout) {
    return study.ensembles[layout].times.value_or(TimeSummary()).mean.mean;
}

std::string cautionsOf(const Study& study) {
    std::string text;
    for (const Problem& caution : findingsOf(study).cautions) text += caution.message;
    return text;
}

/// About the origin. It has only what the tower has.
Scenario turned(Scenario scenario, double angle) {
    const auto point = [=](Point& own) { own = Eigen::Rotation2Dd(angle) * own; };
    const auto line = [&](Segment& own) {
        point(own.from);
        point(own.to);
    };
    const auto region = [&](Region& own) {
        for (Polygon& polygon : own) std::ranges::for_each(polygon.outline, point);
    };
    for (Level& level : scenario.levels) {
        region(level.walkable);
        std::ranges::for_each(level.obstacles, region);
    }
    for (Flight& flight : scenario.stairs) {
        line(flight.bottom.line);
        line(flight.top.line);
    }
    for (LevelLine& stop : scenario.lifts[0].stops) line(stop.line);
    for (Door& door : scenario.doors) line(door.line);
    for (Exit& exit : scenario.exits) line(std::get<Segment>(exit.shape));
    for (Space& room : scenario.rooms) region(room.area);
    for (Refuge& refuge : scenario.refuges) region(refuge.area);
    return scenario;
}

}  // namespace

class BuildingStudiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void oneRunHasTheFieldsAndClearingTimesOfItsHistory() {
        const Scratch scratch;
        const Study study = carryOut(comparisonOf({tower()}, {.runs = 1, .histories = true}), scratch);
        QVERIFY(study.isComplete());
        HistoryReader history(scratch / PieceStore::historyName(study.design.layouts[0], 1));
        const Analysis expected = analyse(history, {}, {}).value_or(Analysis());
        const Fields& pooled = *study.maps.fields[0];
        QVERIFY(pooled.grid.cells == expected.fields.grid.cells &&
                pooled.grid.surfaces == expected.fields.grid.surfaces);
        for (const auto field :
             {&Fields::density, &Fields::speed, &Fields::timeToExit, &Fields::walkableFraction}) {
            QVERIFY(((pooled.*field).hasData == (expected.fields.*field).hasData).all());
            CHECK_NEAR(((pooled.*field).values - (expected.fields.*field).values).abs().maxCoeff(), 0, 1e-3);
        }
        const std::vector<Clearing> clearings = clearingsOf(tower(), study.ensembles[0]);
        QCOMPARE(clearings.size(), expected.measures.storeys.size());
        for (std::size_t i = 0; i < clearings.size(); ++i) {
            CHECK_NEAR(clearings[i].times.value_or(TimeSummary()).mean.mean,
                       expected.measures.storeys[i].cleared.value_or(-1), 0.21);
        }
    }

    void levelsAreMatchedByName() {
        const Scratch scratch;
        Scenario swapped = oneStair();
        std::swap(swapped.levels[0], swapped.levels[1]);
        const Study study =
            carryOut(comparisonOf({oneStair(), swapped, doorScene(1, 10)}, {.runs = 1}), scratch);
        const auto samplesOn = [&](std::size_t layout, const std::string& level) {
            return detail::fieldsOn(*study.maps.fields[layout], level).samples.values.sum();
        };
        for (const char* level : {"upper", "stair", "lower"}) {
            CHECK_NEAR(samplesOn(1, level) / samplesOn(0, level), 1, 0.15);
            QCOMPARE(samplesOn(2, level), 0);
        }
        QVERIFY(samplesOn(2, "") > 0 && samplesOn(0, "") == 0);
        QVERIFY(storeyNamesOf(study.design) == (std::vector<std::string>{"", "lower", "upper"}));
    }

    // Two flights gain 0.6 m each. The room beside them loses that over the 6 m of its depth.
    void aWiderDogLegTakesItsRoomFromTheOfficeBesideIt() {
        for (const double angle : {0.0, std::numbers::pi / 6}) {
            const Scenario drawn = turned(tower(), angle);
            const Scenario wide = widened(drawn, "west 3b", 1.8);
            for (const Flight& flight : wide.stairs) {
                CHECK_NEAR(detail::FlightShape(flight).width(), flight.stairwell == "west" ? 1.8 : 1.2,
                           0.002);
                CHECK_NEAR(detail::FlightShape(flight).run(), 2.8, 0.002);
            }
            CHECK_NEAR(area(floorNamed(wide, "west landing 2")), 3.8 * 1.8, 0.02);
            CHECK_NEAR(area(floorNamed(wide, "level 2")) - area(floorNamed(drawn, "level 2")), 1.2 * (2 - 6),
                       0.05);
            for (const Door& door : wide.doors)
                CHECK_NEAR(detail::length(door.line),
                           detail::length(std::ranges::find(drawn.doors, door.name, &Door::name)->line),
                           0.001);
            QCOMPARE(Simulation(World(wide)).record().people.size(),
                     Simulation(World(drawn)).record().people.size());
        }
    }

    void aNarrowerStairLeavesItsLandings() {
        const Scenario narrow = widened(tower(), "east", 0.9);
        CHECK_NEAR(detail::FlightShape(narrow.stairs.back()).width(), 0.9, 1e-3);
        QVERIFY(narrow.levels == tower().levels);
    }

    // The handbook's flow goes with the width less 0.3 m, and a laboratory's with the width.
    void aStairOfTwiceTheWidthPassesAboutTwiceAsMany() {
        const Scratch scratch;
        const Study study =
            carryOut(designOf(oneStair(), {.widths = {1, 2}, .stair = "stair"}, {.runs = 2}), scratch);
        const double ratio = meanOf(study, 0) / meanOf(study, 1);
        QVERIFY2(ratio > 1.5 && ratio < 1.7 / 0.7, std::to_string(ratio).c_str());
        QVERIFY(!study.design.layouts[1].sameAs);
    }

    void whatCannotBeWidenedIsRefusedWithItsCause() {
        CHECK_CONTAINS(refusalOf(tower(), {.widths = {1.5}, .stair = "wset"}), "did you mean \"west\"");
        CHECK_CONTAINS(refusalOf(tower(), {.stair = "west"}), "needs");
        CHECK_CONTAINS(refusalOf(doorScene(1, 10), {.closeEachStair = true}), "needs a scenario with levels");
        Scenario hemmedIn = oneStair();
        for (const double y : {3.0, 6.0}) {
            hemmedIn.stairs.push_back({.name = std::format("at {}", y),
                                       .bottom = {"lower", {{13, y}, {13, y + 1}}},
                                       .top = {"upper", {{10, y}, {10, y + 1}}},
                                       .stairwell = "others"});
        }
        hemmedIn.stairs[0].stairwell = "middle";
        QCOMPARE(refusalOf(hemmedIn, {.widths = {1.3}, .stair = "middle"}), "");
        CHECK_CONTAINS(refusalOf(hemmedIn, {.widths = {2.5}, .stair = "middle"}),
                       "would run into the flight \"at 3\"");
        Scenario tapered = oneStair();
        tapered.stairs[0].top.line.to.y() += 1;
        CHECK_CONTAINS(refusalOf(tapered, {.widths = {2}, .stair = "stair"}), "is no rectangle");
    }

    void losingTheOnlyStairTrapsAllWhoAreAbove() {
        const Scratch scratch;
        const Study study = carryOut(designOf(oneStair(), {.closeEachStair = true}, {.runs = 1}), scratch);
        QCOMPARE(study.design.layouts.size(), 2);
        QCOMPARE(trappedIn(study.ensembles[1].runs[0]), 100);
        CHECK_CONTAINS(findingsOf(study).headline,
                       "The worst case is “stair closed”: it leaves people inside");
        CHECK_CONTAINS(cautionsOf(study), "100 people have no way out on seed 1: 100 on “upper”");
        QVERIFY(!clearingsOf(oneStair(), study.ensembles[1]).at(0).times);
    }

    void thoseInARefugeAreCountedApart() {
        const Scratch scratch;
        Scenario scenario = oneStair();
        scenario.crowds[0].count = 10;
        scenario.crowds.push_back(
            {.name = "chairs", .count = 2, .level = "upper", .mobility = Mobility::Wheelchair});
        scenario.refuges = {{"refuge", rectangle({Point(0, 0), Point(3, 3)}), "upper"}};
        const Study study = carryOut(comparisonOf({scenario}, {.runs = 2}), scratch);
        QVERIFY(study.isComplete());
        QCOMPARE(study.ensembles[0].runs[0].evacuated, 10);
        QCOMPARE(study.ensembles[0].runs[0].sheltered, 2);
        QVERIFY(clearingsOf(scenario, study.ensembles[0]).at(0).times);
        CHECK_CONTAINS(cautionsOf(study), "up to 2 people wait in a refuge");
    }

    void aRefugeOnASingleLevelIsCountedToo() {
        const Scratch scratch;
        Scenario scenario{.room = Room{10, 10}, .crowds = {{.name = "walkers", .count = 5}}};
        scenario.crowds.push_back({.name = "waiting", .count = 3});
        scenario.crowds[1].exit = "refuge";
        scenario.refuges = {{"refuge", rectangle({Point(0, 0), Point(3, 3)})}};
        const Study study = carryOut(comparisonOf({scenario}, {.runs = 2}), scratch);
        QCOMPARE(study.ensembles[0].runs[1].sheltered, 3);
        CHECK_CONTAINS(cautionsOf(study), "up to 3 people wait in a refuge");
        std::ostringstream table;
        writeRunsCsv(table, study, false);
        CHECK_CONTAINS(table.str(), "status,sheltered,trapped\n");
        CHECK_CONTAINS(table.str(), ",complete,3,0\n");
    }

    void doorsAndExitsMoveOnTheirOwnLevel() {
        const Design doors = designOf(tower(), {.exit = "office west 4", .positions = 3}, {});
        QCOMPARE(doors.layouts.size(), 4);
        for (const Layout& layout : doors.layouts) {
            CHECK_NEAR(area(floorNamed(layout.scenario, "level 4")), area(floorNamed(tower(), "level 4")),
                       0.01);
            QVERIFY(floorNamed(layout.scenario, "level 3") == floorNamed(tower(), "level 3"));
        }
        // The lower level is 4 m square, and the stair arrives in the middle of its west wall.
        const Design exits = designOf(
            oneStair(), {.exit = "end", .positions = 3, .stretch = Segment{{13, 3}, {17, 3}}, .widths = {1}},
            {});
        QCOMPARE(exits.layouts.size(), 3);
        CHECK_CONTAINS(
            refusalOf(
                oneStair(),
                {.exit = "end", .positions = 1, .stretch = Segment{{10, 4.5}, {13, 4.5}}, .widths = {1}}),
            "a stair or lift stands against it");
    }
};

QTEST_GUILESS_MAIN(BuildingStudiesTest)
#include "building_studies_test.moc"
