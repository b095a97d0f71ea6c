#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

class RealPlansTest : public QObject {
    Q_OBJECT

private slots:
    void everyoneGetsOut_data() {
        QTest::addColumn<int>("seeds");
        QTest::newRow("BUW") << 20;
        QTest::newRow("double_bottleneck") << 20;
        QTest::newRow("office_rooms") << 20;
        QTest::newRow("aknz_evac") << 2;
    }

    void everyoneGetsOut() {
        QFETCH(const int, seeds);
        const Scenario scenario = realPlan(QTest::currentDataTag()).value_or(Scenario());
        std::vector<double> times;
        double overlap = 0;
        for (const RunRecord& record : simulateSeeds(scenario, seeds)) {
            QVERIFY2(record.outcome.status == Status::Complete, describeOutcome(record).c_str());
            times.push_back(evacuationTime(record));
            overlap = std::max(overlap, record.outcome.maxOverlap);
        }
        qInfo("%.0f s, from %.0f to %.0f; deepest overlap %.3f mm", median(times), std::ranges::min(times),
              std::ranges::max(times), overlap * 1000);
        QCOMPARE_LT(overlap, 0.01);
        CHECK_SOUND(audit(scenario));
    }
};

SKIP_WITHOUT_THIRD_PARTY_DATA_MAIN(RealPlansTest)

#include "real_plans_test.moc"
