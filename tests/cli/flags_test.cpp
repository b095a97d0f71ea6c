#include "app/cli/flags.hpp"

#include "core/phrase.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/program.hpp"

using namespace throng;
using namespace throng::test;

class FlagsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everySettingBecomesAFlagThatTheHelpLists() {
        std::string help;
        for (const char* command : {"analyze", "export", "import", "sweep"})
            help += call({command, "--help"}).out;
        int count = 0;
        for (; nameOf(static_cast<Setting>(count)) != "setting"; ++count) {
            const std::string line =
                cli::lineWithFlags(detail::problemAt(static_cast<Setting>(count), "is bad"));
            QVERIFY2(line.starts_with("--"), line.c_str());
            CHECK_CONTAINS(help, " " + line.substr(0, line.find_first_of(" :")) + " ");
        }
        QCOMPARE_GT(count, static_cast<int>(Setting::RoomsTable));
    }

    void messagesNameFlags_data() {
        QTest::addColumn<QString>("message");
        const auto row = [](const char* arguments, const char* message) {
            QTest::newRow(arguments) << message;
        };
        row("run ROOM --set seed", "room.json: --set seed: expected KEY=VALUE");
        row("run ROOM --set model.set=measured-1 --until 1", "; --set model.set=measured takes the newest");
        row("compare ROOM --runs 1 --set model.set=measured-1 --until 1", "; --set model.set=measured takes");
        row("analyze TRACKS", "\n--fps: tracks.txt does not say its frame rate");
        row("analyze TRACKS --unit m --fps 16", "--unit, --fps: the median speed would be 80 m/s");
        row("analyze TRACKS --unit m --fps 1", "5 m/s, which is faster than walking; check --unit and --fps");
        row("analyze TRACKS --unit cm --fps 16 --from 3 --to 2", "--from: 3 s is after --to 2 s");
        row("import data/plans/offices.dxf --people 3 --area-per-person 2",
            "--people: give this or --area-per-person,");
        row("sweep ROOM --runs 1",
            "say what to change: --positions, --widths, --vary, --close-each-stair or --close-each-exit");
        row("sweep ROOM --runs 1 --exit gate", "--exit: needs --positions or --widths");
        row("sweep ROOM --runs 1 --door gate", "--door: needs --positions or --widths");
        row("sweep ROOM --runs 1 --door=gate --widths 1", "--door: there is no exit named \"gate\"");
        row("sweep ROOM --runs 1 --vary crowds.nobody.count=1", "--vary crowds.nobody.count=1: ");
        row("sweep ROOM --runs 1 --widths 1 --shard 9/2", "--shard: expected a share such as --shard 3/8,");
    }

    void messagesNameFlags() {
        QFETCH(const QString, message);
        Scratch scratch;
        const std::string tracks = scratch.write("tracks.txt", "1 0 0 0\n1 1 5 0\n1 2 10 0\n");
        std::vector<std::string> arguments;
        for (const QString& word :
             QString(QTest::currentDataTag()).replace("ROOM", "data/scenarios/room.json").split(' '))
            arguments.push_back(word == "TRACKS" ? tracks : word.toStdString());
        arguments.insert(arguments.end(), {"--no-images", "--out", scratch / "out"});
        const std::string error = call(arguments).error;
        QVERIFY2(QString::fromStdString(error).count(message) == 1, error.c_str());
    }
};

QTEST_GUILESS_MAIN(FlagsTest)
#include "flags_test.moc"
