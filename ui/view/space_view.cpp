#include "ui/view/space_view.hpp"

#include <vtkRenderWindow.h>

#include <QMouseEvent>
#include <cmath>

#include "ui/scene/gestures.hpp"
#include "ui/scene/stage_labels.hpp"
#include "ui/view/screen.hpp"

namespace throng::gui {

SpaceView::SpaceView(Workspace& workspace)
    : workspace_(workspace), repainter_(*renderWindow(), [this] {
          follow();
          return isVisible();
      }) {
    setAccessibleName("3D view");
    setMinimumSize(420, 240);
    setFocusPolicy(Qt::StrongFocus);
    interactor()->SetInteractorStyle(nullptr);
    scene::paintOn(
        *renderWindow(), [this] { return prepare(); }, [this](render::Canvas& canvas) { paint(canvas); });
    renderWindow()->AddRenderer(stage_.renderer());

    for (const auto signal : {&Results::changed, &Results::inspectionChanged, &Results::fieldChanged,
                              &Results::momentChanged, &Results::chosenChanged})
        connect(&workspace.results, signal, this, &SpaceView::refresh);
    for (const auto signal : {&Checker::checked, &Checker::drawn})
        connect(&workspace.checker, signal, this, &SpaceView::refresh);
    connect(&job_, &SceneJob::changed, this, &SpaceView::refresh);
}

void SpaceView::setPerspective(const scene::Perspective& perspective) {
    if (std::exchange(perspective_, perspective) == perspective) return;
    Q_EMIT perspectiveChanged();
    refresh();
}

scene::Perspective SpaceView::shownPerspective() const {
    const std::vector<std::string> names = storeyNames();
    scene::Perspective shown = perspective_;
    for (auto* set : {&shown.hidden, &shown.faded})
        std::erase_if(*set, [&](const std::string& name) { return std::ranges::count(names, name) == 0; });
    return shown;
}

std::vector<std::string> SpaceView::storeyNames() const {
    std::vector<std::string> names;
    if (!job_.scene().model) return names;
    for (const auto& storey : job_.scene().model->storeys) {
        if (!storey.plan->level.empty()) names.push_back(storey.plan->level);
    }
    return names;
}

void SpaceView::fit() {
    scene::Perspective fitted = perspective_;
    fitted.zoom = 1;
    fitted.target.reset();
    fitted.follows = false;
    setPerspective(fitted);
}

void SpaceView::zoom(double factor) {
    scene::Perspective zoomed = perspective_;
    zoomed.zoom = std::clamp(zoomed.zoom * factor, scene::kZooms.min, scene::kZooms.max);
    setPerspective(zoomed);
}

void SpaceView::refresh() {
    if (isVisible()) repainter_.ask();
}

void SpaceView::follow() {
    const render::Figure figure = workspace_.figure();
    hasBuilding_ = figure.record != nullptr;
    if (!hasBuilding_) return;
    if (const double usual = scene::usualTilt(figure.record->scenario);
        std::exchange(usualTilt_, usual) != usual) {
        perspective_.tilt = usual;
        Q_EMIT perspectiveChanged();
    }
    // A run that goes on has a new record at each update, but one plan.
    job_.show(figure, workspace_.hasResults()
                          ? std::shared_ptr<const void>(workspace_.results.recording()->plan)
                          : figure.record);
}

Point SpaceView::toCanvas(const QPointF& position) const {
    return Point(position.x(), height() - position.y()) / kPixelsPerPoint;
}

render::Layout SpaceView::figureLayout() const {
    const Point size = Point(width(), height()) / kPixelsPerPoint;
    return {.plan = {Box(Point(10, 56), size - Point(render::kLegendWidth, 36))},
            .key = {40, 26},
            .right = size.x() - 6};
}

scene::Paper SpaceView::prepare() {
    const scene::Paper paper{paletteOf(*this), kPixelsPerPoint * effectiveDevicePixelRatio()};
    scene::Scene shown = job_.scene();
    stage_.renderer()->SetDraw(hasBuilding_ && shown.model ? 1 : 0);
    if (!shown.model) return paper;
    const bool isNew = shown.model != stage_.scene().model;
    shown.perspective = perspective_;
    stage_.arrange(shown, figureLayout().plan.frame, Point(width(), height()) / kPixelsPerPoint, paper);
    if (isNew) QTimer::singleShot(0, this, &SpaceView::built);
    return paper;
}

void SpaceView::paint(render::Canvas& canvas) {
    const render::Layout layout = figureLayout();
    if (hasBuilding_ && stage_.scene().model) paintLabels(canvas, stage_, layout);
    std::string note = job_.isBuilding() ? "Building the 3D view…" : job_.problem().toStdString();
    if (!hasBuilding_) note = "The 3D view shows once the scenario is checked and has no problems.";
    const render::TextStyle style{.colour = canvas.palette().faintInk};
    canvas.write(canvas.shortened(note, layout.right - 60, style),
                 layout.plan.frame.corner(Box::TopLeft) + Point(20, 0), {0, 1}, style);
    Q_EMIT painted();
}

void SpaceView::mousePressEvent(QMouseEvent* event) {
    held_ = event->position();
    dragged_ = false;
}

void SpaceView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton) return;
    dragged_ = dragged_ || (event->position() - held_).manhattanLength() > 4;
    if (!dragged_) return;
    const Point shift = toCanvas(event->position()) - toCanvas(std::exchange(held_, event->position()));
    scene::Perspective moved = perspective_;
    if (event->buttons() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        scene::orbit(moved, shift);
    } else {
        pan(moved, stage_, shift);
    }
    setPerspective(moved);
}

void SpaceView::mouseReleaseEvent(QMouseEvent* event) {
    if (!dragged_ && event->button() == Qt::LeftButton && workspace_.hasResults() && !job_.isBuilding())
        workspace_.results.choose(stage_.personAt(toCanvas(event->position())));
}

void SpaceView::wheelEvent(QWheelEvent* event) {
    scene::Perspective moved = perspective_;
    scene::zoom(moved, stage_, toCanvas(event->position()), std::pow(1.25, event->angleDelta().y() / 120.0));
    setPerspective(moved);
}

void SpaceView::showEvent(QShowEvent* /*event*/) {
    follow();
    refresh();
}

void SpaceView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) refresh();
}

}  // namespace throng::gui
