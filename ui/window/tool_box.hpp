#pragma once

#include <QLineEdit>
#include <QMenu>
#include <QToolBar>
#include <memory>

#include "ui/panels/controls.hpp"
#include "ui/view/plan_view.hpp"

namespace throng::gui {

/// Owns the tools. As a widget it is the strip above the plan, with the tool's hint, its settings and the
/// field for typed dimensions.
class ToolBox : public QWidget {
public:
    /// Adds a button for each tool to `bar` and `menu`.
    ToolBox(Workspace& workspace, ToolSettings& settings, PlanView& view, QToolBar& bar, QMenu& menu);

private:
    void addTools(QToolBar& bar, QMenu& menu);
    void addSettings(QBoxLayout& row);
    void connectTyping();
    void showHint(const QString& refusal);

    Workspace& workspace_;
    ToolSettings& settings_;
    PlanView& view_;
    std::vector<std::unique_ptr<Tool>> tools_;
    Tool* tool_ = nullptr;
    QLabel* hint_ = makeNote();
    QLineEdit* typed_ = new QLineEdit;
    QComboBox* shape_ = new QComboBox;
    QLabel* sizeLabel_ = new QLabel;
    NumberBox* size_ = new NumberBox({0.01, 100, "m"}, 0.1);
    double* sizeSetting_ = nullptr;  ///< that `size_` stands for with this tool
};

}  // namespace throng::gui
