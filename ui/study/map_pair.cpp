#include "ui/study/map_pair.hpp"

#include <QMouseEvent>
#include <algorithm>
#include <utility>

namespace throng::gui {

MapPair::MapPair()
    : SheetView([this](render::Canvas& canvas, const Point&) {
          for (std::size_t pane = 0; pane < figures_.size(); ++pane)
              painters_.at(pane).paint(canvas, figures_[pane], layoutOf(pane));
      }) {
    setAccessibleName("Maps");
    setCursor(Qt::OpenHandCursor);
}

void MapPair::showFigures(std::vector<render::Figure> figures) {
    figures_ = std::move(figures);
    update();
}

render::Layout MapPair::layoutOf(std::size_t pane) const {
    const Point size(canvasSize().x() / static_cast<double>(figures_.size()), canvasSize().y());
    const Point offset(static_cast<double>(pane) * size.x(), 0);
    render::Layout layout = render::compactLayout(size, figures_[pane].plan->extent);
    layout.plan = {layout.plan.frame.translated(offset), layout.plan.centre + shift_,
                   layout.plan.scale * zoom_};
    layout.key += offset;
    layout.right += offset.x();
    return layout;
}

void MapPair::mousePressEvent(QMouseEvent* event) {
    held_ = toCanvas(event->position());
}

void MapPair::mouseMoveEvent(QMouseEvent* event) {
    if (figures_.empty()) return;
    const Point at = toCanvas(event->position());
    shift_ += (std::exchange(held_, at) - at) / layoutOf(0).plan.scale;
    update();
}

void MapPair::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    shift_.setZero();
    zoom_ = 1;
    update();
}

void MapPair::wheelEvent(QWheelEvent* event) {
    if (figures_.empty()) return;
    const Point at = toCanvas(event->position());
    const std::size_t pane = 2 * at.x() > canvasSize().x() ? figures_.size() - 1 : 0;
    const Point before = layoutOf(pane).plan.toMetres(at);
    zoom_ = std::clamp(zoom_ * std::pow(1.25, event->angleDelta().y() / 120.0), 0.5, 200.0);
    shift_ += before - layoutOf(pane).plan.toMetres(at);
    update();
}

}  // namespace throng::gui
