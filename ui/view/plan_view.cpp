#include "ui/view/plan_view.hpp"

#include <vtkRenderWindow.h>

#include <QApplication>
#include <QMouseEvent>
#include <algorithm>
#include <cmath>

#include "core/geometry/planar.hpp"
#include "core/scenario/limits.hpp"
#include "ui/jobs/wording.hpp"
#include "ui/scene/gl_canvas.hpp"
#include "ui/view/editor_layer.hpp"
#include "ui/view/ghost_layer.hpp"
#include "ui/view/screen.hpp"

namespace throng::gui {
namespace {

constexpr double kPadding = 60;

Box emptySheet() {
    return {Point(-1, -1), Point(31, 21)};
}

}  // namespace

PlanView::PlanView(Workspace& workspace, const ToolSettings& settings)
    : workspace_(workspace),
      settings_(settings),
      backdrop_(workspace.document),
      fitted_(emptySheet()),
      repainter_(*renderWindow(), [this] { return isVisible(); }) {
    setObjectName("plan");
    setAccessibleName("Plan");
    setMinimumSize(420, 240);
    setFocusPolicy(Qt::StrongFocus);
    interactor()->SetInteractorStyle(nullptr);
    scene::paintOn(
        *renderWindow(),
        [this] { return scene::Paper{paletteOf(*this), kPixelsPerPoint * effectiveDevicePixelRatio()}; },
        [this](render::Canvas& canvas) { paint(canvas); });

    const Document* document = &workspace.document;
    for (const auto signal : {&Document::changed, &Document::selected})
        connect(document, signal, this, &PlanView::refresh);
    for (const auto signal : {&Results::changed, &Results::inspectionChanged, &Results::fieldChanged,
                              &Results::momentChanged, &Results::chosenChanged})
        connect(&workspace.results, signal, this, &PlanView::refresh);
    connect(&workspace.racer, &Racer::changed, this, &PlanView::refresh);
    connect(&workspace.checker, &Checker::checked, this, &PlanView::refresh);
    connect(&workspace.checker, &Checker::drawn, this, &PlanView::follow);
    connect(&backdrop_, &Backdrop::loaded, this, &PlanView::follow);
    connect(&backdrop_, &Backdrop::problemChanged, this, &PlanView::backgroundProblem);
    connect(document, &Document::replaced, this, &PlanView::fit);
    for (const auto signal : {&Document::committed, &Document::levelShown})
        connect(document, signal, this, &PlanView::cancelGesture);
}

void PlanView::setTool(Tool& tool) {
    cancelGesture();
    tool_ = &tool;
    useTool([](Tool&) {});
    if (tool.cursor() == Qt::CrossCursor) Q_EMIT drawingBegun();
}

void PlanView::cancelGesture() {
    if (press_ && !press_->pans) press_.reset();
    if (tool_ != nullptr) tool_->cancel();
    refresh();
}

void PlanView::useTool(const std::function<void(Tool&)>& use) {
    QString refusal;
    try {
        use(*tool_);
    } catch (const std::exception& error) {
        refusal = messageOf(error);
    }
    setCursor(tool_->cursor());
    Q_EMIT refused(refusal);
    refresh();
}

void PlanView::showBackground(bool shown) {
    backgroundShown_ = shown;
    refresh();
}

void PlanView::showLevelBelow(bool shown) {
    levelBelowShown_ = shown;
    refresh();
}

void PlanView::refresh() {
    repainter_.ask();
}

render::Layout PlanView::figureLayout() const {
    render::Layout layout = render::compactLayout(Point(width(), height()) / kPixelsPerPoint, fitted_);
    if (camera_) layout.plan = {layout.plan.frame, camera_->centre, camera_->scale};
    return layout;
}

void PlanView::follow() {
    Box extent = workspace_.checker.plan()->extent;
    // All levels share one view, so that they can be told to lie over one another.
    for (const Level& level : workspace_.document.scenario().levels) extent.extend(bounds(level.walkable));
    // A drawing's frame and notes may lie far from its plan.
    if (extent.isEmpty() || !backdrop_.hasLines()) extent.extend(backdrop_.place());
    for (const Outline& outline : workspace_.checker.flawed()) extent.extend(bounds(outline.region));
    if (extent.isEmpty()) extent = emptySheet();
    // A plan that kept fitting itself would slide away from under the pointer that draws it.
    if (handsOn_ && !extent.isApprox(fitted_, 0)) setCamera({viewport().centre, viewport().scale});
    fitted_ = extent;
    refresh();
}

void PlanView::fit() {
    handsOn_ = false;
    camera_.reset();
    refresh();
}

void PlanView::setCamera(const Camera& camera) {
    camera_ = {camera.centre.cwiseMax(-detail::kLargestCoordinate).cwiseMin(detail::kLargestCoordinate),
               camera.scale};
    refresh();
}

void PlanView::zoomAbout(const Point& fixed, double factor) {
    const render::Viewport view = viewport();
    const double scale = std::clamp(view.scale * factor, 0.02, 1500.0);
    setCamera({fixed + (view.centre - fixed) * view.scale / scale, scale});
}

void PlanView::zoom(double factor) {
    zoomAbout(viewport().centre, factor);
}

void PlanView::goTo(const Box& metres) {
    const auto view = render::Viewport::fitting(viewport().frame,
                                                detail::bounds({metres.min(), metres.max()}, 4), kPadding);
    setCamera({view.centre, view.scale});
}

std::optional<Box> PlanView::shown() const {
    const Box metres = viewport().metres();
    return metres.contains(workspace_.checker.plan()->extent) ? std::nullopt : std::optional(metres);
}

QPointF PlanView::toWidget(const Point& metres) const {
    const Point at = viewport().toCanvas(metres) * kPixelsPerPoint;
    return {at.x(), height() - at.y()};
}

Pointer PlanView::pointerAt(const QPointF& position, Qt::KeyboardModifiers modifiers) const {
    const render::Viewport view = viewport();
    return {view.toMetres(Point(position.x(), height() - position.y()) / kPixelsPerPoint),
            kReach / view.scale, modifiers};
}

bool PlanView::event(QEvent* event) {
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (key == nullptr || tool_ == nullptr || !tool_->takesKey(key->key()) ||
        (event->type() != QEvent::KeyRelease &&
         key->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)))
        return QVTKOpenGLNativeWidget::event(event);
    if (event->type() != QEvent::ShortcutOverride && !key->isAutoRepeat())
        tool_->holdKey(key->key(), event->type() == QEvent::KeyPress);
    event->accept();
    return true;
}

void PlanView::mousePressEvent(QMouseEvent* event) {
    if (press_) return;
    Press press{event->position(), event->button(), true};
    if (press.button == Qt::LeftButton)
        useTool(
            [&](Tool& tool) { press.pans = !tool.press(pointerAt(event->position(), event->modifiers())); });
    handsOn_ = handsOn_ || !press.pans;
    press_ = press;
}

void PlanView::mouseMoveEvent(QMouseEvent* event) {
    const Pointer pointer = pointerAt(event->position(), event->modifiers());
    Q_EMIT pointed(viewport().metres().contains(pointer.at) ? std::optional(pointer.at) : std::nullopt);
    if (!press_) {
        tool_->hover(pointer);
        setCursor(tool_->cursor());
        if (tool_->cursor() == Qt::CrossCursor) refresh();
        return;
    }
    press_->moved = press_->moved || (event->position() - press_->position).manhattanLength() > 4;
    if (!press_->moved) return;
    if (press_->pans) {
        const Point held = pointerAt(std::exchange(press_->position, event->position())).at;
        setCursor(Qt::ClosedHandCursor);
        setCamera({viewport().centre + held - pointer.at, viewport().scale});
    } else {
        useTool([&](Tool& tool) { tool.drag(pointer); });
    }
}

void PlanView::mouseReleaseEvent(QMouseEvent* event) {
    if (!press_ || press_->button != event->button()) return;
    const Press press = *press_;
    press_.reset();
    useTool([&](Tool& tool) {
        const Pointer pointer = pointerAt(event->position(), event->modifiers());
        if (press.moved && !press.pans) tool.drop(pointer);
        if (!press.moved && press.button == Qt::LeftButton) {
            const bool draws = tool.cursor() == Qt::CrossCursor;
            tool.click(pointer);
            if (!draws) Q_EMIT clicked(pointer.at);
        }
        if (!press.moved && press.button == Qt::RightButton) tool.finish();
    });
}

void PlanView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    useTool([&](Tool& tool) { tool.doubleClick(pointerAt(event->position(), event->modifiers())); });
}

void PlanView::wheelEvent(QWheelEvent* event) {
    zoomAbout(pointerAt(event->position()).at, std::pow(1.25, event->angleDelta().y() / 120.0));
}

void PlanView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Escape) {
        press_.reset();
        bool cancelled = false;
        useTool([&](Tool& tool) { cancelled = tool.cancel(); });
        if (!cancelled) Q_EMIT escaped();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        useTool(&Tool::finish);
    } else if (key == Qt::Key_Backspace) {
        useTool(&Tool::takeBack);
    } else if (event->text().size() == 1 && QString("0123456789.-").contains(event->text())) {
        Q_EMIT typed(event->text());
    } else {
        event->ignore();
    }
}

void PlanView::leaveEvent(QEvent* /*event*/) {
    Q_EMIT pointed({});
}

void PlanView::focusOutEvent(QFocusEvent* /*event*/) {
    // The release of a key would go unheard.
    if (tool_ != nullptr && tool_->takesKey(Qt::Key_Up)) tool_->cancel();
    handsOn_ = false;
}

void PlanView::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void PlanView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) refresh();
}

void PlanView::paint(render::Canvas& canvas) {
    const render::Figure figure = workspace_.figure();
    const render::Layout layout = figureLayout();
    painter_.paint(canvas, figure, layout, [&](render::Canvas&, const render::Viewport& view) {
        if (backgroundShown_) backdrop_.paint(canvas, view, kPixelsPerPoint * effectiveDevicePixelRatio());
        const bool drawing = !workspace_.hasResults() || tool_->cursor() == Qt::CrossCursor;
        if (drawing && settings_.grid > 0) paintGrid(canvas, view, settings_.grid);
        if (drawing && levelBelowShown_) paintLevelBelow(canvas, view, workspace_.document);
        paintHighlights(canvas, view, workspace_);
    });

    canvas.clip(layout.plan.frame);
    paintProblemSpots(canvas, layout.plan, workspace_);
    paintGhost(canvas, layout.plan, *figure.plan, workspace_);
    tool_->paint(canvas, layout.plan);
    Q_EMIT painted();
}

}  // namespace throng::gui
