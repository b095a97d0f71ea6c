#pragma once

#include <QStringList>
#include <memory>

#include "core/import/plan_import.hpp"
#include "ui/render/import_preview.hpp"

namespace throng::gui {

/// What one set of choices makes of a drawing, in words for the window.
struct ImportTrial {
    imports::PlanOptions options;  ///< without a level that the drawing lacks
    imports::DrawingSurvey survey;
    std::vector<std::string> wallLayers;  ///< those chosen, or else those that the import took by itself
    QString refusal;                      ///< empty if it gives a plan

    // Only if it does.
    Scenario scenario;  ///< with the drawing as its background
    std::shared_ptr<const render::ImportPreview> preview;
    std::vector<imports::LayerReport> layers;
    QString summary;
    QStringList warnings;
    QStringList assumptions;
};

/// With `maySuggest`, layers that look like walls stand in for a choice that the import would ask for.
ImportTrial tryImport(const imports::Drawing& drawing, imports::PlanOptions options, bool maySuggest);

}  // namespace throng::gui
