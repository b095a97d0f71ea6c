#include <QRegularExpression>
#include <map>

#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/program.hpp"

using namespace throng;
using namespace throng::test;
namespace fs = std::filesystem;

namespace {

std::map<fs::path, std::string> filesIn(const fs::path& folder) {
    std::map<fs::path, std::string> files;
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
        if (is_regular_file(file)) files[file.lexically_relative(folder)] = contentOf(file);
    }
    return files;
}

std::vector<fs::path> piecesIn(const fs::path& folder) {
    std::vector<fs::path> pieces;
    std::error_code absent;
    for (const fs::path& file : fs::directory_iterator(folder / "pieces", absent)) {
        if (file.extension() == ".piece") pieces.push_back(file);
    }
    return pieces;
}

std::string save(Scratch& scratch, const std::string& file, Scenario scenario, const std::string& name) {
    scenario.name = name;
    return scratch.write(file, toJson(scenario));
}

QStringList rowOf(const fs::path& file, int row) {
    return QString::fromStdString(contentOf(file)).split('\n').value(row).split(',');
}

}  // namespace

class StudiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void compareWritesItsFilesAndAnyRunCanBeReplayed() {
        Scratch scratch;
        Scenario pillar = doorScene(2, 60);
        pillar.obstacles = {box(7, 4, 8, 6)};
        const fs::path out = scratch / "out";
        const Ending ending =
            call({"compare", save(scratch, "a.json", doorScene(1, 60), "Narrow"),
                  save(scratch, "b.json", pillar, "Wide"), "--runs", "4", "--seed", "7", "--out", out});
        QCOMPARE(ending.status, 0);
        CHECK_CONTAINS(ending.out, "“Wide” is fastest");
        CHECK_CONTAINS(ending.out, "More runs are needed");
        QVERIFY(contentOf(out / "runs.csv").starts_with("layout,seed,people,evacuated,evacuation_time_s"));
        QVERIFY(contentOf(out / "layouts.csv")
                    .starts_with("layout,rank,runs,complete_runs,mean_s,sd_s,p95_s,difference_s,difference_"
                                 "low_s,difference_high_s"));
        QVERIFY(contentOf(out / "02-wide/difference.csv")
                    .starts_with("x,y,field,difference,low,high,significant\n"));
        for (const char* file :
             {"01-narrow/density.png", "02-wide/difference_density.png", "times.png", "curves.png"})
            QVERIFY2(contentOf(out / file).starts_with("\x89PNG"), file);

        double gap = 0;
        for (int run = 1; run <= 4; ++run)
            gap += (rowOf(out / "runs.csv", 4 + run)[4].toDouble() -
                    rowOf(out / "runs.csv", run)[4].toDouble()) /
                   4;
        CHECK_NEAR(rowOf(out / "layouts.csv", 2)[7].toDouble(), gap, 1e-5);
        const QStringList third = rowOf(out / "runs.csv", 7);
        QCOMPARE(third[1], "9");
        QCOMPARE(call({"run", out / "02-wide/scenario.json", "--seed", "9", "--out", scratch / "run",
                       "--no-images"})
                     .status,
                 0);
        CHECK_CONTAINS(contentOf(scratch / "run/summary.json"),
                       "\"evacuation_time_s\": " + third[4].toStdString());

        const QString report = QString::fromStdString(contentOf(out / "report.html"));
        QCOMPARE(report.count("src=\"data:image/png;base64,"), 2 + 3 * 2 + 2);
        CHECK_CONTAINS(report.toStdString(), "Cells are 0.5 m wide");
        QVERIFY(!report.contains(QRegularExpression("(src|href)=\"(?!data:)|url[(]|<script")));
    }

    void resultsDependNeitherOnThreadsNorOnAKill() {
        Scratch scratch;
        const std::string scenario = save(scratch, "a.json", doorScene(1), "Door");
        const auto sweep = [&](const std::string& out, const std::string& threads) {
            return std::vector<std::string>{"sweep", scenario, "--positions", "3",         "--runs",
                                            "12",    "--out",  scratch / out, "--threads", threads};
        };
        QCOMPARE(call(sweep("one", "1")).status, 0);
        QCOMPARE(call(sweep("eight", "8")).status, 0);
        const auto expected = filesIn(scratch / "one");
        QVERIFY(expected.contains("exit_map.png") && expected.contains("best.json") &&
                expected == filesIn(scratch / "eight"));

        for (const int signal : {SIGKILL, SIGTERM}) {
            const std::size_t before = piecesIn(scratch / "killed").size();
            Program program(sweep("killed", "1"));
            QVERIFY(
                QTest::qWaitFor([&] { return piecesIn(scratch / "killed").size() >= before + 3; }, 60'000));
            program.send(signal);
            QCOMPARE(program.wait().status, signal == SIGKILL ? -1 : 1);
            QVERIFY(!exists(scratch / "killed/layouts.csv"));
        }
        const std::vector<fs::path> kept = piecesIn(scratch / "killed");
        const auto written = last_write_time(kept[0]);
        resize_file(kept[1], 100);
        QCOMPARE(call(sweep("killed", "2")).status, 0);
        QVERIFY(expected == filesIn(scratch / "killed"));
        QVERIFY(last_write_time(kept[0]) == written);
    }

    void sharesMergeToTheSameStudyAndThoseMissingAreNamed() {
        Scratch scratch;
        const std::string scenario = save(scratch, "a.json", doorScene(1, 40), "Door");
        const auto sweep = [&](const std::string& out, std::vector<std::string> before,
                               const std::vector<std::string>& after) {
            before.insert(before.end(), {THRONG_PROGRAM, "sweep", scenario, "--positions", "3", "--runs", "5",
                                         "--no-images", "--out", scratch / out});
            before.insert(before.end(), after.begin(), after.end());
            return call(before, "env");
        };
        QCOMPARE(sweep("whole", {}, {}).status, 0);
        CHECK_CONTAINS(sweep("split", {}, {"--merge"}).error, "holds no share of this study");

        QCOMPARE(sweep("split", {}, {"--shard", "1/4"}).status, 0);
        const std::vector<std::string> third{"SLURM_ARRAY_TASK_ID=2", "SLURM_ARRAY_TASK_MIN=0",
                                             "SLURM_ARRAY_TASK_COUNT=4"};
        QCOMPARE(sweep("split", third, {}).status, 0);
        QCOMPARE(piecesIn(scratch / "split").size(), 8);  // four each, of 5 runs in 3 places
        const Ending early = sweep("split", {}, {"--merge"});
        QCOMPARE(early.status, 2);
        CHECK_CONTAINS(early.error, "unfinished: 2/4, 4/4.");
        QVERIFY(!exists(scratch / "split/layouts.csv"));

        QCOMPARE(sweep("split", {}, {"--shard", "0/4"}).status, 0);
        fs::copy(scratch / "split", scratch / "finished here", fs::copy_options::recursive);
        CHECK_CONTAINS(sweep("finished here", {}, {}).error, "unfinished: 2/4; they are run here");
        QCOMPARE(sweep("split", {}, {"--shard", "2/4"}).status, 0);
        QCOMPARE(sweep("split", third, {"--merge"}).status, 0);
        for (const char* out : {"split", "finished here"})
            QVERIFY(filesIn(scratch / out) == filesIn(scratch / "whole"));
    }

    void namesStayText() {
        Scratch scratch;
        const fs::path out = scratch / "out";
        QCOMPARE(call({"compare", save(scratch, "a.json", doorScene(1, 9), "<b>=1+1"),
                       save(scratch, "b.json", doorScene(1, 9), "=1+1"),
                       save(scratch, "c.json", doorScene(1, 9), "../\"><i>{{ version }}"), "--runs", "2",
                       "--out", out})
                     .status,
                 0);
        const std::string report = contentOf(out / "report.html");
        CHECK_CONTAINS(report, "&lt;b&gt;=1+1");
        CHECK_CONTAINS(report, "&quot;&gt;&lt;i&gt;{{ version }}");
        QVERIFY(report.find("<b>") == std::string::npos && report.find("<i>") == std::string::npos);
        QCOMPARE(rowOf(out / "layouts.csv", 1)[0], "<b>=1+1");
        QCOMPARE(rowOf(out / "layouts.csv", 2)[0], "'=1+1");
        QVERIFY(exists(out / "03-i-version/fields.csv"));
    }

    void aLayoutThatLeavesSomeoneInsideComesLastWithoutATime() {
        Scratch scratch;
        Scenario sealed = doorScene(3, 20);
        sealed.obstacles = {box(4, 0, 4.1, 10)};
        const Ending ending = call({"compare", save(scratch, "a.json", doorScene(0.8, 20), "Open"),
                                    save(scratch, "b.json", sealed, "Sealed"), "--runs", "2", "--out",
                                    scratch / "out", "--quiet"});
        QCOMPARE(ending.status, 3);
        CHECK_CONTAINS(ending.error, "People were left inside in runs of “Sealed”");
        CHECK_CONTAINS(contentOf(scratch / "out/layouts.csv"), "Sealed,2,2,0,,,,,,,");
        CHECK_CONTAINS(contentOf(scratch / "out/report.html"), "people left inside");
    }

    void aNewStudyReplacesTheOldAndNothingElse() {
        Scratch scratch;
        const std::string scenario = save(scratch, "a.json", doorScene(1, 9), "Door");
        const fs::path out = scratch / "out";
        QCOMPARE(call({"sweep", scenario, "--widths", "1,2", "--runs", "2", "--out", out}).status, 0);
        CHECK_CONTAINS(contentOf(out / "layouts.csv"), "difference_high_s,exit_x,exit_y,exit_width");
        scratch.write("out/02-door-2-m-wide/notes.txt", "mine");
        const auto before = filesIn(out);
        QCOMPARE(call({"sweep", scenario, "--widths", "1,20", "--runs", "2", "--out", out}).status, 2);
        QCOMPARE(call({"compare", scenario, "--runs", "0", "--out", out}).status, 2);
        QVERIFY(before == filesIn(out));

        QCOMPARE(call({"compare", scenario, "--runs", "3", "--out", out, "--no-images"}).status, 0);
        QVERIFY(!exists(out / "01-door-1-m-wide") && !exists(out / "best.json") &&
                !exists(out / "times.png"));
        QCOMPARE(filesIn(out / "02-door-2-m-wide").size(), 1U);
        QCOMPARE(piecesIn(out).size(), 3U);

        scratch.write("study.json", "{}");
        CHECK_CONTAINS(call({"compare", scenario, "--runs", "1", "--out", scratch / ""}).error,
                       "study.json: is not a Throng study");
        scratch.write("study.json", R"({"study_format": 2})");
        CHECK_CONTAINS(call({"compare", scenario, "--runs", "1", "--out", scratch / ""}).error,
                       "study format 2 is newer");
    }

    void anInnerDoorIsSweptByEitherFlag() {
        Scratch scratch;
        const std::string scenario = save(scratch, "a.json", twoRooms(0.3, 1), "Two rooms");
        for (const std::string flag : {"exit", "door"}) {
            const Ending ending = call({"sweep", scenario, "--" + flag, "door", "--widths", "0.9,1.8",
                                        "--runs", "4", "--no-images", "--out", scratch / flag});
            QCOMPARE(ending.status, 0);
            CHECK_CONTAINS(ending.out, "“door 1.8 m wide” is fastest");
        }
        QVERIFY(filesIn(scratch / "exit") == filesIn(scratch / "door"));
    }

    void aStudyOfABuildingIsWrittenByLevel() {
        const Scratch scratch;
        const Ending ending = call({"sweep", "data/verification/iso-12-down.json", "--stair", "stair",
                                    "--widths", "1,1.6", "--runs", "2", "--out", scratch / "out"});
        QCOMPARE(ending.status, 0);
        CHECK_CONTAINS(ending.out, "“stair 1.6 m wide” is ");
        CHECK_CONTAINS(contentOf(scratch / "out/levels.csv"), "\nstair 1.6 m wide,upper,3,2,");
        CHECK_CONTAINS(contentOf(scratch / "out/runs.csv"), "status,sheltered,trapped\n");
        CHECK_CONTAINS(contentOf(scratch / "out/02-stair-1-6-m-wide/difference.csv"), ",stair\n");
        for (const char* picture : {"levels.png", "02-stair-1-6-m-wide/difference_density_02-upper.png"})
            QVERIFY2(exists(scratch / "out" / picture), picture);
        CHECK_CONTAINS(call({"sweep", "data/scenarios/tower.json", "--stair", "north", "--widths", "1",
                             "--runs", "2", "--out", scratch / "out"})
                           .error,
                       "--stair: there is no stairwell");
    }

    void everyExampleEmpties() {
        const Scratch scratch;
        std::vector<std::string> arguments{"compare", "--runs", "2",     "--no-images",
                                           "--cell",  "2",      "--out", scratch / "out"};
        for (const fs::path& file : fs::directory_iterator("data/scenarios")) arguments.push_back(file);
        QCOMPARE(call(arguments).status, 0);
    }
};

QTEST_GUILESS_MAIN(StudiesTest)
#include "studies_test.moc"
