#include <nlohmann/json.hpp>

#include "analysis/export/tables.hpp"
#include "analysis/fields/aset.hpp"
#include "analysis/fields/recorder.hpp"
#include "core/scenario/names.hpp"
#include "core/simulation/run.hpp"
#include "tests/analysis/fds_writing.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/towers.hpp"

using namespace throng;
using namespace throng::test;
using detail::Smoke;
using detail::SmokeCursor;

namespace {

/// Someone walks from x = 1 to the east end at 1 m/s.
Scenario passage(std::vector<SmokeSource> smoke, double length = 20, double width = 2) {
    return {.walkable = box(0, 0, length, width),
            .exits = {lineExit("end", {length, 0}, {length, width})},
            .crowds = {crowdAt("walker", {{1, 1}})},
            .smoke = std::move(smoke)};
}

SmokeCursor cursorOn(const Scenario& scenario, double time = 0) {
    SmokeCursor cursor(std::make_shared<const Smoke>(scenario));
    cursor.moveTo(time);
    return cursor;
}

double extinctionAt(const SmokeCursor& cursor, double x, double y = 1, std::size_t surface = 0) {
    return cursor.at(surface, {x, y}).extinction.value_or(-1);
}

RunRecord recordOf(const Scenario& scenario, std::optional<double> until = {}) {
    Simulation simulation{World(scenario)};
    run(simulation, {.until = until});
    return simulation.record();
}

double exitTimeIn(const RunRecord& record) {
    return record.people[0].departure.value_or(Departure{0, HUGE_VAL}).time;
}

std::string warningsOf(const RunRecord& record) {
    return detail::joined(record.outcome.warnings, "\n");
}

std::string refusalOf(const Scenario& scenario) {
    try {
        const World world(scenario);
    } catch (const InputError& error) {
        return error.what();
    }
    return "no refusal";
}

auto always(double value) {
    return [value](double, double, double, double) { return value; };
}

/// Cells of 1 m along the passage.
Grid rowOfCells(int count) {
    Grid grid{.cellSize = 1};
    for (int i = 0; i < count; ++i) grid.cells.emplace_back(i, 0);
    return grid;
}

SmokeSource fireGases() {
    return {.coPpm = 1000, .co2Percent = 2, .o2Percent = 15};
}

constexpr double kSecondsToOne = 981.7;  // in those gases, by hand

}  // namespace

class SmokeTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    [[nodiscard]] SmokeSource written() const { return {.fds = scratch_ / "case.smv"}; }

    /// With one mesh over the passage, up to `length`.
    [[nodiscard]] FdsCase plainCase(int length = 20) const {
        FdsCase fire(written().fds);
        fire.addMesh(evenNodes(0, length, length), {0, 1, 2});
        return fire;
    }

private Q_SLOTS:
    void slicesAgreeWithFdsreader() {
        const auto folder = thirdPartyData() / "buildings/fds";
        if (!exists(folder)) QSKIP("the third-party data are absent");
        const auto reference = nlohmann::json::parse(contentOf(folder / "reference.json"));
        const std::map<std::string, std::pair<int, double>> quantities{
            {kExtinctionSlice, {0, 1}},
            {"CARBON MONOXIDE VOLUME FRACTION", {1, 1e6}},
            {"CARBON DIOXIDE VOLUME FRACTION", {2, 100}},
            {"OXYGEN VOLUME FRACTION", {3, 100}},
            {"TEMPERATURE", {4, 1}}};
        int compared = 0;
        for (const std::string file :
             {"aset-room/ASET_animation.smv", "t-junction/t_junction.smv", "uniform-gases/uniform.smv"}) {
            const auto& known = reference.at(file.substr(0, file.find('/')));
            SmokeCursor cursor = cursorOn(passage({{.fds = folder / file}}, 30, 13));
            const auto& summary = cursor.smoke().summaries().at(0);
            const std::vector<double> frames = cursor.smoke().changesOn(0);
            QCOMPARE(summary.meshes, known["meshes"].get<std::size_t>());
            for (const auto& slice : known["slices"]) {
                QCOMPARE(summary.frames, slice["frames"].get<std::size_t>());
                CHECK_NEAR(summary.lastTime, slice["last_time_s"].get<double>(), 1e-3);
                CHECK_NEAR(summary.height, slice["z_m"].get<double>(), 1e-6);
                const auto [member, scale] = quantities.at(slice["quantity"].get<std::string>());
                for (const auto& point : slice["points"]) {
                    const Point place(point["xy_m"][0].get<double>(), point["xy_m"][1].get<double>());
                    for (std::size_t i = 0; i < point["value"].size(); ++i, ++compared) {
                        cursor.moveTo(
                            *std::ranges::lower_bound(frames, point["time_s"][i].get<double>() - 1e-3));
                        const std::optional<double> value = cursor.at(0, place).*detail::kAirMembers[member];
                        const bool inSolid = file.starts_with("t-junction") && place == Point(5, 5);
                        const double expected = inSolid ? -1 : scale * point["value"][i].get<double>();
                        CHECK_NEAR(value.value_or(-1), expected, 1e-5 * std::abs(expected) + 1e-12);
                    }
                }
            }
        }
        QCOMPARE(compared, 44);
    }

    void valuesLieBetweenNodesAndFramesOnStretchedMeshes() {
        const auto plane = [](double x, double y, double, double time) { return x + 3 * y + time / 10; };
        FdsCase fire(written().fds);
        fire.addMesh({100, 100.5, 103, 110}, {0, 0.3, 2});
        fire.addSlice({plane, {0, 0.7, 30, 31}});
        fire.addMesh({110, 119, 120}, {0, 2});
        fire.addSlice({plane, {0, 12, 31}});
        SmokeCursor cursor = cursorOn(passage({{.fds = written().fds, .offset = {-100, 0}}}));
        for (const double time : {0.0, 0.5, 20.0, 30.5, 50.0, 30.5, 3.0, 0.2}) {
            cursor.moveTo(time);
            for (const double x : {0.2, 2.0, 9.9, 10.0, 10.1, 19.5})
                CHECK_NEAR(extinctionAt(cursor, x, 1.2), plane(100 + x, 1.2, 0, std::min(time, 31.0)), 1e-4);
        }
    }

    void aCellValueHoldsThroughoutItsCell() {
        plainCase().addSlice(
            {.value = [](double x, double y, double, double) { return x + 100 * y; }, .cellCentred = true});
        const SmokeCursor cursor = cursorOn(passage({written()}));
        QCOMPARE(extinctionAt(cursor, 0.1, 0.1), 50.5);
        QCOMPARE(extinctionAt(cursor, 7.9, 1.1), 157.5);
        QCOMPARE(cursor.smoke().summaries()[0].height, 1.5);
    }

    void visibilityStandsInForExtinction() {
        FdsCase fire = plainCase();
        fire.addSlice({.value = [](double x, double, double, double) { return x < 10 ? 1.5 : 30; },
                       .quantity = "SOOT VISIBILITY",
                       .unit = "m"});
        QCOMPARE(extinctionAt(cursorOn(passage({written()})), 3), 2);
        QCOMPARE(extinctionAt(cursorOn(passage({written()})), 15), 0);
        fire.addSlice({always(5)});
        QCOMPARE(extinctionAt(cursorOn(passage({written()})), 3), 5);
    }

    void theSliceNearestToTheHeightOverTheLevelIsTaken() {
        const auto height = [](double, double, double z, double) { return z; };
        Scenario scenario = twoLevels();
        scenario.smoke = {written()};
        scenario.smoke[0].level = "upper";
        FdsCase both(written().fds);
        both.addMesh({0, 20}, {0, 10}, evenNodes(0, 6, 6));
        both.addSlice({.value = height, .layer = 2});
        both.addSlice({.value = height, .layer = 4});
        QCOMPARE(extinctionAt(cursorOn(scenario), 1, 1, 1), 4);
        QCOMPARE(extinctionAt(cursorOn(scenario), 1, 1, 0), -1);
        CHECK_CONTAINS(cursorOn(scenario).smoke().doubts().at(0).message, "extinction at 1 m");
        CHECK_CONTAINS(cursorOn(scenario).smoke().doubts().back().message,
                       "no source, so nobody is slowed or takes a dose on them: ground");
        both.addSlice({.value = height, .layer = 0, .layers = 7});
        QCOMPARE(extinctionAt(cursorOn(scenario), 1, 1, 1), 5);

        plainCase().addSlice({height});
        QCOMPARE(extinctionAt(cursorOn(scenario), 1, 1, 1), 2);
        CHECK_CONTAINS(cursorOn(scenario).smoke().doubts().at(0).message, "with the floor at z = 0 m");
    }

    void solidsAreNotCleanAir() {
        FdsCase fire(written().fds);
        fire.addMesh(evenNodes(0, 20, 80), {0, 2}, {0, 1, 2, 3}, {"40 80 0 1 0 3", "0 8 0 1 0 2"});
        fire.addSlice({[](double x, double, double, double) { return x > 10 ? 0 : 4; }});
        const SmokeCursor cursor = cursorOn(passage({written()}));
        QCOMPARE(extinctionAt(cursor, 1), 4);  // over a solid that ends at the slice
        QCOMPARE(extinctionAt(cursor, 10.4), 4);
        QCOMPARE(extinctionAt(cursor, 15), -1);
        CHECK_NEAR(cursor.smoke().summaries()[0].coveredShare, 0.525, 0.005);
    }

    void gapsInTheDataAreReported() {
        const auto file = plainCase(10).addSlice({always(3), {0, 2, 4}});
        resize_file(file, file_size(file) - 9);
        const RunRecord record = recordOf(passage({written()}));
        for (const char* part : {"end within a frame", "no slice of CO, CO2, O2, temperature",
                                 "cover only 52.", "the slices end at 2.0 s",
                                 "1 of 1 people were at times outside the slices", "CO and O2 are unknown"})
            CHECK_CONTAINS(warningsOf(record), part);
        CHECK_NEAR(exitTimeIn(record), 9.5 / 0.7578 + 9.5, 0.4);
        QVERIFY(std::isnan(record.outcome.doses.at(0).gases));
    }

    void aRestartReplacesTheFramesThatItRepeats() {
        int calls = 0;
        plainCase().addSlice(
            {[&](double, double, double, double) { return calls++ / 63; }, {0, 10, 20, 10, 30}});
        QCOMPARE(extinctionAt(cursorOn(passage({written()}), 20), 5), 3.5);
    }

    void slicesOfNoUseAreRefused() {
        CHECK_CONTAINS(refusalOf(passage({{.fds = scratch_ / "none.smv"}})), "smoke[0].fds");
        CHECK_CONTAINS(refusalOf(passage({{.fds = scratch_.write("a.smv", "&HEAD /")}})), "has no GRID");
        CHECK_CONTAINS(
            refusalOf(passage({{.fds = scratch_.write("a.smv", "GRID\n 1 1 1\nTRNX\n 0\n 0 0\n 1 x\n")}})),
            "line 6");
        FdsCase fire = plainCase();
        fire.addSlice({always(1), {0}, "VELOCITY", "m/s"});
        CHECK_CONTAINS(refusalOf(passage({written()})), "has no horizontal slice of");
        const auto file = fire.addSlice({always(1)});
        CHECK_CONTAINS(refusalOf(passage({{.fds = written().fds, .offset = {50, 0}}})), "miss the plan");
        std::fstream(file, std::ios::in | std::ios::out | std::ios::binary).seekp(146) << "junk";
        CHECK_CONTAINS(refusalOf(passage({written()})), "damaged at frame 1");
        remove(file);
        CHECK_CONTAINS(refusalOf(passage({written()})), "case_2.sf");
        fire.addSlice({always(20), {0}, "TEMPERATURE", "C"});
        CHECK_CONTAINS(warningsOf(recordOf(passage({written()}), 0)), "missing or hold no frame: case_2.sf");
        FdsCase huge(written().fds);
        huge.addMesh(evenNodes(0, 20, 5000), evenNodes(0, 2, 5000));
        huge.addSlice({always(1), {}});
        CHECK_CONTAINS(refusalOf(passage({written()})), "limit of 20000000 values");
    }

    void allSourcesTogetherHaveLimits() {
        FdsCase fire(written().fds);
        fire.addMesh({0, 20}, {0, 2});
        fire.addSlice({always(1), evenNodes(0, 100, 20'000)});
        CHECK_CONTAINS(refusalOf(passage(std::vector(1000, written()))), "smoke[999].fds");
        CHECK_CONTAINS(refusalOf(passage(std::vector(1000, written()))), "limit of 20000000 frames");
        FdsCase split(written().fds);
        for (int mesh = 0; mesh < 101; ++mesh) {
            split.addMesh({mesh * 0.2, (mesh + 1) * 0.2}, {0, 2});
            split.addSlice({always(1)});
        }
        CHECK_CONTAINS(refusalOf(passage(std::vector(1000, written()))), "limit of 100000 slice files");
    }

    void eachPointFindsItsOwnMeshAndAreaAmongMany() {
        FdsCase fire(written().fds);
        std::vector<SmokeSource> sources{written()};
        for (int i = 0; i < 40; ++i) {
            const double left = 7 * i % 40;
            fire.addMesh({left, left + 1}, {0, 2});
            fire.addSlice({always(left)});
            sources.push_back({.area = box(left, 0, left + 1, 2), .coPpm = left});
        }
        const SmokeCursor cursor = cursorOn(passage(sources, 42));
        for (int left = 0; left < 40; ++left)
            QVERIFY((cursor.at(0, {left + 0.1, 1}) == detail::Air{.extinction = left, .coPpm = left}));
        QCOMPARE(extinctionAt(cursor, 7), 7);  // on the seam, where the earlier mesh counts
        QCOMPARE(extinctionAt(cursor, 8), 7);
        QCOMPARE(extinctionAt(cursor, 40.4), 39);
        QCOMPARE(extinctionAt(cursor, 40.6), -1);
    }

    void impossibleNumbersAreRefused() {
        FdsCase(written().fds).addMesh({0, 1e308}, {0, 2});
        CHECK_CONTAINS(refusalOf(passage({written()})), "line 9: a node lies beyond the limit");
        FdsCase(written().fds).addMesh({0, 1e-300, 20}, {0, 2});
        CHECK_CONTAINS(refusalOf(passage({written()})), "line 9: the coordinates of nodes must rise");
        for (const double share : {-1e30, 40.0}) {
            plainCase().addSlice({always(share), {0, 10}, "OXYGEN VOLUME FRACTION", "mol/mol"});
            CHECK_CONTAINS(test::refusalOf([&] { return recordOf(passage({written()})); }),
                           "case_1.sf: is damaged: at 0 s it holds a volume fraction of");
        }
    }

    void overlappingSourcesGiveTheWorstOfEach() {
        SmokeCursor cursor =
            cursorOn(passage({{.extinction = 0.1, .o2Percent = 18},
                              {.area = box(5, 0, 9, 2), .extinction = 2, .o2Percent = 19, .from = 30}}),
                     29.9);
        QVERIFY(!cursor.isLost(0, {6, 1}));
        cursor.moveTo(30);
        QVERIFY((cursor.at(0, {6, 1}) == detail::Air{.extinction = 2, .o2Percent = 18}));
        QVERIFY(cursor.isLost(0, {6, 1}) && !cursor.isLost(0, {4, 1}));
    }

    void speedFollowsTheFormulaInEveryModel() {
        for (const char* model : {"foresight", "headway", "reynolds", "naive"}) {
            for (const auto& [speed, extinction, factor] :
                 std::vector<std::array<double, 3>>{{1.25, 1, 0.91926},
                                                    {2, 3, 0.75779},
                                                    {1.25, 10, 0.19263},
                                                    {0.25, 40, 0.1},
                                                    {0.05, 1000, 0.1}}) {
                const double way = 100 * speed * factor;
                Scenario scenario = passage({{.extinction = extinction}}, way + 1);
                scenario.model.name = model;
                scenario.crowds[0].speed = speed;
                const double time = exitTimeIn(recordOf(scenario, 200));
                QVERIFY2(std::abs(time - 100) < 1,
                         std::format("{} at {} m/s takes {} s", model, speed, time).c_str());
            }
        }
    }

    void aCrawlIsNoStall() {
        Scenario scenario = passage({{.extinction = 20}}, 1.5);
        scenario.crowds[0].speed = 0.05;
        scenario.zones = {{"slope", box(0, 0, 2, 2), 0.3}};
        CHECK_NEAR(exitTimeIn(recordOf(scenario)), 0.5 / (0.05 * 0.3 * 0.1), 6);
    }

    void aStairHasTheAirOfItsLevelsUnlessItHasItsOwn() {
        Scenario scenario = twoLevels();
        scenario.crowds = {crowdAt("walker", {{15, 5}})};
        scenario.crowds[0].level = "upper";
        const double clear = exitTimeIn(recordOf(scenario));
        scenario.smoke = {{.extinction = 6, .level = "ground"}, {.extinction = 6, .level = "upper"}};
        CHECK_NEAR(exitTimeIn(recordOf(scenario)) * 0.51558 / clear, 1, 0.02);
        scenario.smoke.push_back({.extinction = 1, .level = "stair"});
        QCOMPARE(extinctionAt(cursorOn(scenario), 10, 5, 2), 1);
    }

    void everyoneInsideTakesADose() {
        Scenario scenario = twoLevels();
        scenario.lifts = {liftThrough({"ground", "upper"})};
        scenario.exits = {lineExit("out", {20, 0}, {20, 2})};
        scenario.refuges = {{"refuge", box(15, 7, 19, 10), "upper"}};
        scenario.levels[0].walkable.push_back(box(30, 0, 34, 4).front());
        scenario.crowds = {crowdAt("waits", {{18, 1}}), crowdAt("rides", {{1, 2.5}}),
                           crowdAt("shelters", {{14, 8}}), crowdAt("trapped", {{32, 2}})};
        scenario.crowds[0].delay = 1000.0;
        scenario.crowds[1].usesLifts = true;
        scenario.crowds[1].mobility = Mobility::Wheelchair;
        scenario.crowds[1].level = scenario.crowds[2].level = "upper";
        scenario.crowds[2].exit = "refuge";
        for (const Level& level : scenario.levels) {
            scenario.smoke.emplace_back(fireGases()).level = level.name;
            scenario.smoke.back().temperature = 150;
        }
        const RunRecord record = recordOf(scenario);
        QVERIFY(record.people[1].departure && record.outcome.sheltered.size() == 1 &&
                record.people[3].trapped);
        for (std::size_t id = 0; id < 4; ++id) {
            const double time =
                record.people[id].departure.value_or(Departure{0, record.outcome.endTime}).time;
            CHECK_NEAR(record.outcome.doses.at(id).gases * kSecondsToOne / time, 1, 0.005);
            CHECK_NEAR(record.outcome.doses.at(id).heat * 119.8 / time, 1, 0.005);
        }
        CHECK_CONTAINS(warningsOf(record), "people passed the dose limit of 0.3");
        CHECK_CONTAINS(warningsOf(record), "3 of 4 people reached a dose of 1");
        CHECK_CONTAINS(warningsOf(record), "2 of 4 people had not left");
    }

    void asetIsTheFirstTimePastAnyLimit() {
        FdsCase fire = plainCase(10);
        fire.addSlice(
            {[](double x, double, double, double time) { return x < 2.5 ? time / 100 : 0; }, {0, 7, 400}});
        fire.addSlice(
            {[](double x, double, double, double time) { return x > 3.5 && x < 5.5 ? 20 + time : 20; },
             {0, 400},
             "TEMPERATURE",
             "C"});
        SmokeSource gases = fireGases();
        gases.area = box(6, 0, 7, 2);
        gases.from = 50;
        const auto map = detail::asetOf(passage({written(), gases}), rowOfCells(20));
        CHECK_NEAR(map.aset.values[0], 30, 1e-3);
        CHECK_NEAR(map.aset.values[4], 40, 1e-3);
        CHECK_NEAR(map.aset.values[6], 50 + 0.3 * kSecondsToOne, 0.1);
        QVERIFY(map.covered[8] && !map.aset.hasData[8] && !map.covered[15] && !map.aset.hasData[15]);
        QCOMPARE(map.end, 400);
        CHECK_NEAR(detail::asetOf(passage({gases}), rowOfCells(20)).aset.values[6], 50 + 0.3 * kSecondsToOne,
                   0.1);
    }

    void theDigestFollowsTheValues() {
        const auto digestWith = [&](double last) {
            plainCase().addSlice(
                {[=](double x, double, double, double time) { return time > 0 && x == 20 ? last : 1; }});
            return detail::smokeDigestOf(passage({written()}));
        };
        QCOMPARE(digestWith(2), digestWith(2));
        QCOMPARE_NE(digestWith(2), digestWith(3));
    }

    void resultsReachTheTablesAndOutliveTheSlices() {
        plainCase().addSlice({[](double, double, double, double time) { return time / 50; }});
        Simulation simulation{World(passage({written(), fireGases()}))};
        Recorder recorder(scratch_ / "run.throng", simulation.record(), {});
        run(simulation, {.frames = &recorder});
        const Analysis analysis = recorder.finish();
        const double time = exitTimeIn(analysis.record);
        std::ostringstream text;
        writeSummaryJson(text, analysis.record, analysis.fields);
        const auto summary = nlohmann::json::parse(text.str()).at("smoke");
        CHECK_NEAR(summary.at("max_fed").get<double>(), time / kSecondsToOne, 1e-4);
        CHECK_NEAR(summary.at("min_margin_s").get<double>(), 15 - time, 0.21);
        QVERIFY(summary.at("max_heat_dose").is_null());
        writePeopleCsv(text, analysis.record);
        writeFieldsCsv(text, analysis.fields);
        CHECK_CONTAINS(text.str(), "distance_m,fed\n");
        CHECK_CONTAINS(text.str(), "last_occupied,aset,margin\n");

        HistoryReader history(scratch_ / "run.throng");
        QVERIFY((computeFields(history).margin.values == analysis.fields.margin.values).all());
        remove(written().fds);
        const Analysis later = analyse(history, {}, {}).value_or(Analysis());
        QCOMPARE(later.record.outcome.doses.at(0).gases, analysis.record.outcome.doses[0].gases);
        QVERIFY(later.fields.aset.name.empty() &&
                (later.fields.samples.values == analysis.fields.samples.values).all());
        CHECK_CONTAINS(warningsOf(later.record), "no fields aset and margin");
    }

    void theFixtureKeepsItsDoses() {
        const HistoryReader history("tests/fixtures/history-3-smoke.throng");
        const RunRecord& record = history.record();
        CHECK_NEAR(record.outcome.doses.at(0).gases, exitTimeIn(record) / kSecondsToOne, 1e-4);
        QVERIFY(std::isnan(record.outcome.doses.at(0).heat));
    }
};

QTEST_APPLESS_MAIN(SmokeTest)
#include "smoke_test.moc"
