#include <tbb/global_control.h>

#include <map>
#include <set>

#include "analysis/export/tables.hpp"
#include "analysis/study/sweep.hpp"
#include "analysis/verification/verification.hpp"
#include "core/history/history_file.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/towers.hpp"

using namespace throng;
using namespace throng::test;

namespace {

using Names = std::vector<std::string>;
using Group = std::vector<Person>;

/// 30 × 12 m, with "west" and "east" in the middle of those walls.
Scenario twoExits(int people) {
    return {.walkable = box(0, 0, 30, 12),
            .exits = {lineExit("west", {0, 5}, {0, 7}), lineExit("east", {30, 5}, {30, 7})},
            .crowds = {crowdIn("all", people)}};
}

/// A corridor of 40 × 3 m with "main" at its east end. "side" lies round a corner at its west end, and cannot
/// be seen from east of x = 4.
Scenario hiddenExit(int people) {
    Scenario scenario{.walkable = box(0, 0, 40, 9),
                      .obstacles = {box(3, 3, 40, 9)},
                      .exits = {lineExit("main", {40, 0.5}, {40, 2.5}), lineExit("side", {1.5, 9}, {2.8, 9})},
                      .crowds = {crowdIn("all", people, box(6, 0, 14, 3))}};
    scenario.crowds[0].knows = Names{"main"};
    return scenario;
}

/// Two halls of 30 × 10 m, with a stair down to each end, where "west" and "east" are.
Scenario twoStairs(int people) {
    Scenario scenario = parseScenario(R"json({
        "levels": [{"name": "ground", "elevation": 0, "walkable": "POLYGON ((0 0, 30 0, 30 10, 0 10, 0 0))"},
                   {"name": "upper", "elevation": 3, "walkable": "POLYGON ((8 0, 22 0, 22 10, 8 10, 8 0))"}],
        "stairs": [{"name": "a", "bottom": {"level": "ground", "line": [[3, 4.4], [3, 5.6]]},
                    "top": {"level": "upper", "line": [[8, 4.4], [8, 5.6]]}},
                   {"name": "b", "bottom": {"level": "ground", "line": [[27, 4.4], [27, 5.6]]},
                    "top": {"level": "upper", "line": [[22, 4.4], [22, 5.6]]}}],
        "exits": [{"name": "west", "line": [[0, 4], [0, 6]]}, {"name": "east", "line": [[30, 4], [30, 6]]}],
        "crowds": [{"name": "all", "level": "upper", "count": 1}]})json");
    scenario.crowds[0].count = people;
    return scenario;
}

int countBy(const RunRecord& record, std::uint32_t exit) {
    return static_cast<int>(std::ranges::count_if(record.people, [&](const Person& person) {
        return person.departure && person.departure->exit == exit;
    }));
}

std::string warningsOf(const RunRecord& record) {
    std::string all;
    for (const std::string& warning : record.outcome.warnings) all += warning + "\n";
    return all;
}

std::vector<Group> groupsOf(const RunRecord& record) {
    std::vector<Group> groups(std::ranges::max(record.groups) + 1);
    for (std::size_t id = 0; id < record.people.size(); ++id)
        groups[record.groups[id]].push_back(record.people[id]);
    return groups;
}

/// Of the groups of two or more, those that leave by one exit within 6 s.
double shareTogether(const RunRecord& record) {
    double together = 0;
    double all = 0;
    for (const Group& group : groupsOf(record)) {
        std::set<double> times;
        std::set<std::uint32_t> exits;
        for (const Person& person : group) {
            const Departure departure = person.departure.value_or(Departure{.time = HUGE_VAL});
            times.insert(departure.time);
            exits.insert(departure.exit);
        }
        if (group.size() == 1) continue;
        ++all;
        if (exits.size() == 1 && *times.rbegin() - *times.begin() <= 6) ++together;
    }
    return together / all;
}

Scenario inGroups(Scenario scenario) {
    for (CrowdSpec& crowd : scenario.crowds) {
        crowd.groupSize = Uniform{2, 6};
        crowd.speed = Uniform{0.5, 1.8};
        crowd.delay = Uniform{0, 20};
    }
    return scenario;
}

SmokeSource smokeIn(Region area, double from = 0) {
    return {.area = std::move(area), .extinction = 1, .from = from};
}

std::string peopleCsv(const RunRecord& record) {
    std::ostringstream text;
    writePeopleCsv(text, record);
    return text.str();
}

}  // namespace

class PeopleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sharesGoToThoseWhoAreNearest() {
        Scenario scenario = twoExits(400);
        scenario.crowds[0].exitShares = {{"west", 0.7}, {"east", 0.3}};
        for (const RunRecord& record : simulateSeeds(scenario, 2)) {
            QCOMPARE(countBy(record, 0), 280);
            QCOMPARE(countBy(record, 1), 120);
            for (const Person& person : record.people)
                QVERIFY(person.start.x() > 19 || person.departure.value_or(Departure{1}).exit == 0);
        }
    }

    void sharesHoldForGroupsArrivalsAndStoreys() {
        Scenario arriving = twoExits(200);
        arriving.crowds[0].rate = 4;
        arriving.crowds[0].via = {{{15, 6}, 3}};
        for (Scenario scenario : {twoExits(200), arriving, twoStairs(200)}) {
            scenario.crowds[0].exitShares = {{"west", 0.25}, {"east", 0.75}};
            const RunRecord record = simulate(inGroups(scenario));
            CHECK_NEAR(countBy(record, 0), 50, 3);
            CHECK_NEAR(countBy(record, 1), 150, 3);
            QCOMPARE_GE(shareTogether(record), 0.9);
        }
    }

    void aShareThatCannotBeKeptIsReported() {
        Scenario scenario = twoExits(20);
        scenario.obstacles = {box(25, 0, 25.2, 12)};
        scenario.crowds[0].area = box(0, 0, 20, 12);
        scenario.crowds[0].exitShares = {{"west", 0.5}, {"east", 0.5}};
        const RunRecord record = simulate(scenario);
        QCOMPARE(countBy(record, 0), 20);
        CHECK_CONTAINS(warningsOf(record), "missed by 50 points");
    }

    void aClosedExitsShareTakesAnother() {
        Scenario scenario = twoExits(40);
        scenario.crowds[0].exitShares = {{"west", 0.5}, {"east", 0.5}};
        scenario.crowds[0].delay = 2.0;
        scenario.exits[0].closesAt = 1;
        QCOMPARE(countBy(simulate(scenario), 1), 40);
    }

    void anExitOutOfSightIsNotTaken() {
        for (const char* choice : {"nearest", "quickest"}) {
            Scenario scenario = hiddenExit(30);
            scenario.crowds[0].exit = choice;
            QCOMPARE(countBy(simulate(scenario), 0), 30);
            scenario.crowds[0].knows.reset();
            QCOMPARE_GE(countBy(simulate(scenario), 1), 20);
        }
    }

    void anExitCountsOnceSeen() {
        Scenario scenario = hiddenExit(10);
        scenario.crowds[0].via = {{{1.5, 1.5}}};
        QCOMPARE(countBy(simulate(scenario), 1), 10);
    }

    void aShutDoorHidesAnExit() {
        Scenario scenario = twoExits(0);
        scenario.obstacles = {box(3, 0, 3.2, 10)};
        scenario.doors = {{.name = "door", .line = {{3, 5}, {3, 7}}, .closesAt = 0}};
        scenario.crowds = {crowdAt("one", {{6, 6}})};
        scenario.crowds[0].knows = Names{"east"};
        QCOMPARE(countBy(simulate(scenario), 1), 1);
        scenario.doors[0].closesAt.reset();
        QCOMPARE(countBy(simulate(scenario), 0), 1);
    }

    void anExitOnAnotherLevelIsNotSeen() {
        Scenario scenario = twoStairs(30);
        scenario.crowds[0].knows = Names{"east"};
        QCOMPARE(countBy(simulate(scenario), 1), 30);
    }

    void thoseWhoKnowNoExitSearch() {
        Scenario scenario = hiddenExit(20);
        scenario.exits[0].closesAt = 5;
        const Audit searched = audit(scenario);
        CHECK_SOUND(searched);
        QCOMPARE(countBy(searched.record, 1), 20);
        CHECK_CONTAINS(warningsOf(searched.record), "20 people knew no exit");

        scenario = inGroups(tower(3, 12));
        for (CrowdSpec& crowd : scenario.crowds) crowd.knows.emplace();
        const BuildingAudit strangers = auditBuilding(scenario);
        QCOMPARE(strangers.faults, "");
        QCOMPARE(strangers.record.outcome.status, Status::Complete);
    }

    void aStrangerFollowsSomeoneWhoKnowsTheWay() {
        Scenario scenario = hiddenExit(0);
        scenario.exits[0].crowds = {"guide"};
        scenario.crowds = {crowdAt("stranger", {{20, 1}}), crowdAt("guide", {{19, 2}})};
        scenario.crowds[0].knows.emplace();
        scenario.crowds[1].exit = "side";
        const RunRecord record = simulate(scenario);
        CHECK_NEAR(record.people[0].distance.value_or(0), std::hypot(17, 2) + 6, 1.5);
    }

    void aStrangerWhoIsShutInIsTrapped() {
        Scenario scenario = hiddenExit(5);
        scenario.crowds[0].knows.emplace();
        scenario.obstacles.insert(scenario.obstacles.end(), {box(5, 0, 5.2, 3), box(15, 0, 15.2, 3)});
        QCOMPARE(std::ranges::count(simulate(scenario).people, true, &Person::trapped), 5);
    }

    void aGroupStartsTogether() {
        Scenario scenario = twoExits(42);
        scenario.crowds[0].groupSize = 4.0;
        scenario.crowds[0].delay = Uniform{0, 60};
        std::map<std::size_t, int> sizes;
        for (const Group& group : groupsOf(Simulation(World(scenario)).record())) {
            ++sizes[group.size()];
            for (const Person& person : group) {
                QCOMPARE_LT((person.start - group[0].start).norm(), 2.0);
                QCOMPARE(person.delay, group[0].delay);
            }
        }
        QVERIFY((sizes == std::map<std::size_t, int>{{2, 1}, {4, 10}}));
    }

    void givenPositionsStayAndNeighboursPairUp() {
        Scenario scenario = twoExits(0);
        scenario.crowds = {crowdAt("pairs", {{14, 2}, {5, 10}, {17, 2}, {6, 10}}),
                           crowdAt("single", {{9, 9}})};
        scenario.crowds[0].groupSize = 2.0;
        const RunRecord record = simulate(scenario);
        QVERIFY((record.groups == std::vector<std::uint32_t>{0, 1, 0, 1, 2}));
        QVERIFY(record.people[2].start == Point(17, 2));
        QCOMPARE(shareTogether(record), 1.0);
    }

    void groupsPassAJammedDoorTogether() {
        const Scenario scenario = inGroups(doorScene(1, 200));
        const Audit audited = audit(scenario);
        CHECK_SOUND(audited);
        QCOMPARE_GE(shareTogether(audited.record), 0.9);
        Scenario apart = scenario;
        apart.crowds[0].groupSize.reset();
        QCOMPARE_LT(evacuationTime(audited.record), 1.4 * evacuationTime(simulate(apart)));
    }

    void groupsTakeOneStairWhenTheyChooseTheQuickest() {
        Scenario scenario = inGroups(twoStairs(120));
        scenario.crowds[0].exit = "quickest";
        scenario.crowds[0].area = box(8, 0, 15, 10);
        const BuildingAudit audited = auditBuilding(scenario);
        QCOMPARE(audited.faults, "");
        QCOMPARE_GE(countBy(audited.record, 1), 20);
        QCOMPARE_GE(shareTogether(audited.record), 0.9);
    }

    void aGroupThatALiftSplitsWaitsBelow() {
        Scenario scenario = twoLevels();
        scenario.lifts = {liftThrough({"ground", "upper"})};
        scenario.lifts[0].capacity = 5;
        scenario.exits = {lineExit("exit", {20, 4}, {20, 6})};
        scenario.crowds = {crowdIn("all", 12, box(0, 0, 6, 10))};
        scenario.crowds[0].level = "upper";
        scenario.crowds[0].usesLifts = true;
        scenario.crowds[0].groupSize = 4.0;
        const BuildingAudit audited = auditBuilding(scenario);
        QCOMPARE(audited.faults, "");
        QCOMPARE(shareTogether(audited.record), 1.0);
    }

    void peopleTurnFromAnExitInSmoke() {
        Scenario scenario = twoExits(30);
        scenario.crowds[0].area = box(9, 0, 14, 12);
        scenario.smoke = {smokeIn(box(0, 0, 3, 12), 1)};
        for (const char* choice : {"nearest", "quickest", "west"}) {
            scenario.crowds[0].exit = choice;
            const RunRecord record = simulate(scenario);
            QCOMPARE(countBy(record, 1), 30);
            CHECK_CONTAINS(warningsOf(record), "30 of 30 people turned back");
        }
        QCOMPARE(countBy(simulate(inGroups(scenario)), 1), 30);
        scenario.tenability.visibility = 2;
        QCOMPARE(countBy(simulate(scenario), 0), 30);
        scenario.tenability = {.avoided = false};
        QCOMPARE(countBy(simulate(scenario), 0), 30);
    }

    void smokeOutOfSightTurnsNobody() {
        Scenario scenario = hiddenExit(0);
        scenario.crowds = {crowdAt("one", {{12, 1}})};
        scenario.smoke = {smokeIn(box(0, 7, 3, 9))};
        const RunRecord record = simulate(scenario);
        QCOMPARE(countBy(record, 0), 1);
        CHECK_NEAR(record.people[0].distance.value_or(0), 9 + 37, 2);
    }

    void withNoOtherWayPeopleGoOn() {
        Scenario scenario = hiddenExit(0);
        scenario.crowds = {crowdAt("one", {{10, 1.5}})};
        scenario.crowds[0].knows = Names{"main"};
        scenario.smoke = {smokeIn(box(20, 0, 25, 3))};
        const RunRecord record = simulate(scenario);
        CHECK_NEAR(record.people[0].distance.value_or(0), 30, 0.3);
        CHECK_CONTAINS(warningsOf(record), "knew no better one");
    }

    void nobodyTurnsBackToWhatTheyTurnedFrom() {
        Scenario scenario = twoExits(0);
        scenario.crowds = {crowdAt("one", {{10, 6}})};
        scenario.smoke = {smokeIn(box(0, 0, 3, 12)), smokeIn(box(20, 0, 30, 12), 3)};
        CHECK_NEAR(simulate(scenario).people[0].distance.value_or(0), 20, 0.3);
        scenario.exits[1].closesAt = 5;
        QCOMPARE(countBy(simulate(scenario), 0), 1);
    }

    void peopleGoRoundTheOtherSideOfSmoke() {
        Scenario scenario = twoExits(0);
        scenario.exits.erase(scenario.exits.begin());
        scenario.obstacles = {box(10, 3, 20, 10)};
        scenario.crowds = {crowdAt("one", {{5, 2}})};
        scenario.smoke = {smokeIn(box(12, 0, 18, 3))};
        const double byTheNorth = std::hypot(5, 8) + 10 + std::hypot(10, 3);
        CHECK_NEAR(simulate(scenario).people[0].distance.value_or(0), byTheNorth, 1.5);
        scenario.obstacles = {box(10, 0, 10.2, 12), box(10, 3, 20, 10)};
        scenario.doors = {{"south", upright(10, 1, 2)}, {"north", upright(10, 1, 10.6)}};
        CHECK_NEAR(simulate(scenario).people[0].distance.value_or(0), byTheNorth, 1.5);
    }

    void peopleTurnFromAStairInSmoke() {
        Scenario scenario = twoStairs(40);
        scenario.smoke = {{.extinction = 1, .level = "a"}};
        const BuildingAudit audited = auditBuilding(scenario);
        QCOMPARE(audited.faults, "");
        QCOMPARE(countBy(audited.record, 1), 40);
    }

    void smokeHidesAnExitBeyondItsVisibility() {
        Scenario scenario = twoExits(0);
        scenario.crowds = {crowdAt("one", {{10, 6}})};
        scenario.crowds[0].knows = Names{"east"};
        scenario.smoke = {{.extinction = 3 / 9.5}};
        QCOMPARE(countBy(simulate(scenario), 1), 1);
        scenario.smoke[0].extinction = 3 / 10.5;
        QCOMPARE(countBy(simulate(scenario), 0), 1);
    }

    void aSweepClosesAnExitThatIsKnownOrHasAShare() {
        Scenario scenario = twoExits(10);
        scenario.exits.push_back(lineExit("north", {14, 12}, {16, 12}));
        scenario.profiles = {{.name = "staff", .exit = "west", .knows = Names{"west"}}};
        scenario.crowds[0].exitShares = {{"west", 0.5}, {"east", 0.375}, {"north", 0.125}};
        scenario.crowds[0].knows = Names{"west", "east", "north"};
        const study::Design design = study::designOf(scenario, {.closeEachExit = true}, {});
        QCOMPARE(design.layouts.size(), 4U);
        for (const study::Layout& layout : design.layouts) QVERIFY(validate(layout.scenario).empty());
        QVERIFY(
            (design.layouts[1].scenario.crowds[0].exitShares == ExitShares{{"east", 0.75}, {"north", 0.25}}));
    }

    void theStandardsCasesPassAndNoticeTheirFaults() {
        int cases = 0;
        for (const verification::Case& one : verification::allCases()) {
            if (one.name != "ISO 14" && one.name != "ISO 15" && one.name != "ISO 16") continue;
            const verification::Finding finding = examine(one, {}, true);
            const std::string told = finding.check.measured + "; " + finding.spoiledResult();
            QVERIFY2(!finding.isBad(), told.c_str());
            ++cases;
        }
        QCOMPARE(cases, 3);
    }

    void threadsChangeNothing() {
        Scenario scenario = inGroups(twoStairs(280));
        scenario.crowds[0].exit = "quickest";
        scenario.crowds[0].knows.emplace();
        const std::string many = peopleCsv(simulate(scenario));
        const tbb::global_control one(tbb::global_control::max_allowed_parallelism, 1);
        QCOMPARE(peopleCsv(simulate(scenario)), many);
    }

    void aHistoryKeepsItsGroups() {
        const std::vector<std::uint32_t> pairs{0, 1, 0, 1};
        const RunRecord stored = HistoryReader("tests/fixtures/history-3-groups.throng").record();
        QVERIFY(stored.groups == pairs);
        CHECK_CONTAINS(peopleCsv(stored), ",distance_m,group\n");
        QVERIFY(peopleCsv(stored).ends_with(",1\n"));

        const Scratch folder;
        Simulation simulation{World(stored.scenario)};
        HistoryWriter writer(folder / "again.throng", simulation.record());
        run(simulation, {.frames = &writer});
        writer.finish();
        QVERIFY(HistoryReader(folder / "again.throng").record().groups == pairs);
    }
};

QTEST_GUILESS_MAIN(PeopleTest)
#include "people_test.moc"
