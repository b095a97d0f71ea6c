#pragma once

#include <QVTKOpenGLNativeWidget.h>

#include "ui/scene/pair_scene.hpp"
#include "ui/view/repainter.hpp"

namespace throng::gui {

/// The page of two runs and their difference. The pointer moves the one camera from any panel, as it does in
/// the plan's view and in the 3D view.
class PairView : public QVTKOpenGLNativeWidget {
    Q_OBJECT

public:
    PairView();

    void setScene(const scene::PairScene& scene);

    [[nodiscard]] const scene::PairCamera& camera() const { return camera_; }
    [[nodiscard]] const scene::PairPainter& painter() const { return painter_; }

    void fit();

    /// About the middle of the panels.
    void zoom(double factor);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    [[nodiscard]] bool isBlank() const { return painter_.layout().frames.empty(); }
    [[nodiscard]] bool isInSpace() const { return !painter_.scene().scenes.empty(); }
    [[nodiscard]] double pixelsPerPoint() const;
    [[nodiscard]] Point toCanvas(const QPointF& position) const;
    [[nodiscard]] render::Viewport planIn(std::size_t panel) const;
    void zoomAbout(std::size_t panel, const Point& fixed, double factor);
    scene::Paper prepare();

    scene::PairScene scene_;
    scene::PairCamera camera_;
    scene::PairPainter painter_{3};
    QPointF held_;
    Repainter repainter_;
};

}  // namespace throng::gui
