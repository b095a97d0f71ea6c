#include "analysis/verification/verification.hpp"

#include <algorithm>
#include <format>

#include "analysis/export/csv_row.hpp"

namespace throng::verification {

const char* Finding::result() const {
    if (!check.passed) return "not run";
    return *check.passed ? "pass" : "fail";
}

std::vector<Case> allCases() {
    std::vector<Case> cases = walkerCases();
    for (const auto more : {crowdCases, stairCases, storeyCases})
        std::ranges::move(more(), std::back_inserter(cases));
    std::ranges::stable_sort(cases, {}, [](const Case& one) {
        return std::tuple(!one.name.starts_with("RiMEA"), one.name.starts_with("ISO"),
                          std::stoi(one.name.substr(one.name.find(' '))));
    });
    std::ranges::move(experimentCases(), std::back_inserter(cases));
    return cases;
}

void writeCsv(std::ostream& out, const std::vector<Finding>& findings) {
    out << "case,expected,measured,result\n";
    detail::CsvRow row;
    for (const Finding& finding : findings)
        row.text(finding.name)
            .text(finding.check.expected)
            .text(finding.check.measured)
            .text(finding.result())
            .writeTo(out);
}

std::string tallyOf(const std::vector<Finding>& findings) {
    const auto count = [&](std::string_view result) {
        return std::ranges::count(findings, result, &Finding::result);
    };
    return std::format("Passed: {}. Failed: {}. Not run: {}.", count("pass"), count("fail"),
                       count("not run"));
}

}  // namespace throng::verification
