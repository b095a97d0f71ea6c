#include "analysis/export/tables.hpp"

#include <nlohmann/json.hpp>

#include "analysis/fields/accumulator.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

RunRecord oneOutOneTrapped() {
    RunRecord record{.scenario = doorScene(1), .frameInterval = 0.2, .outcome = {.status = Status::Stalled}};
    record.scenario.crowds[0].name = "=1+1";
    record.scenario.exits[0].name = "the \"big\", door";
    record.people = {{0, false, {500'000, 5'336'000.125}, 1.3, 0.2, 0, Departure{0, 0.1 + 0.2}, 4.5},
                     {0, true, {-0.0, 2}, 1, 0.15, 30, {}, 0}};
    return record;
}

}  // namespace

class TablesTest : public QObject {
    Q_OBJECT

private slots:
    void flowIsTheSlopeBetweenTheTenthAndTheNinetieth() {
        std::vector<double> squares;
        for (int i = 25; i >= 1; --i) squares.push_back(i * i);
        QCOMPARE(flowOf(squares), (23.0 - 3) / (23 * 23 - 3 * 3));
        squares.erase(squares.begin(), squares.begin() + 5);
        QCOMPARE(flowOf(squares), (18.0 - 2) / (18 * 18 - 2 * 2));
        QVERIFY(!flowOf({}) && !flowOf({1}) && !flowOf({2, 2, 2}));
    }

    void peopleKeepTheirDigitsAndNamesStayText() {
        std::ostringstream csv;
        writePeopleCsv(csv, oneOutOneTrapped());
        QCOMPARE(csv.str(),
                 "id,crowd,start_x,start_y,speed,radius,delay,exit,exit_time_s,distance_m\n"
                 "0,'=1+1,500000,5336000.125,1.3,0.2,0,\"the \"\"big\"\", door\",0.3,4.5\n"
                 "1,'=1+1,0,2,1,0.15,30,,,0\n");
    }

    void noDataIsAnEmptyValue() {
        FieldAccumulator accumulator(box(0, 0, 0.75, 0.5), {}, 0.2, {1.0});
        accumulator.add({0.0, {0}, {{0.1, 0.1}}});
        accumulator.add({0.2, {0}, {{0.1, 0.3}}});
        std::ostringstream csv;
        writeFieldsCsv(csv, accumulator.finish());
        QCOMPARE(
            csv.str(),
            "x,y,samples,occupied_s,walkable_fraction,density,mean_vx,mean_vy,speed,direction_x,direction_y,"
            "coherence,time_to_exit,censored_samples,last_occupied\n"
            "0.25,0.25,2,0.4,1,4,0,1,1,0,1,1,0.9,0,0.2\n"
            "0.75,0.25,0,0,0.5,0,,,,,,,,0,\n");
    }

    void anIncompleteRunHasNoEvacuationTime() {
        std::ostringstream text;
        writeSummaryJson(text, oneOutOneTrapped(), {});
        const auto summary = nlohmann::json::parse(text.str());
        QVERIFY(summary.at("status") == "stalled" && summary.at("evacuation_time_s").is_null());
        QVERIFY(summary.at("people") == 2 && summary.at("evacuated") == 1);
        QVERIFY(summary.at("remaining") == 1 && summary.at("trapped") == 1);
        const nlohmann::json& exit = summary.at("exits").at(0);
        QVERIFY(exit.at("name") == "the \"big\", door" && exit.at("count") == 1 &&
                exit.at("flow_per_s").is_null());
    }
};

QTEST_APPLESS_MAIN(TablesTest)
#include "tables_test.moc"
