#include "analysis/hydraulic/hydraulic.hpp"

#include <regex>

#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/towers.hpp"

using namespace throng;
using namespace throng::detail;
using namespace throng::test;

namespace {

Hydraulic byHand(const Scenario& scenario) {
    return calculateHydraulic(World(scenario));
}

/// One with nobody in it if it is not listed.
HydraulicElement rowOf(const Hydraulic& hand, const std::string& name) {
    const auto row = std::ranges::find(hand.elements, name, &HydraulicElement::name);
    return row == hand.elements.end() ? HydraulicElement() : *row;
}

std::string joined(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text += line + "\n";
    return text;
}

std::string textOf(const Hydraulic& hand) {
    std::string text;
    for (const HydraulicStep& step : hand.working) text += step.title + "\n" + joined(step.lines);
    return text + joined(hand.notes);
}

/// The handbook's flow through a door.
double doorFlow(double width) {
    return 1.4 / 1.064 * (width - 0.3);
}

/// A hall of 30 × 10 m with 100 people in its west third. Its exits are "west", of 1 m, and "east", of 2 m.
Scenario twoExits() {
    return {.walkable = box(0, 0, 30, 10),
            .exits = {{"west", upright(0, 1)}, {"east", upright(30, 2)}},
            .crowds = {crowdIn("all", 100, box(0, 0, 10, 10))}};
}

/// Nine storeys with 150 people on each upper one, and one stair of 1.118 m. The door of 0.914 m is "way
/// out".
Scenario handbookOffice(bool dogLegs, bool innerDoor) {
    constexpr double kWidth = 1.118;
    Scenario scenario = tower(9, 150, kWidth);
    if (!dogLegs) {
        scenario = {};
        for (int storey = 0; storey < 9; ++storey) {
            const std::string name = std::to_string(storey);
            scenario.levels.push_back({name, 3.2 * storey, box(0, 0, 20, 12)});
            if (storey == 0) continue;
            const double y = 3 + 3 * (storey % 2);
            scenario.stairs.push_back({"flight " + name,
                                       {std::to_string(storey - 1), upright(14, kWidth, y)},
                                       {name, upright(9, kWidth, y)}});
            scenario.crowds.push_back({.name = name, .count = 150, .level = name});
        }
    }
    for (Flight& flight : scenario.stairs) {
        flight.riser = 0.178;
        flight.tread = 0.279;
    }
    if (dogLegs) {
        scenario.exits = {innerDoor ? Exit{"street", upright(0, 3, 4)}
                                    : lineExit("way out", {12.6, 0}, {13.514, 0})};
        if (innerDoor) scenario.doors[0] = {.name = "way out", .line = upright(12.1, 0.914, 1.168)};
    } else {
        scenario.exits = {innerDoor ? Exit{"street", upright(20, 3)} : Exit{"way out", upright(20, 0.914)}};
        if (innerDoor) scenario.levels[0].obstacles = {box(17, 0, 17.2, 12)};
        if (innerDoor) scenario.doors = {{"way out", upright(17.1, 0.914)}};
    }
    return scenario;
}

/// Works out each sum in a text from its numbers as they stand, and returns those that are wrong.
std::string wrongSumsIn(const std::string& text, int& sums) {
    const std::regex line(R"((?:: |= )(\d[^=\n]*) = (-?[\d.]+))");
    const std::regex term(R"((?:^| (\+|−|×|/) )([\d.]+))");
    std::string wrong;
    for (std::sregex_iterator sum(text.begin(), text.end(), line), end; sum != end; ++sum, ++sums) {
        const std::string left = (*sum)[1];
        const std::string right = (*sum)[2];
        double total = 0;
        double product = 0;
        for (std::sregex_iterator part(left.begin(), left.end(), term); part != end; ++part) {
            const std::string sign = (*part)[1];
            const double value = std::stod((*part)[2]);
            if (sign == "×" || sign == "/") {
                product *= sign == "×" ? value : 1 / value;
            } else {
                total += std::exchange(product, sign == "−" ? -value : value);
            }
        }
        const auto decimals = static_cast<double>(right.size() - right.find('.') - 1);
        if (std::abs(total + product - std::stod(right)) > 0.5001 * std::pow(10, -decimals))
            wrong += sum->str() + "\n";
    }
    return wrong;
}

}  // namespace

class HydraulicTest : public QObject {
    Q_OBJECT

private slots:
    void givesTheWorkedExample() {
        for (const bool dogLegs : {false, true}) {
            for (const bool innerDoor : {false, true}) {
                const Hydraulic hand = byHand(handbookOffice(dogLegs, innerDoor));
                QVERIFY2(hand.governing == "way out", textOf(hand).c_str());
                CHECK_NEAR(hand.time / 60, 25.1, 0.01 * 25.1);
                QCOMPARE(hand.movementTime, hand.time);
                QCOMPARE(rowOf(hand, "way out").persons, 1200U);
                CHECK_NEAR(rowOf(hand, "way out").passingTime, 1485, 0.5);
                CHECK_NEAR(rowOf(hand, dogLegs ? "lower 1" : "flight 1").capacity.value_or(0), 0.830, 1e-9);
                QCOMPARE(rowOf(hand, dogLegs ? "upper 6" : "flight 6").persons, 450U);
            }
        }
    }

    void oneRoom() {
        Scenario scenario = doorScene(1.2, 100);
        scenario.crowds[0].area = box(0, 0, 5, 10);
        const Hydraulic hand = byHand(scenario);
        QCOMPARE(hand.elements.size(), 1U);
        CHECK_NEAR(hand.time, 5.1 / 1.19 + 100 / doorFlow(1.2), 0.5);
    }

    void peopleTakeTheNearestExitThatIsTheirs() {
        const auto loads = [](const auto& change) {
            Scenario scenario = twoExits();
            change(scenario);
            const Hydraulic hand = byHand(scenario);
            return std::format("{} {}", rowOf(hand, "west").persons, rowOf(hand, "east").persons);
        };
        QCOMPARE(loads([](Scenario&) {}), "100 0");
        QCOMPARE(loads([](Scenario& s) { s.crowds[0].exit = "east"; }), "0 100");
        QCOMPARE(loads([](Scenario& s) { s.crowds[0].exitShares = {{"west", 0.3}, {"east", 0.7}}; }),
                 "30 70");
        QCOMPARE(loads([](Scenario& s) { s.crowds[0].knows = std::vector<std::string>{"east"}; }), "0 100");
        QCOMPARE(loads([](Scenario& s) { s.crowds[0].via = {{{25, 5}}}; }), "0 100");
        QCOMPARE(loads([](Scenario& s) { s.exits[0].closesAt = 0; }), "0 100");
        QCOMPARE(loads([](Scenario& s) { s.exits[0].closesAt = 100; }), "0 100");  // they need 109 s
        QCOMPARE(loads([](Scenario& s) { s.exits[0].closesAt = 120; }), "100 0");
        QCOMPARE(loads([](Scenario& s) { s.exits[0].opensAt = 60; }), "0 100");
        QCOMPARE(loads([](Scenario& s) {
                     s.crowds.push_back(crowdIn("staff", 5, box(11, 0, 14, 10)));
                     s.exits[0].crowds = {"staff"};
                 }),
                 "5 100");
    }

    void anOnlyExitIsWaitedFor() {
        Scenario scenario = twoExits();
        scenario.exits.pop_back();
        scenario.exits[0].opensAt = 60;
        CHECK_NEAR(byHand(scenario).time, 60 + 100 / doorFlow(1), 0.15);
        scenario.exits[0].closesAt = 90;
        CHECK_CONTAINS(textOf(byHand(scenario)), "they may be trapped: 100 persons");
    }

    void streamsMerge() {
        const Scenario scenario = tower(3, 60, 1.0);
        const Hydraulic hand = byHand(scenario);
        QCOMPARE(rowOf(hand, "door 2").persons, 60U);
        QCOMPARE(rowOf(hand, "lower 2").persons, 60U);
        QCOMPARE(rowOf(hand, "upper 1").persons, 120U);
        QCOMPARE(rowOf(hand, "street").persons, 120U);
        CHECK_NEAR(rowOf(hand, "upper 1").passingTime, 120 / (1.08 / 1.064 * 0.7), 0.2);
        QVERIFY2(hand.governing == "upper 1" || hand.governing == "lower 1", textOf(hand).c_str());
    }

    void aFlowLimitHoldsWhereItIsLower() {
        Scenario scenario = twoRooms(0.2, 1.5);
        scenario.doors[0].flowLimit = 0.5;
        QCOMPARE(byHand(scenario).governing, scenario.doors[0].name);
        QCOMPARE(byHand(scenario).elements.front().passingTime, 120.0);
        scenario.doors[0].flowLimit = 2;
        CHECK_NEAR(byHand(scenario).elements.front().passingTime, 60 / doorFlow(1.5), 0.1);
    }

    void theWalkGovernsASparseHall() {
        const Hydraulic hand = byHand({.walkable = box(0, 0, 100, 10),
                                       .exits = {{"exit", upright(100, 2)}},
                                       .crowds = {crowdAt("few", {{5, 5}, {50, 5}, {90, 5}})}});
        QCOMPARE(hand.governing, kLongestWalk);
        CHECK_NEAR(hand.time, 95 / 1.19, 0.05);
    }

    void findsPassagesThatHaveNoName() {
        const auto between = [](std::vector<Region> walls) {
            return byHand({.walkable = box(0, 0, 30, 10),
                           .obstacles = std::move(walls),
                           .exits = {{"exit", upright(30, 10)}},
                           .crowds = {crowdIn("all", 100, box(0, 0, 10, 10))}})
                .elements.front();
        };
        CHECK_NEAR(between({box(12, 0, 12.2, 4), box(12, 5, 12.2, 10)}).passingTime, 100 / doorFlow(1), 0.1);
        CHECK_NEAR(between({box(12, 0, 20, 4), box(12, 5.5, 20, 10)}).effectiveWidth, 1.5 - 0.4, 1e-9);
        const HydraulicElement divided =
            between({box(12, 0, 12.2, 4), box(12, 5, 12.2, 5.4), box(12, 6.2, 12.2, 10)});
        QCOMPARE(divided.persons, 100U);
        CHECK_NEAR(divided.effectiveWidth, 0.7 + 0.5, 1e-9);
    }

    void stairsFollowTheTable() {
        const auto stairOf = [](double riser, double tread) {
            Scenario scenario = twoLevels(1.2, 3 * tread / riser);
            scenario.stairs[0].riser = riser;
            scenario.stairs[0].tread = tread;
            scenario.crowds = {{.name = "all", .count = 20, .level = "upper"}};
            return rowOf(byHand(scenario), "stair");
        };
        QCOMPARE(stairOf(0.191, 0.254).k, 1.0);
        QCOMPARE(stairOf(0.165, 0.330).k, 1.23);
        QCOMPARE(stairOf(0.17, 0.29).k, 1.12);
        QCOMPARE(stairOf(0.17, 0.29).remark, "");
        QCOMPARE(stairOf(0.22, 0.22).k, 0.87);
        CHECK_CONTAINS(stairOf(0.22, 0.22).remark, "extrapolated");
        QCOMPARE(stairOf(0.14, 0.35).k, 1.23);
        CHECK_CONTAINS(stairOf(0.14, 0.35).remark, "outside the table");
    }

    void rampsAndEscalatorsHaveTheirOwnCapacity() {
        const auto flightOf = [](Flight::Kind kind, double run) {
            Scenario scenario = twoLevels(1.0, run);
            scenario.crowds = {{.name = "all", .count = 100, .level = "upper"}};
            scenario.stairs[0].kind = kind;
            if (kind == Flight::Kind::Escalator) scenario.stairs[0].direction = Flight::Direction::Down;
            return rowOf(byHand(scenario), "stair");
        };
        CHECK_NEAR(flightOf(Flight::Kind::Ramp, 9).passingTime, 100 / (1.316 * 0.6), 0.1);
        const HydraulicElement escalator = flightOf(Flight::Kind::Escalator, 5.2);
        CHECK_NEAR(escalator.passingTime, 100 / (6000.0 / 3600), 0.1);
        CHECK_NEAR(escalator.onward.slope / escalator.onward.slopeSpeed, std::hypot(5.2, 3) / 0.5, 0.2);
    }

    void turningAPlanChangesNothing() {
        const Scenario scenario{
            .walkable = box(0, 0, 30, 10),
            .obstacles = {box(12, 0, 12.2, 4), box(12, 5, 12.2, 5.4), box(12, 6.2, 12.2, 10)},
            .exits = {{"exit", upright(30, 10)}},
            .crowds = {crowdIn("all", 100, box(0, 0, 10, 10))}};
        for (const double angle : {0.3, 1.0, 2.5, 4.0}) {
            const Hydraulic hand = byHand(transformed(
                scenario, Eigen::Affine2d(Eigen::Translation2d(5e5, 4e6) * Eigen::Rotation2Dd(angle))));
            CHECK_NEAR(hand.elements.front().passingTime, 100 / (1.316 * 1.2), 0.1);
        }
    }

    void theGreaterOfTwoCasesHolds() {
        Scenario scenario = twoExits();
        const Hydraulic atOnce = byHand(scenario);
        scenario.detectionTime = 20;
        scenario.alarmTime = 10;
        scenario.crowds[0].delay = LogNormal{std::log(30 * 90) / 2, std::log(3) / 4.653};
        Hydraulic hand = byHand(scenario);
        QCOMPARE(hand.movementTime, atOnce.time);
        QCOMPARE(hand.governing, "west");
        CHECK_NEAR(hand.time, 30 + 30 + atOnce.time, 1e-6);
        CHECK_NEAR(hand.walking.time, 30 + 90 + atOnce.longestWalk.time, 1e-6);
        scenario.crowds[0].delay = Uniform{0, 1000};
        hand = byHand(scenario);
        QCOMPARE(hand.governing, kLongestWalk);
        CHECK_NEAR(hand.time, 30 + 990 + atOnce.longestWalk.time, 1e-6);
    }

    void anEarlyFewDoNotHideALateQueue() {
        Scenario scenario = twoExits();
        const double alone = byHand(scenario).time;
        scenario.crowds[0].delay = 300.0;
        scenario.crowds.push_back(crowdIn("staff", 2, box(11, 0, 14, 10)));
        CHECK_NEAR(byHand(scenario).time, 300 + alone, 1e-6);
    }

    void countsThoseWhoAreLeftOut() {
        Scenario scenario = twoLevels();
        scenario.lifts = {liftThrough({"ground", "upper"})};
        scenario.exits = {{"exit", upright(20, 2)}};
        scenario.crowds = {{.name = "walkers", .count = 10, .level = "upper"},
                           {.name = "riders", .count = 4, .level = "upper", .usesLifts = true},
                           {.name = "wheels",
                            .count = 2,
                            .level = "upper",
                            .mobility = Mobility::Wheelchair,
                            .usesLifts = false}};
        const Hydraulic hand = byHand(scenario);
        QCOMPARE(hand.persons, 10U);
        QCOMPARE(hand.liftUsers, 4U);
        QCOMPARE(hand.withoutRoute, 2U);
        QCOMPARE(rowOf(hand, "exit").persons, 10U);
        CHECK_CONTAINS(joined(explainDifference(scenario, hand, 2 * hand.time, {})),
                       "lifts, whose users (4 persons)");
    }

    void everyExampleCanBeCheckedWithACalculator() {
        for (const auto& file : std::filesystem::directory_iterator("data/scenarios")) {
            if (file.path().extension() != ".json") continue;
            const World world(loadScenario(file.path()));
            const Hydraulic hand = calculateHydraulic(world);
            QCOMPARE(hand.persons + hand.liftUsers + hand.sentToRefuges + hand.withoutRoute,
                     Simulation(world).record().people.size());
            std::string text = textOf(hand);
            std::size_t leaving = 0;
            for (const HydraulicElement& element : hand.elements) {
                text += joined(workingOf(element).lines);
                if (element.kind == HydraulicElement::Kind::Exit) leaving += element.persons;
            }
            QCOMPARE(leaving, hand.persons);
            int sums = 0;
            QCOMPARE(wrongSumsIn(text, sums), "");
            QVERIFY(sums >= 10);
        }
    }

    void explainsOnlyWhatPullsTheRightWay() {
        const Scenario scenario = twoExits();
        const Hydraulic hand = byHand(scenario);
        QCOMPARE(explainDifference(scenario, hand, 1.1 * hand.time, {{"west", 100, 0.8}}).size(), 1U);
        const std::string quicker =
            joined(explainDifference(scenario, hand, 40, {{"west", 70, 1.8}, {"east", 30, 1}}));
        CHECK_CONTAINS(quicker, "70 people pass the exit \"west\", where the shortest routes send 100");
        CHECK_CONTAINS(quicker, "is 1.80 persons/s, and the hand calculation takes 0.92");
        CHECK_CONTAINS(quicker, "laboratories");
        const std::string slower = joined(explainDifference(scenario, hand, 200, {{"west", 100, 1.8}}));
        CHECK_CONTAINS(slower, "No cause shows");
    }

    void theDesignSetsSlowTurnsAreNamed() {
        for (const std::string set : {"design", "measured"}) {
            const Scenario scenario = loadScenario("data/verification/rimea-08.json", {"model.set=" + set});
            const Hydraulic hand = byHand(scenario);
            const std::string text = joined(explainDifference(scenario, hand, 2 * hand.time, {}));
            QCOMPARE(text.find("turns of a stairwell") != std::string::npos, set == "design");
        }
    }
};

QTEST_APPLESS_MAIN(HydraulicTest)
#include "hydraulic_test.moc"
