#pragma once

#include <QCheckBox>
#include <QDialog>

#include "ui/jobs/import_trial.hpp"
#include "ui/panels/controls.hpp"
#include "ui/panels/layer_list.hpp"
#include "ui/view/preview_view.hpp"

namespace throng::gui {

/// Asks for a drawing's layers, unit and level, and shows what the import makes of it.
class PlanImportDialog : public QDialog {
public:
    PlanImportDialog(std::shared_ptr<const imports::Drawing> drawing, QWidget* parent);

    /// Needs the dialog to have been accepted.
    [[nodiscard]] const Scenario& scenario() const { return scenario_; }

private:
    QWidget* makeChoices();
    [[nodiscard]] imports::PlanOptions options() const;
    void tryOut();
    void display(const ImportTrial& trial);
    void showDrawing(const std::vector<std::string>& ticked);

    std::shared_ptr<const imports::Drawing> drawing_;
    QFormLayout* form_ = nullptr;
    QComboBox* unit_ = nullptr;   ///< for lines
    NumberBox* scale_ = nullptr;  ///< for pixels
    QComboBox* level_ = makeChoice({});
    NumberBox* areaPerPerson_ = new NumberBox(detail::kAreaPerPersonRange, 0.5);
    QCheckBox* autoExits_ = new QCheckBox("Make exits of the outer doors");
    LayerList* layers_ = new LayerList;
    QLabel* message_ = makeNote();
    QLabel* status_ = makeNote();
    PreviewView* preview_ = new PreviewView(render::ImportPreview::kKeyWidth);
    QPushButton* import_ = nullptr;
    bool layersChosen_ = false;  ///< by the user
    Scenario scenario_;
    Worker worker_;
};

}  // namespace throng::gui
