#pragma once

#include <QDialog>
#include <QListWidget>

#include "core/import/plan_import.hpp"
#include "ui/jobs/worker.hpp"
#include "ui/panels/controls.hpp"
#include "ui/render/figure.hpp"

namespace throng::gui {

/// Asks for a drawing's layers and unit, and shows the plan that they give.
class PlanImportDialog : public QDialog {
public:
    PlanImportDialog(std::shared_ptr<const imports::Drawing> drawing, QWidget* parent);

    /// Needs the dialog to have been accepted.
    [[nodiscard]] const Scenario& scenario() const { return scenario_; }

private:
    void addLayers(QFormLayout& form);
    [[nodiscard]] imports::PlanOptions options() const;
    void tryOut();
    void paint(render::Canvas& canvas, const Point& size) const;

    std::shared_ptr<const imports::Drawing> drawing_;
    QListWidget* layers_ = nullptr;
    QComboBox* unit_ = nullptr;
    NumberBox* scale_ = nullptr;
    QLabel* message_ = makeNote();
    QWidget* preview_;
    QPushButton* import_ = nullptr;
    Scenario scenario_;
    std::shared_ptr<const render::PlanDrawing> plan_;  ///< null while the choices give none
    Worker worker_;
};

}  // namespace throng::gui
