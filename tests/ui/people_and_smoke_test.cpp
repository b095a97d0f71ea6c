#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QListWidget>
#include <QPushButton>
#include <QTreeWidget>

#include "analysis/fields/difference.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/driver.hpp"
#include "tests/ui/three_storeys.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/level_edits.hpp"
#include "ui/document/references.hpp"
#include "ui/render/smoke_layers.hpp"

using namespace throng;
using namespace throng::test;
using gui::Item;
using gui::Kind;
using gui::qt;
using Names = std::vector<std::string>;

namespace {

QString saved(Scratch& scratch, const Scenario& scenario) {
    return qt(scratch.write("scenario.json", toJson(scenario)));
}

/// 20 × 6 m, with two crowds in its west half.
Scenario hallOfThreeExits() {
    return {.name = "hall",
            .walkable = box(0, 0, 20, 6),
            .exits = {lineExit("east", {20, 2}, {20, 4}), lineExit("north", {16, 6}, {18, 6}),
                      lineExit("south", {16, 0}, {18, 0})},
            .crowds = {crowdIn("staff", 6, box(1, 1, 3, 5)), crowdIn("guests", 6, box(4, 1, 6, 5))}};
}

/// A case over x = 0 to 10 m that ends after 10 s. Up to x = 4 m its extinction rises by 0.2 /m a second, and
/// from 6 m on it stays 0.
QString writeFdsCase(Scratch& scratch) {
    std::string slice;
    const auto record = [&](const auto& values) {
        const auto size = static_cast<std::int32_t>(values.size() * sizeof(values[0]));
        const std::string_view count(reinterpret_cast<const char*>(&size), sizeof(size));
        slice.append(count).append(reinterpret_cast<const char*>(values.data()), size).append(count);
    };
    for (const char* text : {"SOOT EXTINCTION COEFFICIENT", "ext", "1/m"}) record(std::format("{:30}", text));
    record(std::array<std::int32_t, 6>{0, 5, 0, 1, 1, 1});
    for (const float k : {0.0F, 2.0F}) {
        record(std::array{5 * k});
        record(std::array<float, 12>{k, k, k, 0, 0, 0, k, k, k, 0, 0, 0});
    }
    scratch.write("fire.sf", slice);
    return qt(scratch.write(
        "fire.smv",
        "GRID\n 5 1 2 0\n\nTRNX\n 0\n 0 0\n 1 2\n 2 4\n 3 6\n 4 8\n 5 10\n\nTRNY\n 0\n 0 0\n 1 6\n\n"
        "TRNZ\n 0\n 0 0\n 1 2\n 2 4\n\nOBST\n 0\n\nSLCF 1 & 0 5 0 1 1 1\n fire.sf\n"
        " SOOT EXTINCTION COEFFICIENT\n ext\n 1/m\n"));
}

void pick(Driver& user, Item item) {
    user.workspace().document.select(item);
    user.settle();
}

void goTo(Driver& user, double time) {
    user.workspace().results.setTime(time);
    user.settle();
}

std::optional<std::size_t> shadeAt(const std::vector<render::SmokeVeil::Patch>& patches, const Point& place) {
    const auto found =
        std::ranges::find_if(patches, [&](const auto& patch) { return patch.box.contains(place); });
    return found != patches.end() ? std::optional(found->shade) : std::nullopt;
}

std::string problemsOf(Driver& user) {
    const auto& list = user.find<QListWidget>("Problems");
    std::string text;
    for (int row = 0; row < list.count(); ++row) text += list.item(row)->text().toStdString() + '\n';
    return text;
}

bool survivesSaving(const Scenario& scenario) {
    const Scenario read = parseScenario(toJson(scenario));
    return read.crowds == scenario.crowds && read.profiles == scenario.profiles;
}

}  // namespace

class PeopleAndSmokeTest : public QObject {
    Q_OBJECT

private slots:
    void aProfileReachesItsCrowdsWhereTheyHaveNoValueOfTheirOwn() {
        Scratch scratch;
        Driver user(saved(scratch, hallOfThreeExits()));
        const auto crowd = [&](std::size_t index) { return user.scenario().crowds.at(index); };
        user.choose("New Profile");
        user.select("Delay", "Given");
        user.enter("Value", "20");
        for (const std::size_t index : {0, 1}) {
            pick(user, {Kind::Crowd, index});
            user.select("Profile", "profile1");
        }
        QVERIFY(crowd(0).delay == Distribution(20.0));
        user.enter("Value", "5");

        pick(user, {Kind::Profile, 0});
        user.enter("Value", "30");
        user.enter("Urgency", "0.9");
        user.enter("Name", "visitors");
        QVERIFY(crowd(0).delay == Distribution(30.0) && crowd(1).delay == Distribution(5.0));
        QVERIFY(crowd(0).urgency == 0.9 && crowd(1).urgency == 0.9);
        QCOMPARE(crowd(1).profile, "visitors");
        QVERIFY(survivesSaving(user.scenario()));

        const Scenario before = user.scenario();
        user.choose("Delete");
        QVERIFY(user.scenario().profiles.empty() && crowd(0).profile.empty());
        QVERIFY(crowd(0).delay == Distribution(30.0));
        user.choose("Undo");
        QVERIFY(user.scenario() == before);

        pick(user, {Kind::Crowd, 1});
        user.select("Profile", "pd7974-a-m2");
        // The middle of 1 and 3 minutes.
        CHECK_NEAR(std::exp(std::get<LogNormal>(crowd(1).delay).mu), 60 * std::sqrt(3.0), 1e-9);
        QVERIFY(!crowd(1).urgency);
    }

    void whatACrowdTakesBackFromItsProfileIsSaved() {
        Scratch scratch;
        Scenario scenario = hallOfThreeExits();
        scenario.profiles = {{.name = "family", .knows = Names{"east"}, .groupSize = 3.0}};
        Driver user(saved(scratch, scenario));
        pick(user, {Kind::Crowd, 0});
        user.select("Profile", "family");
        QVERIFY(user.scenario().crowds[0].groupSize == Distribution(3.0));
        user.select("Walk", "Alone");
        user.select("Knows", "All exits");
        QVERIFY(user.scenario().crowds[0].groupSize == Distribution(1.0));
        QVERIFY(user.scenario().crowds[0].knows == (Names{"east", "north", "south"}));
        QVERIFY(survivesSaving(user.scenario()));
    }

    void sharesAndKnownExitsFollowTheirExits() {
        Scratch scratch;
        Scenario scenario = hallOfThreeExits();
        scenario.profiles = {{.name = "regulars", .exit = "east", .knows = Names{"east", "north"}}};
        Driver user(saved(scratch, scenario));
        pick(user, {Kind::Crowd, 0});
        user.select("Exit", "several");
        user.enter("To east", "60");
        user.settle();
        CHECK_CONTAINS(problemsOf(user), "must add up to 1");
        user.enter("To north", "20");
        user.enter("To south", "20");

        pick(user, {Kind::Exit, 0});
        user.enter("Name", "main");
        pick(user, {Kind::Exit, 1});
        user.choose("Delete");
        QVERIFY(user.scenario().crowds[0].exitShares == (ExitShares{{"main", 0.75}, {"south", 0.25}}));
        QVERIFY(user.scenario().profiles[0].exit == "main" &&
                user.scenario().profiles[0].knows == Names{"main"});
        QVERIFY(validate(user.scenario()).empty());
        user.choose("Undo");
        QVERIFY(user.scenario().crowds[0].exitShares ==
                (ExitShares{{"main", 0.6}, {"north", 0.2}, {"south", 0.2}}));
    }

    void smokeFollowsItsLevelAndStair() {
        Scenario tower = threeStoreys();
        tower.smoke = {
            {.extinction = 1}, {.extinction = 2, .level = "second"}, {.extinction = 3, .level = "lower1"}};
        gui::renameLevel(tower, 2, "top");
        gui::renameFlight(tower, 0, "foot");
        QCOMPARE(tower.smoke[1].level, "top");
        QCOMPARE(tower.smoke[2].level, "foot");
        gui::remove(tower, {Kind::Level, 2});
        QCOMPARE(tower.smoke.size(), 2U);
        QVERIFY(validate(tower).empty());
        gui::remove(tower, {Kind::Stair, 0});
        QCOMPARE(tower.smoke.size(), 1U);
        gui::remove(tower, {Kind::Level, 0});
        QVERIFY(tower.smoke.empty());
    }

    void drawnSmokeVeilsTheReplayAndGivesADose() {
        Scratch scratch;
        Driver user(saved(scratch, hallOfThreeExits()));
        user.enter("Alarm", "4");
        user.choose("Smoke");
        user.drag({0, 0}, {10, 6});
        user.enter("Starts at", "2");
        user.enter("CO", "1000");
        const SmokeSource smoke = user.scenario().smoke.at(0);
        QVERIFY(smoke.extinction == 1 && smoke.coPpm == 1000 && smoke.from == 2 && !smoke.o2Percent);
        QCOMPARE(user.scenario().alarmTime, 4);
        user.choose("Select");
        user.settle();
        QCOMPARE(problemsOf(user), "No problems.\n");
        user.run();

        user.select("Heatmap", "None");
        goTo(user, 1);
        const QRgb clear = user.colourAt({8.2, 3.2});
        goTo(user, 3);
        QCOMPARE_LT(qBlue(user.colourAt({8.2, 3.2})), qBlue(clear) - 80);
        QCOMPARE(user.colourAt({12.2, 3.2}), clear);
        user.find<QCheckBox>("Smoke").click();
        user.settle();
        QCOMPARE(user.colourAt({8.2, 3.2}), clear);

        user.workspace().results.choose(0);
        user.settle();
        const auto detailOf = [&](const char* label) {
            const auto rows = user.find<QTreeWidget>("Figures").findItems(label, Qt::MatchContains);
            return rows.empty() ? "absent" : rows.front()->text(1);
        };
        const double dose = user.workspace().results.recording()->record->outcome.doses.at(0).gases;
        QCOMPARE_GT(dose, 0.001);
        CHECK_NEAR(detailOf("gases").toDouble(), dose, 1e-4);

        const auto recording = user.workspace().results.recording();
        RunRecord record = *recording->record;
        record.groups = {0, 1, 1, 2, 1, 3, 4, 5, 6, 7, 8, 9};
        user.workspace().results.show(
            std::make_shared<gui::Recording>(record, recording->plan, recording->file));
        user.workspace().results.choose(4);
        user.settle();
        QCOMPARE(detailOf("Group"), "1 (3 people)");
    }

    void slicesAreSavedBesideTheScenarioAndShowWhereTheyEnd() {
        Scratch scratch;
        const QString file = saved(scratch, hallOfThreeExits());
        Driver user(file);
        Driver::expectFileDialog(writeFdsCase(scratch));
        user.choose("Smoke from FDS");
        QVERIFY(Driver::dialogsDone());
        user.choose("Save");
        CHECK_CONTAINS(contentOf(file.toStdString()), R"("fds": "fire.smv")");
        user.select("Heatmap", "Margin");
        QCOMPARE(user.workspace().results.inspection().view.field.name, "margin");
        user.select("Heatmap", "None");
        user.run();

        const gui::Results& results = user.workspace().results;
        goTo(user, 2.5);
        const render::SmokeVeil veil = *results.figure().smoke;
        QVERIFY(shadeAt(veil.patches, {1, 3}) == 1U);  // 0.5 /m
        QVERIFY(!shadeAt(veil.patches, {8, 3}) && !shadeAt(veil.unknown, {8, 3}));
        QVERIFY(shadeAt(veil.unknown, {15, 3}));
        QVERIFY(veil.note.empty());
        goTo(user, 11);
        CHECK_CONTAINS(results.figure().smoke->note, "end at 10.0 s");

        user.select("Heatmap", "Time until lost");
        user.settle();
        QCOMPARE(user.colourAt({8.2, 3.2}), render::kTenable);
        QCOMPARE(user.colourAt({14.2, 3.2}), render::kNoValue);
        // The floor at x = 3.7 m is lost after 1.5 s, and the staff pass there later.
        user.select("Heatmap", "Margin");
        user.settle();
        int late = 0;
        for (int row = 2; row < 10; ++row) {
            const QRgb colour = user.colourAt({3.75, 0.25 + row / 2.0});
            late += qRed(colour) > qBlue(colour) + 80 ? 1 : 0;
        }
        QCOMPARE_GT(late, 0);

        std::filesystem::remove(scratch / "fire.sf");
        const render::SmokeVeil gone = render::VeilMaker(user.scenario()).at(1);
        CHECK_CONTAINS(gone.note, "cannot be read");
        QVERIFY(shadeAt(gone.unknown, {8, 3}));

        pick(user, {Kind::Smoke, 0});
        user.enter("Offset x", "100");
        pick(user, {});
        auto& list = user.find<QListWidget>("Problems");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(0)).center());
        QCOMPARE(user.workspace().document.selection(), (Item{Kind::Smoke, 0}));
    }

    void aMarginJustBelowZeroIsRedOnAnyRange() {
        Fields fields{.grid = {.cellSize = 1, .cells = {{0, 0}, {1, 0}, {2, 0}}}};
        fields.samples = {"samples", "", Eigen::ArrayXd::Ones(3), Eigen::ArrayX<bool>::Constant(3, true)};
        fields.margin = {"margin", "s", Eigen::Array3d(-0.1, 0.1, 500), fields.samples.hasData};
        for (const render::FieldSpec& spec :
             {render::FieldSpec{.name = "margin"}, {.name = "margin", .low = -5, .high = 60}}) {
            const render::ColourScale scale =
                render::drawField(std::make_shared<Fields>(fields), {}, spec).scale;
            const auto rednessOf = [&](double value) {
                const QRgb colour = coloursOf(scale.map)[scale.shadeOf(value)];
                return qRed(colour) - qBlue(colour);
            };
            QCOMPARE_GT(rednessOf(-0.1), 150);
            QCOMPARE_LT(rednessOf(0.1), 0);
        }
    }

    void aWarningAtTheEndOfARunComesForward() {
        Scratch scratch;
        Scenario scenario = hallOfThreeExits();
        scenario.crowds = {crowdIn("train", 100, box(15, 2, 16, 3))};
        scenario.crowds[0].rate = 20;
        Driver user(saved(scratch, scenario));
        user.run();
        QVERIFY(!user.window().findChild<QDockWidget*>("Problems panel")->visibleRegion().isEmpty());
        CHECK_CONTAINS(problemsOf(user), "found no room on arriving");
        user.enter("Seed", "2");
        user.settle();
        QCOMPARE(problemsOf(user), "No problems.\n");
    }

    void aDifferenceFromARunWithoutSmokeHasNoFieldsOfSmoke() {
        const Fields clear{.grid = {.cellSize = 1, .cells = {{0, 0}}}};
        const Field one{"any", "", Eigen::ArrayXd::Ones(1), Eigen::ArrayX<bool>::Constant(1, true)};
        for (const Field* field : clear.all()) const_cast<Field&>(*field) = one;
        Fields smoky = clear;
        smoky.aset = smoky.margin = one;
        QCOMPARE(detail::differenceOf(smoky, clear).all().size(), clear.all().size());
        QCOMPARE(detail::differenceOf(smoky, smoky).aset.values[0], 0);
    }

    void aReportIsWrittenInTheBackgroundAndCanBeStopped() {
        Scratch scratch;
        Driver user(saved(scratch, hallOfThreeExits()));
        user.choose("Report");
        const auto statusOf = [&] { return user.find<QLabel>("Report status").text().toStdString(); };
        auto& runs = user.find<QDoubleSpinBox>("Runs");
        runs.setValue(10'000);
        user.find<QPushButton>("Start").click();
        user.find<QPushButton>("Stop").click();
        user.settle();
        CHECK_CONTAINS(statusOf(), "Stopped");
        QVERIFY(!exists(scratch / "scenario-report/report.html"));

        runs.setValue(3);
        user.find<QPushButton>("Start").click();
        user.settle();
        CHECK_CONTAINS(statusOf(), "All 12 people are out");
        QVERIFY(user.find<QPushButton>("Open Report").isEnabled());
        CHECK_CONTAINS(contentOf(scratch / "scenario-report/report.html"), "guests");
        QVERIFY(contentOf(scratch / "scenario-report/report.pdf").starts_with("%PDF"));
    }
};

WINDOW_TEST_MAIN(PeopleAndSmokeTest)
#include "people_and_smoke_test.moc"
