#include "ui/view/sheet_view.hpp"

#include <QPainter>
#include <utility>

#include "ui/render/sheet.hpp"
#include "ui/view/screen.hpp"

namespace throng::gui {

QImage pictureFor(const QWidget& widget, const Painting& painting) {
    const QSize pixels = widget.size() * widget.devicePixelRatio();
    render::Sheet sheet({pixels.width(), pixels.height()}, kPixelsPerPoint * widget.devicePixelRatio(),
                        paletteOf(widget));
    painting(sheet, Point(widget.width(), widget.height()) / kPixelsPerPoint);
    QImage picture =
        QImage(sheet.pixels().data(), pixels.width(), pixels.height(), QImage::Format_RGB32).copy();
    picture.setDevicePixelRatio(widget.devicePixelRatio());
    return picture;
}

SheetView::SheetView(Painting painting) : painting_(std::move(painting)) {
    setMinimumSize(700, 260);
}

Point SheetView::canvasSize() const {
    return Point(width(), height()) / kPixelsPerPoint;
}

Point SheetView::toCanvas(const QPointF& position) const {
    return Point(position.x(), height() - position.y()) / kPixelsPerPoint;
}

void SheetView::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).drawImage(0, 0, pictureFor(*this, painting_));
}

}  // namespace throng::gui
