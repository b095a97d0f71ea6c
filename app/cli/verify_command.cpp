#include <format>
#include <iostream>

#include "analysis/export/output_folder.hpp"
#include "analysis/verification/real_paths.hpp"
#include "app/cli/commands.hpp"
#include "core/simulation/world.hpp"
#include "ui/export/verification_report.hpp"
#include "ui/render/occupancy_maps.hpp"

namespace throng::cli {

namespace {

ModelChoice modelToVerify(const std::vector<std::string>& overrides) {
    for (const std::string& assignment : overrides) {
        if (!assignment.starts_with("model.") && !assignment.starts_with("model="))
            throw InputError("--set " + assignment,
                             "the cases are fixed; only the model and its values can be set");
    }
    return World(verification::scenarioOf("door", overrides)).scenario().model;
}

std::map<std::string, verification::Paths> tracksIn(const std::filesystem::path& folder) {
    std::map<std::string, verification::Paths> tracks;
    if (folder.empty()) return tracks;
    for (const verification::PassageRun& run : verification::passageRuns()) {
        if (auto paths = readPaths(folder, run)) tracks.emplace(run.name, std::move(*paths));
    }
    if (tracks.empty())
        throw InputError(folder.string(),
                         "this is no folder with tracks of the Hermes runs, such as uo-050-180-180.txt or "
                         "uo-050-180-180.txt.gz");
    return tracks;
}

}  // namespace

ExitStatus verifyCommand(const VerifyArguments& verify, const RunArguments& run,
                         const OutputArguments& output) {
    const auto tracks = tracksIn(verify.tracks);
    const verification::Subject subject{.model = modelToVerify(run.overrides), .tracks = &tracks};
    detail::OutputFolder folder(output.folder);
    std::vector<verification::Finding> findings;
    for (const verification::Case& one : verification::allCases()) {
        const verification::Finding& finding = findings.emplace_back(examine(one, subject, verify.spoiled));
        if (finding.isBad() || !output.quiet) {
            std::cerr << std::format("{:<8}{:<30}{}\n", finding.result(), finding.name,
                                     finding.check.measured);
            if (finding.spoiled) std::cerr << std::format("{:<38}It {}\n", "", finding.spoiledResult());
        }
        if (output.noImages) continue;
        for (const verification::MapPair& pair : finding.check.maps)
            folder.write("maps/" + pair.run + ".png",
                         [&](std::ostream& out) { render::writeMaps(out, pair); });
    }
    for (const auto& file : verification::allScenarios())
        folder.write("scenarios/" + file.first + ".json", [&](std::ostream& out) { out << file.second; });
    folder.write("report.html",
                 [&](std::ostream& out) { exports::writeVerificationReport(out, subject.model, findings); });
    folder.write("verify.csv", [&](std::ostream& out) { writeCsv(out, findings); });
    folder.publish();
    if (!output.quiet)
        std::cout << tallyOf(findings) << " The report is " << (output.folder / "report.html").string()
                  << '\n';
    return std::ranges::any_of(findings, &verification::Finding::isBad) ? ExitStatus::Failure
                                                                        : ExitStatus::Done;
}

}  // namespace throng::cli
