#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

Scenario jam(const std::string& name, const std::vector<std::string>& changes = {}) {
    return loadScenario("tests/fixtures/jams/" + name + ".json", changes);
}

double longestTime(const Scenario& scenario, int seeds) {
    double longest = 0;
    for (const RunRecord& record : simulateSeeds(scenario, seeds))
        longest = std::max(longest, evacuationTime(record));
    return longest;
}

/// Two rooms of IMO's test 8 with 100 people in each, who change places through a corridor of 10 m.
Scenario headOn(double width, const char* set) {
    Scenario scenario = loadScenario("data/verification/imo-08.json", {std::string("model.set=") + set});
    scenario.walkable = box(0, 0, 30, 10);
    scenario.obstacles = {box(10, 0, 20, 5 - width / 2), box(10, 5 + width / 2, 20, 10)};
    return scenario;
}

}  // namespace

class MakingWayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoAssignedDoorsAreHardlySlowerThanOneAtWorst() {
        const double one = longestTime(jam("assigned-doors", {"crowds.1.exit=a"}), 5);
        const double sideBySide = longestTime(jam("assigned-doors"), 5);
        const double apart = longestTime(
            jam("assigned-doors", {"exits.a.line=[[1, 0], [2, 0]]", "exits.b.line=[[10, 0], [11, 0]]"}), 5);
        qInfo("one door %.0f s, two side by side %.0f s, two apart %.0f s", one, sideBySide, apart);
        QCOMPARE_LT(sideBySide, 1.2 * one);
        QCOMPARE_LT(apart, 1.2 * one);
    }

    void allWhoFitGetPastTheTrapped() {
        for (const RunRecord& record : simulateSeeds(jam("stuck-behind-trapped"), 30)) {
            const Evacuation evacuation = summarise(record);
            QCOMPARE_GT(evacuation.trapped, 0U);
            QCOMPARE(evacuation.evacuated + evacuation.trapped, 30U);
        }
    }

    void anExitThatOpensLateDoesNotStayClogged() {
        CHECK_SOUND(audit(jam("side-room-jam")));
        QCOMPARE_LT(longestTime(jam("side-room-jam"), 4), 600);
    }

    void denseCounterflowNeverLocks() {
        const double longest = longestTime(headOn(1.5, "measured"), 100);
        qInfo("the longest of 100 runs takes %.0f s", longest);
        QCOMPARE_LT(longest, 400);
        QCOMPARE_LT(longestTime(headOn(1.5, "design"), 10), 900);
    }

    void inANarrowCorridorEachStreamKeepsRight() {
        Scenario scenario{.walkable = box(0, 0, 30, 1.2),
                          .exits = {lineExit("west", {0, 0}, {0, 1.2}), lineExit("east", {30, 0}, {30, 1.2})},
                          .crowds = {crowdIn("eastward", 30, box(0, 0, 12, 1.2)),
                                     crowdIn("westward", 30, box(18, 0, 30, 1.2))}};
        scenario.crowds[0].exit = "east";
        scenario.crowds[1].exit = "west";
        // In single file, 30 people pass in about 35 s, and the slowest walks 30 m in 37 s.
        QCOMPARE_LT(longestTime(scenario, 10), 1.5 * (35 + 37));
        scenario.model.options["set"] = "design";
        QCOMPARE_LT(longestTime(scenario, 10), 2 * (35 + 37));
    }

    void ofTwoWhoMeetWhereOnlyOneFitsOneBacksOut() {
        Scenario scenario = headOn(0.55, "measured");
        scenario.crowds = {crowdAt("east", {{13, 5}}), crowdAt("west", {{19, 5}})};
        scenario.crowds[0].exit = "east";
        scenario.crowds[1].exit = "west";
        CHECK_SOUND(audit(scenario));
        QCOMPARE_LT(longestTime(scenario, 10), 120);
    }
};

QTEST_APPLESS_MAIN(MakingWayTest)
#include "making_way_test.moc"
