#pragma once

#include <QVTKOpenGLNativeWidget.h>

#include <optional>

#include "ui/tools/tool.hpp"
#include "ui/view/backdrop.hpp"
#include "ui/view/repainter.hpp"

namespace throng::gui {

/// The plan with whatever is shown on it. It zooms and pans, and passes other gestures to a tool.
class PlanView : public QVTKOpenGLNativeWidget {
    Q_OBJECT

public:
    PlanView(Workspace& workspace, const ToolSettings& settings);

    void setTool(Tool& tool);

    /// Calls the tool, shows what it refuses, and repaints.
    void useTool(const std::function<void(Tool&)>& use);

    /// Shows the whole plan, and goes on doing so as it changes, until the user zooms or pans.
    void fit();
    void zoom(double factor);
    void goTo(const Box& metres);

    /// Nothing while the whole plan is in view.
    [[nodiscard]] std::optional<Box> shown() const;

    [[nodiscard]] QPointF toWidget(const Point& metres) const;

    void showBackground(bool shown);
    void showLevelBelow(bool shown);

    /// Repaints once control is back with the event loop.
    void refresh();

signals:
    /// The pointer's place on the plan; nothing once it has left.
    void pointed(const std::optional<Point>& place);

    /// A tool that draws has been chosen.
    void drawingBegun();

    /// A click with a tool that draws nothing, after the tool has had it.
    void clicked(const Point& place);

    /// Empty when a gesture goes well.
    void refused(const QString& reason);

    /// The user has begun to type a dimension.
    void typed(const QString& start);

    /// Escape, with nothing under way.
    void escaped();

    /// Empty once it is settled.
    void backgroundProblem(const QString& reason);
    void painted();

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Camera {
        Point centre = Point::Zero();
        double scale = 1;
    };

    struct Press {
        QPointF position;
        Qt::MouseButton button = Qt::NoButton;
        bool pans = false;
        bool moved = false;
    };

    [[nodiscard]] render::Layout figureLayout() const;
    [[nodiscard]] render::Viewport viewport() const { return figureLayout().plan; }
    [[nodiscard]] Pointer pointerAt(const QPointF& position, Qt::KeyboardModifiers modifiers = {}) const;
    void follow();
    void setCamera(const Camera& camera);
    void zoomAbout(const Point& fixed, double factor);
    void cancelGesture();
    void paint(render::Canvas& canvas);

    Workspace& workspace_;
    const ToolSettings& settings_;
    Backdrop backdrop_;
    render::FigurePainter painter_;
    Tool* tool_ = nullptr;
    std::optional<Camera> camera_;  ///< without one, the view fits `fitted_`
    Box fitted_;
    bool backgroundShown_ = true;
    bool levelBelowShown_ = true;
    bool handsOn_ = false;  ///< changes come from gestures, not from a panel
    std::optional<Press> press_;
    Repainter repainter_;
};

}  // namespace throng::gui
