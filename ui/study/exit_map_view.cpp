#include "ui/study/exit_map_view.hpp"

#include <QMouseEvent>
#include <utility>

namespace throng::gui {

ExitMapView::ExitMapView(render::ExitMap map, std::function<void(std::size_t)> clicked)
    : SheetView([this](render::Canvas& canvas, const Point&) { map_.paint(canvas, figureLayout()); }),
      map_(std::move(map)),
      clicked_(std::move(clicked)) {
    setAccessibleName("Exit positions");
    setMouseTracking(true);
}

void ExitMapView::showMap(render::ExitMap map) {
    map_ = std::move(map);
    update();
}

render::Layout ExitMapView::figureLayout() const {
    return render::compactLayout(canvasSize(), map_.figure.plan->extent);
}

std::optional<std::size_t> ExitMapView::layoutAt(const QMouseEvent& event) const {
    return map_.layoutAt(toCanvas(event.position()), figureLayout().plan);
}

void ExitMapView::mouseMoveEvent(QMouseEvent* event) {
    setCursor(layoutAt(*event) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void ExitMapView::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto layout = layoutAt(*event); layout && event->button() == Qt::LeftButton) clicked_(*layout);
}

}  // namespace throng::gui
