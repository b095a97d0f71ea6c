#pragma once

#include <QTreeWidget>
#include <QWidget>

#include "ui/jobs/results.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {

/// The outcome of the run, the use of each exit, and the figures of the chosen person.
class ResultsPanel : public QWidget {
public:
    explicit ResultsPanel(const Results& results);

private:
    void showRun();
    void showPerson();

    const Results& results_;
    QLabel* outcome_ = makeNote();
    QTreeWidget* exits_ = new QTreeWidget;
    QLabel* notes_ = makeNote();
    QLabel* personTitle_ = makeNote();
    QLabel* wishes_ = makeNote();
    QFormLayout* personRows_ = nullptr;
};

}  // namespace throng::gui
