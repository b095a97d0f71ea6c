#include <QTcpServer>

#include "tests/support/checks.hpp"
#include "tests/support/program.hpp"

using namespace throng::test;

namespace {

constexpr const char* kDoor = R"json({"walkable": "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))",
    "exits": [{"name": "a", "line": [[9, 4], [9, 6]]}], "crowds": [{"name": "c", "count": 5}]})json";

/// Empty if the command was refused with this message, and wrote nothing.
std::string faultOf(std::vector<std::string> arguments, const std::string& message) {
    const Scratch scratch;
    arguments.insert(arguments.end(), {arguments[0] == "export" ? "--fields-csv" : "--out", scratch / "out"});
    const Ending ending = call(arguments);
    const bool refused = ending.status == 2 && ending.error.find(message) != std::string::npos;
    return refused && is_empty(scratch / "")
               ? ""
               : std::format("{} {}: status {}, {}", arguments[0], arguments[1], ending.status, ending.error);
}

}  // namespace

#define CHECK_REFUSED(...)                              \
    do {                                                \
        const std::string fault = faultOf(__VA_ARGS__); \
        QVERIFY2(fault.empty(), fault.c_str());         \
    } while (false)

class BadInputTest : public QObject {
    Q_OBJECT

private slots:
    void noNumberOfAScenarioTakesAnImpossibleValue() {
        for (const std::string key :
             {"room.width", "room.height", "room.exit_width", "crowds.0.speed", "crowds.0.radius",
              "crowds.0.rate", "model.time_step", "model.time_gap"}) {
            const std::string place = key.starts_with("crowds") ? "crowds[0]" + key.substr(8) : key;
            for (const char* value : {"NaN", "Infinity", "-Infinity", "1e999", "1e300", "-1", "0"})
                CHECK_REFUSED({"run", "data/scenarios/room.json", "--no-images", "--set", key + "=" + value},
                              place);
        }
    }

    void norDoesAFlag() {
        for (const char* value : {"nan", "inf", "-1"}) {
            for (const char* flag :
                 {"--cell", "--until", "--speed-window", "--congestion-density", "--threads"}) {
                if (std::string(flag) + value == "--untilinf") continue;  // which is no limit
                CHECK_REFUSED({"run", "data/scenarios/room.json", "--no-images", flag, value}, flag);
            }
            for (const char* flag : {"--runs", "--widths", "--shard"})
                CHECK_REFUSED(
                    {"sweep", "data/scenarios/door.json", "--runs", "2", "--positions", "2", flag, value},
                    flag);
        }
    }

    void unsoundPlansAreRefused_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("walkable=POLYGON ((0 0, 9 9, 9 0, 0 9, 0 0))") << "walkable: ";
        QTest::newRow("walkable=POLYGON ((0 0, 9 0, 9 nan, 0 9, 0 0))") << "walkable: ";
        QTest::newRow("walkable=POLYGON ((0 0, 9 0, inf 9, 0 9, 0 0))") << "walkable: ";
        QTest::newRow("walkable=POLYGON ((0 0, 9 0, 4 0, 0 0))") << "walkable: ";
        QTest::newRow("exits.a.line=[[9,4],[9,4]]") << "exits[0].line: ";
        QTest::newRow("exits.a.line=[[9,4],[9,4.2]]") << "too narrow for anyone";
        QTest::newRow("exits=[]") << "exits: ";
        QTest::newRow(R"(exits=[{"name":"a","line":[[9,4],[9,6]]},{"name":"a","line":[[0,4],[0,6]]}])")
            << "exits[1].name: ";
        QTest::newRow(R"(crowds=[{"name":"c","count":1},{"name":"c","count":1}])") << "crowds[1].name: ";
        QTest::newRow("crowds.c.count=-5") << "crowds[0].count: ";
        QTest::newRow("crowds.c.count=0") << "crowds";
        QTest::newRow("format=2") << "newer";
    }

    void unsoundPlansAreRefused() {
        QFETCH(const QString, message);
        Scratch scratch;
        CHECK_REFUSED(
            {"run", scratch.write("s.json", kDoor), "--no-images", "--set", QTest::currentDataTag()},
            message.toStdString());
    }

    void emptyCutAndWrongFilesAreRefusedByName() {
        const std::string history = contentOf("tests/fixtures/history-2.throng");
        const std::vector<std::pair<std::string, std::string>> readers{
            {"run", "s.json"},   {"analyze", "h.throng"}, {"analyze", "t.csv"},    {"export", "h.throng"},
            {"import", "p.wkt"}, {"import", "p.dxf"},     {"import", "p.geojson"}, {"import", "p.png"}};
        Scratch scratch;
        for (const std::string& content :
             {std::string(), std::string(kDoor).substr(0, 30), history.substr(0, history.size() / 2),
              contentOf("docs/images/window.png").substr(0, 3000), std::string("PK\3\4 a spreadsheet")}) {
            for (const auto& [command, name] : readers)
                CHECK_REFUSED({command, scratch.write(name, content)}, name);
        }
    }

    void aNewerHistoryOrStudyIsRefusedAndKept() {
        Scratch scratch;
        std::string history = contentOf("tests/fixtures/history-2.throng");
        history[63] = 99;  // SQLite's user version
        CHECK_REFUSED({"analyze", scratch.write("h.throng", history)}, "history format 99 is newer");
        const std::string design = R"({"study_format": 99})";
        scratch.write("study.json", design);
        const Ending ending =
            call({"compare", scratch.write("s.json", kDoor), "--runs", "2", "--out", scratch / ""});
        QCOMPARE(ending.status, 2);
        CHECK_CONTAINS(ending.error, "newer");
        QCOMPARE(contentOf(scratch / "study.json"), design);
    }

    // The test's own server never answers, so a program that called it would also be slow to end.
    void noPlanOrScenarioOpensAnAddress() {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        const std::string url = std::format("http://127.0.0.1:{}/plan.geojson", server.serverPort());
        Scratch scratch;
        const auto use = [&](const std::string& command, const std::string& file) {
            const int status = call({command, file, "--out", scratch / command}).status;
            return (status == 0 || status == 2) && !server.waitForNewConnection(0);
        };
        for (const std::string& address : {url, "/vsicurl/" + url}) {
            QVERIFY(use("import", address));
            QVERIFY(use("import", scratch.write("p.geojson", address)));
            for (const auto& [type, key] : {std::pair("link", "href"), {"url", "url"}, {"name", "name"}}) {
                const std::string plan = std::format(
                    R"({{"type": "Polygon", "coordinates": [[[0,0],[900,0],[900,900],[0,0]]], "crs": {{"type": "{}", "properties": {{"{}": "{}"}}}}}})",
                    type, key, address);
                QVERIFY2(use("import", scratch.write("p.geojson", plan)), plan.c_str());
            }
            QVERIFY(use(
                "run", scratch.write("s.json", std::format(R"({{"walkable": {{"file": "{}"}}}})", address))));
        }
    }
};

QTEST_GUILESS_MAIN(BadInputTest)
#include "bad_input_test.moc"
