#include "analysis/study/study.hpp"

#include <numeric>

#include "analysis/fields/accumulator.hpp"
#include "analysis/study/findings.hpp"
#include "analysis/study/study_tables.hpp"
#include "analysis/study/sweep.hpp"
#include "core/geometry/planar.hpp"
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

std::vector<Difference> changesOf(const Study& study, std::size_t layout, std::size_t reference = 0) {
    return differencesOf(study.design, study.maps, study.store, layout, reference);
}

double meanOf(const Study& study, std::size_t layout) {
    return study.ensembles[layout].times.value_or(TimeSummary()).mean.mean;
}

Eigen::Index cellAt(const Study& study, const Point& place) {
    const Grid& grid = study.maps.fields[0]->grid;
    return detail::indexOf(grid, detail::cellOf(place, grid)).value_or(0);
}

std::vector<Point> middlesOf(const Design& design) {
    std::vector<Point> middles;
    middles.reserve(design.layouts.size());
    for (const Layout& layout : design.layouts)
        middles.push_back(detail::pointAt(layout.exit.value_or(ExitPlace()).line, 0.5));
    return middles;
}

}  // namespace

class StudyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // With another name it is simulated apart.
    void aLayoutAgainstItselfGivesExactlyZero() {
        const Scratch scratch;
        Scenario copy = doorScene(1, 60);
        copy.name = "Copy";
        const Study study = carryOut(comparisonOf({doorScene(1, 60), copy, copy}, {.runs = 5}), scratch);
        QVERIFY(study.design.layouts[0].key != study.design.layouts[1].key);
        QCOMPARE(study.design.layouts[2].name, "Copy (2)");
        const Estimate gap = differenceOf(study.ensembles[1], study.ensembles[0]).value_or(Estimate{1});
        QVERIFY(gap.mean == 0 && gap.margin == 0);
        for (const Difference& change : changesOf(study, 1))
            QVERIFY(change.mean.hasData.any() && change.mean.values.isZero(0) && !change.significant.any());
        CHECK_CONTAINS(findingsOf(study).headline, "These layouts turn out to have the same openings");
    }

    // A crowd's name keys its draws. Of 200 intervals, 182 to 197 cover zero in 99 % of all trials.
    void independentSeedsGiveHonestIntervalsAndQuietMaps() {
        constexpr int kPairs = 200;
        const Scratch scratch;
        std::vector scenarios(2 * kPairs, Scenario{.room = Room{5, 4, 1}, .crowds = {crowdIn("", 15)}});
        for (int i = 0; i < 2 * kPairs; ++i) scenarios[i].crowds[0].name = std::to_string(i);
        const Study study = carryOut(comparisonOf(scenarios, {.runs = 8}), scratch);
        int covered = 0;
        int mapsWithAMark = 0;
        Eigen::Index marked = 0;
        for (int i = 0; i < 2 * kPairs; i += 2) {
            const Estimate gap =
                differenceOf(study.ensembles[i + 1], study.ensembles[i]).value_or(Estimate());
            covered += gap.low() < 0 && gap.high() > 0 ? 1 : 0;
            for (const Difference& change : changesOf(study, i + 1, i)) {
                marked += change.significant.count();
                mapsWithAMark += change.significant.any() ? 1 : 0;
            }
        }
        qInfo("%d of %d intervals cover zero; %d of %d maps have a mark; %ld of %d cells", covered, kPairs,
              mapsWithAMark, 4 * kPairs, marked, 4 * kPairs * 80);
        QVERIFY(covered >= 182 && covered <= 197);
        QVERIFY(mapsWithAMark <= 0.05 * 4 * kPairs);
    }

    void closingTwoOfFourExitsAboutDoublesTheTime() {
        const Scratch scratch;
        Scenario two = fourDoorRoom();
        two.exits.resize(2);
        const Study study = carryOut(comparisonOf({fourDoorRoom(), two}, {.runs = 6}), scratch);
        qInfo("%.1f s with four exits, %.1f s with two", meanOf(study, 0), meanOf(study, 1));
        CHECK_NEAR(meanOf(study, 1) / meanOf(study, 0), 2, 0.15);
        const Difference density = changesOf(study, 1)[0];
        const Eigen::Index open = cellAt(study, {7.6, 1.2});
        const Eigen::Index closed = cellAt(study, {7.6, 18.8});
        QVERIFY(density.significant[open] && density.mean.values[open] > 0);
        QVERIFY(density.significant[closed] && density.mean.values[closed] < 0);
    }

    void oneRunHasTheFieldsOfItsHistory() {
        const Scratch scratch;
        const Study study =
            carryOut(comparisonOf({doorScene(1, 80)}, {.runs = 1, .histories = true}), scratch);
        HistoryReader history(scratch / PieceStore::historyName(study.design.layouts[0], 1));
        const Fields expected = computeFields(history);
        QCOMPARE(meanOf(study, 0), evacuationTime(simulate(doorScene(1, 80))));
        for (std::size_t i = 0; i < expected.all().size(); ++i) {
            const Field& field = *study.maps.fields[0]->all()[i];
            QVERIFY2((field.hasData == expected.all()[i]->hasData).all(), field.name.c_str());
            CHECK_NEAR((field.values - expected.all()[i]->values).abs().maxCoeff(), 0, 1e-5);
        }
    }

    // One walks for 8 s and one for 4 s. Beside the latter stands someone who is sealed in.
    void layoutsShareOneGridAndOneWindow() {
        const Scratch scratch;
        Scenario far = doorScene(2);
        far.crowds = {crowdAt("all", {{2, 5}})};
        far.model = {"naive"};
        Scenario sealed = far;
        sealed.walkable = {box(5, 0, 10, 10)[0], box(20, 0, 22, 2)[0]};
        sealed.crowds = {crowdAt("all", {{6, 5}, {21.2, 1.2}})};
        const Study study = carryOut(comparisonOf({sealed, far}, {.runs = 3}), scratch);
        QCOMPARE(study.ranking.front(), 1U);
        QVERIFY(!study.ensembles[0].times && !differenceOf(study.ensembles[1], study.ensembles[0]) &&
                !study.isComplete());
        const Findings findings = findingsOf(study);
        CHECK_CONTAINS(findings.cautions.at(0).message, "People were left inside in runs of “Door”");
        const Fields& fields = *study.maps.fields[0];
        QCOMPARE(fields.grid.cells.size(), 400U + 16U);
        QVERIFY(fields.grid.cells == study.maps.fields[1]->grid.cells);
        CHECK_NEAR(0.25 * study.maps.fields[1]->density.values.sum(), 1, 1e-9);
        CHECK_NEAR(0.25 * fields.density.values.sum(), 1.5, 0.03);
        CHECK_NEAR(fields.density.values[cellAt(study, {21.2, 1.2})], 4, 1e-9);
        QCOMPARE(study.ensembles[0].curve.least.back(), 1);
    }

    void aPillarMovesOnlyThoseNearIt() {
        Scenario obstacle = doorScene(1, 200);
        obstacle.obstacles = {box(7, 4, 8, 6)};
        Scenario hole = doorScene(1, 200);
        hole.walkable[0].holes = {obstacle.obstacles[0][0].outline};
        const std::vector<Person> before = Simulation(World(doorScene(1, 200))).record().people;
        for (const Scenario& scenario : {obstacle, hole}) {
            const std::vector<Person> after = Simulation(World(scenario)).record().people;
            int moved = 0;
            for (std::size_t i = 0; i < before.size(); ++i) {
                QVERIFY(after[i].speed == before[i].speed && after[i].radius == before[i].radius);
                if (after[i].start == before[i].start) continue;
                ++moved;
                QVERIFY(Box(Point(7, 4), Point(8, 6)).exteriorDistance(before[i].start) < 0.25);
            }
            QVERIFY(moved > 0);
        }
    }

    void theSweepPutsTheExitAtTheCrowdsEnd() {
        const Scratch scratch;
        const Scenario hall{.walkable = box(0, 0, 60, 6),
                            .exits = {lineExit("door", {60, 2}, {60, 4})},
                            .crowds = {crowdIn("all", 80, box(0, 0, 10, 6))}};
        const Study study = carryOut(designOf(hall, {.positions = 12}, {.runs = 5}), scratch);
        QCOMPARE(middlesOf(study.design).front(), Point(60, 3));
        QVERIFY(middlesOf(study.design).at(study.verdict.best.value_or(0)).x() < 10);
        QVERIFY(study.verdict.confirmed);
        QCOMPARE(study.fresh.at(0).runs[0].seed, 6U);
        for (const Layout& layout : study.design.layouts) QCOMPARE(layout.sameStarts, 1);
        CHECK_CONTAINS(findingsOf(study).headline, "less than “door at (60.0, 3.0)”");
    }

    // Round 40 m of wall, 5 m apart. Those at corners slide into the next wall.
    void placesThatDoNotFitAreSkippedAndCounted() {
        Scenario scenario = doorScene(1);
        scenario.obstacles = {box(4, 9, 6, 10)};
        scenario.exits.push_back(lineExit("other", {0, 4.8}, {0, 6}));
        const Design design = designOf(scenario, {.exit = "door", .positions = 8}, {});
        QVERIFY(middlesOf(design) ==
                std::vector<Point>({{10, 5}, {9.5, 10}, {0, 9.5}, {0.5, 0}, {5, 0}, {10, 0.5}}));
        QCOMPARE(design.notes.at(0),
                 "The exit fits at 6 of the 8 places. The others are left out: at (0.0, 5.0), \"door\" "
                 "overlaps the exit \"other\"; "
                 "at (5.0, 10.0), the wall is too short, or a partition or obstacle stands against it.");
    }

    void noDoorIsPutInAPartition() {
        Scenario scenario = doorScene(1);
        scenario.walkable = regionFromWkt("POLYGON ((0 0, 5 0, 5 8, 5.2 8, 5.2 0, 10 0, 10 10, 0 10, 0 0))");
        const std::vector<Point> middles = middlesOf(designOf(scenario, {.positions = 28}, {}));
        QVERIFY(middles.size() >= 19);
        for (const Point& middle : middles) QCOMPARE((middle - Point(5, 5)).cwiseAbs().maxCoeff(), 5);
    }

    void changesMultiply() {
        Scenario scenario = doorScene(1);
        scenario.exits.push_back(lineExit("other", {0, 4}, {0, 6}));
        scenario.crowds[0].exit = "other";
        const Design design =
            designOf(scenario,
                     {.exit = "door",
                      .positions = 3,
                      .stretch = Segment{{2, 0}, {8, 0}},
                      .widths = {1, 2},
                      .variations = {R"(crowds.all.delay=0, {"uniform": {"min": 0, "max": 9}})"},
                      .closeEachExit = true},
                     {});
        QCOMPARE(design.layouts.size(), 2U * 2U * 2U * 3U);
        QCOMPARE(design.layouts[9].name, "crowds.all.delay=0, other closed, door 2 m wide, at (3.0, 0.0)");
        const Scenario& last = design.layouts.back().scenario;
        QVERIFY(last.exits == std::vector{lineExit("door", {6, 0}, {8, 0})});
        QVERIFY(last.crowds[0].exit == "nearest" && last.crowds[0].delay == Distribution(Uniform{0, 9}));
        const Design wide =
            designOf({.room = Room{10, 10, 1, 0}, .crowds = {crowdIn("all", 9)}}, {.widths = {1, 3}}, {});
        QVERIFY(middlesOf(wide) == std::vector<Point>({{10, 0.5}, {10, 1.5}}));
    }

    // Everyone is nearest to the narrow door, and queues there while it is open.
    void closingExitsFindsTheWorstCaseAndRecommendsNoClosure() {
        const Scratch scratch;
        Scenario scenario = doorScene(0.6, 40);
        scenario.crowds[0].area = box(6, 0, 10, 10);
        scenario.exits.push_back(lineExit("wide", {0, 3}, {0, 7}));
        const Findings findings =
            findingsOf(carryOut(designOf(scenario, {.closeEachExit = true}, {.runs = 4}), scratch));
        CHECK_CONTAINS(findings.headline, "The worst case is “quickest exit, wide closed”");
        CHECK_CONTAINS(findings.details.at(0),
                       "With the scenario's own exit choice, the worst is “wide closed”");
        CHECK_CONTAINS(findings.cautions.at(0).message, "Fewer exits are faster in “door closed”");
        scenario.crowds[0].area = box(0, 0, 4, 10);
        CHECK_CONTAINS(
            findingsOf(carryOut(designOf(scenario, {.closeEachExit = true}, {.runs = 4}), scratch)).headline,
            "The worst case is “wide closed”");
    }

    void badSweepsAreRefusedWithTheirCause() {
        for (const auto& entry : std::vector<std::pair<Sweep, std::string>>{
                 {{}, "say what to change"},
                 {{.exit = "dor", .positions = 4},
                  R"(exit or door: there is no exit named "dor"; did you mean "door"?)"},
                 {{.positions = 0}, "positions: 0 is outside"},
                 {{.positions = 3, .stretch = Segment{{2, 5}, {8, 5}}},
                  "stretch: an exit of 1.00 m fits at none"},
                 {{.widths = {1, 12}}, "12 m wide: exits[0].line"},
                 {{.widths = {std::nan("")}}, "widths: nan is outside"},
                 {{.variations = {"crowds.all.cont=1,2"}},
                  R"(variation crowds.all.cont=1: crowds[0].cont: unknown key; did you mean "count"?)"},
                 {{.variations = {"crowds.all.count=10,5000"}},
                  "crowds.all.count=5000: crowds[0]: the 5000 people"},
                 {{.variations = {"crowds.all.count"}}, "expected KEY=A,B"},
                 {{.positions = 600, .widths = {1, 2}}, "1 to 1000 layouts"},
                 {{.closeEachExit = true}, "two exits or more"}}) {
            CHECK_CONTAINS(refusalOf([&] {
                               Design design = designOf(doorScene(1), entry.first, {});
                               prepare(design);
                           }),
                           entry.second);
        }
    }

    // The fixture's own layouts.csv and runs.csv are from the release that wrote it.
    void format1OpensWhole() {
        const Study study = openStudy("tests/fixtures/study-1");
        std::ostringstream layouts;
        std::ostringstream runs;
        writeLayoutsCsv(layouts, study);
        writeRunsCsv(runs, study, true);
        QCOMPARE(layouts.str(), contentOf("tests/fixtures/study-1/layouts.csv"));
        QCOMPARE(runs.str(), contentOf("tests/fixtures/study-1/confirmation.csv"));
        QCOMPARE(study.design.settings.until, 100);
        QVERIFY(study.design.layouts[1].exit.value_or(ExitPlace()).wall && study.design.layouts[1].value);
        // Each person gives a sample every 0.2 s until they leave.
        const Fields& fields = *study.maps.fields[1];
        const Band& curve = study.ensembles[1].curve;
        CHECK_NEAR(fields.samples.values.sum(), 2 * std::reduce(curve.mean.begin(), curve.mean.end()), 1e-9);
    }

    void anEarlierStudyWithARefugeOnOneLevelOpens() {
        const Study study = openStudy("tests/fixtures/study-1-refuge");
        QCOMPARE(study.ensembles[0].runs.size(), 2U);
        for (const RunResult& result : study.ensembles[0].runs) QCOMPARE(result.sheltered, 2U);
    }
};

QTEST_APPLESS_MAIN(StudyTest)
#include "study_test.moc"
