#include <format>
#include <iostream>

#include "analysis/export/output_folder.hpp"
#include "analysis/verification/trial.hpp"
#include "app/cli/commands.hpp"
#include "ui/export/verification_report.hpp"

namespace throng::cli {

ExitStatus verifyCommand(const OutputArguments& output) {
    detail::OutputFolder folder(output.folder);
    std::vector<verification::Finding> findings;
    bool failed = false;
    for (const auto& [name, topic, run] : verification::allCases()) {
        const verification::Finding& finding = findings.emplace_back(name, topic, run());
        const bool fails = !finding.check.passed.value_or(true);
        failed = failed || fails;
        if (fails || !output.quiet)
            std::cerr << std::format("{:<8}{:<27}{}\n", finding.result(), name, finding.check.measured);
    }
    for (const auto& file : verification::scenarioFiles())
        folder.write("scenarios/" + file.first + ".json", [&](std::ostream& out) { out << file.second; });
    folder.write("report.html", [&](std::ostream& out) { exports::writeVerificationReport(out, findings); });
    folder.write("verify.csv", [&](std::ostream& out) { writeCsv(out, findings); });
    folder.publish();
    if (!output.quiet)
        std::cout << tallyOf(findings) << " The report is " << (output.folder / "report.html").string()
                  << '\n';
    return failed ? ExitStatus::Failure : ExitStatus::Done;
}

}  // namespace throng::cli
