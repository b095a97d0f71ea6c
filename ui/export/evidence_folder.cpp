#include "ui/export/evidence_folder.hpp"

#include <format>
#include <sstream>

#include "analysis/evidence/sections.hpp"
#include "report_templates.hpp"
#include "ui/export/evidence_pictures.hpp"
#include "ui/export/html.hpp"
#include "ui/export/pdf.hpp"

namespace throng::exports {
namespace {

using evidence::Block;

/// The others hold numbers, and stand to the right.
std::vector<bool> columnsOfWords(const Block& table) {
    std::vector<bool> words(table.items.size(), true);
    for (std::size_t column = 1; column < words.size(); ++column) {
        const auto isWord = [=](const Block::Row& row) {
            return row[column] != "–" && row[column].find_first_not_of("0123456789.-*") != std::string::npos;
        };
        words[column] = table.rows.front()[column].empty() || std::ranges::any_of(table.rows, isWord);
    }
    return words;
}

/// `evidence` is null for a page without pictures.
nlohmann::json pageOf(const evidence::Dossier& dossier, const evidence::Evidence* evidence) {
    constexpr std::array kKinds{"paragraph", "verdict", "caution", "note",
                                "heading",   "list",    "table",   "pictures"};
    nlohmann::json page{{"title", dossier.title}, {"imprint", dossier.imprint}, {"paged", false}};
    for (const evidence::Section& section : dossier.sections) {
        nlohmann::json blocks = nlohmann::json::array();
        for (const Block& block : section.blocks) {
            nlohmann::json entry{{"kind", kKinds.at(static_cast<std::size_t>(block.kind))},
                                 {"text", block.text},
                                 {"items", block.items},
                                 {"rows", block.rows}};
            if (block.kind == Block::Kind::Table) entry["words"] = columnsOfWords(block);
            if (block.kind == Block::Kind::Pictures) {
                if (evidence == nullptr) continue;
                entry["pictures"] = embedded(picturesFor(block.plate, *evidence));
            }
            blocks.push_back(std::move(entry));
        }
        page["sections"].push_back({{"title", section.title}, {"blocks", std::move(blocks)}});
    }
    return page;
}

}  // namespace

std::optional<evidence::Evidence> runReport(const Scenario& scenario, const study::Settings& settings,
                                            const std::filesystem::path& folder, bool images,
                                            const study::Watcher& watcher, const Repeater& repeater) {
    std::optional<evidence::Evidence> gathered;
    const auto illustrate = [&](const std::shared_ptr<const study::Study>& study,
                                const Differences& /*differences*/, detail::OutputFolder& out) {
        watcher.progress("reports", 0, 1);
        const evidence::Evidence& evidence = gathered.emplace(evidence::gatherEvidence(study));
        const std::string file = fileOf(evidence, "scenario.json");
        const evidence::Dossier dossier = dossierOf(
            evidence, repeater ? repeater(file, settings)
                               : std::format("Open {} in Throng's window, and ask for a report of {} runs.",
                                             file, settings.runs));
        nlohmann::json page = pageOf(dossier, images ? &evidence : nullptr);
        if (watcher.stopped()) return false;
        out.write(study::kEvidenceName, [&](std::ostream& json) { writeEvidenceJson(json, evidence); });
        out.write(study::kReportName, [&](std::ostream& html) { writeHtml(html, kEvidenceTemplate, page); });
        if (!hasTypesetter()) return true;
        page["paged"] = true;
        std::ostringstream html;
        writeHtml(html, kEvidenceTemplate, page);
        out.write(study::kPdfName,
                  [&](std::ostream& pdf) { writePdf(pdf, html.str(), dossier.title, dossier.imprint); });
        return true;
    };
    if (!runInFolder(study::comparisonOf({scenario}, settings), folder, watcher, false, illustrate))
        return {};
    return gathered;
}

}  // namespace throng::exports
