#include <tbb/parallel_for.h>

#include "core/scenario/scenario_file.hpp"
#include "tests/core/random_building.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/towers.hpp"

using namespace throng;
using namespace throng::test;

namespace {

constexpr double kLongestRun = 3000;  // seconds

struct Finding {
    std::string fault;
    std::size_t people = 0;
    std::size_t trapped = 0;
    bool crawled = false;
    bool locked = false;
    double seconds = 0;
};

/// Nobody may be left who has a way out, unless they are in a refuge.
Finding examine(const RandomBuilding& building, bool audits) try {
    const Scenario& scenario = building.scenario();
    Simulation simulation{World(scenario)};
    run(simulation, {.until = kLongestRun});
    const RunRecord& record = simulation.record();
    Frame last;
    simulation.capture(last);
    Finding finding{.fault = audits ? auditBuilding(scenario, kLongestRun).faults : "",
                    .people = record.people.size()};
    const std::vector<std::string> surfaces = surfaceNamesOf(scenario);
    for (std::size_t i = 0; i < last.ids.size(); ++i) {
        const Person& person = record.people[last.ids[i]];
        if (person.trapped &&
            building.hasWayOut(scenario.crowds[person.crowd], surfaces[last.surfaces[i]], last.positions[i]))
            finding.fault += std::format("{} is called trapped, but has a way out. ", last.ids[i]);
    }
    finding.trapped = std::ranges::count_if(record.people, &Person::trapped);
    const std::size_t out = std::ranges::count_if(
        record.people, [](const Person& person) { return person.departure.has_value(); });
    if (out + finding.trapped + record.outcome.sheltered.size() != finding.people)
        finding.fault += describeOutcome(record);
    for (const std::string& warning : record.outcome.warnings) {
        finding.crawled = finding.crawled || warning.starts_with("the run crawled in gridlock");
        finding.locked = finding.locked || warning.starts_with("counterflow locked");
    }
    finding.seconds = record.outcome.endTime;
    return finding;
} catch (const InputError& error) {
    return {error.what()};
}

}  // namespace

class RandomBuildingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thoseThatAreHardestDoNotStall() {
        for (const std::uint64_t seed : {190, 326, 2396, 3626, 4558, 4603, 4980, 6041, 6843, 8124, 8563})
            QCOMPARE(examine(RandomBuilding(seed), true).fault, "");
    }

    void everyoneLeavesWhoHasAWayOut() {
        const std::size_t first = qEnvironmentVariable("THRONG_FIRST_BUILDING", "0").toUInt();
        std::vector<Finding> findings(qEnvironmentVariable("THRONG_BUILDINGS", "60").toUInt());
        tbb::parallel_for(std::size_t{0}, findings.size(), [&](std::size_t k) {
            findings[k] = examine(RandomBuilding(first + k), (first + k) % 20 == 0);
        });
        std::size_t people = 0;
        std::size_t trapped = 0;
        double seconds = 0;
        for (std::size_t k = 0; k < findings.size(); ++k) {
            people += findings[k].people;
            trapped += findings[k].trapped;
            seconds += findings[k].seconds;
            if (findings[k].fault.empty() && !findings[k].crawled) continue;
            const std::filesystem::path file =
                std::filesystem::temp_directory_path() / std::format("building-{}.json", first + k);
            std::ofstream(file) << toJson(RandomBuilding(first + k).scenario());
            qWarning("%s: %s", file.c_str(),
                     findings[k].fault.empty() ? "crawled" : findings[k].fault.c_str());
        }
        qInfo(
            "%zu people, of whom %zu are trapped; %.1f s a run; some give up in %td runs, and %td warn of "
            "gridlock",
            people, trapped, seconds / static_cast<double>(findings.size()),
            std::ranges::count_if(findings, &Finding::locked),
            std::ranges::count_if(findings, &Finding::crawled));
        QCOMPARE(std::ranges::count(findings, "", &Finding::fault), std::ssize(findings));
    }
};

QTEST_APPLESS_MAIN(RandomBuildingsTest)
#include "random_buildings_test.moc"
