#include "core/import/plan/outdoors.hpp"

#include <algorithm>
#include <format>
#include <regex>

namespace throng::imports {
namespace {

using detail::Shape;

/// A balcony is none of them, since it is no way out.
bool namesOutdoors(const Label& label) {
    static const std::regex form(
        "porch|deck|patio|terrace|terrasse|verandah?|stoop|steps|landing|podest|yard|garden|outside|vordach|"
        "carport");
    return std::ranges::any_of(wordsOf(label.text),
                               [](const std::string& word) { return std::regex_match(word, form); });
}

/// By its name; or, if it has none, because the building has no other way out.
bool isOutdoors(const detail::Locator& space, const Layout& layout, const std::vector<Label>& labels) {
    const auto leadsIn = [&](const Opening& door) {
        return space.contains(door.doorstep(1)) || space.contains(door.doorstep(-1));
    };
    const auto isInThickWall = [&](const Opening& door) {
        return leadsIn(door) && door.thickness > 2 * kLineThickness;
    };
    if (std::ranges::any_of(layout.outerDoors, leadsIn) || std::ranges::none_of(layout.doors, isInThickWall))
        return false;
    bool named = false;
    for (const Label& label : labels) {
        if (!space.contains(label.at)) continue;
        if (namesOutdoors(label)) return true;
        named = true;
    }
    return !named && layout.outerDoors.empty();
}

}  // namespace

bool leaveOutOutdoors(Walls& walls, const Layout& layout, const std::vector<Label>& labels, Notes& notes) {
    if (walls.lines.empty() ||
        lengthOf(walls.lines) > 0.25 * lengthOf(detail::edges(Shape(walls.thick).region())))
        return false;
    const detail::Locator deepInside(Shape(layout.outline).offset(-2 * kLineThickness));
    std::vector<Point> places;
    for (const Polygon& space : layout.spaces) {
        if (area({space}) > area(layout.spaces) / 4) continue;
        const Shape shape(withoutHoles({space}));
        const detail::Locator near(shape.offset(2 * kLineThickness));
        const auto isEdge = [&](const Segment& line) {
            return near.contains(detail::pointAt(line, 0.5)) &&
                   !deepInside.contains(detail::pointAt(line, 0.5));
        };
        std::vector<Segment> edges;
        std::ranges::copy_if(walls.lines, std::back_inserter(edges), isEdge);
        if (lengthOf(edges) < 1 || !isOutdoors(detail::Locator(shape), layout, labels)) continue;
        std::erase_if(walls.lines, isEdge);
        places.push_back(shape.innerPoint());
    }
    if (places.empty()) return false;
    notes.warn(
        std::format("single lines round a porch or deck are no walls, so the doors to it lead outside: at {}",
                    placesText(places)));
    return true;
}

bool leaveOutBorder(Sheet& sheet, const Walls& walls, const Layout& layout, Notes& notes) {
    if (walls.lines.empty() || !layout.outerDoors.empty() || layout.outline.size() != 1) return false;
    const Shape rim = Shape(detail::edges(layout.outline)).grown(2 * kLineThickness);
    const detail::Locator onRim(rim);
    if (!onRim.meets(Shape(walls.lines))) return false;
    Region border;
    std::ranges::copy_if(layout.walls, std::back_inserter(border),
                         [&](const Polygon& wall) { return onRim.meets(Shape(Region{wall})); });
    const detail::Locator inBorder(Shape(border).offset(kLineThickness));
    const auto isOfBuilding = [&](const Opening& door) {
        return door.thickness > 2 * kLineThickness && !inBorder.contains(door.middle());
    };
    const auto opensBorder = [&](const Opening& door) { return inBorder.contains(door.middle()); };
    const double rimLength = lengthOf(detail::edges(layout.outline));
    const double single = lengthOf(Shape(walls.lines).intersected(rim).segments());
    if (single < 0.75 * rimLength || std::ranges::none_of(layout.doors, isOfBuilding) ||
        std::ranges::any_of(layout.doors, opensBorder))
        return false;

    for (Item& item : sheet.items) {
        if (item.role != Role::Walls || !item.isStructure() ||
            !inBorder.meets(Shape(segmentsOf(item.figure.strokes()))))
            continue;
        item.used = false;
        item.ignoredBy = "border of the sheet";
    }
    const Point size = bounds(layout.outline).sizes();
    notes.warn(
        std::format("the single line round everything, {:.1f} × {:.1f} m, was taken as the sheet's border "
                    "and not as a wall",
                    size.x(), size.y()));
    return true;
}

}  // namespace throng::imports
