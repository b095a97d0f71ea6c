#pragma once

#include <QWidget>

#include "ui/jobs/results.hpp"
#include "ui/panels/controls.hpp"
#include "ui/panels/figure_table.hpp"

namespace throng::gui {

/// The outcome of the run, the use of each exit, door, stair, lift, room, level and refuge, and the figures
/// of the chosen person.
class ResultsPanel : public QWidget {
public:
    explicit ResultsPanel(const Results& results);

private:
    void showRun();
    void showTables();
    void showPerson();

    const Results& results_;
    QLabel* outcome_ = makeNote();
    FigureTable* exits_;
    FigureTable* doors_;
    FigureTable* rooms_;
    FigureTable* levels_;
    FigureTable* refuges_;
    QLabel* notes_ = makeNote();
    QLabel* personTitle_ = makeNote();
    QLabel* wishes_ = makeNote();
    QFormLayout* personRows_ = nullptr;
};

}  // namespace throng::gui
