#pragma once

#include <QImage>
#include <QWidget>
#include <functional>

#include "ui/render/canvas.hpp"

namespace throng::gui {

/// Paints on a canvas of `size` points.
using Painting = std::function<void(render::Canvas&, const Point& size)>;

/// As large as the widget, in its theme, and drawn as files are.
QImage pictureFor(const QWidget& widget, const Painting& painting);

/// Shows a painting, which it repeats whenever it is updated.
class SheetView : public QWidget {
public:
    explicit SheetView(Painting painting);

    [[nodiscard]] Point canvasSize() const;
    [[nodiscard]] Point toCanvas(const QPointF& position) const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Painting painting_;
};

}  // namespace throng::gui
