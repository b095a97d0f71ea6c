#include "ui/jobs/import_trial.hpp"

#include <algorithm>

#include "core/scenario/names.hpp"
#include "ui/document/underlay.hpp"
#include "ui/jobs/worker.hpp"

namespace throng::gui {
namespace {

/// The import speaks of flags, and the dialog has fields.
QString withoutFlags(const std::string& text) {
    return QString::fromStdString(detail::capitalised(text)).replace("--unit ", "");
}

QStringList withoutFlags(const std::vector<std::string>& texts) {
    QStringList plain;
    for (const std::string& text : texts) plain << withoutFlags(text);
    return plain;
}

void adopt(ImportTrial& trial, const imports::Drawing& drawing, imports::ImportedPlan plan) {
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
