#include "ui/panels/measures_panel.hpp"

#include "analysis/measures/gauge_readers.hpp"
#include "ui/panels/controls.hpp"
#include "ui/panels/time_chart.hpp"
#include "ui/render/measure_plots.hpp"

namespace throng::gui {

MeasuresPanel::MeasuresPanel(Results& results) {
    QLabel* text = makeNote();
    text->setAccessibleName("Measures");
    text->setAlignment(Qt::AlignTop);
    QComboBox* plot =
        makeChoice({"Crossings over time", "Density over time", "Speed over time", "Fundamental diagram"});
    plot->setAccessibleName("Plot");
    const auto offered = [&results] {
        return results.measures() && !results.isStale() ? render::plotsFor(*results.measures())
                                                        : std::vector<render::MeasurePlot>();
    };
    auto* view = new TimeChart(results, [=, &results](render::Canvas& canvas, const Point& size) {
        const auto chosen = static_cast<render::MeasurePlot>(plot->currentIndex());
        const auto overTime = std::ranges::count(offered(), chosen) > 0
                                  ? paintPlot(canvas, {Point::Zero(), size}, *results.measures(), chosen)
                                  : std::nullopt;
        return overTime ? std::vector{*overTime} : std::vector<render::Plot>();
    });
    view->setAccessibleName("Measured values");
    view->setMinimumSize(320, 110);
    auto* column = new QVBoxLayout;
    column->addWidget(plot);
    column->addWidget(scrolling(text), 1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(4, 2, 0, 0);
    row->addLayout(column, 1);
    row->addWidget(view, 2);

    const auto follow = [=, &results] {
        QStringList lines;
        if (results.measures() && results.fields() && !results.isStale()) {
            for (const std::string& line : detail::describeMeasures(*results.measures(), *results.fields()))
                lines << qt(line);
        }
        text->setText(lines.isEmpty() ? "Draw a line or an area to measure a finished run there."
                                      : lines.join('\n'));
        const std::vector<render::MeasurePlot> plots = offered();
        if (!plots.empty() &&
            std::ranges::count(plots, static_cast<render::MeasurePlot>(plot->currentIndex())) == 0)
            plot->setCurrentIndex(static_cast<int>(plots.front()));
        plot->setEnabled(plots.size() > 1);
        view->redraw();
    };
    for (const auto signal : {&Results::changed, &Results::fieldChanged})
        connect(&results, signal, this, follow);
    connect(plot, &QComboBox::activated, this, follow);
    follow();
}

}  // namespace throng::gui
