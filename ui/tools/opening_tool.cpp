#include "ui/tools/opening_tool.hpp"

#include <utility>

#include "core/geometry/planar.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/lift_edits.hpp"
#include "ui/tools/dimension.hpp"
#include "ui/tools/sketch.hpp"
#include "ui/tools/snapping.hpp"

namespace throng::gui {

QString OpeningTool::hint() const {
    if (kind_ == Kind::Lift)
        return "Click the wall that has the lift's door, or drag from one jamb to the other. It stops at "
               "every level with floor there.";
    return kind_ == Kind::Door ? "Click an inner wall or a doorway, or drag from one jamb to the other."
                               : "Click a wall to open it, or drag from one jamb to the other.";
}

std::optional<WallSite> OpeningTool::wallAt(const Pointer& pointer, double length) const {
    const auto wall = wallNear(*workspace_.checker.plan(), kind_, pointer.at, length);
    return wall && wall->distance <= 3 * pointer.reach ? wall : std::nullopt;
}

void OpeningTool::hover(const Pointer& pointer) {
    constexpr double kWidestDoorway = 4;
    const render::PlanDrawing& plan = *workspace_.checker.plan();
    const auto wall = wallAt(pointer, width_);
    line_.reset();
    thickness_ = 0;
    if (kind_ == Kind::Door && (!wall || isBesideJamb(plan, pointer.at)))
        line_ = spanAt(plan, pointer.at, kWidestDoorway);
    if (line_ || !wall) return;
    line_ = openingIn(wall->line, pointer, width_, settings_.grid);
    thickness_ = wall->thickness;
}

bool OpeningTool::press(const Pointer& pointer) {
    start_ = pointer;
    return true;
}

void OpeningTool::drag(const Pointer& pointer) {
    if (!start_) return;
    const std::vector<render::Polyline>& walls = workspace_.checker.plan()->walls;
    // By the middle of the drag, since either end may be in a corner.
    const Segment drawn{start_->at, pointer.at};
    const auto wall = wallAt({detail::pointAt(drawn, 0.5), pointer.reach}, 0);
    const auto runsAlong = [&](const Segment& line) {
        // A drag over a doorway has its middle past the end of the wall.
        const double metres = detail::direction(line).dot(detail::pointAt(drawn, 0.5) - line.from);
        return std::abs(detail::direction(line).dot(detail::direction(drawn))) > 0.7 && metres >= 0 &&
               metres <= detail::length(line);
    };
    thickness_ = 0;
    if (wall && runsAlong(wall->line)) {
        line_ = {alongWall(wall->line, *start_, settings_.grid),
                 alongWall(wall->line, pointer, settings_.grid)};
        thickness_ = wall->thickness;
    } else {
        const Point from = snapped(*start_, walls, settings_.grid);
        line_ = {from, snapped(pointer, walls, settings_.grid, from)};
    }
}

void OpeningTool::drop(const Pointer& pointer) {
    drag(pointer);
    create();
}

void OpeningTool::click(const Pointer& pointer) {
    hover(pointer);
    create();
}

void OpeningTool::create() {
    const std::optional<Segment> line = line_;
    cancel();
    if (kind_ == Kind::Lift) {
        if (!line || line->from == line->to)
            throw InputError("", "No wall here is long enough. Drag to draw the lift's door.");
        document_.add("Draw lift",
                      [&](Scenario& scenario) { return addLift(scenario, *line, document_.level()); });
        return;
    }
    const bool isDoor = kind_ == Kind::Door;
    if (!line || line->from == line->to) {
        throw InputError(
            "", isDoor
                    ? "No wall here has floor on both sides and is long enough. An outer wall takes an exit."
                    : "No wall here is long enough. Drag to draw an exit across the floor.");
    }
    document_.add(isDoor ? "Draw door" : "Draw exit", [&](Scenario& scenario) {
        return isDoor ? addDoor(scenario, {.line = *line}, document_.level())
                      : addExit(scenario, *line, document_.level());
    });
}

bool OpeningTool::cancel() {
    line_.reset();
    return std::exchange(start_, {}).has_value();
}

void OpeningTool::type(const QString& text) {
    width_ = parseLength(text);
    line_.reset();
}

void OpeningTool::paint(render::Canvas& canvas, const render::Viewport& view) const {
    if (!line_) return;
    const render::Colour colour = kind_ == Kind::Exit ? render::kExitGreen : render::kDoorViolet;
    if (kind_ == Kind::Door) {
        render::Mesh opening;
        opening.addLine(view.toCanvas(*line_), thickness_ * view.scale + 5);
        canvas.fill(opening, canvas.palette().floor);
    }
    sketchLines(canvas, view, {{line_->from, line_->to}}, colour);
    sketchHandles(canvas, view, {line_->from, line_->to}, false);
    sketchLabel(canvas, view, {detail::pointAt(*line_, 0.5).x(), std::max(line_->from.y(), line_->to.y())},
                lengthText(detail::length(*line_)), colour);
}

}  // namespace throng::gui
