#include <numbers>

#include "core/geometry/planar.hpp"
#include "core/navigation/plan.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;
using detail::makePlan;

namespace {

Eigen::Affine2d farAndTurned(double degrees) {
    return Eigen::Translation2d(456'789.12, 5'678'901.23) *
           Eigen::Rotation2Dd(degrees * std::numbers::pi / 180);
}

std::string refusal(const Scenario& scenario) {
    return refusalOf([&] { return World(scenario); });
}

std::string warningsOf(const Scenario& scenario) {
    const World world(scenario);
    std::string all;
    for (const std::string& warning : world.warnings()) all += warning + '\n';
    return all;
}

void addWalls() {
    QTest::addColumn<double>("thickness");
    QTest::addColumn<double>("width");
    QTest::addColumn<double>("degrees");
    QTest::addRow("sheet") << 0.01 << 0.8 << 0.0;
    QTest::addRow("thin") << 0.1 << 0.8 << 17.0;
    QTest::addRow("usual") << 0.24 << 1.8 << 90.0;
    QTest::addRow("thick") << 0.8 << 4.0 << 133.0;
    QTest::addRow("thickest") << 2.0 << 0.9 << 251.0;
}

}  // namespace

class OpeningsTest : public QObject {
    Q_OBJECT

private slots:
    void aDoorOpensItsWallFromAnyDepth_data() { addWalls(); }
    void aDoorOpensItsWallFromAnyDepth() {
        QFETCH(const double, thickness);
        QFETCH(const double, width);
        QFETCH(const double, degrees);
        for (const double depth : {-0.04, 0.0, thickness / 2, thickness, thickness + 0.04}) {
            Scenario scenario = twoRooms(thickness, width);
            scenario.doors[0].line = upright(10 + depth, width);
            scenario = transformed(scenario, farAndTurned(degrees));
            const Region floor = floorOf(scenario);
            CHECK_NEAR(area(floor), 200 + thickness * width, 1e-5);
            QCOMPARE(detail::edges(floor).size(), 12U);
            CHECK_NEAR(makePlan(scenario).doors[0].clearWidth, width, 1e-6);
            QCOMPARE(warningsOf(scenario), "");
        }
        CHECK_SOUND(audit(twoRooms(thickness, width)));
    }

    void anExitOpensItsWallUpToItsLine_data() { addWalls(); }
    void anExitOpensItsWallUpToItsLine() {
        QFETCH(const double, thickness);
        QFETCH(const double, width);
        QFETCH(const double, degrees);
        for (const double depth : {0.0, thickness / 2, thickness}) {
            const Scenario scenario = transformed(walledHall(thickness, width, depth), farAndTurned(degrees));
            CHECK_NEAR(area(floorOf(scenario)), 100 + (depth > 0.051 ? depth * width : 0), 1e-5);
            CHECK_NEAR(makePlan(scenario).exitWidths[0], width, 1e-6);
            QCOMPARE(warningsOf(scenario), "");
        }
        CHECK_SOUND(audit(walledHall(thickness, width, thickness)));
    }

    void aDoorIsTheSameAsADrawnGap() {
        Scenario drawn = twoRooms(0.25, 1);
        drawn.doors.clear();
        drawn.obstacles = {box(10, 0, 10.25, 4.5), box(10, 5.5, 10.25, 10)};
        QCOMPARE(floorOf(twoRooms(0.25, 1)), floorOf(drawn));
    }

    void aDoorJoinsRoomsThatAreDrawnApart() {
        Scenario scenario = twoRooms(0.3, 1);
        scenario.obstacles.clear();
        scenario.walkable = {box(0, 0, 10, 10)[0], box(10.3, 0, 20.3, 10)[0]};
        CHECK_NEAR(area(floorOf(scenario)), 200.3, 1e-9);
        CHECK_SOUND(audit(scenario));
    }

    void aDoorWidensADrawnGapButDoesNotNarrowIt() {
        Scenario scenario = twoRooms(0.2, 2);
        scenario.obstacles = {box(10, 0, 10.2, 4.5), box(10, 5.5, 10.2, 10)};
        const Region floor = floorOf(transformed(scenario, farAndTurned(31)));
        CHECK_NEAR(area(floor), 200.4, 1e-5);
        QCOMPARE(detail::edges(floor).size(), 12U);
        scenario.doors[0].line = upright(10.1, 0.8);
        CHECK_NEAR(area(floorOf(scenario)), 200.2, 1e-9);
    }

    void anExitWidensADrawnGapAndSaysSo() {
        for (const double degrees : {0.0, 23.0}) {
            Scenario scenario = walledHall(0.2, 1.8, 0.2);
            scenario.obstacles = {box(-0.2, -0.2, 0, 10.2), box(0, -0.2, 10.2, 0), box(0, 10, 10.2, 10.2),
                                  box(10, 0, 10.2, 4.55), box(10, 5.45, 10.2, 10)};
            scenario =
                transformed(scenario, Eigen::Affine2d(Eigen::Rotation2Dd(degrees * std::numbers::pi / 180)));
            CHECK_NEAR(makePlan(scenario).exitWidths[0], 1.8, 1e-6);
            CHECK_CONTAINS(warningsOf(scenario), "\"exit\" is wider than the gap that is drawn for it");
        }
    }

    void doublingAnExitInAThickWallAboutHalvesTheTime() {
        for (const double thickness : {0.1, 0.8}) {
            const auto timesAt = [&](double width) {
                std::vector<double> times;
                std::ranges::transform(simulateSeeds(walledHall(thickness, width, thickness, 200), 10),
                                       std::back_inserter(times), evacuationTime);
                return times;
            };
            const std::vector<double> narrow = timesAt(0.9);
            const std::vector<double> wide = timesAt(1.8);
            qInfo("walls of %.1f m: %.1f s, then %.1f s", thickness, median(narrow), median(wide));
            for (std::size_t i = 0; i < narrow.size(); ++i) CHECK_NEAR(wide[i] / narrow[i], 0.5, 0.07);
        }
    }

    void aPartitionThatMeetsADoorStaysAndNarrowsIt() {
        Scenario scenario = twoRooms(0.2, 2);
        scenario.obstacles.push_back(box(10.2, 4.8, 11.7, 5.1));
        CHECK_NEAR(area(floorOf(scenario)), 200 - 1.5 * 0.3 + 0.2 * 1.7, 1e-9);
        CHECK_CONTAINS(warningsOf(scenario),
                       "doors[0].line: \"door\" is drawn 2.00 m long, but walls or obstacles leave a clear "
                       "width of only 1.70 m");
    }

    void aDoorLeavesNoCrumbOfARaggedWall() {
        Scenario scenario = twoRooms(0.2, 1);
        scenario.obstacles.push_back(
            {{{{10.19, 5}, {10.26, 5}, {10.26, 5.04}, {10.24, 5.04}, {10.24, 5.01}, {10.19, 5.01}}}});
        QVERIFY(floorOf(scenario).at(0).holes.empty());
    }

    void aSlitBesideAPierAddsNoWidth() {
        Scenario scenario = twoRooms(0.2, 2);
        scenario.obstacles.push_back(box(10.2, 4.2, 11.7, 4.3));
        CHECK_CONTAINS(warningsOf(scenario), "a clear width of only 1.70 m");
    }

    void aPillarBeforeAnExitNarrowsIt() {
        Scenario scenario = doorScene(2);
        scenario.obstacles = {box(9.6, 4.6, 9.9, 5.4)};
        CHECK_NEAR(makePlan(scenario).exitWidths[0], 2 * std::hypot(0.6, 0.1), 1e-9);
        CHECK_CONTAINS(warningsOf(scenario), "a clear width of only 1.22 m");
        scenario.obstacles = {box(8, 4.6, 8.5, 5.4)};
        QCOMPARE(warningsOf(scenario), "");
    }

    void aDoorAcrossACorridorLeavesItsSideWallsAlone() {
        Scenario scenario = twoRooms(0.2, 1);
        scenario.obstacles = {box(8, 3.9, 9.5, 4), box(8, 6, 14, 6.1)};
        const Region drawn = floorOf({.walkable = scenario.walkable, .obstacles = scenario.obstacles});
        for (const Segment& line : {upright(9, 2), upright(9, 2.4), Segment{{8, 3.8}, {10.4, 6.2}}}) {
            scenario.doors[0].line = line;
            QCOMPARE(floorOf(scenario), drawn);
        }
    }

    void doorsThatLeadNowhereAreRefused() {
        const auto withDoor = [](const Segment& line) {
            Scenario scenario = twoRooms(0.2, 1);
            scenario.doors.push_back({"other", line});
            return refusal(scenario);
        };
        CHECK_CONTAINS(withDoor(upright(0, 1)),
                       "doors[1].line: \"other\" does not join two parts of the floor");
        CHECK_CONTAINS(withDoor(upright(-5, 1)),
                       "lies 5.00 m from the floor, whose nearest point is (0.0, 5.0)");
        CHECK_CONTAINS(withDoor(upright(10, 1, 5.5)), "\"other\" overlaps the door \"door\"");
        QCOMPARE(withDoor(upright(10, 1, 6)), "no error");
        CHECK_CONTAINS(refusal(twoRooms(2.1, 1)), "a wall of up to 2 m");
    }

    void anExitTunnelsThroughNoFurniture() {
        Scenario scenario = doorScene(1);
        scenario.obstacles = {box(9.4, 4.2, 10, 5.8)};
        CHECK_CONTAINS(refusal(scenario), "outside the walkable area");
    }

    void aRoomHoldsACrowdByCountOrByArea() {
        Scenario scenario = twoRooms(0.4, 1, 30);
        scenario.rooms.push_back({"east", box(10.2, 0, 30, 10)});
        scenario.crowds.push_back({.name = "staff", .room = "east", .areaPerPerson = 9.3});
        const RunRecord record = Simulation(World(scenario)).record();
        QCOMPARE(record.people.size(), 30U + 11U);
        for (const Person& person : record.people)
            QVERIFY(person.crowd == 0 ? person.start.x() < 10 : person.start.x() > 10.4);
        scenario.crowds[1].areaPerPerson = 10;
        QCOMPARE(Simulation(World(scenario)).record().people.size(), 30U + 10U);

        scenario.rooms.push_back({"shed", box(40, 0, 50, 10)});
        QCOMPARE(refusal(scenario), "rooms[2].area: \"shed\" lies outside the floor");
    }

    void peopleStartAlikeWhereverTheDoorsAre() {
        const auto startsWith = [](double width) {
            Scenario scenario = twoRooms(0.8, width);
            scenario.crowds = {{.name = "all", .density = 1}};
            const Simulation simulation{World(scenario)};
            std::vector<Point> starts;
            for (const Person& person : simulation.record().people) starts.push_back(person.start);
            return starts;
        };
        QCOMPARE(startsWith(1).size(), 200U);
        QVERIFY(startsWith(1) == startsWith(4));
    }
};

QTEST_APPLESS_MAIN(OpeningsTest)
#include "openings_test.moc"
