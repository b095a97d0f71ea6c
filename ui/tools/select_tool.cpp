#include "ui/tools/select_tool.hpp"

#include <algorithm>
#include <utility>

#include "core/geometry/planar.hpp"
#include "core/scenario/limits.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/group_edits.hpp"
#include "ui/tools/dimension.hpp"
#include "ui/tools/sketch.hpp"
#include "ui/tools/snapping.hpp"

namespace throng::gui {

using Form = Outline::Form;

QString SelectTool::hint() const {
    if (countOf(document_.scenario(), Kind::Floor, document_.level()) == 0 &&
        !document_.scenario().background)
        return "Begin with the Floor tool, or drop a picture here to trace over.";
    if (document_.selection().kind == Kind::Background) return "Drag to move the picture. Esc lets go of it.";
    if (document_.selectedItems().isSeveral())
        return "Drag one to move them all. Shift and a click adds a part or takes it out.";
    const Outline outline = outlineOf(document_.scenario(), document_.selection());
    if (outline.region.empty())
        return "Click a part or a person; with Shift, click or drag to select several. Drag the floor to "
               "pan.";
    if (document_.selection().kind == Kind::Line) return "Drag the line, or one of its ends.";
    if (document_.selection().kind == Kind::Stair)
        return "Drag the stair with its landings, or a handle of this flight.";
    if (document_.selection().kind == Kind::Lift)
        return "Drag the lift's door, or one of its ends. Its doors on other levels follow.";
    if (document_.selection().kind == Kind::Door) return "Drag the door along the walls, or drag an end.";
    if (outline.form == Form::Line) return "Drag the exit along the walls, or drag an end.";
    return "Drag it or a handle. A double click adds a corner or removes one.";
}

/// Empty while several are selected, which have no handles.
Outline SelectTool::handledOutline() const {
    return document_.selectedItems().isSeveral() ? Outline()
                                                 : outlineOf(document_.scenario(), document_.selection());
}

bool SelectTool::areAllLines() const {
    return std::ranges::all_of(document_.selectedItems().items(), [&](Item item) {
        return outlineOf(document_.scenario(), item).form == Form::Line;
    });
}

QString SelectTool::example() const {
    if (document_.selectedItems().isSeveral()) return areAllLines() ? "Width, as 1.2" : "4 < 90  or  2, 5";
    const Outline outline = outlineOf(document_.scenario(), document_.selection());
    if (outline.region.empty()) return {};
    return outline.form == Form::Line ? "Width, as 1.2" : "4 x 3  or  2, 5";
}

std::optional<Item> SelectTool::grabbedAt(const Pointer& pointer) const {
    const Item selection = document_.selection();
    const Outline selected = handledOutline();
    if (selection.kind == Kind::Background) return selection;
    const auto item = itemAt(document_, pointer);
    // An opening in the middle of a wall would otherwise be hidden by that wall's handle.
    if (item && isOpening(item->kind) && !isOpening(selection.kind)) return item;
    if (handleAt(selected, pointer)) return selection;
    if (item) return item;
    for (const Item part : document_.selectedItems().items()) {
        if (isOnShow(document_.scenario(), document_.storey(), part) &&
            outlineOf(document_.scenario(), part).contains(pointer.at))
            return part;
    }
    return {};
}

void SelectTool::hover(const Pointer& pointer) {
    cursor_ = grabbedAt(pointer) ? Qt::SizeAllCursor : Qt::ArrowCursor;
}

bool SelectTool::press(const Pointer& pointer) {
    if (pointer.modifiers.testFlag(Qt::ShiftModifier) && !handleAt(handledOutline(), pointer)) {
        band_ = {pointer.at, pointer.at};
        return true;
    }
    const auto item = grabbedAt(pointer);
    if (!item) return false;
    Grip grip{.item = *item,
              .from = pointer.at,
              .outline = outlineOf(document_.scenario(), *item),
              .plan = workspace_.checker.plan()};
    if (*item == document_.selection()) grip.handle = handleAt(handledOutline(), pointer);
    if (grip.outline.form == Form::Line && isOpening(item->kind))
        grip.wall = wallHolding(*grip.plan, grip.outline.edges().front());
    grip_ = std::move(grip);
    return true;
}

Outline SelectTool::withHandleAt(const Grip& grip, const Handle& handle, const Pointer& pointer) const {
    Outline outline = grip.outline;
    Ring& ring = *outline.rings()[handle.ring];
    Point& corner = ring[handle.corner];
    if (handle.isEdge) {
        Point& next = ring[(handle.corner + 1) % ring.size()];
        const Point across = detail::leftNormal(detail::direction({corner, next}));
        const Point shift = across * across.dot(snapped(pointer, grip.plan->walls, settings_.grid) - corner);
        corner = tidied(corner + shift);
        next = tidied(next + shift);
    } else {
        corner = grip.wall ? alongWall(grip.wall->line, pointer, settings_.grid)
                           : snapped(pointer, grip.plan->walls, settings_.grid, corner);
    }
    return outline;
}

/// An opening in a wall stays in the walls, and one across the floor jumps into a wall that it comes close
/// to.
Outline SelectTool::slid(const Grip& grip, const Pointer& pointer) const {
    const Segment line = grip.outline.edges().front();
    const double width = detail::length(line);
    const auto wall = wallNear(*grip.plan, grip.item.kind, pointer.at, width);
    if (!wall || (!grip.wall && wall->distance > pointer.reach))
        return {Form::Line, detail::translated(grip.outline.region,
                                               onGrid(pointer.at - grip.from, pointer, settings_.grid))};
    Pointer middle = pointer;
    const auto isInLine = [&](const Point& end) {
        return std::abs(detail::side(wall->line, end)) / detail::length(wall->line) <=
               wall->thickness + detail::kOnWall;
    };
    if (grip.wall && isInLine(line.from) && isInLine(line.to) &&
        std::abs(detail::direction(line).dot(detail::direction(wall->line))) > 0.99)
        middle.at += detail::pointAt(line, 0.5) - grip.from;
    const Segment opening = openingIn(wall->line, middle, width, settings_.grid);
    return {Form::Line, {{.outline = {opening.from, opening.to}}}};
}

void SelectTool::drag(const Pointer& pointer) {
    if (band_) band_->to = pointer.at;
    if (!grip_) return;
    const Grip& grip = *grip_;
    if (!document_.selectedItems().contains(grip.item)) document_.select(grip.item);
    const Selection& selection = document_.selectedItems();
    document_.preview([&](Scenario& scenario) {
        if (grip.handle) {
            reshape(scenario, grip.item, withHandleAt(grip, *grip.handle, pointer));
        } else if (grip.outline.form == Form::Line && isOpening(grip.item.kind) && !selection.isSeveral()) {
            reshape(scenario, grip.item, slid(grip, pointer));
        } else {
            moveAll(scenario, selection,
                    onGrid(pointer.at - grip.from, pointer,
                           grip.item.kind == Kind::Background ? 0 : settings_.grid));
        }
    });
}

void SelectTool::drop(const Pointer& pointer) {
    drag(pointer);
    if (const auto grip = std::exchange(grip_, {})) document_.commit(grip->handle ? "Reshape" : "Move");
    const auto band = std::exchange(band_, {});
    if (!band) return;
    std::vector<Item> items = itemsWithin(document_, detail::bounds(*band));
    if (pointer.modifiers.testFlag(Qt::ControlModifier))
        std::ranges::copy(document_.selectedItems().items(), std::back_inserter(items));
    document_.selectSeveral(items);
}

void SelectTool::toggleAt(const Pointer& pointer) {
    std::optional<Item> item = itemAt(document_, pointer);
    if (!item) item = itemAround(document_, pointer.at);
    if (!item) return;
    std::vector<Item> items = document_.selectedItems().items();
    if (std::erase(items, *item) == 0) items.push_back(*item);
    document_.selectSeveral(items, *item);
}

void SelectTool::click(const Pointer& pointer) {
    const auto grip = std::exchange(grip_, {});
    band_.reset();
    if (pointer.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)) {
        toggleAt(pointer);
        return;
    }
    if (grip && grip->handle) return;
    const auto item = itemAt(document_, pointer);
    const auto person = workspace_.hasResults() ? personAt(workspace_.figure(), pointer) : std::nullopt;
    const bool personFirst =
        person && !isOpening(item.value_or(Item()).kind) && item.value_or(Item()).kind < Kind::Line;
    workspace_.results.choose(personFirst ? person : std::nullopt);
    document_.select(personFirst ? Item()
                                 : item.value_or(itemAround(document_, pointer.at).value_or(Item())));
}

void SelectTool::doubleClick(const Pointer& pointer) {
    const Item item = document_.selection();
    Outline outline = handledOutline();
    if (outline.form != Form::Polygons || item.kind == Kind::Stair ||
        pointer.modifiers.testFlag(Qt::ShiftModifier))
        return;
    const auto apply = [&](const char* text) {
        document_.edit(text, [&](Scenario& scenario) { reshape(scenario, item, outline); });
    };
    if (const auto handle = handleAt(outline, pointer); handle && !handle->isEdge) {
        Ring& ring = *outline.rings()[handle->ring];
        if (ring.size() <= 3) throw InputError("", "An area needs three corners.");
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(handle->corner));
        apply("Remove corner");
        return;
    }
    for (Ring* ring : outline.rings()) {
        for (std::size_t i = 0; i < ring->size(); ++i) {
            const Segment edge{(*ring)[i], (*ring)[(i + 1) % ring->size()]};
            if (detail::distance(edge, pointer.at) > pointer.reach) continue;
            ring->insert(ring->begin() + static_cast<std::ptrdiff_t>(i) + 1,
                         alongWall(edge, pointer, settings_.grid));
            apply("Add corner");
            return;
        }
    }
}

bool SelectTool::cancel() {
    if (std::exchange(band_, {})) return true;
    if (!std::exchange(grip_, {})) return false;
    document_.cancelPreview();
    return true;
}

void SelectTool::type(const QString& text) {
    const Selection selection = document_.selectedItems();
    Box box;
    for (const Item item : selection.items())
        box.extend(bounds(outlineOf(document_.scenario(), item).region));
    if (box.isEmpty()) return;
    if (areAllLines()) {
        const double width = parseLength(text);
        document_.edit("Resize", [&](Scenario& scenario) {
            for (const Item item : selection.items()) setWidth(scenario, item, width);
        });
        return;
    }
    const Dimension typed = parseDimension(text);
    if (typed.kind == Dimension::Kind::Size && typed.value.minCoeff() > 0 && !selection.isSeveral()) {
        document_.edit("Resize", [&](Scenario& scenario) {
            fitInto(scenario, selection.primary(), {box.min(), box.min() + typed.value});
        });
    } else if (typed.kind == Dimension::Kind::Place || typed.kind == Dimension::Kind::Step) {
        const Point offset =
            typed.kind == Dimension::Kind::Step ? typed.value : Point(typed.value - box.min());
        document_.edit("Move", [&](Scenario& scenario) { moveAll(scenario, selection, offset); });
    } else {
        throw InputError("", selection.isSeveral()
                                 ? "Type a lower left corner (2, 5) or a move (4 < 90)."
                                 : "Type a size (4 x 3), a lower left corner (2, 5) or a move (4 < 90).");
    }
}

/// Loose points have no outline that could glow.
void SelectTool::paintSeveral(render::Canvas& canvas, const render::Viewport& view) const {
    std::vector<Point> points;
    for (const Item item : document_.selectedItems().items()) {
        if (item.kind != Kind::Crowd && item.kind != Kind::Via) continue;
        const Outline outline = outlineOf(document_.scenario(), item);
        if (outline.form == Form::Points && isOnShow(document_.scenario(), document_.storey(), item))
            std::ranges::copy(outline.region.front().outline, std::back_inserter(points));
    }
    sketchHandles(canvas, view, points, false);
}

void SelectTool::paint(render::Canvas& canvas, const render::Viewport& view) const {
    if (band_ && band_->from != band_->to) {
        const Box box = detail::bounds(*band_);
        canvas.fillBox(view.toCanvas(box), render::withOpacity(render::kAccent, 0.12));
        sketchLines(canvas, view, render::outlinesOf(rectangle(box)));
    }
    if (document_.selectedItems().isSeveral()) paintSeveral(canvas, view);
    const Outline outline = handledOutline();
    if (outline.region.empty()) return;
    std::vector<Point> corners;
    std::vector<Point> middles;
    for (const Handle& handle : handlesOf(outline, kReach / view.scale))
        (handle.isEdge ? middles : corners).push_back(handle.at);
    sketchHandles(canvas, view, corners, true);
    sketchHandles(canvas, view, middles, false);
    if (!grip_ || document_.snapshot() == document_.settled()) return;
    const Box box = bounds(outline.region);
    sketchLabel(canvas, view, {box.center().x(), box.max().y()},
                outline.form == Form::Line ? lengthText(box.diagonal().norm()) : sizeText(box.sizes()));
}

}  // namespace throng::gui
