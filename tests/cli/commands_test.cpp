#include <csignal>
#include <nlohmann/json.hpp>

#include "core/history/history_file.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/program.hpp"

using namespace throng;
using namespace throng::test;
namespace fs = std::filesystem;

namespace {

constexpr const char* kRoom = "data/scenarios/room.json";
constexpr const char* kFoyer = "data/scenarios/foyer.json";
constexpr std::array kTablesAndImages{"people.csv", "fields.csv", "direction.png", "density.png",
                                      "time_to_exit.png"};

nlohmann::json summaryIn(const fs::path& folder) {
    nlohmann::json summary = nlohmann::json::parse(contentOf(folder / "summary.json"));
    summary.erase("step_time_s");
    return summary;
}

/// Runs until it is stopped: 3000 people leave, and 500 wait for a day.
std::vector<std::string> endlessRun(Scratch& scratch) {
    Scenario scenario = hall(3000, 1);
    scenario.crowds.push_back(crowdIn("late", 500));
    scenario.crowds.back().delay = 86'400.0;
    return {"run", scratch.write("long.json", toJson(scenario)), "--out", scratch / "out", "--no-images"};
}

bool waitForFrames(const fs::path& history) {
    const auto hasFrames = [&] {
        std::size_t frames = 0;
        refusalOf([&] { frames = HistoryReader(history).frameCount(); });
        return frames > 0;
    };
    return QTest::qWaitFor(hasFrames, 60'000);
}

}  // namespace

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void theExampleRoomLeavesAllItsFiles() {
        const Scratch scratch;
        const Ending ending = call({"run", kRoom, "--out", scratch / "new/room", "--quiet"});
        QCOMPARE(ending.status, 0);
        QCOMPARE(ending.out + ending.error, "");
        QCOMPARE(std::distance(fs::directory_iterator(scratch / "new/room"), {}), 9);
        CHECK_CONTAINS(contentOf(scratch / "new/room/doors.csv"), "\nexit,exit,,2,1000,");
        QCOMPARE(contentOf(scratch / "new/room/rooms.csv"), "name,level,area_m2,people_at_start,cleared_s\n");
        for (const char* name : kTablesAndImages)
            QCOMPARE_GT(fs::file_size(scratch / "new/room" / name), 10'000U);

        const auto summary = nlohmann::json::parse(contentOf(scratch / "new/room/summary.json"));
        QVERIFY(summary.at("status") == "complete" && summary.at("evacuated") == 1000 &&
                summary.at("seed") == 1);
        QVERIFY(summary.at("model").at("set") == "measured-3" && summary.at("model").at("time_step") == 0.1 &&
                summary.at("step_time_s") > 0);
        CHECK_NEAR(summary.at("exits").at(0).at("flow_per_s").get<double>() / 2, 2, 0.3);
        CHECK_NEAR(summary.at("evacuation_time_s").get<double>(), 1000 / (2 * 2.0), 35);
    }

    void filesAreIdenticalOnAnyThreadCountAndFromAnalyze() {
        const Scratch scratch;
        for (const char* threads : {"1", "2", "8"}) {
            QCOMPARE(call({"run", kFoyer, "--out", scratch / threads, "--threads", threads, "--cell", "0.4"})
                         .status,
                     0);
            QVERIFY(contentOf(scratch / threads / "history.throng") ==
                    contentOf(scratch / "1/history.throng"));
        }
        QCOMPARE(call({"analyze", scratch / "1/history.throng", "--out", scratch / "again", "--cell", "0.4"})
                     .status,
                 0);
        QCOMPARE(call({"run", kFoyer, "--out", scratch / "bare", "--cell", "0.4", "--no-history"}).status, 0);
        QVERIFY(!fs::exists(scratch / "bare/history.throng"));
        for (const char* other : {"2", "8", "again", "bare"}) {
            QCOMPARE(summaryIn(scratch / other).dump(), summaryIn(scratch / "1").dump());
            for (const char* name : kTablesAndImages) {
                QVERIFY2(contentOf(scratch / other / name) == contentOf(scratch / "1" / name), name);
            }
        }
    }

    void analyzeTakesAnotherGridAndWindow() {
        const Scratch scratch;
        const Ending ending =
            call({"analyze", "tests/fixtures/history-1.throng", "--out", scratch / "", "--cell", "2",
                  "--origin", "-1,0.5", "--from", "0.6", "--to", "999", "--no-images"});
        QCOMPARE(ending.status, 0);
        CHECK_CONTAINS(ending.error, "--to: the window ends with the last frame");
        const nlohmann::json summary = summaryIn(scratch / "");
        QVERIFY(summary.at("fields").at("from_s") == 0.6 && summary.at("frame_rate") == 5);
        QVERIFY(summary.at("fields").at("frames") == summary.at("frames").get<int>() - 3);
        CHECK_CONTAINS(contentOf(scratch / "fields.csv"), "last_occupied\n0,-0.5,");
    }

    void flagsChangeTheScenario() {
        const Scratch scratch;
        const Ending ending =
            call({"run", "--set", "crowds.visitors.count=40", kRoom, "--set", "room.exit_width=1", "--seed",
                  "9", "--model", "headway", "--until", "5", "--no-images", "--out", scratch / ""});
        QCOMPARE(ending.status, 3);
        const nlohmann::json summary = summaryIn(scratch / "");
        QVERIFY(summary.at("status") == "time_limit" && summary.at("people") == 40 &&
                summary.at("seed") == 9);
        QVERIFY(summary.at("end_time_s") == 5 && summary.at("evacuation_time_s").is_null());
    }

    void trappedPeopleGiveStatus3AndTheirPlace() {
        const Scratch scratch;
        const Ending ending =
            call({"run", "tests/fixtures/scenario-1.json", "--out", scratch / "", "--quiet"});
        QCOMPARE(ending.status, 3);
        CHECK_CONTAINS(ending.error, "1 trapped with no route to an exit near (12.0, 1.0)");
        QCOMPARE(summaryIn(scratch / "").at("stuck").dump(),
                 R"([{"people":1,"trapped":true,"x":12.0,"y":1.0}])");
    }

    void badInputGivesStatus2BeforeAnythingIsWritten_data() {
        QTest::addColumn<QString>("message");
        const auto row = [](const char* arguments, const char* message) {
            QTest::newRow(arguments) << message;
        };
        row("run absent.json", "absent.json: cannot be read");
        row("run ROOM --set room.widht=3", "room.json: room.widht: unknown key");
        row("run ROOM --set crowds.visitors.count=9000", "room.json: crowds[0]: the 9000 people");
        row("run ROOM --seed -1", "seed: expected a whole number");
        row("run ROOM --model other", "there is no model \"other\"");
        row("run ROOM --cell 0", "--cell: 0 is outside");
        row("run ROOM --until nan", "--until");
        row("run ROOM --threads 0", "--threads");
        row("run ROOM --frobnicate", "--frobnicate");
        row("analyze ROOM", "room.json: holds no trajectories");
        row("analyze tests/fixtures/history-1.throng --line 1,2,3", "--line: expected four numbers");
        row("analyze tests/fixtures/history-1.throng --from 999", "--from: 999 s is after the last frame");
    }

    void badInputGivesStatus2BeforeAnythingIsWritten() {
        QFETCH(const QString, message);
        const Scratch scratch;
        std::vector<std::string> arguments;
        for (const QString& word : QString(QTest::currentDataTag()).replace("ROOM", kRoom).split(' ')) {
            arguments.push_back(word.toStdString());
        }
        arguments.insert(arguments.end(), {"--out", scratch / "out"});
        const Ending ending = call(arguments);
        QCOMPARE(ending.status, 2);
        CHECK_CONTAINS(ending.error, message.toStdString());
        QVERIFY(!fs::exists(scratch / "out"));
    }

    void anExampleIsCopiedOutButOverNothing() {
        const Scratch scratch;
        QCOMPARE(call({"example", "Foyer.json", "--out", scratch / "new"}).status, 0);
        QCOMPARE(contentOf(scratch / "new/foyer.json"), contentOf("data/scenarios/foyer.json"));
        CHECK_CONTAINS(call({"example", "--out", scratch / "new/foyer.json"}).error, "exists already");
        CHECK_CONTAINS(call({"example", "stadium"}).error, "lecture-hall, office");
    }

    void onlyAnEarlierResultsOwnFilesAreDeleted() {
        Scratch scratch;
        const auto runWith = [&](std::vector<std::string> flags) {
            flags.insert(flags.begin(),
                         {"run", "data/scenarios/door.json", "--no-images", "--out", scratch / ""});
            return call(flags).status;
        };
        for (const char* name : {"areas.csv", "density.png"}) scratch.write(name, "mine");
        QCOMPARE(runWith({"--line", "5,0,5,9"}), 0);
        QVERIFY(fs::exists(scratch / "lines.csv"));
        QCOMPARE(runWith({}), 0);
        QVERIFY(!fs::exists(scratch / "lines.csv"));
        for (const char* name : {"areas.csv", "density.png"}) QCOMPARE(contentOf(scratch / name), "mine");
    }

    void aFullDiskHarmsNoEarlierResult() {
        const Scratch scratch;
        QCOMPARE(call({"run", "data/scenarios/door.json", "--out", scratch / ""}).status, 0);
        const auto earlier =
            std::pair(contentOf(scratch / "summary.json"), contentOf(scratch / "history.throng"));
        for (const char* blocks : {"20", "100", "500"}) {
            const Ending ending = call({"-c", R"(trap "" XFSZ; ulimit -f $0; exec "$@")", blocks,
                                        THRONG_PROGRAM, "run", kRoom, "--out", scratch / ""},
                                       "sh");
            QCOMPARE(ending.status, 1);
            CHECK_CONTAINS(ending.error, "cannot write");
            QVERIFY(earlier ==
                    std::pair(contentOf(scratch / "summary.json"), contentOf(scratch / "history.throng")));
        }
    }

    void warningsFromBeforeAndDuringARunArePrintedOnce() {
        Scratch scratch;
        Scenario scenario = twoRooms(0.2, 1, 20);
        scenario.obstacles.push_back(box(10.2, 5.3, 11.7, 5.6));
        scenario.exits.push_back({"west", upright(0, 1)});
        scenario.crowds[0].exit = "exit";
        scenario.doors[0].closesAt = 2;
        scenario.exits.push_back({"hatch", box(18, 0, 19, 1)});
        scenario.crowds.push_back(crowdAt("porter", {{18.5, 0.5}}));
        const Ending ending = call({"run", scratch.write("s.json", toJson(scenario)), "--out",
                                    scratch / "out", "--no-images", "--quiet"});
        QCOMPARE(ending.status, 0);
        for (const char* warning :
             {"leave a clear width of only", "starts inside this exit", "warning: closed doors cut"})
            QCOMPARE(QString::fromStdString(ending.error).count(warning), 1);
    }

    void helpHasAnExample() {
        for (const char* command : {"run", "analyze"}) {
            const Ending ending = call({command, "--help"});
            QCOMPARE(ending.status, 0);
            CHECK_CONTAINS(ending.out, std::format("Example:\n  throng {}", command));
        }
    }

    void ctrlCKeepsTheResultsSoFar() {
        Scratch scratch;
        Program program(endlessRun(scratch));
        QVERIFY(waitForFrames(scratch / "out/history.throng"));
        program.send(SIGINT);
        QCOMPARE(program.wait().status, 3);
        const nlohmann::json summary = summaryIn(scratch / "out");
        QVERIFY(summary.at("status") == "interrupted" && summary.at("evacuated") > 0 &&
                summary.at("warnings").empty());
        QVERIFY(summary.at("evacuated").get<int>() + summary.at("remaining").get<int>() == 3500);
    }

    void aKillLeavesAReadableHistoryAndHarmsNoEarlierResult() {
        Scratch scratch;
        for (const char* name : {"history.throng", "history.partial.throng"}) {
            const std::string earlier = contentOf(scratch / "out/history.throng");
            Program program(endlessRun(scratch));
            QVERIFY(waitForFrames(scratch / "out" / name));
            program.send(SIGKILL);
            QCOMPARE(program.wait().status, -1);
            QVERIFY(!fs::exists(scratch / "out/summary.json"));
            QVERIFY(earlier.empty() || earlier == contentOf(scratch / "out/history.throng"));

            const Ending ending =
                call({"analyze", scratch / "out" / name, "--out", scratch / "saved", "--no-images"});
            QCOMPARE(ending.status, 0);
            CHECK_CONTAINS(ending.error, "did not finish");
            QVERIFY(summaryIn(scratch / "saved").at("status") == "interrupted");
            QVERIFY(summaryIn(scratch / "saved").at("frames") >= 50);
        }
        scratch.write("out/history.throng-journal", "left by a kill");
        QCOMPARE(call({"run", kRoom, "--out", scratch / "out", "--until", "1", "--no-images"}).status, 3);
        QCOMPARE(std::distance(fs::directory_iterator(scratch / "out"), {}), 6);
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
