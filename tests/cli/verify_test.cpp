#include "tests/support/checks.hpp"
#include "tests/support/program.hpp"

using namespace throng::test;

class VerifyTest : public QObject {
    Q_OBJECT

private slots:
    void noCaseFailsButOnItsSpoiledModel() {
        const Scratch folder;
        std::vector<std::string> arguments{"verify", "--out", folder / "out", "--spoiled", "--quiet"};
        const bool withTracks = exists(thirdPartyData());
        if (withTracks) arguments.insert(arguments.end(), {"--tracks", thirdPartyData() / "hermes"});
        const Ending ending = call(arguments);
        QVERIFY2(ending.status == 0, ending.error.c_str());
        const QString table = QString::fromStdString(contentOf(folder / "out/verify.csv"));
        QVERIFY(table.startsWith("case,expected,measured,result,spoiled\nRiMEA 1,"));
        QCOMPARE(table.count(",pass,") + table.count(",miss,"), withTracks ? 100 : 98);
        QCOMPARE_LE(table.count(",miss,"), withTracks ? 5 : 4);
        QCOMPARE(table.count("fails when "), withTracks ? 100 : 98);
        QCOMPARE(table.count(",not run,"), withTracks ? 0 : 2);
        QCOMPARE(exists(folder / "out/maps/eo-240-150-240.png"), withTracks);
        QCOMPARE_GT(QString::fromStdString(contentOf(folder / "out/report.html")).count("data:image/png"),
                    10);
        for (const std::string name : {"iso-09", "eo-240-050-240", "urged-120"})
            QCOMPARE(call({"run", folder / ("out/scenarios/" + name + ".json"), "--out", folder / "run",
                           "--no-images"})
                         .status,
                     0);
    }

    void mistakesAreRefusedBeforeAnyWork() {
        const Scratch folder;
        for (const auto& [flag, value, message] : std::vector<std::array<std::string, 3>>{
                 {"--tracks", folder / "none", "no folder with tracks of the Hermes runs"},
                 {"--set", "seed=4", "only the model and its values can be set"},
                 {"--set", "model.dodgin=1", R"(did you mean "dodging"?)"},
                 {"--model", "hedway", R"(did you mean "headway"?)"}}) {
            const Ending ending = call({"verify", "--out", folder / "out", flag, value});
            QCOMPARE(ending.status, 2);
            CHECK_CONTAINS(ending.error, message);
            QVERIFY(!exists(folder / "out"));
        }
    }
};

QTEST_GUILESS_MAIN(VerifyTest)
#include "verify_test.moc"
