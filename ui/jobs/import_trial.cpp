#include "ui/jobs/import_trial.hpp"

#include <QRegularExpression>
#include <algorithm>

#include "core/scenario/names.hpp"
#include "ui/document/underlay.hpp"
#include "ui/jobs/worker.hpp"

namespace throng::gui {
namespace {

/// The import speaks of flags, and the dialog has fields.
QString withoutFlags(const std::string& text) {
    static const std::vector<std::pair<QRegularExpression, QString>> fields{
        {QRegularExpression(R"(--unit (\S+) gives)"), "in \\1 it measures"},
        {QRegularExpression(R"(--exits auto\b)"), "“Make exits of the outer doors”"},
        {QRegularExpression(R"(--unit\b)"), "“Unit”"},
        {QRegularExpression(R"(--level\b)"), "“Level”"},
        {QRegularExpression(R"(--scale\b)"), "“A pixel is”"},
        {QRegularExpression(R"(--layers\b)"), "the ticks under “Layers”"}};
    QString plain = QString::fromStdString(detail::capitalised(text));
    for (const auto& [flag, field] : fields) plain.replace(flag, field);
    return plain.replace(". in ", ". In ");
}

QStringList withoutFlags(const std::vector<std::string>& texts) {
    QStringList plain;
    for (const std::string& text : texts) plain << withoutFlags(text);
    return plain;
}

/// The import's own advice is for those who edit the file.
void adviseOnExits(imports::ImportedPlan& plan) {
    if (!plan.scenario.exits.empty()) return;
    std::erase_if(plan.warnings,
                  [](const std::string& text) { return text.starts_with("there is no exit"); });
    plan.warnings.insert(plan.warnings.begin(),
                         plan.outerDoors.empty()
                             ? "there is no exit. After the import, put one in a wall with the Exit tool."
                             : "there is no exit. Tick --exits auto, or use the Exit tool after the import.");
}

void adopt(ImportTrial& trial, const imports::Drawing& drawing, imports::ImportedPlan plan) {
    adviseOnExits(plan);
    trial.preview = std::make_shared<render::ImportPreview>(plan);
    // Under one of several levels, it would show the walls of the others too.
    const auto scale = trial.options.scale ? trial.options.scale : scaleOfImport(drawing, plan);
    if (scale && trial.survey.levels.empty()) plan.scenario.background = underlayOf(drawing, *scale);
    for (const imports::LayerReport& layer : plan.layers) {
        if (trial.options.layers.empty() && layer.takenAs == "walls") trial.wallLayers.push_back(layer.name);
    }
    trial.scenario = std::move(plan.scenario);
    trial.layers = std::move(plan.layers);
    trial.summary = withoutFlags(plan.summary);
    trial.warnings = withoutFlags(plan.warnings);
    trial.assumptions = withoutFlags(plan.assumptions);
}

}  // namespace

ImportTrial tryImport(const imports::Drawing& drawing, imports::PlanOptions options, bool maySuggest) {
    ImportTrial trial{.options = options, .survey = surveyOf(drawing, options), .wallLayers = options.layers};
    if (const auto& levels = trial.survey.levels; std::ranges::count(levels, options.level) == 0)
        trial.options.level = levels.empty() ? "" : levels.front();
    try {
        adopt(trial, drawing, importPlan(drawing, trial.options));
    } catch (const InputError& error) {
        const bool unchosen = options.layers.empty() && !trial.survey.layers.empty() &&
                              error.problems().front().place == "--layers";
        trial.refusal =
            unchosen ? "Tick the layers that hold the walls." : withoutFlags(messageOf(error).toStdString());
        if (!unchosen || !maySuggest) return trial;
        for (const imports::LayerChoice& layer : trial.survey.layers) {
            if (layer.suggested) options.layers.push_back(layer.name);
        }
        if (!options.layers.empty()) return tryImport(drawing, options, false);
    }
    return trial;
}

}  // namespace throng::gui
