#include "analysis/study/places.hpp"

#include <numbers>

#include "analysis/fields/recorder.hpp"
#include "analysis/study/findings.hpp"
#include "analysis/study/run_warnings.hpp"
#include "analysis/study/study_folder.hpp"
#include "analysis/study/study_tables.hpp"
#include "core/simulation/run.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/towers.hpp"

using namespace throng;
using namespace throng::study;
using namespace throng::test;

namespace {

Study studyOf(const std::vector<Scenario>& scenarios, const Settings& settings, const Scratch& scratch) {
    return *runInFolder(comparisonOf(scenarios, settings), scratch / "study", {});
}

std::vector<Governor> governing(const Scenario& scenario) {
    const Scratch scratch;
    const Study study = studyOf({scenario}, {.runs = 4}, scratch);
    qInfo("%s", describeGoverning(scenario, study.ensembles[0]).c_str());
    return governorsOf(scenario, study.ensembles[0]);
}

std::string soleGovernor(const Scenario& scenario) {
    const std::vector<Governor> governors = governing(scenario);
    return governors.size() == 1 && governors[0].runs == 4 ? governors[0].name : "several";
}

Analysis analysisOf(const Scenario& scenario, std::uint64_t seed, std::optional<double> until) {
    const Scratch scratch;
    Simulation simulation(World(scenario), seed);
    Recorder recorder(scratch / "history.throng", simulation.record(), {});
    run(simulation, {.until = until, .frames = &recorder});
    return recorder.finish();
}

std::string placesCsvOf(const Study& study) {
    std::ostringstream out;
    writePlacesCsv(out, study);
    return out.str();
}

std::string wordsOf(const Study& study) {
    const Findings findings = findingsOf(study);
    std::string text;
    for (const std::string& detail : findings.details) text += detail + '\n';
    for (const Problem& caution : findings.cautions) text += caution.message + '\n';
    return text;
}

Scenario gauged() {
    Scenario scenario = twoRooms(0.2, 1, 40);
    scenario.doors.push_back({"last", upright(20.1, 10)});
    scenario.rooms.push_back({"east", box(10.2, 0, 20.2, 10)});
    scenario.gauges = {{{"middle", upright(15, 10)}, {"in the exit", upright(20.2, 10)}},
                       {{"before", box(8, 4, 10, 6)}}};
    return scenario;
}

Scenario gaugedBuilding() {
    Scenario scenario = twoLevels();
    scenario.crowds = {crowdIn("walkers", 25, box(14, 1, 19, 9)), crowdIn("riders", 5, box(1, 1, 5, 9))};
    for (CrowdSpec& crowd : scenario.crowds) crowd.level = "upper";
    scenario.crowds[1].usesLifts = true;
    scenario.exits = {lineExit("exit", {2, 0}, {4, 0})};
    scenario.lifts = {liftThrough({"ground", "upper"})};
    scenario.rooms = {{"office", box(14, 0, 20, 10), "upper"}};
    scenario.gauges = {{{"hall", upright(6, 10)}},
                       {{"head", box(13, 4, 15, 6), "upper"}, {"foot", box(5, 4, 7, 6)}}};
    return scenario;
}

std::string warningsOfRun(const Scenario& scenario, const std::function<void(Simulation&)>& meddle = {}) {
    Simulation simulation{World(scenario)};
    while (!simulation.ending()) {
        if (meddle) meddle(simulation);
        simulation.step();
    }
    simulation.conclude(simulation.ending().value_or(Status::Interrupted));
    std::string text = std::format("{} after {}", nameOf(simulation.record().outcome.status),
                                   simulation.time() > 100 ? "long" : "a while");
    for (const std::string& warning : simulation.record().outcome.warnings) text += "; " + warning;
    return text;
}

}  // namespace

class PlacesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void figuresAreThoseOfASingleRun() {
        for (const Scenario& scenario : {gauged(), gaugedBuilding()}) {
            for (const std::optional<double> until : {std::optional<double>(), std::optional(17.1)}) {
                const Scratch scratch;
                const Study study = studyOf({scenario}, {.runs = 2, .until = until}, scratch);
                for (const RunResult& result : study.ensembles[0].runs) {
                    const std::vector<double> single =
                        figuresOf(analysisOf(scenario, result.seed, until).measures);
                    QCOMPARE(result.figures.size(), single.size());
                    for (std::size_t i = 0; i < single.size(); ++i)
                        QVERIFY2(result.figures[i] == single[i] ||
                                     (std::isnan(result.figures[i]) && std::isnan(single[i])),
                                 std::format("figure {} is {}, and not {}", i, result.figures[i], single[i])
                                     .c_str());
                }
            }
        }
    }

    // With two values, Student's t is 12.706 and the deviation is their distance over the root of 2.
    void differencesArePairedBySeedAndMatchedByName() {
        const Scratch scratch;
        const Scenario narrow = twoRooms(0.2, 0.9, 40);
        Scenario wide = twoRooms(0.2, 1.6, 40);
        wide.doors.insert(wide.doors.begin(), {"extra", upright(15, 10)});
        const Study study = studyOf({narrow, wide}, {.runs = 2}, scratch);
        const auto waitOf = [](const Scenario& scenario, std::uint64_t seed) {
            return analysisOf(scenario, seed, {}).measures.doors.back().meanWait.value_or(NAN);
        };
        const Eigen::Array2d own{waitOf(wide, 1), waitOf(wide, 2)};
        const Eigen::Array2d gaps = own - Eigen::Array2d{waitOf(narrow, 1), waitOf(narrow, 2)};
        const auto results = placeResultsOf(wide, study.ensembles[1], narrow, study.ensembles[0]);
        const PlaceFigure& wait = results.at(2)["mean_wait_s"];
        CHECK_NEAR(wait.mean.value_or(NAN), own.mean(), 1e-9);
        CHECK_NEAR(wait.deviation.value_or(NAN), std::abs(own[0] - own[1]) / std::numbers::sqrt2, 1e-9);
        QCOMPARE(wait.percentile95, own.maxCoeff());
        const Estimate gap = wait.difference.value_or(Estimate());
        CHECK_NEAR(gap.mean, gaps.mean(), 1e-9);
        CHECK_NEAR(gap.margin.value_or(NAN), 12.706 * std::abs(gaps[0] - gaps[1]) / 2, 1e-3);
        QVERIFY(gap.mean < 0 && !results.at(1)["count"].difference);
    }

    void missingValuesAreNotZeros() {
        const Scratch scratch;
        Scenario first = twoRooms(0.2, 1, 10);
        first.name = "A";
        first.doors.push_back({"=1+1", {{18, 9.5}, {18, 10}}});
        Scenario second = twoRooms(0.2, 1, 100);
        second.name = "B";
        studyOf({first, second}, {.runs = 3, .until = 30}, scratch);
        const std::string table = contentOf(scratch / "study/places.csv");
        QVERIFY(table.starts_with(
            "layout,kind,name,measure,mean,sd,p95,difference,difference_low,difference_high,runs\n"));
        for (const char* row : {"\nA,door,'=1+1,count,0,0,0,0,0,0,3\n", "\nA,door,'=1+1,first_s,,,,,,,0\n",
                                "\nB,door,'=1+1,count,,,,,,,0\n", "\nB,room,west,cleared_s,,,,,,,0\n",
                                "\nB,room,west,people_at_start,100,0,100,90,90,90,3\n"})
            CHECK_CONTAINS(table, row);
    }

    void aFigureThatSomeRunsLackIsOverTheOthersUnlessThatFlatters() {
        const Scenario scenario = twoRooms(0.2, 1);
        constexpr std::size_t kWaitAtDoor = 13;
        Ensemble ensemble;
        for (const double value : {2.0, static_cast<double>(NAN), 6.0}) {
            std::vector<double>& figures = ensemble.runs.emplace_back().figures;
            figures.resize(figureCountOf(scenario));
            figures[kWaitAtDoor] = figures.back() = value;
        }
        const auto results = placeResultsOf(scenario, ensemble, scenario, ensemble);
        const PlaceFigure& wait = results.at(1)["mean_wait_s"];
        QVERIFY(wait.mean == 4 && wait.runs == 2 && wait.difference);
        const PlaceFigure& cleared = results.at(2)["cleared_s"];
        QVERIFY(!cleared.mean && !cleared.percentile95 && !cleared.difference && cleared.runs == 2);
        CHECK_CONTAINS(describeWaits(scenario, ensemble), "used in 2 of 3 runs");
    }

    void theNarrowestPlaceGoverns() {
        Scenario scenario = twoRooms(0.2, 0.9, 80);
        QCOMPARE(soleGovernor(scenario), "the queue at the door “door”");
        scenario.alarmTime = 200;
        QCOMPARE(soleGovernor(scenario), "the queue at the door “door”");
        scenario = twoRooms(0.2, 1.6, 120);
        scenario.exits = {{"exit", upright(20.2, 0.8)}};
        QCOMPARE(soleGovernor(scenario), "the queue at the exit “exit”");
    }

    void aGapThatIsOnlyDrawnIsNotTakenForAWalk() {
        Scenario scenario = twoRooms(0.2, 1, 120);
        scenario.doors.clear();
        scenario.obstacles = {box(10, 0, 10.2, 4.6), box(10, 5.4, 10.2, 10)};
        CHECK_CONTAINS(soleGovernor(scenario), "a queue at no named door near");
        const Scratch scratch;
        const RunResult result = studyOf({scenario}, {.runs = 1}, scratch).ensembles[0].runs[0];
        CHECK_NEAR((result.lastOut.value_or(LastOut()).spot - Point(10, 5)).norm(), 0, 1.5);
    }

    void aLongDelayOrALongWalkGoverns() {
        Scenario scenario = twoRooms(0.2, 0.9, 40);
        scenario.crowds[0].delay = Uniform{0, 300};
        QCOMPARE(soleGovernor(scenario), "the pre-travel time");
        scenario.crowds[0].delay = 200.0;
        QCOMPARE(soleGovernor(scenario), "the pre-travel time");
        scenario = twoRooms(0.2, 0.9, 20);
        scenario.walkable = box(0, 0, 120, 10);
        scenario.exits = {{"exit", upright(120, 10)}};
        QCOMPARE(soleGovernor(scenario), "the walk of the last person");
    }

    void aStairOrALiftGoverns() {
        Scenario scenario = twoLevels(1);
        scenario.crowds = {crowdIn("all", 100)};
        scenario.crowds[0].level = "upper";
        QCOMPARE(soleGovernor(scenario), "the queue at the stair “stair”");
        scenario = gaugedBuilding();
        scenario.stairs.clear();
        scenario.crowds[0].usesLifts = true;
        scenario.lifts[0].capacity = 4;
        CHECK_CONTAINS(soleGovernor(scenario), "the queue at the lift");
    }

    // One walks 6 m at 1 m/s after 30 s.
    void theLastPersonIsKept() {
        const Scratch scratch;
        Scenario scenario = doorScene(2);
        scenario.crowds = {crowdAt("early", {{8, 5}}), crowdAt("late", {{4, 5}})};
        scenario.crowds[1].delay = 25.0;
        scenario.alarmTime = 5;
        const RunResult result = studyOf({scenario}, {.runs = 1}, scratch).ensembles[0].runs[0];
        const LastOut last = result.lastOut.value_or(LastOut());
        QVERIFY(last.crowd == "late" && last.exit == exitsOf(scenario)[0].name && last.person == 1);
        QVERIFY(last.delay == 30 && result.leastDelay == 5 && !result.worstDose);
        CHECK_NEAR(last.queuing + last.moving, 6, 0.7);
    }

    // Purser's dose is 2.764e-5 CO^1.036 a minute. No source states a temperature.
    void theGreatestDoseIsKept() {
        const Scratch scratch;
        Scenario scenario = doorScene(2);
        scenario.crowds = {crowdAt("early", {{8, 5}}), crowdAt("late", {{4, 5}})};
        scenario.crowds[1].delay = 200.0;
        scenario.smoke = {{.coPpm = 4000}};
        const Study study = studyOf({scenario}, {.runs = 1}, scratch);
        const RunResult& result = study.ensembles[0].runs[0];
        const Dose dose = result.worstDose.value_or(Dose());
        CHECK_NEAR(dose.gases, 2.764e-5 * std::pow(4000, 1.036) * result.time.value_or(0) / 60, 0.01);
        QVERIFY(std::isnan(dose.heat) && result.overDose == 1);
        CHECK_CONTAINS(wordsOf(study),
                       "in 1 of 1 run, on seed 1: smoke: 1 of 2 people passed the dose limit");
    }

    void warningsOfRunsReachTheCautions() {
        const Scratch scratch;
        Scenario scenario = doorScene(2);
        scenario.name = "Train";
        scenario.crowds = {crowdIn("train", 100, box(0.5, 4.5, 1.5, 5.5))};
        scenario.crowds[0].rate = 20;
        const std::string warning = analysisOf(scenario, 1, {}).record.outcome.warnings.at(0);
        CHECK_CONTAINS(wordsOf(studyOf({scenario, scenario}, {.runs = 3}, scratch)),
                       "In “Train”, in 3 of 3 runs, such as seed 1: " + warning +
                           ". Likewise in runs of “Train (2)” (3 of 3).");
    }

    void onlyLikeWarningsAreMerged() {
        const Ensemble ensemble{{{.seed = 1, .warnings = {"known"}},
                                 {.seed = 2, .warnings = {"known", "9 wait at “door 1” for -1.5 s"}},
                                 {.seed = 3, .warnings = {"12 wait at “door 2” for 4 s"}},
                                 {.seed = 4, .warnings = {"120 wait at “door 1” for 30 s"}}}};
        const auto merged = runWarningsOf({.warnings = {{.message = "known"}}}, ensemble);
        QCOMPARE(merged.size(), 2U);
        QCOMPARE(merged[0].line(), "in 2 of 4 runs, such as seed 2: 9 wait at “door 1” for -1.5 s");
        QCOMPARE(merged[1].line(), "in 1 of 4 runs, on seed 3: 12 wait at “door 2” for 4 s");
    }

    void anEarlierStudySaysThatItHasNoPlacesAndIsRunAnew() {
        const Study old = openStudy("tests/fixtures/study-1");
        CHECK_CONTAINS(wordsOf(old), "has no figures by place");
        QCOMPARE(std::ranges::count(placesCsvOf(old), '\n'), 1);
        QVERIFY(!old.store.has(old.design.layouts[0], 1, false));
    }

    // The fixture's own places.csv is from the release that wrote it.
    void aStoredStudyKeepsItsPlacesAndWarnings() {
        const Study study = openStudy("tests/fixtures/study-1-places");
        QCOMPARE(placesCsvOf(study), contentOf("tests/fixtures/study-1-places/places.csv"));
        CHECK_CONTAINS(wordsOf(study),
                       "the time is governed by the queue at the door “inner” in 2 of 2 runs");
        CHECK_CONTAINS(wordsOf(study), "in 2 of 2 runs, such as seed 1: exits[1]");
    }

    void tooManyPlacesAreRefused() {
        Scenario scenario = doorScene(1, 1);
        for (int i = 0; i < 100; ++i)
            scenario.gauges.lines.push_back({std::to_string(i), upright(0.05 * (i + 1), 1)});
        Design design = comparisonOf(std::vector(10, scenario), {.runs = 10'000});
        CHECK_CONTAINS(refusalOf([&] { prepare(design); }), "10000 runs of the 1010 exits, doors");
    }

    // All are held from 10 s on, and one is let go every 30 s until 160 s.
    void aCrawlIsWarnedOf() {
        const auto hold = [](Simulation& simulation) {
            const double time = simulation.time();
            for (std::uint32_t id = 0; id < 60; ++id) {
                const bool held = time > 10 && time < std::min(160.0, 30.0 * (id + 1));
                simulation.steer(id, held ? std::optional<Point>(Point::Zero()) : std::nullopt);
            }
        };
        const std::string text = warningsOfRun(doorScene(1, 60), hold);
        CHECK_CONTAINS(text, "complete after long");
        CHECK_CONTAINS(text, "the run crawled in gridlock");
    }

    void anOrderlyWaitIsNoGridlock() {
        QCOMPARE(warningsOfRun(doorScene(0.8, 250)), "complete after long");
        Scenario scenario = twoRooms(0.2, 1, 12);
        scenario.doors[0].flowLimit = 0.05;
        QCOMPARE(warningsOfRun(scenario), "complete after long");
        scenario.doors[0].flowLimit.reset();
        scenario.doors[0].opensAt = 100;
        QCOMPARE(warningsOfRun(scenario), "complete after long");
        scenario = twoRooms(0.2, 0.8, 40);
        scenario.zones = {{"slow", box(0, 0, 20.2, 10), 0.1}};
        QCOMPARE(warningsOfRun(scenario), "complete after long");
        scenario.zones.clear();
        scenario.smoke = {{.extinction = 15}};
        const std::string inSmoke = warningsOfRun(scenario);
        QVERIFY2(inSmoke.starts_with("complete after long") && inSmoke.find("gridlock") == std::string::npos,
                 inSmoke.c_str());
        scenario = gaugedBuilding();
        scenario.stairs.clear();
        scenario.crowds[0].usesLifts = true;
        scenario.lifts[0].capacity = 2;
        QCOMPARE(warningsOfRun(scenario), "complete after long");
    }
};

QTEST_APPLESS_MAIN(PlacesTest)
#include "places_test.moc"
