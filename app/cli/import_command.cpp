#include <iostream>

#include "analysis/export/atomic_file.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/results.hpp"
#include "core/scenario/scenario_file.hpp"

namespace throng::cli {

ExitStatus importCommand(const std::filesystem::path& plan, const imports::PlanOptions& options,
                         const OutputArguments& output) {
    const std::filesystem::path file = absolute(output.folder);
    if (weakly_canonical(file) == weakly_canonical(absolute(plan)))
        throw InputError("--out", "would replace the plan itself");
    const imports::ImportedPlan imported = importPlan(imports::readDrawing(plan), options);
    create_directories(file.parent_path());
    detail::AtomicFile scenario(file);
    scenario.write([&](std::ostream& out) { out << toJson(imported.scenario); });
    scenario.commit();
    printWarnings(imported.warnings);
    // Even with --quiet, since a wrong size is the commonest fault of an import.
    std::cout << imported.summary << '\n';
    if (!output.quiet) std::cout << "Wrote " << output.folder.string() << '\n';
    return ExitStatus::Done;
}

}  // namespace throng::cli
