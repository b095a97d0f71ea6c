#include "ui/panels/chart_panel.hpp"

#include <utility>

#include "ui/render/clearing_chart.hpp"

namespace throng::gui {
namespace {

std::vector<render::Plot> plotRun(const Results& results, render::Canvas& canvas, const Point& size) {
    const Recording& recording = *results.recording();
    const std::shared_ptr<const Measures>& measures = results.measures();
    const bool clearing = measures && !measures->storeys.empty();
    const Point whole(size.x() * (clearing ? 0.66 : 1), size.y());
    const double split = 0.42 * whole.x();
    std::vector plots{paintChart(canvas, {Point(-20, 0), Point(split, whole.y())}, recording.charts[0]),
                      paintChart(canvas, {Point(split - 30, 0), whole}, recording.charts[1])};
    if (clearing)
        plots.push_back(
            render::paintClearing(canvas, {Point(whole.x(), 0), size}, *recording.record, *measures));
    return plots;
}

}  // namespace

ChartPanel::ChartPanel(Results& results) : TimeChart(results, std::bind_front(plotRun, std::cref(results))) {
    setAccessibleName("Charts");
    setMinimumSize(420, 110);
    connect(&results, &Results::fieldChanged, this, [this, &results, drawn = results.measures()]() mutable {
        if (std::exchange(drawn, results.measures()) != results.measures()) redraw();
    });
    const auto follow = [this, &results] {
        setNote(results.recording()
                    ? ""
                    : "A run shows here how many people are inside, and the flow at each exit.");
    };
    connect(&results, &Results::changed, this, follow);
    follow();
}

}  // namespace throng::gui
