#include <map>
#include <nlohmann/json.hpp>

#include "analysis/verification/experiments.hpp"
#include "analysis/verification/trial.hpp"
#include "core/import/track_history.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/program.hpp"

using namespace throng;
using namespace throng::test;
using nlohmann::json;

namespace {

json reference() {
    return json::parse(contentOf(thirdPartyData() / "reference.json"));
}

std::string listOf(const json& numbers) {
    std::string text;
    const json flat = numbers.flatten();
    for (const json& number : flat) text += (text.empty() ? "" : ",") + number.dump();
    return text;
}

/// The rows of a table of cells, by their centres.
std::map<std::pair<double, double>, std::map<std::string, double>> cellsIn(
    const std::filesystem::path& file) {
    const QStringList lines =
        QString::fromStdString(contentOf(file)).remove('\r').split('\n', Qt::SkipEmptyParts);
    const QStringList names = lines.at(0).split(',');
    std::map<std::pair<double, double>, std::map<std::string, double>> cells;
    for (const QString& line : lines.mid(1)) {
        std::map<std::string, double> row;
        const QStringList values = line.split(',');
        for (qsizetype i = 0; i < names.size(); ++i) {
            if (!values.at(i).isEmpty()) row[names[i].toStdString()] = values[i].toDouble();
        }
        cells[{row.at("x"), row.at("y")}] = row;
    }
    return cells;
}

}  // namespace

/// Other people's files, against values that PedPy computed.
class RealDataTest : public QObject {
    Q_OBJECT

    /// Names a unit, a rate or a floor only where the file lacks it.
    json analyze(const std::string& name, const json& facts, std::vector<std::string> flags) {
        const auto folder = thirdPartyData() / "trajectories";
        const bool bare = name.starts_with("uo-") || name.starts_with("n34");
        if (bare || name.starts_with("corner")) flags.insert(flags.end(), {"--unit", facts["unit"]});
        if (bare || name.ends_with(".traj")) flags.insert(flags.end(), {"--fps", facts["frame_rate"].dump()});
        if (facts["walkable_area"].is_string() && (name.ends_with(".txt") || name.ends_with(".traj")))
            flags.insert(flags.end(), {"--walkable", folder / facts["walkable_area"].get<std::string>()});
        std::filesystem::path file = folder / name;
        // PedPy leaves out where each last footstep ends, so both get the same samples only without that
        // column.
        if (name.ends_with(".traj"))
            file = scratch_.write(
                name, QString::fromStdString(contentOf(file)).replace("endTime", "unread").toStdString());
        flags.insert(flags.begin(), {"analyze", file, "--out", scratch_ / "out", "--no-images"});
        const Ending ending = call(flags);
        if (ending.status != 0) throw std::runtime_error(ending.error);
        return json::parse(contentOf(scratch_ / "out/summary.json"));
    }

    static std::vector<std::string> windowOf(const json& facts, const json& frames) {
        const double rate = facts["frame_rate"];
        return {"--from",         json(frames[0].get<double>() / rate).dump(),
                "--to",           json(frames[1].get<double>() / rate).dump(),
                "--speed-window", json(2 * facts["area"]["frame_step"].get<double>() / rate).dump()};
    }

    Scratch scratch_;
    std::map<std::string, double> worst_;

    void compare(const std::string& what, double ours, double theirs, double share, double least = 0) {
        const double deviation = std::abs(ours - theirs) / std::max({std::abs(theirs), least, 1e-12});
        worst_[what] = std::max(worst_[what], deviation);
        QVERIFY2(deviation <= share, std::format("{} is {}, and PedPy has {}", what, ours, theirs).c_str());
    }

private slots:
    void trajectoriesAgree_data() {
        QTest::addColumn<int>("unused");
        const json files = reference();
        for (const auto& file : files.items()) QTest::newRow(file.key().c_str()) << 0;
    }

    void trajectoriesAgree() {
        const std::string name = QTest::currentDataTag();
        const json facts = reference()[name];
        const json whole = analyze(name, facts, {"--line", listOf(facts["line"]["line_m"])});
        QCOMPARE(whole["people"].get<int>(), facts["people"].get<int>());
        QCOMPARE(whole["frames"].get<int>(), facts["frames"].get<int>());
        QCOMPARE(whole["lines"][0]["crossings"].get<int>(), facts["line"]["crossings"].get<int>());
        compare("flow", whole["lines"][0]["flow_per_s"], facts["line"]["flow_10_90_per_s"], 0.01);

        const json& theirs = facts["area"];
        std::vector<std::string> flags = windowOf(facts, theirs["frame_range"]);
        flags.insert(flags.end(), {"--area", listOf(theirs["rect_m"])});
        const json ours = analyze(name, facts, flags)["areas"][0];
        compare("area density", ours["density"], theirs["classic_density"], 0.01);
        compare("area speed", ours["speed"], theirs["mean_speed"], 0.01);
        for (const std::string key : {"voronoi_density", "voronoi_speed"}) {
            QCOMPARE(ours[key].is_null(), theirs.value(key, json()).is_null());
            if (!ours[key].is_null()) compare("area " + key, ours[key], theirs[key], 0.02);
        }
    }

    void cellsAgree() {
        for (const char* name : {"uo-145-180-180.txt", "040_c_56_h-.txt"}) {
            const json facts = reference()[name];
            const json& grid = facts["cells"];
            std::vector<std::string> flags = windowOf(facts, grid["frame_range"]);
            flags.insert(flags.end(), {"--voronoi", "--line", listOf(grid["time_to_line_m"])});
            analyze(name, facts, flags);
            auto cells = cellsIn(scratch_ / "out/fields.csv");
            for (const auto& [centre, row] :
                 cellsIn(thirdPartyData() / "trajectories" / grid["file"].get<std::string>())) {
                for (const auto& [ours, theirs] :
                     {std::pair("density", "classic_density"), std::pair("speed", "mean_speed"),
                      std::pair("mean_vx", "mean_vx"), std::pair("mean_vy", "mean_vy"),
                      std::pair("time_to_exit", "mean_time_to_line"),
                      std::pair("voronoi_density", "voronoi_density"),
                      std::pair("voronoi_speed", "voronoi_speed")}) {
                    // The reference has five decimals, which limits how well small values can agree.
                    if (row.contains(theirs))
                        compare(std::string("cell ") + ours, cells[centre][ours], row.at(theirs),
                                std::string(ours).starts_with("voronoi") ? 0.02 : 0.01, 0.002);
                }
            }
        }
    }

    void theFiguresOfVerifyAreThoseOfTheFiles() {
        const std::map<std::string, std::string> files{{"gate", "040_c_56_h-"},
                                                       {"counterflow", "bi_corr_400_b_03"}};
        for (const verification::Experiment& stated : verification::kExperiments) {
            const std::string name = files.at(stated.name) + ".txt";
            const json facts = reference()[name];
            imports::ImportedRun run(thirdPartyData() / "trajectories" / name,
                                     {facts["unit"], facts["frame_rate"].get<double>()});
            run.setGauges(verification::scenarioOf(stated.name).gauges);
            run.writeHistory(scratch_ / (name + ".throng"));
            HistoryReader history(scratch_ / (name + ".throng"));
            const Measures measures = verification::measuresOf(history);
            const AreaState steady = verification::steadyState(measures);

            QCOMPARE(std::format("{:.2f} {:.2f} {:.2f}", measures.lines.back().flow.value_or(0),
                                 steady.density, steady.speed.value_or(0)),
                     std::format("{:.2f} {:.2f} {:.2f}", stated.flow, stated.density, stated.speed));
        }
    }

    void drawingsForJuPedSimEvacuateUnedited() {
        for (const char* name : {"ISO-Bottleneck.dxf", "ISO-Corner.dxf", "gallery.dxf"}) {
            QCOMPARE(
                call({"import", thirdPartyData() / "plans" / name, "--out", scratch_ / "plan.json"}).status,
                0);
            CHECK_SOUND(audit(loadScenario(scratch_ / "plan.json")));
        }
    }

    void otherDrawingsNeedTheirUnit() {
        const auto planOf = [&](const char* name, std::vector<std::string> flags) {
            flags.insert(flags.begin(),
                         {"import", thirdPartyData() / "plans" / name, "--out", scratch_ / "plan.json"});
            const Ending ending = call(flags);
            return ending.out + ending.error;
        };
        CHECK_CONTAINS(planOf("DXF-Layer1.dxf", {}), "--unit m gives 20.0 × 15.0 m");
        CHECK_CONTAINS(planOf("DXF-Layer1.dxf", {"--unit", "m"}), "19.98 × 15.00 m");
        CHECK_CONTAINS(planOf("floorplan.dxf", {"--unit", "in"}), "A-WALL");
        CHECK_CONTAINS(planOf("floorplan.dxf", {"--layers", "A-WALL"}), "--unit in gives");
        CHECK_CONTAINS(planOf("floorplan.dxf", {"--layers", "A-WALL", "--unit", "in"}),
                       "gaps in the outer wall");
    }

    /// The widths are those that the drawing's door tags give: 16070, 6068, 6068 and 3068, in feet and
    /// inches.
    void theHouseHasItsRoomsAndOuterDoors() {
        QCOMPARE(call({"import", thirdPartyData() / "plans/floorplan.dxf", "--layers", "A-WALL", "--unit",
                       "in", "--exits", "auto", "--people", "40", "--out", scratch_ / "house.json"})
                     .status,
                 0);
        QVERIFY(exists(scratch_ / "house.preview.png"));
        const Scenario house = loadScenario(scratch_ / "house.json");
        QCOMPARE(house.exits.size(), 4U);
        for (const auto& [exit, feet] : {std::pair(0, 16), {1, 6}, {2, 6}, {3, 3}}) {
            const auto& line = std::get<Segment>(house.exits[exit].shape);
            CHECK_NEAR((line.to - line.from).norm(), 0.3048 * feet, 0.02);
        }
        for (const char* name :
             {"MASTER BEDROOM", "BEDROOM 2", "BEDROOM 3", "GREAT ROOM", "ENTRY", "2 CAR GARAGE"})
            QVERIFY2(std::ranges::count(house.rooms, name, &Space::name) == 1, name);
        CHECK_SOUND(audit(house));
    }

    void cleanupTestCase() {
        for (const auto& [what, deviation] : worst_)
            qInfo("%s differs by at most %.3f %%", what.c_str(), 100 * deviation);
    }
};

SKIP_WITHOUT_THIRD_PARTY_DATA_MAIN(RealDataTest)
#include "real_data_test.moc"
