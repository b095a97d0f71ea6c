#include "ui/tools/exit_tool.hpp"

#include <utility>

#include "core/geometry/planar.hpp"
#include "ui/document/edits.hpp"
#include "ui/tools/dimension.hpp"
#include "ui/tools/sketch.hpp"
#include "ui/tools/snapping.hpp"

namespace throng::gui {

QString ExitTool::hint() const {
    return "Click a wall to open it, or drag from one jamb to the other.";
}

std::optional<Segment> ExitTool::wallAt(const Pointer& pointer, double length) const {
    const auto wall = nearestWall(workspace_.checker.plan()->walls, pointer.at, length);
    return wall && detail::distance(*wall, pointer.at) <= 3 * pointer.reach ? wall : std::nullopt;
}

void ExitTool::hover(const Pointer& pointer) {
    const auto wall = wallAt(pointer, width_);
    line_ = wall ? std::optional(openingIn(*wall, pointer, width_, settings_.grid)) : std::nullopt;
}

bool ExitTool::press(const Pointer& pointer) {
    start_ = pointer;
    return true;
}

void ExitTool::drag(const Pointer& pointer) {
    if (!start_) return;
    const std::vector<render::Polyline>& walls = workspace_.checker.plan()->walls;
    // By the middle of the drag, since either end may be in a corner.
    const Segment drawn{start_->at, pointer.at};
    const auto wall = wallAt({detail::pointAt(drawn, 0.5), pointer.reach}, 0);
    if (wall && std::abs(detail::direction(*wall).dot(detail::direction(drawn))) > 0.7) {
        line_ = {alongWall(*wall, *start_, settings_.grid), alongWall(*wall, pointer, settings_.grid)};
    } else {
        const Point from = snapped(*start_, walls, settings_.grid);
        line_ = {from, snapped(pointer, walls, settings_.grid, from)};
    }
}

void ExitTool::drop(const Pointer& pointer) {
    drag(pointer);
    create();
}

void ExitTool::click(const Pointer& pointer) {
    hover(pointer);
    create();
}

void ExitTool::create() {
    const std::optional<Segment> line = line_;
    cancel();
    if (!line || line->from == line->to)
        throw InputError("", "No wall here is long enough. Drag to draw an exit across the floor.");
    document_.add("Draw exit", [&](Scenario& scenario) { return addExit(scenario, *line); });
}

bool ExitTool::cancel() {
    line_.reset();
    return std::exchange(start_, {}).has_value();
}

void ExitTool::type(const QString& text) {
    width_ = parseLength(text);
    line_.reset();
}

void ExitTool::paint(render::Canvas& canvas, const render::Viewport& view) const {
    if (!line_) return;
    sketchLines(canvas, view, {{line_->from, line_->to}}, render::kExitGreen);
    sketchHandles(canvas, view, {line_->from, line_->to}, false);
    sketchLabel(canvas, view, {detail::pointAt(*line_, 0.5).x(), std::max(line_->from.y(), line_->to.y())},
                lengthText(detail::length(*line_)), render::kExitGreen);
}

}  // namespace throng::gui
