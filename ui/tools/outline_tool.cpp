#include "ui/tools/outline_tool.hpp"

#include <array>
#include <utility>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "ui/document/edits.hpp"
#include "ui/tools/dimension.hpp"
#include "ui/tools/sketch.hpp"
#include "ui/tools/snapping.hpp"

namespace throng::gui {

QString OutlineTool::hint() const {
    if (purpose_ == Purpose::CountingLine) return "Drag a line across the way, or click both of its ends.";
    if (!corners_.empty() && !spanning_)
        return "Click the next corner. Enter finishes, Backspace takes one back, Shift keeps to 45°.";
    constexpr std::array kThings{"floor",
                                 "wall",
                                 "obstacle",
                                 "gap in walls and obstacles",
                                 "crowd's area",
                                 "exit area",
                                 "measurement area",
                                 "slow zone",
                                 "room",
                                 "refuge",
                                 "smoke"};
    return isWall() ? "Drag a wall, or click each of its corners."
                    : QString("Drag a rectangle for the %1, or click each corner.")
                          .arg(kThings.at(static_cast<std::size_t>(purpose_)));
}

QString OutlineTool::example() const {
    if (corners_.empty()) return isLine() ? "Start: 2, 5" : "4 x 3  or  2, 5";
    return corners_.size() == 1 && !isLine() ? "4 x 3  or  4 < 90" : "4  or  4 < 90";
}

void OutlineTool::hover(const Pointer& pointer) {
    const bool closes = corners_.size() > 2 && (pointer.at - corners_.front()).norm() <= pointer.reach;
    next_ = closes ? corners_.front()
                   : snapped(pointer, workspace_.checker.plan()->walls, settings_.grid,
                             corners_.empty() ? std::nullopt : std::optional(corners_.back()));
}

bool OutlineTool::press(const Pointer& pointer) {
    hover(pointer);
    spanning_ = corners_.empty();
    if (spanning_ && next_) corners_.push_back(*next_);
    return true;
}

void OutlineTool::drag(const Pointer& pointer) {
    hover(pointer);
}

void OutlineTool::drop(const Pointer& pointer) {
    hover(pointer);
    if (!next_) return;
    if (std::exchange(spanning_, false)) {
        spanTo(*next_);
    } else {
        addCorner(*next_);
    }
}

void OutlineTool::click(const Pointer& /*pointer*/) {
    if (!std::exchange(spanning_, false) && next_) addCorner(*next_);
}

void OutlineTool::addCorner(const Point& corner) {
    if (corners_.empty() || corner != corners_.back()) corners_.push_back(corner);
    if (purpose_ == Purpose::CountingLine || (corners_.size() > 3 && corner == corners_.front())) finish();
}

/// A span with no area leaves its first corner standing, as a click would.
void OutlineTool::spanTo(const Point& corner) {
    if (isLine()) {
        addCorner(corner);
        finish();
    } else if (const Box box = detail::bounds({corners_.front(), corner}); box.volume() > 0) {
        create(rectangle(box));
    }
}

void OutlineTool::finish() {
    if (corners_.size() < (isLine() ? 2 : 3)) return;
    if (isWall()) {
        create(detail::bandAlong(corners_, settings_.wallThickness));
        return;
    }
    if (corners_.back() == corners_.front()) corners_.pop_back();
    create({{.outline = corners_}});
}

void OutlineTool::create(const Region& region) {
    Outline outline{.region = region};
    for (Ring* ring : outline.rings())
        std::ranges::transform(*ring, ring->begin(), [](const Point& point) { return tidied(point); });
    const Region& area = outline.region;
    cancel();
    const std::size_t level = document_.level();
    switch (purpose_) {
    case Purpose::Floor:
        document_.add("Draw floor",
                      [&](Scenario& scenario) { return addFloor(scenario, area.front(), level); });
        break;
    case Purpose::Wall:
    case Purpose::Obstacle:
        document_.add(isWall() ? "Draw wall" : "Draw obstacle",
                      [&](Scenario& scenario) { return addObstacle(scenario, area, level); });
        break;
    case Purpose::Gap:
        if (const auto flaw = detail::flawIn(area.front()))
            throw InputError("", "No gap was cut: " + flaw->reason);
        document_.add("Cut gap", [&](Scenario& scenario) {
            cutGap(scenario, area, level);
            return Item();
        });
        break;
    case Purpose::Crowd:
        document_.add("Draw crowd", [&](Scenario& scenario) { return addCrowd(scenario, area, level); });
        break;
    case Purpose::MeasurementArea:
        document_.add("Draw area", [&](Scenario& scenario) { return addArea(scenario, area, level); });
        break;
    case Purpose::Zone:
        document_.add("Draw zone",
                      [&](Scenario& scenario) { return addZone(scenario, {.area = area}, level); });
        break;
    case Purpose::Room:
        document_.add("Draw room", [&](Scenario& scenario) { return addRoom(scenario, area, level); });
        break;
    case Purpose::Refuge:
        document_.add("Draw refuge", [&](Scenario& scenario) { return addRefuge(scenario, area, level); });
        break;
    case Purpose::Smoke:
        document_.add("Draw smoke", [&](Scenario& scenario) {
            return addSmoke(scenario, {.area = area, .extinction = 1}, level);
        });
        break;
    case Purpose::CountingLine:
        document_.add("Draw line", [&](Scenario& scenario) {
            return addLine(scenario, {area[0].outline[0], area[0].outline[1]}, level);
        });
        break;
    case Purpose::ExitArea:
        document_.add("Draw exit area", [&](Scenario& scenario) { return addExit(scenario, area, level); });
        break;
    }
}

void OutlineTool::takeBack() {
    if (!corners_.empty() && !spanning_) corners_.pop_back();
}

bool OutlineTool::cancel() {
    spanning_ = false;
    return !std::exchange(corners_, {}).empty();
}

void OutlineTool::type(const QString& text) {
    using enum Dimension::Kind;
    const auto [kind, value] = parseDimension(text);
    if (kind == Place) {
        addCorner(value);
    } else if (kind == Size) {
        if (isLine() || corners_.size() > 1)
            throw InputError("", "A size makes a rectangle from its first corner. Type a length here.");
        if (value.prod() == 0) throw InputError("", "Both sides must be longer than zero.");
        const Point first = corners_.empty() ? next_.value_or(Point::Zero()) : corners_.front();
        create(rectangle(detail::bounds({first, first + value})));
    } else if (corners_.empty()) {
        throw InputError("", "Click or type the first corner before a length.");
    } else {
        const Point towards = next_.value_or(corners_.back()) - corners_.back();
        if (kind == Length && towards.isZero())
            throw InputError("", "Point the way first, or add an angle, as in 4 < 90.");
        addCorner(tidied(corners_.back() + (kind == Step ? value : Point(value.x() * towards.normalized()))));
    }
}

void OutlineTool::paint(render::Canvas& canvas, const render::Viewport& view) const {
    const Point next = next_.value_or(corners_.empty() ? view.centre : corners_.back());
    if (spanning_ && !isLine()) {
        const Box box = detail::bounds({corners_.front(), next});
        sketchLines(canvas, view, render::outlinesOf(rectangle(box)));
        sketchLabel(canvas, view, {box.center().x(), box.max().y()}, sizeText(box.sizes()));
    } else if (!corners_.empty()) {
        render::Polyline line = corners_;
        line.push_back(next);
        if (isWall())
            canvas.stroke(view.toCanvas(std::vector<render::Polyline>{line}),
                          settings_.wallThickness * view.scale, render::withOpacity(render::kAccent, 0.3));
        sketchLines(canvas, view, {line});
        sketchLabel(canvas, view, (corners_.back() + next) / 2, lengthText((next - corners_.back()).norm()));
    }
    sketchHandles(canvas, view, corners_, true);
    if (next_) sketchHandles(canvas, view, {next}, false);
}

}  // namespace throng::gui
