#pragma once

#include <QImage>
#include <QWidget>
#include <functional>

#include "ui/jobs/worker.hpp"
#include "ui/render/canvas.hpp"
#include "ui/render/viewport.hpp"

namespace throng::gui {

/// Shows a drawing that may be slow to paint, and so paints it in the background. The wheel zooms, a drag
/// pans, and a double click shows it all again.
class PreviewView : public QWidget {
public:
    /// It is called on another thread, so it must own all that it uses.
    using Painter = std::function<void(render::Canvas&, const render::Viewport&)>;

    /// `keyWidth` is the points that painters need to the right of their frame.
    explicit PreviewView(double keyWidth);

    /// Keeps the camera while the extent stays about the same.
    void display(Painter painter, const Box& extent);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] render::Viewport viewport() const;
    [[nodiscard]] Point placeOf(const QPointF& position) const;
    void redraw();

    double keyWidth_;
    Painter painter_;
    Box extent_;
    Point shift_ = Point::Zero();  ///< from the extent's middle
    double zoom_ = 1;
    Point held_ = Point::Zero();
    QImage picture_;
    Worker worker_;
};

}  // namespace throng::gui
