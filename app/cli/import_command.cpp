#include <iostream>

#include "analysis/export/atomic_file.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/flags.hpp"
#include "app/cli/results.hpp"
#include "core/scenario/scenario_file.hpp"
#include "ui/render/import_preview.hpp"

namespace throng::cli {
namespace {

bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& other) {
    return weakly_canonical(absolute(one)) == weakly_canonical(absolute(other));
}

void checkPreview(const std::filesystem::path& preview, const std::filesystem::path& plan,
                  const std::filesystem::path& scenario) {
    try {
        render::checkPreviewName(preview);
    } catch (const InputError& error) {
        throw InputError("--preview", error.problems().front().message);
    }
    if (isSameFile(preview, plan)) throw InputError("--preview", "would replace the plan itself");
    if (isSameFile(preview, scenario)) throw InputError("--preview", "would replace the scenario");
}

void printImport(const imports::ImportedPlan& imported, bool isModel, bool quiet) {
    printWarnings(imported.warnings);
    // Even with --quiet, since a wrong size is the commonest fault of an import.
    std::cout << imported.summary << '\n';
    if (quiet) return;
    if (!imported.assumptions.empty()) std::cout << "Assumed:\n";
    for (const std::string& assumption : imported.assumptions) std::cout << "  " << assumption << '\n';
    std::cout << (isModel ? "Elements by type:\n" : "Entities by layer:\n");
    for (const imports::LayerReport& layer : imported.layers) std::cout << "  " << textOf(layer) << '\n';
}

}  // namespace

ExitStatus importCommand(const std::filesystem::path& plan, const imports::PlanOptions& options,
                         std::filesystem::path preview, const OutputArguments& output) {
    const std::filesystem::path file = absolute(output.folder);
    if (isSameFile(file, plan)) throw InputError("--out", "would replace the plan itself");
    if (preview.empty()) preview = std::filesystem::path(output.folder).replace_extension(".preview.png");
    if (!output.noImages) checkPreview(preview, plan, file);
    const imports::ImportedPlan imported = importPlan(imports::readDrawing(plan), options);

    create_directories(file.parent_path());
    detail::AtomicFile scenario(file);
    scenario.write([&](std::ostream& out) { out << toJson(imported.scenario); });
    if (!output.noImages) {
        create_directories(absolute(preview).parent_path());
        render::writeImportPreview(preview, imported);
    }
    scenario.commit();
    printImport(imported, imports::planFormatOf(plan) == imports::Drawing::Format::Ifc, output.quiet);
    if (!output.quiet)
        std::cout << "Wrote " << output.folder.string() << (output.noImages ? "" : " and " + preview.string())
                  << '\n';
    return ExitStatus::Done;
}

}  // namespace throng::cli
