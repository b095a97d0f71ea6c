#include "core/phrase.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;
using detail::Phrase;

namespace {

template <typename Action>
Problem firstProblemOf(const Action& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.problems().front();
    }
    return {.message = "no error"};
}

Problem firstProblemIn(const Scenario& scenario) {
    return firstProblemOf([&] { return World(scenario); });
}

}  // namespace

class ProblemsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aProgramRewordsTheSettingsAndNothingElse() {
        const InputError error =
            detail::errorAt(Phrase(Setting::Unit) + ", " + Setting::Floor,
                            "the layer \"unit\" is 3 m²; try " + detail::mention(Setting::Unit, "cm") +
                                " or " + detail::mention(Setting::Scale))
                .within("unit.dxf");
        QCOMPARE(std::string(error.what()),
                 R"(unit.dxf: unit, floor: the layer "unit" is 3 m²; try "unit: cm" or "scale")");
        const Problem& problem = error.problems().front();
        QVERIFY(problem.blames(Setting::Floor) && !problem.blames(Setting::Scale));
        const auto onlyUnits = [](const Mention& mention) {
            return mention.setting == Setting::Unit ? "<" + mention.value + ">" : "";
        };
        QCOMPARE(Phrase::of(problem).worded(onlyUnits),
                 R"(unit.dxf: <>, floor: the layer "unit" is 3 m²; try <cm> or "scale")");
    }

    void whatAScenarioLacksHasAKindOfItsOwn() {
        std::vector<Problem::Kind> kinds;
        for (const Problem& problem : validate(Scenario())) kinds.push_back(problem.kind);
        using enum Problem::Kind;
        QVERIFY((kinds == std::vector{NoFloor, NoExit, NoCrowd}));
    }

    void aProblemOnThePlanHasItsPoint() {
        const Eigen::Affine2d away(Eigen::Translation2d(100, 200));
        const auto missOf = [&](const Scenario& scenario, const Point& expected) {
            const Problem problem = firstProblemIn(transformed(scenario, away));
            return (problem.point.value_or(Point::Zero()) - away * expected).norm();
        };
        Scenario scenario = doorScene(1);
        scenario.exits = {lineExit("far", {12, 4}, {12, 6})};
        CHECK_NEAR(missOf(scenario, {10, 5}), 0, 1e-9);
        scenario = doorScene(1);
        scenario.crowds = {crowdAt("lost", {{15, 3}})};
        CHECK_NEAR(missOf(scenario, {15, 3}), 0, 1e-9);
        scenario.crowds = {crowdAt("twins", {{2, 3}, {2, 3.1}})};
        CHECK_NEAR(missOf(scenario, {2, 3.1}), 0, 1e-9);
    }

    void aDirectionInAMessageIsNoPoint() {
        Scenario scenario = twoRooms(0.2, 1);
        scenario.doors[0].oneWay = Point(0, 1);
        const Problem problem = firstProblemIn(scenario);
        QCOMPARE(problem.place, "doors[0].one_way");
        QVERIFY(!problem.point);
    }

    void aWarningSuggestsItsValue() {
        Scenario scenario = doorScene(1);
        scenario.model.options["set"] = "measured-1";
        const World world(scenario);
        const Problem& warning = world.warningsAsProblems().at(0);
        QVERIFY(warning.kind == Problem::Kind::Doubtful);
        QVERIFY(warning.advised.at(0).setting == Setting::ParameterSet);
        QCOMPARE(warning.advised.at(0).value, "measured");
        QCOMPARE(world.warnings().at(0), "model: " + warning.message);
    }
};

QTEST_APPLESS_MAIN(ProblemsTest)
#include "problems_test.moc"
