#include "ui/panels/details_panel.hpp"

#include <QHeaderView>

#include "ui/panels/controls.hpp"
#include "ui/panels/probe_figures.hpp"

namespace throng::gui {

DetailsPanel::DetailsPanel(Probe& probe, Results& results)
    : probe_(probe),
      results_(results),
      problem_(makeNote()),
      curves_(new TimeChart(results, std::bind_front(&DetailsPanel::plot, this))) {
    figures_->setAccessibleName("Figures");
    figures_->setColumnCount(2);
    figures_->setHeaderHidden(true);
    figures_->setRootIsDecorated(false);
    figures_->setUniformRowHeights(true);
    figures_->setSelectionMode(QTreeWidget::NoSelection);
    figures_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    figures_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    figures_->setFixedWidth(fontMetrics().horizontalAdvance("Live level of service 00.00 persons/m²") + 70);
    figures_->header()->setStretchLastSection(false);
    figures_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    figures_->header()->resizeSection(1, fontMetrics().horizontalAdvance("00.00 persons/m²") + 18);
    curves_->setAccessibleName("Curves");
    curves_->setMinimumSize(240, 80);
    cancel_->setAccessibleName("Cancel the curves");
    cancel_->setObjectName("cancelCurves");
    problem_->setAccessibleName("Missing curves");

    // Over the chart, so that it keeps its size while a job comes and goes.
    (new QVBoxLayout(curves_))->addWidget(cancel_, 0, Qt::AlignHCenter | Qt::AlignBottom);
    auto* column = new QVBoxLayout;
    column->addWidget(curves_, 1);
    column->addWidget(problem_);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(4, 2, 0, 0);
    row->addWidget(figures_);
    row->addLayout(column, 1);

    connect(cancel_, &QPushButton::clicked, &probe, &Probe::cancel);
    connect(&probe, &Probe::changed, this, &DetailsPanel::showSubject);
    for (const auto signal : {&Results::timeChanged, &Results::fieldChanged})
        connect(&results, signal, this, &DetailsPanel::showFigures);
    showSubject();
}

void DetailsPanel::showSubject() {
    const bool hasCurves = !probe_.isBusy() && !probeCharts(probe_, results_).empty();
    QString note = probe_.isBusy() ? "Working out the curves…" : probe_.problem();
    if (!probe_.hasSubject())
        note = "After a run, click a person, a door, a room or the floor for its figures and curves.";
    curves_->setNote(hasCurves ? "" : note);
    problem_->setText(probe_.problem());
    problem_->setVisible(hasCurves && !probe_.problem().isEmpty());
    cancel_->setVisible(probe_.isBusy());
    figures_->setVisible(probe_.hasSubject());
    showFigures();
}

/// The rows stay, so that a replay does not scroll them.
void DetailsPanel::showFigures() {
    const std::vector<ProbeFigure> figures = probeFigures(probe_, results_);
    if (figures_->topLevelItemCount() != std::ssize(figures)) {
        figures_->clear();
        for (std::size_t i = 0; i < figures.size(); ++i)
            (new QTreeWidgetItem(figures_))->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    for (int i = 0; i < std::ssize(figures); ++i) {
        QTreeWidgetItem& item = *figures_->topLevelItem(i);
        const QString label = qt(figures[i].label);
        item.setText(1, qt(figures[i].value));
        if (item.text(0) == label) continue;
        QFont style = font();
        style.setBold(figures[i].value.empty());
        item.setFont(0, style);
        item.setFirstColumnSpanned(style.bold());
        item.setText(0, label);
        item.setToolTip(0, plainTip(label));
    }
}

std::vector<render::Plot> DetailsPanel::plot(render::Canvas& canvas, const Point& size) const {
    const std::vector<render::Chart> charts = probeCharts(probe_, results_);
    std::vector<render::Plot> plots;
    for (const render::Chart& chart : charts) {
        const double pitch = size.x() / static_cast<double>(charts.size());
        const double left = pitch * static_cast<double>(plots.size());
        plots.push_back(paintChart(canvas, {Point(left - 20, 0), Point(left + pitch, size.y())}, chart));
    }
    return plots;
}

}  // namespace throng::gui
