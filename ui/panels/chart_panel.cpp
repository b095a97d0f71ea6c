#include "ui/panels/chart_panel.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "ui/render/clearing_chart.hpp"
#include "ui/view/screen.hpp"
#include "ui/view/sheet_view.hpp"

namespace throng::gui {

ChartPanel::ChartPanel(Results& results) : results_(results) {
    setAccessibleName("Charts");
    setMinimumSize(420, 110);
    connect(&results, &Results::timeChanged, this, [this] { update(); });
    connect(&results, &Results::fieldChanged, this, [this] {
        if (drawn_ == results_.measures()) return;
        picture_ = {};
        update();
    });
    connect(&results, &Results::changed, this, [this] {
        picture_ = {};
        update();
    });
}

void ChartPanel::draw() {
    drawn_ = results_.measures();
    picture_ = pictureFor(*this, [this](render::Canvas& canvas, const Point& size) {
        const RunRecord& record = *results_.recording()->record;
        const bool clearing = drawn_ && !drawn_->storeys.empty();
        const Point whole(size.x() * (clearing ? 0.66 : 1), size.y());
        if (clearing) render::paintClearing(canvas, {Point(whole.x(), 0), size}, record, *drawn_);
        const double split = 0.42 * whole.x();
        const std::vector<render::Chart>& charts = results_.recording()->charts;
        plots_ = {paintChart(canvas, {Point(-20, 0), Point(split, whole.y())}, charts[0]),
                  paintChart(canvas, {Point(split - 30, 0), whole}, charts[1])};
    });
}

void ChartPanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const render::Palette& colours = paletteOf(*this);
    painter.fillRect(rect(), QColor(colours.paper));
    if (!results_.recording()) {
        painter.setPen(QColor(colours.faintInk));
        painter.drawText(rect(), Qt::AlignCenter,
                         "A run shows here how many people are inside, and the flow at each exit.");
        return;
    }
    if (picture_.size() != size() * devicePixelRatio()) draw();
    painter.setOpacity(results_.isStale() ? 0.3 : 1);
    painter.drawImage(0, 0, picture_);
    painter.setPen(QPen(QColor(render::kAccent), 1.5));
    for (const render::Plot& plot : plots_) {
        const Box frame(plot.frame.min() * kPixelsPerPoint, plot.frame.max() * kPixelsPerPoint);
        const double x = frame.min().x() + frame.sizes().x() * std::min(1.0, results_.time() / plot.seconds);
        painter.drawLine(QLineF(x, height() - frame.min().y(), x, height() - frame.max().y()));
    }
}

void ChartPanel::mouseMoveEvent(QMouseEvent* event) {
    if (plots_.empty() || results_.isStale()) return;
    const double x = event->position().x() / kPixelsPerPoint;
    if (event->type() != QEvent::MouseMove)
        held_ = 2 * x > plots_[0].frame.max().x() + plots_[1].frame.min().x() ? 1 : 0;
    const render::Plot& plot = plots_[held_];
    results_.setTime(plot.seconds * (x - plot.frame.min().x()) / plot.frame.sizes().x());
}

void ChartPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) picture_ = {};
}

}  // namespace throng::gui
