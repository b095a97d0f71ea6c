#include "ui/view/preview_view.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/render/sheet.hpp"
#include "ui/view/screen.hpp"

namespace throng::gui {

PreviewView::PreviewView(double keyWidth) : keyWidth_(keyWidth) {
    setMinimumSize(560, 360);
    setToolTip("The wheel zooms, a drag pans, and a double click shows it all");
}

void PreviewView::display(Painter painter, const Box& extent) {
    const bool alike = (extent.min() - extent_.min()).norm() + (extent.max() - extent_.max()).norm() <
                       extent.diagonal().norm() / 10;
    if (!alike) {
        shift_.setZero();
        zoom_ = 1;
    }
    extent_ = extent;
    painter_ = std::move(painter);
    redraw();
}

render::Viewport PreviewView::viewport() const {
    const Point size = Point(width(), height()) / kPixelsPerPoint;
    const auto whole = render::Viewport::fitting({Point(150, 104), size - Point(keyWidth_, 24)}, extent_, 56);
    return {whole.frame, whole.centre + shift_, whole.scale * zoom_};
}

Point PreviewView::placeOf(const QPointF& position) const {
    return viewport().toMetres(Point(position.x(), height() - position.y()) / kPixelsPerPoint);
}

void PreviewView::redraw() {
    if (!painter_ || extent_.isEmpty()) return;
    worker_.queue([this, painter = painter_, view = viewport(), ratio = devicePixelRatio(),
                   pixels = size() * devicePixelRatio(),
                   colours = paletteOf(*this)](const Worker::Context& context) {
        render::Sheet sheet({pixels.width(), pixels.height()}, kPixelsPerPoint * ratio, colours);
        painter(sheet, view);
        QImage picture =
            QImage(sheet.pixels().data(), pixels.width(), pixels.height(), QImage::Format_RGB32).copy();
        picture.setDevicePixelRatio(ratio);
        context.post([this, picture] {
            picture_ = picture;
            update();
        });
    });
}

void PreviewView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), QColor::fromRgb(paletteOf(*this).paper));
    painter.drawImage(0, 0, picture_);
}

void PreviewView::resizeEvent(QResizeEvent* /*event*/) {
    redraw();
}

void PreviewView::wheelEvent(QWheelEvent* event) {
    if (extent_.isEmpty()) return;
    const Point before = placeOf(event->position());
    zoom_ = std::clamp(zoom_ * std::pow(1.25, event->angleDelta().y() / 120.0), 0.25, 200.0);
    shift_ += before - placeOf(event->position());
    redraw();
}

void PreviewView::mousePressEvent(QMouseEvent* event) {
    held_ = placeOf(event->position());
}

void PreviewView::mouseMoveEvent(QMouseEvent* event) {
    if (extent_.isEmpty()) return;
    shift_ += held_ - placeOf(event->position());
    redraw();
}

void PreviewView::mouseDoubleClickEvent(QMouseEvent* event) {
    shift_.setZero();
    zoom_ = 1;
    held_ = placeOf(event->position());
    redraw();
}

}  // namespace throng::gui
