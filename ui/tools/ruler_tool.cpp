#include "ui/tools/ruler_tool.hpp"

#include <utility>

#include "core/geometry/planar.hpp"
#include "core/scenario/limits.hpp"
#include "ui/document/edits.hpp"
#include "ui/tools/dimension.hpp"
#include "ui/tools/sketch.hpp"
#include "ui/tools/snapping.hpp"

namespace throng::gui {

bool RulerTool::canScale() const {
    return document_.scenario().background && line_ && !open_;
}

QString RulerTool::hint() const {
    if (canScale()) return "To scale the background picture, type the true length of this line.";
    return "Drag from one point to another, or click both. Ctrl turns snapping off.";
}

/// A picture that is still to be scaled has nothing to do with the grid.
Point RulerTool::pointAt(const Pointer& pointer) const {
    return snapped(pointer, workspace_.checker.plan()->walls,
                   document_.scenario().background ? 0 : settings_.grid,
                   open_ && line_ ? std::optional(line_->from) : std::nullopt);
}

void RulerTool::hover(const Pointer& pointer) {
    if (open_ && line_) line_->to = pointAt(pointer);
}

bool RulerTool::press(const Pointer& pointer) {
    if (!open_) line_ = {pointAt(pointer), pointAt(pointer)};
    open_ = true;
    return true;
}

void RulerTool::click(const Pointer& pointer) {
    hover(pointer);
    open_ = line_ && line_->from == line_->to;
}

bool RulerTool::cancel() {
    open_ = false;
    return std::exchange(line_, {}).has_value();
}

void RulerTool::type(const QString& text) {
    std::optional<Background> picture = document_.scenario().background;
    if (!picture || !line_ || open_) return;
    const Segment line = *line_;
    const double factor = parseLength(text) / detail::length(line);
    picture->origin = tidied(line.from + factor * (picture->origin - line.from));
    picture->width *= factor;
    if (!detail::kPictureWidthRange.contains(picture->width))
        throw InputError("", "The picture's width of " + detail::kPictureWidthRange.refusal(picture->width));
    document_.edit("Scale picture", [&](Scenario& scenario) { scenario.background = picture; });
    line_ = {line.from, detail::pointAt(line, factor)};
}

void RulerTool::paint(render::Canvas& canvas, const render::Viewport& view) const {
    if (!line_) return;
    const Point span = (line_->to - line_->from).cwiseAbs();
    sketchLines(canvas, view, {{line_->from, line_->to}});
    sketchHandles(canvas, view, {line_->from, line_->to}, true);
    sketchLabel(canvas, view, detail::pointAt(*line_, 0.5),
                lengthText(span.norm()) + (span.minCoeff() > 0 ? "  (" + sizeText(span) + ")" : ""));
}

}  // namespace throng::gui
