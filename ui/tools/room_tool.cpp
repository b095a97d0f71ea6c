#include "ui/tools/room_tool.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "ui/document/edits.hpp"
#include "ui/tools/sketch.hpp"

namespace throng::gui {
namespace {

/// A door on open floor parts two spaces, as one in a wall does.
Region spacesOf(const render::PlanDrawing& plan) {
    constexpr double kCut = 1e-4;
    if (plan.innerDoors.empty()) return plan.closedFloor;
    std::vector<Segment> lines;
    lines.reserve(plan.innerDoors.size());
    for (const Door& door : plan.innerDoors) {
        const Point reach = 0.05 * detail::direction(door.line);
        lines.push_back({door.line.from - reach, door.line.to + reach});
    }
    return detail::Shape(plan.closedFloor).minus(detail::Shape(lines).offset(kCut)).region();
}

}  // namespace

QString RoomTool::hint() const {
    if (isDrawing()) return OutlineTool::hint();
    return "Click inside the walls of a room. Or drag a rectangle, or click each corner, starting on a wall.";
}

void RoomTool::hover(const Pointer& pointer) {
    OutlineTool::hover(pointer);
    space_.clear();
    if (isDrawing() || pointer.modifiers.testFlag(Qt::ControlModifier)) return;
    if (plan_ != workspace_.checker.plan()) spaces_ = spacesOf(*(plan_ = workspace_.checker.plan()));
    for (const Polygon& space : spaces_) {
        const Outline outline{.region = {space}};
        if (!outline.contains(pointer.at)) continue;
        const auto isNear = [&](const Segment& wall) {
            return detail::distance(wall, pointer.at) <= pointer.reach / 2;
        };
        if (std::ranges::none_of(outline.edges(), isNear)) space_ = outline.region;
        return;
    }
}

void RoomTool::click(const Pointer& pointer) {
    const Region space = std::exchange(space_, {});
    if (space.empty()) {
        OutlineTool::click(pointer);
        return;
    }
    const std::vector<Space>& rooms = document_.scenario().rooms;
    const auto same = std::ranges::find_if(rooms, [&](const Space& room) {
        return detail::levelIndex(document_.scenario(), room.level) == document_.level() &&
               std::abs(area(room.area) - area(space)) < 0.05 * area(space) &&
               Outline{.region = room.area}.contains(pointer.at);
    });
    if (same == rooms.end()) {
        create(space);
        return;
    }
    cancel();
    document_.select({Kind::Room, static_cast<std::size_t>(same - rooms.begin())});
}

void RoomTool::paint(render::Canvas& canvas, const render::Viewport& view) const {
    if (space_.empty()) {
        OutlineTool::paint(canvas, view);
        return;
    }
    sketchLines(canvas, view, render::outlinesOf(space_));
    const Box box = bounds(space_);
    sketchLabel(canvas, view, {box.center().x(), box.max().y()}, std::format("{:.1f} m²", area(space_)));
}

}  // namespace throng::gui
