#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

std::vector<double> flowsOf(const Scenario& scenario, int seeds) {
    std::vector<double> flows;
    for (const RunRecord& record : simulateSeeds(scenario, seeds)) {
        flows.push_back(summarise(record).exits[0].flow.value_or(0));
    }
    return flows;
}

/// The door of doorScene, in a wall 1 cm thick with a second room behind it.
Scenario withFloorBehind(double width, const Exit& exit) {
    Scenario scenario = doorScene(width);
    scenario.walkable = box(0, 0, 20, 10);
    scenario.obstacles = {box(10, 0, 10.01, 5 - width / 2), box(10, 5 + width / 2, 10.01, 10)};
    scenario.exits = {exit};
    return scenario;
}

void addWidths(std::initializer_list<double> widths) {
    QTest::addColumn<double>("width");
    for (const double width : widths) QTest::addRow("%.1f m", width) << width;
}

}  // namespace

class DoorsTest : public QObject {
    Q_OBJECT

private slots:
    // Laboratory crowds pass 1.7 to 2.3 persons/(m·s) at such doors; docs/validation.md has the sources.
    void flowIsThatOfRealCrowds_data() { addWidths({0.8, 1.0, 1.2, 1.6, 2.0}); }
    void flowIsThatOfRealCrowds() {
        QFETCH(const double, width);
        const std::vector<double> flows = flowsOf(doorScene(width), 20);
        qInfo("%.2f persons/(m s), from %.2f to %.2f", median(flows) / width, std::ranges::min(flows) / width,
              std::ranges::max(flows) / width);
        CHECK_NEAR(median(flows) / width, 2, 0.3);
    }

    void narrowDoorsNeverClog_data() { addWidths({0.6, 0.8, 1.0}); }
    void narrowDoorsNeverClog() {
        QFETCH(const double, width);
        double longestPause = 0;
        double overlap = 0;
        for (const RunRecord& record : simulateSeeds(doorScene(width), 200)) {
            QCOMPARE(record.outcome.status, Status::Complete);
            std::vector<double> times;
            times.reserve(record.people.size());
            for (const Person& person : record.people)
                times.push_back(person.departure.value_or(Departure()).time);
            std::ranges::sort(times);
            for (std::size_t i = 1; i < times.size(); ++i)
                longestPause = std::max(longestPause, times[i] - times[i - 1]);
            overlap = std::max(overlap, record.outcome.maxOverlap);
        }
        qInfo("longest pause %.1f s, deepest overlap %.4f mm", longestPause, overlap * 1000);
        QCOMPARE_LT(longestPause, 20);
        QCOMPARE_LT(overlap, 0.01);
    }

    void floorBehindADoorDoesNotChangeItsFlow_data() { addWidths({0.8, 1.2, 2.0}); }
    void floorBehindADoorDoesNotChangeItsFlow() {
        QFETCH(const double, width);
        const Scenario outer = doorScene(width);
        const double flow = median(flowsOf(outer, 40));
        const double exitInDoor = median(flowsOf(withFloorBehind(width, outer.exits[0]), 40));
        const double exitBeyond =
            median(flowsOf(withFloorBehind(width, lineExit("far", {14, 0}, {14, 10})), 40));
        qInfo("with floor behind: %+.1f %% with the exit in the door, %+.1f %% with it 4 m on",
              100 * (exitInDoor / flow - 1), 100 * (exitBeyond / flow - 1));
        CHECK_NEAR(exitInDoor / flow, 1, 0.05);
        CHECK_NEAR(exitBeyond / flow, 1, 0.05);
    }

    void mirrorImagePeopleDoNotWedge_data() { addWidths({0.6, 0.7, 0.8, 0.9, 1.0, 1.2, 1.4}); }
    void mirrorImagePeopleDoNotWedge() {
        QFETCH(const double, width);
        for (const Point& offset : {Point(-2, 1), Point(-0.25, 2), Point(-3, 0.2)}) {
            Scenario scenario = doorScene(width);
            scenario.crowds = {
                crowdAt("twins", {Point(10, 5) + offset, Point(10 + offset.x(), 5 - offset.y())})};
            for (const RunRecord& record : simulateSeeds(scenario, 20))
                QCOMPARE_LT(evacuationTime(record), 15);
        }
    }

    void nobodyIsPressedThroughAThinPartition() {
        Scenario scenario = doorScene(0.8, 200);
        scenario.obstacles = {box(5, 5.4, 10, 5.41)};
        for (scenario.seed = 1; scenario.seed <= 5; ++scenario.seed) CHECK_SOUND(audit(scenario));
    }

    void slidingADoorChangesTheTimeSmoothly() {
        std::vector<double> times;
        std::vector<double> lags;
        for (int step = 0; step <= 20; ++step) {
            const double from = 4 + 0.05 * step;
            Scenario scenario = doorScene(0.8, 60);
            scenario.exits = {lineExit("door", {10, from}, {10, from + 0.8})};
            std::vector<double> ofSeeds;
            for (const RunRecord& record : simulateSeeds(scenario, 20))
                ofSeeds.push_back(evacuationTime(record));
            times.push_back(median(ofSeeds));

            // Alone at 1 m/s, the time follows the distance to the door, but for starting and rounding the
            // jamb.
            scenario.crowds = {crowdAt("one", {{4, 1}})};
            lags.push_back(evacuationTime(simulate(scenario)) - std::hypot(6, from + 0.2 - 1));
        }
        for (std::size_t i = 1; i < lags.size(); ++i) CHECK_NEAR(lags[i], lags[i - 1], 0.03);
        for (const double time : times) CHECK_NEAR(time / median(times), 1, 0.05);
    }

    void turningThePlanKeepsTheFlow() {
        const double flow = median(flowsOf(doorScene(1), 40));
        for (const double angle : {0.3, 0.785, 2.0}) {
            const Scenario turned = transformed(doorScene(1), Eigen::Affine2d(Eigen::Rotation2Dd(angle)));
            CHECK_NEAR(median(flowsOf(turned, 40)) / flow, 1, 0.03);
        }
    }
};

QTEST_APPLESS_MAIN(DoorsTest)
#include "doors_test.moc"
