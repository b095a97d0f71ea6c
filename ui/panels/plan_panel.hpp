#pragma once

#include <QSplitter>

#include "ui/panels/form_view.hpp"

namespace throng::gui {

/// The parts of the scenario, and the properties of the selected ones.
class PlanPanel : public QSplitter {
public:
    explicit PlanPanel(Document& document);

private:
    void follow();
    void summarise();

    Document& document_;
    QLabel* summary_ = makeNote();
    QComboBox* kinds_ = makeChoice({});
    QVBoxLayout* column_ = nullptr;
    FormView* form_ = nullptr;
    std::string build_;
};

}  // namespace throng::gui
