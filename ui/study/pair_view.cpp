#include "ui/study/pair_view.hpp"

#include <vtkRenderWindow.h>

#include <QMouseEvent>
#include <cmath>
#include <utility>

#include "ui/scene/gestures.hpp"
#include "ui/view/screen.hpp"

namespace throng::gui {

PairView::PairView() : repainter_(*renderWindow(), [this] { return isVisible(); }) {
    setAccessibleName("Side by side");
    setMinimumSize(640, 420);
    setFocusPolicy(Qt::StrongFocus);
    interactor()->SetInteractorStyle(nullptr);
    scene::paintOn(
        *renderWindow(), [this] { return prepare(); },
        [this](render::Canvas& canvas) {
            if (!isBlank()) painter_.paint(canvas);
        });
    for (vtkRenderer* stage : painter_.renderers()) renderWindow()->AddRenderer(stage);
}

void PairView::setScene(const scene::PairScene& scene) {
    scene_ = scene;
    repainter_.ask();
}

void PairView::fit() {
    camera_.shown.reset();
    camera_.perspective.zoom = 1;
    camera_.perspective.target.reset();
    repainter_.ask();
}

void PairView::zoom(double factor) {
    if (!isBlank()) zoomAbout(0, painter_.layout().frames.front().center(), factor);
}

/// In a small window the text shrinks, or it would leave the panels no room.
double PairView::pixelsPerPoint() const {
    return std::min({kPixelsPerPoint, width() / 1700.0, height() / 1300.0});
}

Point PairView::toCanvas(const QPointF& position) const {
    return Point(position.x(), height() - position.y()) / pixelsPerPoint();
}

/// Several moves may come before the painter is arranged again.
render::Viewport PairView::planIn(std::size_t panel) const {
    return camera_.shown ? render::Viewport::fitting(painter_.layout().frames[panel], *camera_.shown, 0)
                         : painter_.viewOf(panel);
}

void PairView::zoomAbout(std::size_t panel, const Point& fixed, double factor) {
    constexpr double kLeastShown = 1;  // metres
    constexpr double kMostShown = 20'000;
    if (isInSpace()) {
        scene::zoom(camera_.perspective, painter_.stage(panel), fixed, factor);
    } else {
        render::Viewport view = planIn(panel);
        const Point under = view.toMetres(fixed);
        const double side = view.frame.sizes().minCoeff();
        view.scale = std::clamp(view.scale * factor, side / kMostShown, side / kLeastShown);
        view.centre += under - view.toMetres(fixed);
        camera_.shown = view.metres();
    }
    repainter_.ask();
}

scene::Paper PairView::prepare() {
    const scene::Paper paper{paletteOf(*this), pixelsPerPoint() * effectiveDevicePixelRatio()};
    const std::vector<vtkRenderer*> stages = painter_.renderers();
    for (std::size_t i = 0; i < stages.size(); ++i) stages[i]->SetDraw(i < scene_.scenes.size() ? 1 : 0);
    if (!scene_.pair.figures.empty())
        painter_.arrange(scene_, camera_, Point(Point(width(), height()) / pixelsPerPoint()), paper);
    return paper;
}

void PairView::mousePressEvent(QMouseEvent* event) {
    held_ = event->position();
}

void PairView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton || isBlank()) return;
    const Point shift = toCanvas(event->position()) - toCanvas(std::exchange(held_, event->position()));
    if (!isInSpace()) {
        render::Viewport view = planIn(0);
        view.centre -= shift / view.scale;
        camera_.shown = view.metres();
    } else if (event->buttons() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        scene::orbit(camera_.perspective, shift);
    } else {
        pan(camera_.perspective, painter_.stage(0), shift);
    }
    repainter_.ask();
}

void PairView::wheelEvent(QWheelEvent* event) {
    const Point at = toCanvas(event->position());
    const std::vector<Box>& frames = painter_.layout().frames;
    const auto frame = std::ranges::find_if(frames, [&](const Box& box) { return box.contains(at); });
    if (frame != frames.end())
        zoomAbout(frame - frames.begin(), at, std::pow(1.25, event->angleDelta().y() / 120.0));
}

void PairView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) repainter_.ask();
}

}  // namespace throng::gui
