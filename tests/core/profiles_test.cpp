#include "core/scenario/profiles.hpp"

#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

Scenario parsed(const std::string& keys, const std::vector<std::string>& overrides = {}) {
    return parseScenario(R"json({"walkable": "POLYGON ((0 0, 99 0, 99 99, 0 99, 0 0))", "exits": [
        {"name": "main", "line": [[0, 4], [0, 6]]}, {"name": "side", "line": [[99, 4], [99, 6]]}], )json" +
                             keys + "}",
                         {}, overrides);
}

const char* const kShared = R"(
    "profiles": {"staff": {"speed": 1.1, "delay": 20, "exit_shares": {"main": 0.7, "side": 0.3}, "group_size": 2},
                 "guest": {"mobility": "wheelchair", "speed": 0.5, "knows": ["main"], "source": "a survey"}},
    "crowds": [{"count": 5, "profile": "staff"}, {"count": 5, "profile": "staff", "delay": 0, "exit": "nearest"},
               {"count": 5, "profile": "guest", "mobility": "wheelchair"},
               {"count": 5, "profile": "guest", "mobility": "walking", "speed": 0.5}])";

}  // namespace

class ProfilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCrowdsOwnValuesComeBeforeItsProfiles() {
        const std::vector<CrowdSpec> crowds = parsed(kShared).crowds;
        QVERIFY(crowds[0].speed == Distribution(1.1) && crowds[0].delay == Distribution(20.0));
        QCOMPARE(crowds[0].exitShares.at("main"), 0.7);
        QVERIFY(crowds[1].speed == Distribution(1.1) && crowds[1].delay == Distribution(0.0));
        QVERIFY(crowds[1].exitShares.empty());
        QVERIFY(crowds[2].speed == Distribution(0.5) && crowds[2].radius == Distribution(0.36));
        QVERIFY(crowds[3].mobility == Mobility::Walking && crowds[3].radius == CrowdSpec().radius);
    }

    void aSavedCrowdStillFollowsItsProfile() {
        const Scenario scenario = parsed(std::string(kShared) + R"(, "detection_s": 30, "alarm_s": 5,
            "smoke": [{"fds": "fire.smv", "offset": [1, 2]}, {"co_ppm": 100, "from_s": 3}], "tenability": {"fed": 1})");
        const Scenario again = parseScenario(toJson(scenario));
        QVERIFY(again.crowds == scenario.crowds && again.profiles == scenario.profiles);
        QVERIFY(again.smoke == scenario.smoke && again.tenability == scenario.tenability);
        QCOMPARE(again.detectionTime + again.alarmTime, 35.0);
        const Scenario changed = parseScenario(toJson(scenario), {}, {"profiles.staff.delay=40"});
        QVERIFY(changed.crowds[0].delay == Distribution(40.0) &&
                changed.crowds[1].delay == Distribution(0.0));
    }

    void presetsHaveTheStandardsPercentiles_data() {
        QTest::addColumn<double>("first");
        QTest::addColumn<double>("last");
        QTest::newRow(R"("profile": "pd7974-a-m1")") << 0.5 << 1.5;
        QTest::newRow(R"("profile": "PD7974-B-M2-complex")") << 2.0 << 5.0;
        QTest::newRow(R"("delay": "pd7974-ciii-m1")") << 15.0 << 30.0;
    }

    void presetsHaveTheStandardsPercentiles() {
        QFETCH(const double, first);
        QFETCH(const double, last);
        const Simulation simulation{World(
            parsed(std::format(R"("detection_s": 45, "alarm_s": 15, "crowds": [{{"count": 10000, {}}}])",
                               QTest::currentDataTag())))};
        std::vector<double> minutes;
        for (const Person& person : simulation.record().people) minutes.push_back(person.delay / 60 - 1);
        std::ranges::sort(minutes);
        CHECK_NEAR(minutes[100], first, 0.03 * first);
        CHECK_NEAR(minutes[9900], last, 0.03 * last);
    }

    void aPresetThatIsOnlyALowerBoundIsWarnedOf() {
        const auto warningsOf = [](const char* preset) {
            return World(parsed(std::format(R"("crowds": [{{"count": 1, "profile": "{}"}}])", preset)))
                .warnings();
        };
        const std::vector<std::string> warnings = warningsOf("pd7974-d-m3");
        CHECK_CONTAINS(warnings.at(0), "lower bound");
        QVERIFY(warningsOf("pd7974-d-m2").empty());  // which has the same times
    }

    void aSavedDefaultThatHidesAProfileIsWarnedOf() {
        const std::string saved = toJson(parsed(R"("crowds": [{"count": 1}])"));
        const World hidden(parseScenario(saved, {}, {"crowds.0.profile=pd7974-a-m1"}));
        QCOMPARE(hidden.warnings().size(), 1U);
        CHECK_CONTAINS(hidden.warnings().front(), "crowds[0].delay: is only the default");
        QVERIFY(World(parseScenario(saved, {}, {"crowds.0.profile=pd7974-a-m1", "crowds.0.delay=null"}))
                    .warnings()
                    .empty());
    }

    void mistakesAreNamedWithTheirPlace_data() {
        QTest::addColumn<QString>("message");
        const auto row = [](const char* change, const char* message) { QTest::newRow(change) << message; };
        row("crowds.0.profile=staf",
            R"(crowds[0].profile: there is no profile or preset named "staf"; did you)");
        row("profiles.staff.speed=9", "profiles[1].speed: ");
        row("profiles.staff.exit_shares.main=70", "add up to 70.3, and must add up to 1");
        row("profiles.staff.exit_shares.back=0", R"(there is no exit named "back")");
        row("profiles.staff.exit=side", R"(takes the place of "exit")");
        row("crowds.2.exit=side", R"(crowds[2].exit: sends people to "side", which is not among)");
        row(R"(exits.side.crowds=["crowd3"])", R"(crowds[0].exit_shares: "side" is reserved)");
        row("crowds.0.group_size=0", "crowds[0].group_size: ");
        row("alarm_s=-1", "alarm_s: ");
        row(R"(smoke=[{}])", R"(smoke[0]: needs either "fds")");
        row(R"(smoke=[{"fds": "a.smv", "from_s": 3}])", R"(smoke[0].from_s: has no meaning beside "fds")");
        row(R"(smoke=[{"co_ppm": 1, "level": "first"}])", "smoke[0].level: ");
        row("tenability.fed=0", "tenability.fed: ");
    }

    void mistakesAreNamedWithTheirPlace() {
        QFETCH(const QString, message);
        CHECK_CONTAINS(refusalOf([] { return World(parsed(kShared, {QTest::currentDataTag()})); }),
                       message.toStdString());
    }
};

QTEST_APPLESS_MAIN(ProfilesTest)
#include "profiles_test.moc"
