#include "ui/jobs/import_trial.hpp"

#include <algorithm>

#include "core/scenario/names.hpp"
#include "ui/document/underlay.hpp"
#include "ui/jobs/wording.hpp"

namespace throng::gui {
namespace {

QString asSentence(const std::string& text) {
    return QString::fromStdString(detail::capitalised(text));
}

/// The import's own advice on exits is for those who edit the file.
QStringList warningsOf(const imports::ImportedPlan& plan) {
    const bool hasShutDoors =
        !plan.outerDoors.empty() ||
        std::ranges::any_of(plan.levels, [](const auto& level) { return !level.outerDoors.empty(); });
    QStringList texts;
    for (const Problem& warning : plan.warnings) {
        if (warning.kind != Problem::Kind::NoExit) {
            texts << asSentence(lineInWindow(warning));
        } else if (!hasShutDoors) {
            texts.prepend("There is no exit. After the import, put one in a wall with the Exit tool.");
        } else {
            texts.prepend(
                "There is no exit. Tick “Make exits of the outer doors”, or use the Exit tool after the "
                "import.");
        }
    }
    return texts;
}

void adopt(ImportTrial& trial, const imports::Drawing& drawing, imports::ImportedPlan plan) {
    trial.preview = std::make_shared<render::ImportPreview>(plan);
    // Under one of several levels, it would show the walls of the others too.
    const auto scale = trial.options.scale ? trial.options.scale : scaleOfImport(drawing, plan);
    if (scale && !drawing.model && trial.survey.levels.empty())
        plan.scenario.background = underlayOf(drawing, *scale);
    for (const imports::LayerReport& layer : plan.layers) {
        if (!drawing.model && trial.options.layers.empty() && layer.takenAs == "walls")
            trial.wallLayers.push_back(layer.name);
    }
    trial.scenario = std::move(plan.scenario);
    trial.layers = std::move(plan.layers);
    trial.summary = asSentence(plan.summary);
    trial.warnings = warningsOf(plan);
    for (const std::string& assumption : plan.assumptions) trial.assumptions << asSentence(assumption);
}

}  // namespace

ImportTrial tryImport(const imports::Drawing& drawing, imports::PlanOptions options, bool maySuggest) {
    ImportTrial trial{.options = options, .survey = surveyOf(drawing, options), .wallLayers = options.layers};
    if (std::ranges::count(trial.survey.levels, options.level) == 0) trial.options.level = "";
    try {
        adopt(trial, drawing, importPlan(drawing, trial.options));
    } catch (const InputError& error) {
        const bool unchosen = options.layers.empty() && !trial.survey.layers.empty() &&
                              error.problems().front().blames(Setting::Layers);
        trial.refusal =
            unchosen ? "Tick the layers that hold the walls." : asSentence(messageOf(error).toStdString());
        if (!unchosen || !maySuggest) return trial;
        for (const imports::LayerChoice& layer : trial.survey.layers) {
            if (layer.suggested) options.layers.push_back(layer.name);
        }
        if (!options.layers.empty()) return tryImport(drawing, options, false);
    }
    return trial;
}

}  // namespace throng::gui
