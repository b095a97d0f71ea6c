#pragma once

#include <QListView>
#include <QSplitter>
#include <QStringListModel>

#include "ui/panels/form.hpp"

namespace throng::gui {

/// The parts of the scenario, and the properties of the selected one.
class PlanPanel : public QSplitter {
public:
    explicit PlanPanel(Document& document);

private:
    void follow();

    Document& document_;
    std::vector<Item> items_;
    QStringListModel labels_;
    QListView* list_ = new QListView;
    QWidget* holder_ = new QWidget;
    Form* form_ = nullptr;
    std::string build_;
    bool following_ = false;
};

}  // namespace throng::gui
