#include <random>

#include "analysis/fields/accumulator.hpp"
#include "core/import/floor_file.hpp"
#include "core/import/track_history.hpp"
#include "core/scenario/names.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/towers.hpp"

using namespace throng;
using namespace throng::test;
using imports::ImportedRun;
using imports::TrackOptions;

namespace {

using Place = Eigen::Vector3d;

/// A table with a row for each person every 0.2 s.
class Table {
public:
    /// Goes to each place in turn in 5 s.
    Table& walk(const std::vector<Place>& places, double sway = 0) {
        constexpr int kSteps = 25;
        std::uniform_real_distribution noise(-sway, sway);
        for (int step = 0; step <= kSteps * (std::ssize(places) - 1); ++step) {
            const Place& from = places[step / kSteps];
            const Place& to = places[(step + kSteps - 1) / kSteps];
            const Place at = from + (to - from) * (step % kSteps) / kSteps;
            text += std::format("{},{:.1f},{:.4f},{:.4f},{:.4f}\n", people_, 0.2 * step, at.x(), at.y(),
                                at.z() + noise(random_));
        }
        ++people_;
        return *this;
    }

    /// Four people stand in the square from (0, 0) to (2, 2) for 25 s.
    Table& stand(double z) {
        for (const Point& at : {Point(0.5, 0.5), Point(1.5, 0.5), Point(0.5, 1.5), Point(1.5, 1.5)})
            walk(std::vector(6, Place(at.x(), at.y(), z)));
        return *this;
    }

    std::string text = "id,time,x/m,y/m,z/m\n";

private:
    int people_ = 0;
    // NOLINTNEXTLINE(*-msc51-cpp, *-msc32-c, *-random-generator-seed): the same table each time
    std::mt19937 random_{1};
};

struct Measured {
    explicit Measured(const std::string& content, const TrackOptions& options = {}) {
        Scratch scratch;
        ImportedRun run(scratch.write("tracks.csv", content), options);
        run.setGauges(
            {{{"line", {{5.1, -10}, {5.1, 10}}}}, {{"area", rectangle({Point(0, 0), Point(2, 2)})}}});
        run.writeHistory(scratch / "tracks.throng");
        HistoryReader history(scratch / "tracks.throng");
        analysis = analyse(history, {}, history.record().scenario.gauges).value_or(Analysis());
        const std::vector<std::string> surfaces = surfaceNamesOf(history.record().scenario);
        levels = detail::joined(detail::namesOf(history.record().scenario.levels), "; ");
        warnings = detail::joined(history.record().outcome.warnings, "\n");
        history.seek(0);
        for (Frame frame; history.next(frame);) {
            for (const std::uint32_t surface : frame.surfaces) ++samples[surfaces.at(surface)];
        }
    }

    [[nodiscard]] double density(const std::string& level) const {
        const auto& areas = analysis.measures.areas;
        const auto area = std::ranges::find(areas, "area (" + level + ")", &AreaMeasure::name);
        return area != areas.end() ? area->mean.density : -1;
    }

    [[nodiscard]] std::ptrdiff_t crossings(const std::string& level) const {
        const auto& lines = analysis.measures.lines;
        const auto line = std::ranges::find(lines, "line (" + level + ")", &LineMeasure::name);
        return line != lines.end() ? std::ssize(line->crossings) : -1;
    }

    Analysis analysis;
    std::string levels;
    std::string warnings;
    std::map<std::string, int> samples;
};

std::string refusalOf(const std::string& content, const TrackOptions& options = {}) {
    try {
        const Measured measured(content, options);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

}  // namespace

class TrackLevelsTest : public QObject {
    Q_OBJECT

private slots:
    void eachStoreyHasItsOwnDensityAndCount() {
        Table table;
        table.stand(0).stand(3.5).walk({{3, 1, 0}, {9, 1, 0}});
        const Measured measured(table.walk({{3, 1, 3.5}, {9, 1, 3.5}}).walk({{3, 2, 3.5}, {9, 2, 3.5}}).text);
        QCOMPARE(measured.levels, "storey at 0 m; storey at 3.5 m");
        QCOMPARE(measured.density("storey at 0 m"), 1);
        QCOMPARE(measured.density("storey at 3.5 m"), 1);
        QCOMPARE(measured.crossings("storey at 0 m"), 1);
        QCOMPARE(measured.crossings("storey at 3.5 m"), 2);
        QCOMPARE(measured.analysis.measures.storeys.at(1).peopleAtStart, 6);
        CHECK_CONTAINS(measured.warnings, "2 storeys, at 0 and 3.5 m");
    }

    void thoseOnTheirWayCountOnNoStorey_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("between");
        const auto row = [](const char* name, const std::vector<Place>& way, int between) {
            Table table;
            table.stand(0).stand(3.5).stand(7).walk(way);
            QTest::newRow(name) << QByteArray::fromStdString(table.text) << between;
        };
        row("a straight stair", {{-6, 1, 3.5}, {-2, 1, 3.5}, {4, 1, 0}, {8, 1, 0}}, 24);
        row("a half landing", {{3, 0.5, 3.5}, {0, 0.5, 1.75}, {0, 1.5, 1.75}, {3, 1.5, 0}, {8, 1.5, 0}}, 74);
        row("a queue on a stair",
            {{3, 1, 3.5}, {1, 1, 0.7}, {1, 1, 0.7}, {1, 1, 0.7}, {-1, 1, 0}, {-5, 1, 0}}, 99);
        row("a lift that stops on its way", {{1, 1, 7}, {1, 1, 3.5}, {1, 1, 3.5}, {1, 1, 0}}, 74);
    }

    void thoseOnTheirWayCountOnNoStorey() {
        QFETCH(const QByteArray, text);
        QFETCH(const int, between);
        Measured measured(text.toStdString());
        QVERIFY2(
            measured.levels.starts_with("storey at 0 m; storey at 3.5 m; storey at 7 m; between 0 and 3.5 m"),
            measured.levels.c_str());
        QCOMPARE(measured.samples["between 0 and 3.5 m"] + measured.samples["between 3.5 and 7 m"], between);
        CHECK_CONTAINS(measured.warnings, std::format("\n{} of ", between));
        QCOMPARE(measured.density("storey at 3.5 m"), 1);
        // The lift's rider stands in the square for one frame of 126, before and after the ride.
        CHECK_NEAR(measured.density("storey at 0 m"), 1, 0.25 / 126 + 1e-9);
        CHECK_NEAR(measured.density("storey at 7 m"), 1, 0.25 / 126 + 1e-9);
    }

    void aLongRampJoinsNoTwoStoreys() {
        std::vector<Place> way{{-5, 0, 0}};
        for (int leg = 0; leg <= 6; ++leg) way.emplace_back(6 * leg, 0, 0.5 * leg);
        way.emplace_back(41, 0, 3);
        Measured measured(Table().walk(way).text);
        QCOMPARE(measured.levels, "storey at 0 m; storey at 3 m; between 0 and 3 m");
        QCOMPARE(measured.samples["between 0 and 3 m"], 6 * 25 - 1);
    }

    void aRaisedPartOfAStoreyBelongsToIt() {
        Measured measured(Table()
                              .stand(0.8)
                              .stand(4)
                              .walk({{3, 0, 0}, {9, 0, 0}, {9, 6, 0}, {7, 6, 0.8}, {1, 6, 0.8}})
                              .text);
        QCOMPARE(measured.analysis.record.scenario.levels.size(), 2);
        QCOMPARE(measured.analysis.measures.areas.at(0).mean.density, 1);
    }

    void theTurnsOfAWindingStairDoNotAddUp() {
        std::vector<Place> way{{-5, 0, 0}};
        const std::array<Point, 4> corners{{{0, 0}, {2, 0}, {2, 2}, {0, 2}}};
        for (int leg = 0; leg <= 8; ++leg)
            way.emplace_back(corners[leg % 4].x(), corners[leg % 4].y(), 0.75 * leg);
        way.emplace_back(-5, 0, 6);
        QCOMPARE(Measured(Table().walk(way).text).levels,
                 "storey at 0 m; storey at 6 m; between 0 and 2 m; between 2 and 4 m; between 4 and 6 m");
    }

    void headsOnTwoStoreysMakeTwoLevels() {
        Table table;
        for (int person = 0; person < 20; ++person) {
            const double z = 1.45 + 0.027 * person + 3 * (person % 2);
            table.walk({{0, 0.4 * person, z}, {7, 0.4 * person, z}}, 0.04);
        }
        const Measured measured(table.text);
        QCOMPARE(measured.samples.size(), 2);
        for (const auto& [level, samples] : measured.samples) QCOMPARE(samples, 10 * 26);
    }

    void aHeadLeavesItsStoreyWithTheFirstStep() {
        Table table;
        for (int person = 0; person < 20; ++person) {
            const double y = 0.5 * person;
            const double z = 1.45 + 0.027 * person;
            table.walk({{-5, y, 3 + z}, {0, y, 3 + z}, {5, y, z}, {10, y, z}});
        }
        QCOMPARE(Measured(table.text).samples.begin()->second, 20 * 24);
    }

    void bodiesAndHillsidesStayOneLevel() {
        const Measured bodies("t,id,x,y,z\n0,1,0,0,120\n0,2,90,90,201\n0,3,200,0,0\n", {"cm"});
        QCOMPARE(bodies.levels, "");
        QCOMPARE(Measured("t,id,x/m,y/m,z/cm\n0,1,0,0,150\n0,2,1,1,190\n").levels, "");
        CHECK_CONTAINS(refusalOf("t,id,x,y,z\n0,1,0,0,150\n0,2,1,1,190\n", {"m"}),
                       "as people's heights do in cm");
        const Measured hill(
            Table().walk({{0, 0, 0}, {6, 0, 2}, {12, 0, 4}}).walk({{12, 1, 4}, {6, 1, 2}, {0, 1, 0}}).text);
        QCOMPARE(hill.levels, "");
        CHECK_CONTAINS(hill.warnings, "all are on one level");
    }

    void flawsInZAreCounted() {
        const Measured leap("t,id,x/m,y/m,z\n0,1,0,0,1.7\n0.1,1,0.1,0,5\n0.2,1,0.2,0,1.7\n0.3,1,0.3,0,\n");
        QCOMPARE(leap.levels, "");
        CHECK_CONTAINS(leap.warnings, "1 row has no z");
        CHECK_CONTAINS(leap.warnings, "z leaps for one row alone in 1 row, which takes");
        CHECK_CONTAINS(refusalOf(Table().stand(0).stand(3).text + "77,0,5,5,\n"), "person 77 has no z");
        CHECK_CONTAINS(refusalOf(Table().stand(0).text + "0,0,0.5,0.5,3\n"), "on two storeys");
        CHECK_CONTAINS(refusalOf("1 0 1 1 0\n2 0 1 1 3\n", {"m", 1}), "fifth column may be the z");
    }

    void levelsAreNamedOrToldByAColumn() {
        QCOMPARE(
            Measured("t,id,x,y,z,location\ns,,m,m,m,\n0,1,1,1,0,\"Hall->A\"\n0,2,1,1,3,\"Loft->B\"\n").levels,
            "Hall; Loft");
        const Measured named("t,id,x/m,y/m,floor\n0,1,1,1,10\n0,2,1,1,-1\n0,3,1,1,9\n0,4,1.5,1,9\n");
        QCOMPARE(named.levels, "-1; 9; 10");
        QCOMPARE(named.density("9"), 0.5);
        QCOMPARE(Measured("t,id,x/m,y/m,floor\n0,1,1,1,2\n0,2,2,1,2\n").levels, "");
    }

    void pathfindersJsonAndCrowdItHaveStoreysToo() {
        for (const char* content : {R"({"1": {"0": {"position": {"x": 1, "y": 1, "z": 0}}},
                                        "2": {"0": {"position": {"x": 1, "y": 1, "z": 3}}}})",
                                    "pedID,time,posX,posY,posZ\n1,0,1,1,0\n2,0,1,1,3\n"})
            QCOMPARE(Measured(content).density("storey at 3 m"), 0.25);
    }

    void aScenarioGivesItsLevelsAndStairs() {
        const TrackOptions options{.floor = imports::floorWithGauges(twoLevels(1.2, 5))};
        for (const double head : {0.0, 1.8}) {
            Table table;
            table.stand(head).stand(3 + head).walk({{18.1, 5, 3 + head}, {13.1, 5, 3 + head}});
            Measured measured(table.walk({{12.9, 5, 2.94 + head}, {8.1, 5, 0.06 + head}}).text, options);
            QCOMPARE(measured.levels, "ground; upper");
            QCOMPARE(measured.samples["stair"], 26);
            QCOMPARE(measured.samples["upper"], 4 * 126 + 26);
            QCOMPARE(measured.density("upper"), 1);
        }
        Measured elsewhere(Table().stand(0).walk({{15, 1, 2.4}, {18, 1, 0.6}}).text, options);
        QCOMPARE(elsewhere.samples["between 0 and 3 m"], 26);
        CHECK_CONTAINS(refusalOf(Table().stand(50).stand(53).text, options), "its levels are at 0 and 3 m");
        QCOMPARE(Measured("t,id,x/m,y/m,level\n0,1,1,1,upper\n", options).density("upper"), 0.25);
        CHECK_CONTAINS(refusalOf("t,id,x/m,y/m,level\n0,1,1,1,upper\n0,2,1,1,attic\n", options),
                       "no level named \"attic\"");
        CHECK_CONTAINS(Measured("t,id,x/m,y/m\n0,1,1,1\n", options).warnings, "taken to be on \"ground\"");
    }

    void aColumnThatMayTellTheStoreyIsReadOrWarnedOf() {
        const auto withColumn = [](const std::string& name, const std::string& upper) {
            return Measured("t,id,x/m,y/m," + name + "\n0,1,1,1,0\n0,2,1.5,1," + upper + "\n");
        };
        for (const char* name : {"altitude", "FloorIndex", "deck", "Etage"})
            QCOMPARE(withColumn(name, "3.5").samples.size(), 2);
        for (const char* name : {"height", "layer"})
            CHECK_CONTAINS(withColumn(name, "3.5").warnings, "column 5 is not read");
        QCOMPARE(withColumn("height", "0.4").warnings.find("is not read"), std::string::npos);
    }

    void oneOddHeightDoesNotMakeStoreysOfCentimetres() {
        for (const int scale : {1, 10}) {
            std::string text = "t,id,x,y,z\n0,99,0,9,0\n";
            for (int id = 0; id < 12; ++id)
                text += std::format("0,{0},{0},0,{1}\n", id, scale * (150 + 4 * id));
            CHECK_CONTAINS(refusalOf(text, {"m"}), "as people's heights do in cm or mm");
        }
    }

    void headsThatCrossAMiddleStoreyCountOnIt() {
        Table table;
        for (int person = 0; person < 18; ++person) {
            const double y = 0.5 * person - 4;
            const double z = 1.5 + 0.02 * person;
            if (person < 6) {
                table.walk({{-6, y, 7 + z},
                            {-2, y, 7 + z},
                            {3.5, y, 3.5 + z},
                            {7, y, 3.5 + z},
                            {12, y, z},
                            {16, y, z}});
            } else {
                const double head = z + 3.5 * (person % 3);
                table.walk({{-9, y, head}, {-2, y, head}});
            }
        }
        const Measured measured(table.text);
        const auto& lines = measured.analysis.measures.lines;
        const auto middle = std::ranges::find_if(
            lines, [](const LineMeasure& line) { return line.name.starts_with("line (storey at 5."); });
        QVERIFY(middle != lines.end());
        QCOMPARE(middle->crossings.size(), 6);
    }

    void commentsNameTheColumnsInOtherWaysToo() {
        const std::string rows = "0 1 1 1 0\n0 2 1 1 3\n";
        for (const char* comment :
             {"// frame id x y z\n",
              "# Columns are frame, pedestrian ID, x position (m), y position (m), z\n"})
            QCOMPARE(Measured(comment + rows, {"m", 1}).samples.size(), 2);
        CHECK_CONTAINS(refusalOf("# ID: person\n# FR: frame\n# Y: north\n# X: east\n1 0 1 2\n", {"m", 1}),
                       "in another order");
    }
};

QTEST_GUILESS_MAIN(TrackLevelsTest)
#include "track_levels_test.moc"
