#include "ui/tools/stair_tool.hpp"

#include <format>
#include <utility>

#include "core/geometry/planar.hpp"
#include "core/scenario/flight_shape.hpp"
#include "ui/document/edits.hpp"
#include "ui/tools/dimension.hpp"
#include "ui/tools/sketch.hpp"
#include "ui/tools/snapping.hpp"

namespace throng::gui {

QString StairTool::hint() const {
    const auto layout = layOut(document_.scenario(), sketch());
    if (!layout) return "A stair joins two levels. Add one first, with Levels, Add Level.";
    if (start_) return "Click its far end. A click close to the start gives a stair of the usual slope.";
    const bool down = layout->upper == document_.level();
    return QString::fromStdString(std::format(
        "Drag along the middle of the stair, from its end on this level. It leads {} to “{}”.",
        down ? "down" : "up", document_.scenario().levels[down ? layout->lower : layout->upper].name));
}

StairSketch StairTool::sketch() const {
    constexpr double kOnlyTheWay = 1e-3;
    const Point start = start_.value_or(next_.value_or(Point::Zero()));
    const Point reach = next_.value_or(start) - start;
    return {document_.level(), start, reach.isZero() ? Point(kOnlyTheWay * way_) : reach,
            settings_.stairWidth, settings_.stairShape};
}

void StairTool::hover(const Pointer& pointer) {
    next_ = snapped(pointer, workspace_.checker.plan()->walls, settings_.grid, start_);
}

bool StairTool::press(const Pointer& pointer) {
    hover(pointer);
    if (!start_) start_ = next_;
    return true;
}

void StairTool::click(const Pointer& pointer) {
    if (!start_) return;
    if ((pointer.at - *start_).norm() <= pointer.reach) {
        next_ = start_;
        return;
    }
    hover(pointer);
    if (next_ != start_) finish();
}

void StairTool::finish() {
    if (!start_) return;
    const StairSketch drawn = sketch();
    way_ = drawn.reach.normalized();
    cancel();
    document_.add("Draw stair", [&](Scenario& scenario) { return addStair(scenario, drawn); });
}

bool StairTool::cancel() {
    next_.reset();
    return std::exchange(start_, {}).has_value();
}

void StairTool::type(const QString& text) {
    const auto [kind, value] = parseDimension(text);
    if (!start_ && kind != Dimension::Kind::Place)
        throw InputError("", "Click or type the start before a length.");
    if (kind == Dimension::Kind::Size)
        throw InputError("", "Type a length (4), a length and angle (4 < 90) or a point.");
    if (!start_) {
        start_ = next_ = value;
        return;
    }
    if (kind == Dimension::Kind::Length) next_ = *start_ + value.x() * sketch().reach.normalized();
    if (kind == Dimension::Kind::Step) next_ = *start_ + value;
    if (kind == Dimension::Kind::Place) next_ = value;
    finish();
}

void StairTool::paint(render::Canvas& canvas, const render::Viewport& view) const {
    constexpr double kTreadsApart = 0.28;
    const auto layout = next_ ? layOut(document_.scenario(), sketch()) : std::nullopt;
    if (!layout) return;
    Region parts = layout->landing;
    std::vector<render::Polyline> treads;
    std::vector<render::Polyline> arrows;
    for (const Flight& flight : layout->flights) {
        const detail::FlightShape shape(flight);
        parts.push_back({shape.outline()});
        const Point run = shape.top.from - shape.bottom.from;
        const int count = std::clamp(static_cast<int>(std::lround(run.norm() / kTreadsApart)), 1, 100);
        for (int i = 1; i < count; ++i)
            treads.push_back({shape.bottom.from + run * i / count, shape.bottom.to + run * i / count});
        const Point tip = detail::pointAt(shape.top, 0.5) - 0.1 * run;
        const Point back = -0.25 * settings_.stairWidth * run.normalized();
        const Point barb = 0.6 * detail::leftNormal(back);
        arrows.insert(arrows.end(), {{tip - 0.8 * run, tip}, {tip + back + barb, tip, tip + back - barb}});
    }
    canvas.stroke(view.toCanvas(treads), 2, render::withOpacity(render::kAccent, 0.5));
    sketchLines(canvas, view, render::outlinesOf(parts));
    sketchLines(canvas, view, arrows);
    sketchHandles(canvas, view, {sketch().start}, start_.has_value());
    const Box box = bounds(parts);
    sketchLabel(canvas, view, {box.center().x(), box.max().y()},
                std::format("{}, {:.0f}°", lengthText(layout->length), layout->slope));
}

}  // namespace throng::gui
