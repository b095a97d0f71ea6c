// The evacuation drill of an office in Helsinki (Hostikka and others 2007), to which nothing is fitted.

#include <nlohmann/json.hpp>

#include "core/scenario/names.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

using Json = nlohmann::json;

Segment lineOf(const Json& ends) {
    return {{ends[0][0].get<double>(), ends[0][1].get<double>()},
            {ends[1][0].get<double>(), ends[1][1].get<double>()}};
}

/// The edge of a box at its least y, or at its greatest.
Segment edgeOf(const Json& corners, bool north) {
    const double y = corners[north ? 3 : 1];
    return {{corners[0].get<double>(), y}, {corners[2].get<double>(), y}};
}

Region regionOf(const Json& corners) {
    return box(corners[0], corners[1], corners[2], corners[3]);
}

Scenario buildingOf(const Json& drill) {
    const Json& way = drill["floors_2_to_6"]["way_down"];
    const Json& ground = drill["floor_1"];
    const Json& steps = ground["last_flight"]["box"];
    Scenario scenario{.exits = {{"street", lineOf(ground["exit"])}},
                      .levels = {{"1", 0, regionFromWkt(ground["hall_wkt"])},
                                 {"strip", 0.5, regionOf(ground["strip_box"])}},
                      .stairs = {{"steps", {"1", edgeOf(steps, true)}, {"strip", edgeOf(steps, false)}}}};
    for (int storey = 2; storey <= 6; ++storey) {
        const std::string name = std::to_string(storey);
        const std::string below = storey == 2 ? "strip" : std::to_string(storey - 1);
        const double elevation = drill["floor_elevations_m"][name];
        scenario.levels.push_back({name, elevation, regionFromWkt(drill["floors_2_to_6"]["landing_wkt"])});
        scenario.levels.push_back({"half " + name, elevation - 1.75, regionOf(way[1]["box"])});
        scenario.stairs.push_back({"upper " + name,
                                   {"half " + name, edgeOf(way[0]["box"], false)},
                                   {name, edgeOf(way[0]["box"], true)}});
        scenario.stairs.push_back({"lower " + name,
                                   {below, edgeOf(way[2]["box"], true)},
                                   {"half " + name, edgeOf(way[2]["box"], false)}});
    }
    return scenario;
}

/// Each person steps in at their measured time, just inside their door, with the default speeds and sizes.
Scenario drillScenario() {
    const std::filesystem::path folder = thirdPartyData() / "buildings/drills";
    const Json drill = Json::parse(contentOf(folder / "office-stair.json"));
    Scenario scenario = buildingOf(drill);
    std::ifstream entries(folder / "office-stair.entries.csv");
    std::string row;
    for (std::getline(entries, row); std::getline(entries, row);) {
        const std::vector<std::string> cells = detail::splitList(row);
        const Segment door = lineOf(drill[cells[1] == "1" ? "floor_1" : "floors_2_to_6"]["doors"][cells[2]]);
        const Point inside = (door.from + door.to) / 2 + Point(door.from.x() < 2 ? 0.25 : -0.25, 0);
        scenario.crowds.push_back({.name = std::to_string(scenario.crowds.size()),
                                   .positions = {inside},
                                   .delay = detail::numberIn(cells[0]).value_or(0),
                                   .rate = 1,
                                   .level = cells[1]});
    }
    return scenario;
}

}  // namespace

class DrillTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void peopleLeaveAtTheMeasuredTimes() {
        constexpr int kRuns = 10;
        std::vector<double> mean(280);
        for (const RunRecord& record : simulateSeeds(drillScenario(), kRuns)) {
            QCOMPARE(summarise(record).evacuated, mean.size());
            std::vector<double> times;
            times.reserve(mean.size());
            for (const Person& person : record.people)
                times.push_back(person.departure.value_or(Departure()).time);
            std::ranges::sort(times);
            for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += times[i] / kRuns;
        }
        qInfo("the 100th, 200th and 250th are out at %.1f, %.1f and %.1f s", mean[99], mean[199], mean[249]);
        CHECK_NEAR(mean[99] / 187, 1, 0.05);
        CHECK_NEAR(mean[199] / 259, 1, 0.05);
        CHECK_NEAR(mean[249] / 301, 1, 0.05);
    }
};

SKIP_WITHOUT_THIRD_PARTY_DATA_MAIN(DrillTest)
#include "drill_test.moc"
