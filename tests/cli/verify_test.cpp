#include "tests/support/checks.hpp"
#include "tests/support/program.hpp"

using namespace throng::test;

class VerifyTest : public QObject {
    Q_OBJECT

private slots:
    void everyCasePasses() {
        const Scratch folder;
        const Ending ending = call({"verify", "--out", folder / "out", "--quiet"});
        QVERIFY2(ending.status == 0, ending.error.c_str());
        const QString table = QString::fromStdString(contentOf(folder / "out/verify.csv"));
        QVERIFY(table.startsWith("case,expected,measured,result\nRiMEA 1,"));
        QCOMPARE(table.count(",pass\n"), 47);
        QCOMPARE(table.count(",not run\n"), 0);
        QCOMPARE_GT(QString::fromStdString(contentOf(folder / "out/report.html")).count("data:image/png"),
                    10);
        QCOMPARE(call({"run", folder / "out/scenarios/iso-09.json", "--out", folder / "run", "--no-images"})
                     .status,
                 0);
    }
};

QTEST_GUILESS_MAIN(VerifyTest)
#include "verify_test.moc"
