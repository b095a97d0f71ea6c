#pragma once

#include <QVTKOpenGLNativeWidget.h>

#include "ui/jobs/scene_job.hpp"
#include "ui/jobs/workspace.hpp"
#include "ui/view/repainter.hpp"

namespace throng::gui {

/// What the plan's view shows, for all levels and in perspective. A drag orbits, a drag with the right button
/// or with Shift pans, the wheel zooms, and a click chooses a person.
class SpaceView : public QVTKOpenGLNativeWidget {
    Q_OBJECT

public:
    explicit SpaceView(Workspace& workspace);

    [[nodiscard]] const scene::Perspective& perspective() const { return perspective_; }
    void setPerspective(const scene::Perspective& perspective);

    /// Without the names of storeys that the building does not have.
    [[nodiscard]] scene::Perspective shownPerspective() const;

    /// From the bottom up; none without levels.
    [[nodiscard]] std::vector<std::string> storeyNames() const;

    [[nodiscard]] const scene::Stage& stage() const { return stage_; }

    void fit();
    void zoom(double factor);

    /// Repaints once control is back with the event loop.
    void refresh();

signals:
    void perspectiveChanged();

    /// Another building is on show.
    void built();
    void painted();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    [[nodiscard]] Point toCanvas(const QPointF& position) const;
    [[nodiscard]] render::Layout figureLayout() const;
    void follow();
    scene::Paper prepare();
    void paint(render::Canvas& canvas);

    Workspace& workspace_;
    SceneJob job_;
    scene::Stage stage_;
    scene::Perspective perspective_;
    double usualTilt_ = perspective_.tilt;
    bool hasBuilding_ = false;  ///< the scenario is fit to show
    QPointF held_;
    bool dragged_ = false;
    Repainter repainter_;
};

}  // namespace throng::gui
