#include "analysis/study/statistics.hpp"

#include <numeric>
#include <random>

#include "analysis/study/verdict.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::study;

namespace {

Ensemble ensembleWith(const std::vector<double>& times) {
    Ensemble ensemble{.complete = times.size(), .times = summariseTimes(times)};
    for (const double time : times) ensemble.runs.push_back({.time = time});
    return ensemble;
}

using Indices = std::vector<std::size_t>;

}  // namespace

class StatisticsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // Student's own example (1908), for which R's t.test gives 0.7001142 to 2.4598858 and p = 0.002833.
    void pairedDifferencesMatchTheClassicExample() {
        Moments gains;
        for (const double gain : {1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4}) gains.add(gain);
        CHECK_NEAR(estimateOf(gains).low().value_or(0), 0.7001142, 1e-6);
        CHECK_NEAR(estimateOf(gains).high().value_or(0), 2.4598858, 1e-6);
        CHECK_NEAR(pValueOf(gains, 0), 0.002833, 1e-6);
    }

    // With two values, t has Cauchy's distribution.
    void coarseValuesThatAgreeAreNoProof() {
        Moments same;
        same.add(1);
        QVERIFY(!estimateOf(same).margin);
        same.add(1);
        CHECK_NEAR(pValueOf(same, std::sqrt(2.0)), 0.5, 1e-12);
    }

    // The bounds are 0.01, 0.02, 0.03, 0.04 and 0.05. The second value misses its own, and counts by the
    // third.
    void discoveriesGoUpToTheLastValueUnderItsBound() {
        QCOMPARE(discoveryThreshold({0.9, 0.029, 0.001, 0.045, 0.025}), 0.029);
        QVERIFY(discoveryThreshold({0.03, 0.9}) < 0);
        QVERIFY(discoveryThreshold({}) < 0);
    }

    void fiftyRunsHaveTheFortyEighthAsTheirPercentile() {
        std::vector<double> times(50);
        std::iota(times.rbegin(), times.rend(), 101);
        const TimeSummary summary = summariseTimes(times);
        QCOMPARE(summary.percentile95, 148);
        QCOMPARE(summary.least, 101);
        QCOMPARE(summary.greatest, 150);
        CHECK_NEAR(summary.deviation.value_or(0), std::sqrt(50 * 51 / 12.0), 1e-12);
        QCOMPARE(summariseTimes({3, 1, 2}).percentile95, 3);
        times.resize(100);
        std::iota(times.begin(), times.end(), 1);
        QCOMPARE(summariseTimes(times).percentile95, 96);  // 95 of the 100 are below it
    }

    // A deviation of 5 needs t / √n ≤ 0.4: tables give 2.060 / √26 = 0.404 and 2.056 / √27 = 0.396.
    void noisyTimesAskForMoreRuns() {
        QCOMPARE(summariseTimes({95, 100, 105}).runsNeeded, 27);
        QCOMPARE(summariseTimes({99.9, 100, 100.1}).runsNeeded, kFewestRuns);
    }

    void pairingSeesThroughWhatTheSeedsShare() {
        const std::vector all{ensembleWith({101, 121.1, 140.9, 161}), ensembleWith({100, 120, 140, 160}),
                              ensembleWith({110, 111, 150, 151}), Ensemble(),
                              ensembleWith({100, 120, 140, 160})};
        QCOMPARE(rankingOf(all), Indices({1, 4, 2, 0, 3}));
        const Verdict verdict = verdictOf(all, {}, {});
        QCOMPARE(verdict.best, 1U);
        QCOMPARE(verdict.ties, Indices({4, 2}));
        QCOMPARE(finalistsOf(all), Indices({1, 4, 2, 0}));
        QVERIFY(!verdictOf({Ensemble()}, {}, {}).best);
    }

    void amongEqualLayoutsAtMostOneStudyInTwentyFindsADifference() {
        constexpr int kStudies = 1000;
        std::mt19937 engine(1);  // NOLINT(bugprone-random-generator-seed): the test repeats
        std::normal_distribution noise(100.0, 2.0);
        const auto layouts = [&](std::size_t count) {
            std::vector<Ensemble> all(count);
            for (Ensemble& layout : all) {
                std::vector<double> times(20);
                for (double& time : times) time = noise(engine);
                layout = ensembleWith(times);
            }
            return all;
        };
        for (const std::size_t count : {3, 16, 48}) {
            int wrong = 0;
            for (int study = 0; study < kStudies; ++study) {
                const std::vector<Ensemble> all = layouts(count);
                const Indices finalists = finalistsOf(all);
                wrong += verdictOf(all, finalists, layouts(finalists.size())).ties.size() + 1 < count ? 1 : 0;
            }
            qInfo("%zu layouts: %d of %d studies", count, wrong, kStudies);
            QCOMPARE_LE(wrong, kStudies / 20);
        }
    }

    void aWinnerMustHoldOnFreshSeeds() {
        const Ensemble slow = ensembleWith({110, 111, 110.5});
        const Ensemble quick = ensembleWith({100, 101.2, 100});
        const std::vector all{ensembleWith({100.1, 101, 100.3}), quick};
        const Verdict held = verdictOf(all, {1, 0}, {quick, slow});
        QVERIFY(held.best == 1U && held.confirmed && held.ties.empty());
        const Verdict beaten = verdictOf(all, {1, 0}, {slow, quick});
        QVERIFY(beaten.best == 0U && !beaten.confirmed);
        const Verdict jammed = verdictOf(all, {1, 0}, {Ensemble(), slow});
        QVERIFY(jammed.best == 0U && !jammed.confirmed && jammed.ties.empty());
    }
};

QTEST_APPLESS_MAIN(StatisticsTest)
#include "statistics_test.moc"
