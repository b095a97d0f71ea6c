#include <QCryptographicHash>
#include <nlohmann/json.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/program.hpp"

using namespace throng::test;
using nlohmann::json;

namespace {

/// One person walks 20 m at 1 m/s, after 30 s of detection, 10 s of alarm and 5 s of their own.
const char* const kCorridor = R"json({
    "name": "<b>A & B</b>", "walkable": "POLYGON ((0 0, 21 0, 21 2, 0 2, 0 0))",
    "exits": [{"name": "<i>end", "line": [[21, 0], [21, 2]]}], "detection_s": 30, "alarm_s": 10,
    "crowds": [{"name": "one", "positions": [[1, 1]], "speed": 1, "delay": 5}]})json";

struct Report {
    Ending ending;
    json evidence;
    std::string page;
};

Report report(Scratch& scratch, const std::vector<std::string>& more) {
    std::vector<std::string> arguments{
        "report", scratch.write("scenario.json", kCorridor), "--runs", "3", "--out", scratch / "out"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return {call(arguments), json::parse(contentOf(scratch / "out/evidence.json"), nullptr, false),
            contentOf(scratch / "out/report.html")};
}

std::string sha256Of(const std::filesystem::path& file) {
    return QCryptographicHash::hash(QByteArray::fromStdString(contentOf(file)), QCryptographicHash::Sha256)
        .toHex()
        .toStdString();
}

}  // namespace

class ReportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rsetIsTheSumOfItsPartsAndNamesStayText() {
        Scratch scratch;
        const auto [ending, evidence, page] = report(scratch, {});
        QVERIFY2(ending.status == 0, ending.error.c_str());
        for (const char* figure : {"mean", "p95", "max"}) CHECK_NEAR(evidence["rset_s"][figure], 65, 0.3);
        const json& parts = evidence["parts_s"];
        CHECK_NEAR(parts["detection"], 30, 1e-6);
        CHECK_NEAR(parts["alarm"], 10, 1e-6);
        CHECK_NEAR(parts["pre_travel"], 5, 1e-6);
        CHECK_NEAR(parts["queuing"].get<double>() + parts["moving"].get<double>(), 20, 0.3);
        CHECK_NEAR(evidence["hydraulic"]["time_s"], 45 + 20 / 1.19, 0.6);
        QVERIFY(evidence["aset"]["margin_s"].is_null() && evidence["aset"]["max_fed"].is_null());
        CHECK_CONTAINS(page, "&lt;b&gt;A &amp; B");
        CHECK_CONTAINS(page, "<td align=\"right\">30.0</td>");
        QVERIFY(page.find("<b>A") == std::string::npos && page.find("<i>end") == std::string::npos);
        CHECK_CONTAINS(page, "Default: that of the Jülich corridor experiments");
        QVERIFY(contentOf(scratch / "out/report.pdf").starts_with("%PDF"));
        CHECK_CONTAINS(contentOf(scratch / "out/report.pdf"), "/Subtype /Image");
    }

    void itsOwnScenarioRepeatsItsHashes() {
        Scratch scratch;
        const json evidence =
            report(scratch, {"--no-images", "--seed", "7", "--set", "crowds.one.delay=pd7974-a-m1"}).evidence;
        const auto stored = scratch / "out/01-b-a-b-b/scenario.json";
        QCOMPARE(evidence["scenario_sha256"].get<std::string>(), sha256Of(stored));
        QCOMPARE(call({"report", stored, "--runs", "3", "--no-images", "--threads", "1", "--out",
                       scratch / "again"})
                     .status,
                 0);
        QCOMPARE(evidence["runs_sha256"].get<std::string>(), sha256Of(scratch / "again/runs.csv"));
        CHECK_CONTAINS(contentOf(scratch / "again/report.html"), "PD 7974-6");
    }

    void theMarginIsWhenAPlaceFailsLessWhenItWasLastUsed_data() {
        QTest::addColumn<int>("aset");
        QTest::addColumn<QString>("verdict");
        QTest::newRow("in time") << 100 << "The least margin before conditions fail is";
        QTest::newRow("too late") << 50 << "Conditions fail before people have left in 3 of 3 runs";
    }

    void theMarginIsWhenAPlaceFailsLessWhenItWasLastUsed() {
        QFETCH(const int, aset);
        QFETCH(const QString, verdict);
        Scratch scratch;
        // The person leaves x = 11 after 55 s.
        const auto [ending, evidence, page] = report(
            scratch,
            {"--set",
             std::format(R"json(smoke=[{{"area": "POLYGON ((0 0, 11 0, 11 2, 0 2, 0 0))", "temperature_c": 70,
                                                "co_ppm": 1000, "from_s": {}}}])json",
                         aset)});
        CHECK_NEAR(evidence["aset"]["margin_s"], aset - 55, 0.4);
        CHECK_NEAR(evidence["aset"]["max_fed"], std::max(0, 55 - aset) / 1692.8, 3e-4);
        CHECK_CONTAINS(page, verdict.toStdString());
        CHECK_CONTAINS(page, "The smoke data do not cover");
    }

    void aSlowWalkThroughSmokeIsNoQueue() {
        Scratch scratch;
        const json evidence =
            report(scratch, {"--no-images", "--set", R"(smoke=[{"extinction": 10}])"}).evidence;
        CHECK_NEAR(evidence["parts_s"]["queuing"], 0, 1.01);
        CHECK_NEAR(evidence["parts_s"]["moving"], 20 / (1 - 0.57 / 0.706), 1.5);
    }

    void runsThatLeavePeopleInsideGiveNoRset() {
        Scratch scratch;
        const auto [ending, evidence, page] = report(scratch, {"--no-images", "--until", "50"});
        QCOMPARE(ending.status, 3);
        QVERIFY(evidence["rset_s"]["mean"].is_null());
        CHECK_CONTAINS(page, "There is no RSET: 3 of 3 runs left people inside");
    }

    void theSummarySaysWhomTheHandCalculationMisses() {
        Scratch scratch;
        QCOMPARE(call({"report", "data/scenarios/tower.json", "--runs", "1", "--until", "5", "--no-images",
                       "--out", scratch / "tower"})
                     .status,
                 3);
        const std::string tower = contentOf(scratch / "tower/report.html");
        CHECK_CONTAINS(tower, "The hand calculation leaves out 3 of");
        CHECK_CONTAINS(tower, "Exit “main” on “ground”");
        CHECK_CONTAINS(tower, "(0.6, 10.0) on “ground”");
        CHECK_CONTAINS(report(scratch, {"--no-images", "--set", "exits.0.closes_at=50"}).page,
                       "does not hold for 1 person whose only way closes");
    }

    void noMarginReassuresWhereItIsNotKnown_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::newRow("left inside") << QStringList{"--until", "50", "--set",
                                                    R"(smoke=[{"extinction": 1, "from_s": 60}])"};
        QTest::newRow("nothing to judge") << QStringList{"--set", R"(smoke=[{"co2_percent": 1}])"};
        QTest::newRow("a refuge that fails") << QStringList{
            "--set", R"(smoke=[{"extinction": 1, "from_s": 600}])",
            "--set", "crowds.one.exit=bay",
            "--set", R"json(refuges=[{"name": "bay", "area": "POLYGON ((5 0, 7 0, 7 2, 5 2, 5 0))"}])json"};
    }

    void noMarginReassuresWhereItIsNotKnown() {
        QFETCH(const QStringList, arguments);
        std::vector<std::string> more{"--no-images"};
        for (const QString& argument : arguments) more.push_back(argument.toStdString());
        Scratch scratch;
        const json evidence = report(scratch, more).evidence;
        QVERIFY(evidence.at("aset").at("margin_s").is_null());
        const std::string headline = evidence.at("headline");
        CHECK_CONTAINS(headline, "here is no margin");
    }

    void aLaterStudyLeavesNoStaleEvidence() {
        Scratch scratch;
        report(scratch, {"--no-images"});
        QVERIFY(exists(scratch / "out/report.pdf"));
        QCOMPARE(call({"compare", scratch / "scenario.json", "--runs", "2", "--no-images", "--out",
                       scratch / "out"})
                     .status,
                 0);
        QVERIFY(!exists(scratch / "out/report.pdf") && !exists(scratch / "out/evidence.json"));
    }
};

QTEST_GUILESS_MAIN(ReportTest)
#include "report_test.moc"
