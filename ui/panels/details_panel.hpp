#pragma once

#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include "ui/jobs/probe.hpp"
#include "ui/panels/time_chart.hpp"

namespace throng::gui {

/// The figures and curves of the person, door, room or cell that was clicked.
class DetailsPanel : public QWidget {
public:
    DetailsPanel(Probe& probe, Results& results);

private:
    void showSubject();
    void showFigures();
    [[nodiscard]] std::vector<render::Plot> plot(render::Canvas& canvas, const Point& size) const;

    const Probe& probe_;
    const Results& results_;
    QTreeWidget* figures_ = new QTreeWidget;
    QPushButton* cancel_ = new QPushButton("Cancel");
    QLabel* problem_;
    TimeChart* curves_;
};

}  // namespace throng::gui
