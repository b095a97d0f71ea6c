#include <nlohmann/json.hpp>
#include <set>

#include "analysis/export/tables.hpp"
#include "analysis/fields/recorder.hpp"
#include "analysis/grid/surfaces.hpp"
#include "core/scenario/bodies.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/towers.hpp"

using namespace throng;
using namespace throng::test;

namespace {

Analysis recordOf(const Scenario& scenario, const std::filesystem::path& file,
                  const FieldOptions& options = {}) {
    Simulation simulation{World(scenario)};
    Recorder recorder(file, simulation.record(), options);
    run(simulation, {.frames = &recorder});
    return recorder.finish();
}

std::string tablesOf(const Analysis& analysis) {
    std::ostringstream out;
    writeSummaryJson(out, analysis.record, analysis.fields, {.measures = &analysis.measures});
    writePeopleCsv(out, analysis.record);
    writeFieldsCsv(out, analysis.fields);
    writeDoorsCsv(out, analysis.measures);
    writeRoomsCsv(out, analysis.measures);
    writeLevelsCsv(out, analysis.measures);
    return out.str();
}

/// One walks 3 m to the stair, and 8 m from its foot, at 1 m/s. Another walks right below, and leaves first.
Scenario twoWalkers() {
    Scenario scenario = twoLevels(2, 4);
    scenario.crowds = {crowdAt("above", {{15, 5.25}}), crowdAt("below", {{15, 1.25}})};
    scenario.crowds[0].level = "upper";
    scenario.crowds[0].speedDown = 0.625;  // 8 s
    scenario.gauges = {
        {{"upstairs", upright(14, 10), "upper"}, {"downstairs", upright(14, 10)}, {"both", upright(4, 10)}},
        {{"upstairs", box(13, 0, 20, 10), "upper"}, {"downstairs", box(0, 0, 7, 10)}}};
    scenario.rooms = {{"above", box(0, 0, 20, 10), "upper"}, {"below", box(0, 0, 20, 10)}};
    return scenario;
}

/// Ten from the top storey ride, one in a wheelchair waits in a refuge, and another finds that full.
Scenario mixedTower() {
    Scenario scenario = tower(3, 10);
    scenario.lifts = {liftThrough({"0", "2"})};
    scenario.crowds[1].usesLifts = true;
    CrowdSpec& chairs = scenario.crowds.emplace_back(detail::wheelchairUsers());
    chairs.name = "wheelchair users";
    chairs.count = 2;
    chairs.level = "1";
    scenario.refuges = {{"refuge", box(0, 6, 2, 8), "1", 1}};
    return scenario;
}

}  // namespace

class LevelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachSurfaceHasItsOwnFields() {
        const Fields fields = recordOf(twoWalkers(), scratch_ / "fields.throng").fields;
        QCOMPARE(fields.grid.surfaceNames, (std::vector<std::string>{"ground", "upper", "stair"}));
        const Fields stair = detail::fieldsOn(fields, "stair");
        CHECK_NEAR(stair.walkableFraction.values.sum() * 0.25, 2 * 4, 1e-3);
        CHECK_NEAR(stair.occupied.values.sum(), 8, 0.4);
        CHECK_NEAR((stair.meanVx.values * stair.samples.values).sum() / stair.samples.values.sum(), -0.5,
                   0.03);
        CHECK_NEAR(stair.timeToExit.values.maxCoeff(), 16 - 0.5, 0.4);
        const Fields upper = detail::fieldsOn(fields, "upper");
        CHECK_NEAR(upper.walkableFraction.values.sum() * 0.25, 200 - 8, 1e-3);
        CHECK_NEAR(upper.occupied.values.sum(), 3.15, 0.3);
        CHECK_NEAR(detail::fieldsOn(fields, "ground").occupied.values.sum(), 8 + 15.15, 0.5);
        CHECK_NEAR(detail::fieldsOn(fields, std::array{1U, 2U}).walkableFraction.values.sum() * 0.25, 200,
                   1e-3);
    }

    void measuresKeepToTheirLevel() {
        const Measures measures = recordOf(twoWalkers(), scratch_ / "measures.throng").measures;
        QCOMPARE(measures.lines[0].crossings.size(), 1U);
        QCOMPARE(measures.lines[0].crossings[0].person, 0U);
        QCOMPARE(measures.lines[1].crossings.size(), 1U);
        QCOMPARE(measures.lines[1].crossings[0].person, 1U);
        QCOMPARE(measures.lines[2].crossings.size(), 2U);
        QCOMPARE(measures.areas[0].name, "upstairs");
        CHECK_NEAR(measures.areas[0].states.front().density, 1.0 / 70, 1e-9);
        CHECK_NEAR(measures.rooms[0].cleared.value_or(0), 3.2, 0.3);
        CHECK_NEAR(measures.rooms[1].cleared.value_or(0), 19.15, 0.4);
        QCOMPARE(measures.rooms[0].peopleAtStart, 1U);

        // Only its own people keep a storey from being clear.
        CHECK_NEAR(measures.storeys[0].cleared.value_or(0), 15.15, 0.2);
        CHECK_NEAR(measures.storeys[1].cleared.value_or(0), 3.2, 0.3);
        const DoorMeasure& stair = measures.doors.at(1);
        QVERIFY(stair.kind == DoorMeasure::Kind::Stair && stair.level == "upper" && stair.count == 1 &&
                stair.maxQueue == 0);
        CHECK_NEAR(stair.width.value_or(0), 2, 1e-3);
        CHECK_NEAR(stair.first.value_or(0), 3.15, 0.2);
    }

    void aHistoryHasSurfacesAndElevations() {
        recordOf(twoWalkers(), scratch_ / "frames.throng");
        HistoryReader history(scratch_ / "frames.throng");
        int onStair = 0;
        for (Frame frame; history.next(frame);) {
            const double x = frame.positions[0].x();
            CHECK_NEAR(frame.elevations[0], std::clamp(0.75 * (x - 8), 0.0, 3.0), 0.005);
            if (std::abs(x - 10) < 1.99) QCOMPARE(frame.surfaces[0], 2U);
            onStair += frame.surfaces[0] == 2 ? 1 : 0;
        }
        CHECK_NEAR(onStair, 40, 2);
    }

    void tablesCountLiftsAndRefugesApart() {
        const Analysis analysis = recordOf(mixedTower(), scratch_ / "tables.throng");
        const std::string tables = tablesOf(analysis);
        CHECK_CONTAINS(tables, "\nlift at 2,lift,0,1.1,10,");
        CHECK_CONTAINS(tables, "\nupper 1,stair,1,1.2,10,");
        CHECK_CONTAINS(tables, "\nupper 2,stair,2,1.2,0,");
        CHECK_CONTAINS(tables, "distance_m,start_level,refuge,refuge_time_s\n");
        CHECK_CONTAINS(tables, "\n1,3.2,12,\n");
        const auto summary = nlohmann::json::parse(tables.substr(0, tables.find("\n}\n") + 2));
        QVERIFY(summary["evacuated"] == 20 && summary["sheltered"] == 1 && summary["trapped"] == 1 &&
                summary["remaining"] == 2);
        QVERIFY(summary["stuck"].size() == 1 && summary["stuck"][0]["level"] == "1");
    }

    void aHistoryGivesWhatTheRunGave() {
        const FieldOptions options{.diagnostics = true, .voronoi = true, .crowding = true};
        const Analysis live = recordOf(mixedTower(), scratch_ / "again.throng", options);
        HistoryReader history(scratch_ / "again.throng");
        QVERIFY(tablesOf(analyse(history, options, {}).value_or(Analysis())) == tablesOf(live));
    }

    void theFixtureOpensWhole() {
        HistoryReader history("tests/fixtures/history-3-building.throng");
        const RunRecord& record = history.record();
        QCOMPARE(toJson(record.scenario), toJson(loadScenario("tests/fixtures/scenario-1-building.json")));
        const Evacuation all = summarise(record);
        QVERIFY(all.evacuated == 9 && all.sheltered == 1 && all.trapped == 1);
        QCOMPARE(record.outcome.stuck.at(0).level, "first");
        std::set<std::uint32_t> surfaces;
        for (Frame frame; history.next(frame);) {
            for (std::size_t i = 0; i < frame.ids.size(); ++i) {
                surfaces.insert(frame.surfaces[i]);
                if (frame.surfaces[i] < 2) QCOMPARE(frame.elevations[i], 3.0 * frame.surfaces[i]);
            }
        }
        QCOMPARE(surfaces, (std::set<std::uint32_t>{0, 1, 2, 4}));
    }

private:
    Scratch scratch_;
};

QTEST_APPLESS_MAIN(LevelsTest)
#include "levels_test.moc"
