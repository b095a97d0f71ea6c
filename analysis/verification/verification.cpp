#include "analysis/verification/verification.hpp"

#include <algorithm>
#include <format>

#include "analysis/export/csv_row.hpp"
#include "analysis/verification/gate_runs.hpp"
#include "analysis/verification/passage_runs.hpp"
#include "core/scenario/scenario_file.hpp"

namespace throng::verification {

const char* Finding::result() const {
    if (!check.passed) return "not run";
    if (!*check.passed) return "fail";
    return check.missesAim ? "miss" : "pass";
}

bool Finding::isBad() const {
    return check.passed == false || (spoiled && spoiled->passed == true);
}

std::string Finding::spoiledResult() const {
    if (!spoiled) return {};
    return std::format("{} when {}: {}", spoiled->passed == true ? "still passes" : "fails", fault,
                       spoiled->measured);
}

Finding examine(const Case& one, const Subject& subject, bool spoiledToo) {
    Finding finding{one.name, one.topic, one.run(subject), one.fault.description};
    if (spoiledToo && finding.check.passed)
        finding.spoiled = one.run({subject.model, &one.fault, subject.tracks});
    return finding;
}

std::map<std::string, std::string> allScenarios() {
    std::map<std::string, std::string> files = scenarioFiles();
    for (const PassageRun& run : passageRuns()) files[run.name] = toJson(run.scenario());
    for (const auto series : {wideGateRuns, queueRuns}) {
        for (const GateRun& run : series()) files[run.name] = toJson(run.scenario);
    }
    return files;
}

std::vector<Case> allCases() {
    std::vector<Case> cases = walkerCases();
    for (const auto more : {crowdCases, stairCases, storeyCases, smokeCases, socialCases})
        std::ranges::move(more(), std::back_inserter(cases));
    std::ranges::stable_sort(cases, {}, [](const Case& one) {
        return std::tuple(!one.name.starts_with("RiMEA"), one.name.starts_with("ISO"),
                          std::stoi(one.name.substr(one.name.find(' '))));
    });
    for (const auto more : {passageCases, gateCases, experimentCases})
        std::ranges::move(more(), std::back_inserter(cases));
    return cases;
}

void writeCsv(std::ostream& out, const std::vector<Finding>& findings) {
    const bool spoiled =
        std::ranges::any_of(findings, [](const Finding& finding) { return finding.spoiled.has_value(); });
    out << "case,expected,measured,result" << (spoiled ? ",spoiled\n" : "\n");
    detail::CsvRow row;
    for (const Finding& finding : findings) {
        row.text(finding.name)
            .text(finding.check.expected)
            .text(finding.check.measured)
            .text(finding.result());
        if (spoiled) row.text(finding.spoiledResult());
        row.writeTo(out);
    }
}

std::string tallyOf(const std::vector<Finding>& findings) {
    const auto count = [&](std::string_view result) {
        return std::ranges::count(findings, result, &Finding::result);
    };
    std::string tally = std::format("Passed: {}. Known misses: {}. Failed: {}. Not run: {}.", count("pass"),
                                    count("miss"), count("fail"), count("not run"));
    const auto tried =
        std::ranges::count_if(findings, [](const Finding& finding) { return finding.spoiled.has_value(); });
    const auto noticed = std::ranges::count_if(
        findings, [](const Finding& finding) { return finding.spoiled && finding.spoiled->passed == false; });
    return tried > 0
               ? std::format("{} On a spoiled model, {} of {} fail, as they should.", tally, noticed, tried)
               : tally;
}

}  // namespace throng::verification
