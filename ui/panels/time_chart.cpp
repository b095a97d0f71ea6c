#include "ui/panels/time_chart.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <utility>

#include "ui/view/screen.hpp"
#include "ui/view/sheet_view.hpp"

namespace throng::gui {

TimeChart::TimeChart(Results& results, Plotting plotting)
    : results_(results), plotting_(std::move(plotting)) {
    connect(&results, &Results::timeChanged, this, [this] { update(); });
}

void TimeChart::redraw() {
    picture_ = {};
    update();
}

void TimeChart::setNote(const QString& note) {
    note_ = note;
    redraw();
}

void TimeChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const render::Palette& colours = paletteOf(*this);
    painter.fillRect(rect(), QColor(colours.paper));
    if (!note_.isEmpty() || !results_.recording()) {
        plots_.clear();
        painter.setPen(QColor(colours.faintInk));
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, note_);
        return;
    }
    if (picture_.size() != size() * devicePixelRatio()) {
        picture_ = pictureFor(*this, [this](render::Canvas& canvas, const Point& points) {
            plots_ = plotting_(canvas, points);
        });
    }
    painter.setOpacity(results_.isStale() ? 0.3 : 1);
    painter.drawImage(0, 0, picture_);
    painter.setPen(QPen(QColor(render::kAccent), 1.5));
    // A run ends between two frames, and a plot may end with the earlier. One that goes on is ahead of its
    // plots.
    const double slack = results_.isFinished() ? results_.recording()->record->frameInterval : INFINITY;
    for (const render::Plot& plot : plots_) {
        if (results_.time() < plot.start - slack || results_.time() > plot.seconds + slack) continue;
        const Box frame(plot.frame.min() * kPixelsPerPoint, plot.frame.max() * kPixelsPerPoint);
        const double share =
            std::clamp((results_.time() - plot.start) / (plot.seconds - plot.start), 0.0, 1.0);
        const double x = frame.min().x() + frame.sizes().x() * share;
        painter.drawLine(QLineF(x, height() - frame.min().y(), x, height() - frame.max().y()));
    }
}

void TimeChart::mousePressEvent(QMouseEvent* event) {
    const Point at = Point(event->position().x(), height() - event->position().y()) / kPixelsPerPoint;
    const auto distance = [&](const render::Plot& plot) { return plot.frame.exteriorDistance(at); };
    held_ = std::ranges::min_element(plots_, {}, distance) - plots_.begin();
    mouseMoveEvent(event);
}

void TimeChart::mouseMoveEvent(QMouseEvent* event) {
    if (held_ >= plots_.size() || results_.isStale()) return;
    const render::Plot& plot = plots_[held_];
    const double x = event->position().x() / kPixelsPerPoint;
    const double share = std::clamp((x - plot.frame.min().x()) / plot.frame.sizes().x(), 0.0, 1.0);
    results_.setTime(std::lerp(plot.start, plot.seconds, share));
}

void TimeChart::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) redraw();
}

}  // namespace throng::gui
