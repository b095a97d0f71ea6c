#include <numbers>

#include "core/history/history_file.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

/// The first and last departure by an exit.
std::pair<double, double> useOf(const RunRecord& record, std::uint32_t exit) {
    std::pair span(HUGE_VAL, 0.0);
    for (const Person& person : record.people) {
        if (person.departure && person.departure->exit == exit)
            span = {std::min(span.first, person.departure->time),
                    std::max(span.second, person.departure->time)};
    }
    return span;
}

double meanTime(const Scenario& scenario) {
    double sum = 0;
    for (const RunRecord& record : simulateSeeds(scenario, 40)) sum += evacuationTime(record);
    return sum / 40;
}

}  // namespace

class TimingTest : public QObject {
    Q_OBJECT

private slots:
    void aQueueMovesOverWhenItsExitCloses() {
        Scenario scenario = doorScene(1);
        scenario.exits[0].closesAt = 10;
        scenario.exits.push_back(lineExit("west", {0, 4.5}, {0, 5.5}));
        for (const std::string& choice :
             {std::string("nearest"), std::string("quickest"), scenario.exits[0].name}) {
            scenario.crowds[0].exit = choice;
            const Audit audited = audit(scenario);
            CHECK_SOUND(audited);
            CHECK_NEAR(useOf(audited.record, 0).second, 9, 1);
        }
    }

    void waitingForAnExitToOpenIsNoStall() {
        for (const Exit& exit :
             {doorScene(1).exits[0], lineExit("across", {8, 0}, {8, 10}), Exit{"area", box(8, 4, 10, 6)}}) {
            Scenario scenario = doorScene(1, 30);
            scenario.exits = {exit};
            scenario.exits[0].opensAt = 200;
            const Audit audited = audit(scenario);
            CHECK_SOUND(audited);
            CHECK_NEAR(useOf(audited.record, 0).first, 201, 1);
        }
    }

    void theNearestIsOneThatIsOpen() {
        Scenario scenario = doorScene(1);
        scenario.exits[0].opensAt = 2;
        scenario.exits.push_back(lineExit("west", {0, 4.5}, {0, 5.5}));
        scenario.crowds = {crowdAt("one", {{9, 5}})};
        CHECK_NEAR(simulate(scenario).people[0].distance.value_or(0), 2 + 3, 0.5);
    }

    void thoseLeftWhenAllExitsCloseAreTrappedInTheHistoryToo() {
        const Scratch scratch;
        Scenario scenario = doorScene(1);
        scenario.exits[0].closesAt = 20;
        Simulation simulation{World(scenario)};
        HistoryWriter writer(scratch / "history.throng", simulation.record());
        run(simulation, {.frames = &writer});
        writer.finish();
        const HistoryReader history(scratch / "history.throng");
        const Evacuation evacuation = summarise(history.record());
        QCOMPARE(history.record().outcome.status, Status::Stalled);
        QVERIFY(evacuation.evacuated > 30 && evacuation.trapped == 150 - evacuation.evacuated);
    }

    void nobodyCoastsThroughAnExitThatHasJustClosed() {
        Scenario scenario = doorScene(2);
        scenario.crowds = {crowdAt("one", {{7.96, 5}})};
        scenario.exits[0].closesAt = 2.1;  // with 5 cm to go, at 1 m/s
        scenario.crowds.push_back(crowdAt("keeps the run going", {{13, 5}}));
        scenario.exits.push_back(lineExit("beyond", {20, 0}, {20, 10}));
        scenario.walkable.push_back(box(12, 0, 20, 10)[0]);
        const Audit audited = audit(scenario);
        QVERIFY(audited.record.people[0].trapped);
        QCOMPARE(audited.wallCrossings, 0);
    }

    void peopleArriveAtTheirRateAfterAnyPause() {
        Scenario scenario = doorScene(2);
        scenario.crowds = {crowdIn("guests", 200, box(0, 0, 1, 10))};
        scenario.crowds[0].rate = 2;
        scenario.crowds[0].delay = 300.0;
        const Audit audited = audit(scenario);
        CHECK_SOUND(audited);
        QCOMPARE(audited.record.people[199].delay, 300 + 199 / 2.0);
        CHECK_NEAR(summarise(audited.record).exits[0].flow.value_or(0), 2, 0.06);
        QVERIFY(audited.record.outcome.warnings.empty());
    }

    void arrivalsWithoutRoomWaitAndAreCounted() {
        Scenario scenario = doorScene(0.6);
        scenario.crowds = {crowdIn("guests", 100, box(9, 4, 10, 6))};
        scenario.crowds[0].rate = 50;
        const Audit audited = audit(scenario);
        CHECK_SOUND(audited);
        CHECK_CONTAINS(audited.record.outcome.warnings.at(0), "found no room on arriving");
        Simulation cut{World(scenario)};
        run(cut, {.until = 1});
        QCOMPARE(summarise(cut.record()).evacuated + cut.remaining(), 100U);
        QVERIFY(std::ranges::all_of(cut.record().people,
                                    [](const Person& person) { return person.distance.has_value(); }));
    }

    void zonesSlowByTheirFactorsAndTheLastHolds() {
        Scenario scenario{.walkable = box(0, 0, 21, 2),
                          .exits = {lineExit("end", {21, 0}, {21, 2})},
                          .crowds = {crowdAt("one", {{1, 1}})}};
        scenario.zones = {{"mud", box(3, 0, 15, 2), 0.5},
                          {"stair", box(9, 0, 19, 2), 1, Stair{{1, 1}, 0.25, 0.8}}};
        CHECK_NEAR(evacuationTime(simulate(scenario)), 4 + 6 / 0.5 + 10 / 0.25, 0.6);
        scenario.zones[1].stair = Stair{{-1, 0}, 0.25, 0.8};
        CHECK_NEAR(evacuationTime(simulate(scenario)), 4 + 6 / 0.5 + 10 / 0.8, 0.6);
    }

    void aZoneSlowsAQueueAsMuchAsAWalker() {
        Scenario scenario = doorScene(1, 60);
        const double plain = meanTime(scenario);
        scenario.zones = {{"all", box(0, 0, 10, 10), 0.5}};
        CHECK_NEAR(meanTime(scenario) / plain, 2, 0.25);
    }

    void aDoorThatFacesAnExactDiagonalIsLikeAnyOther() {
        const Scenario scenario = doorScene(1.4, 100);
        const double time = meanTime(scenario);
        for (const int eighths : {1, 3, 5, 7}) {
            const Eigen::Affine2d turn(Eigen::Rotation2Dd(eighths * std::numbers::pi / 4));
            CHECK_NEAR(meanTime(transformed(scenario, turn)) / time, 1, 0.03);
        }
    }

    void timesHardlyDependOnTheStepOrOnHowThePlanLies_data() {
        QTest::addColumn<QString>("file");
        for (const char* file : {"scenarios/door", "scenarios/office", "scenarios/pillar",
                                 "verification/rimea-12b", "verification/rimea-06"})
            QTest::newRow(file) << QString("data/%1.json").arg(file);
    }

    void timesHardlyDependOnTheStepOrOnHowThePlanLies() {
        QFETCH(const QString, file);
        const Scenario scenario = loadScenario(file.toStdString());
        const double time = meanTime(scenario);
        const double halved = meanTime(loadScenario(file.toStdString(), {"model.time_step=0.05"})) / time;
        const double turned =
            meanTime(transformed(scenario, Eigen::Affine2d(Eigen::Rotation2Dd(0.6)))) / time;
        const double mirrored =
            meanTime(transformed(scenario, Eigen::Affine2d(Eigen::Scaling(-1.0, 1.0)))) / time;
        qInfo("half the step %+.1f %%, turned %+.1f %%, mirrored %+.1f %%", 100 * halved - 100,
              100 * turned - 100, 100 * mirrored - 100);
        CHECK_NEAR(halved, 1, 0.05);
        CHECK_NEAR(turned, 1, 0.03);
        CHECK_NEAR(mirrored, 1, 0.03);
    }
};

QTEST_APPLESS_MAIN(TimingTest)
#include "timing_test.moc"
