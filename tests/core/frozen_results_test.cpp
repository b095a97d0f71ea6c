// Holds every model and frozen parameter set to the results in tests/fixtures/result-hashes.txt, so that a
// change of structure or speed shows if it changes a result. docs/development.md says how to renew a line.

#include <QCryptographicHash>

#include "analysis/export/tables.hpp"
#include "analysis/fields/accumulator.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"

using namespace throng;
using namespace throng::test;

namespace {

/// Of the tables, which are rounded, and of all frames as the history holds them.
std::string hashOf(const Scenario& scenario, double seconds) {
    const Scratch scratch;
    Simulation simulation{World(scenario)};
    HistoryWriter writer(scratch / "run.throng", simulation.record());
    run(simulation, {.until = seconds, .frames = &writer});
    writer.finish();

    HistoryReader history(scratch / "run.throng");
    std::ostringstream text;
    writePeopleCsv(text, simulation.record());
    writeFieldsCsv(text, computeFields(history, {.cell = 1}));
    text << nameOf(simulation.record().outcome.status);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.addData(text.str());
    history.seek(0);
    for (Frame frame; history.next(frame);) {
        hash.addData(std::as_bytes(std::span(frame.ids)));
        hash.addData(std::as_bytes(std::span(frame.positions)));
    }
    return hash.result().toHex().left(16).toStdString();
}

}  // namespace

class FrozenResultsTest : public QObject {
    Q_OBJECT

private slots:
    void eachRunIsAsRecorded_data() {
        QTest::addColumn<QString>("line");
        std::istringstream lines(contentOf("tests/fixtures/result-hashes.txt"));
        for (std::string line; std::getline(lines, line);)
            QTest::newRow(line.substr(line.find(' ') + 1).c_str()) << QString::fromStdString(line);
    }

    /// A line is a hash, the seconds to simulate, a scenario, and the values to set in it.
    void eachRunIsAsRecorded() {
        QFETCH(const QString, line);
        std::istringstream words(line.toStdString());
        std::string recorded;
        double seconds = 0;
        std::string file;
        words >> recorded >> seconds >> file;
        const std::vector<std::string> overrides{std::istream_iterator<std::string>(words), {}};
        const std::string found = hashOf(loadScenario(file, overrides), seconds);
        QVERIFY2(found == recorded, ("the hash is now " + found).c_str());
    }
};

QTEST_GUILESS_MAIN(FrozenResultsTest)
#include "frozen_results_test.moc"
