#include "core/import/plan/structure.hpp"

#include <algorithm>
#include <format>

#include "core/import/plan/given_floor.hpp"
#include "core/import/plan/outdoors.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/validation.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

void noteWalls(const Walls& walls, Notes& notes) {
    noteClosedGaps(walls.closedGaps, "the walls' lines", notes);
    if (walls.thickest > 0)
        notes.assumptions.push_back(std::format(
            "What lies between the two faces of a wall is solid. Walls cover {:.1f} m².", area(walls.thick)));
    if (!walls.lines.empty())
        notes.assumptions.push_back(std::format("Single lines, {:.1f} m of them, are walls {} m thick.",
                                                lengthOf(walls.lines), kLineThickness));
    if (!walls.blocks.empty())
        notes.assumptions.push_back(std::format(
            "Closed outlines without a door or a name are solid, though a person would fit in: {}.",
            placesText(walls.blocks)));
}

/// A pattern of tiles is a hatch too.
void noteWideFills(const Region& fills, const Structure& structure, Notes& notes) {
    constexpr double kHalf = detail::kThickestWall / 2 + 0.01;
    const Region wide =
        Shape(fills).offset(-kHalf).offset(kHalf).intersected(Shape(structure.walkable)).region();
    if (wide.empty()) return;
    const std::string text =
        std::format("filled areas that are wider than a wall are solid too: {:.1f} m² at {}", area(wide),
                    placesText(wide));
    notes.add(text, area(wide) > area(structure.walkable) / 10);
}

void noteSeparateBuildings(const Region& outline, Notes& notes) {
    if (outline.size() > 1)
        notes.warn(
            std::format("the walls make {} separate buildings, at {}; if they are storeys side by side, no "
                        "stair joins them",
                        outline.size(), placesText(outline)));
}

void addObstacles(const Region& region, Structure& structure) {
    for (const Polygon& polygon : region) structure.obstacles.push_back({polygon});
}

/// A closed outline stays as it is drawn, so that it can be moved by itself.
void addDrawnObstacles(const Figure& figure, Structure& structure, Notes& notes) {
    addObstacles(figure.fills, structure);
    Figure loose;
    for (const Path& path : figure.paths) {
        const Region within = isClosed(path) ? areaWithin(path) : Region();
        addObstacles(within, structure);
        if (within.empty()) loose.paths.push_back(path);
    }
    Walls walls = wallsOf(loose, Enclosed::AllSolid);
    walls.blocks.clear();
    noteWalls(walls, notes);
    addObstacles(walls.solid(), structure);
}

/// Whether they enclose a floor, and are not merely round three sides of one.
bool encloses(const Layout& layout, double share) {
    double open = 0;
    for (const Opening& door : layout.outerDoors) open += door.width();
    return area(layout.spaces) >= 1 && open <= share * lengthOf(detail::edges(layout.outline));
}

/// Ignores the walls that stand outside, and says how much wall has no floor on either side.
void checkOutside(Sheet& sheet, const Region& solid, const Structure& structure, Notes& notes) {
    const detail::Locator inside(Shape(structure.walkable).offset(kNearMiss));
    for (Item& item : sheet.items) {
        if (!item.isStructure() || item.role == Role::Floor) continue;
        const Shape lines(segmentsOf(item.figure.strokes()));
        if (inside.meets(item.figure.fills.empty() ? lines : Shape(item.figure.fills))) continue;
        item.used = false;
        item.ignoredBy = "outside the floor";
    }
    const Region& floor = structure.fromWalls ? structure.layout.spaces : structure.walkable;
    constexpr double kReach = 1;
    Region outside = Shape(solid)
                         .minus(Shape(withoutHoles(floor)).offset(kReach))
                         .minus(Shape(structure.walkable).offset(-kReach / 4).offset(kReach / 2))
                         .region();
    std::ranges::stable_sort(outside, std::greater(),
                             [](const Polygon& part) { return lengthOf(detail::edges({part})); });
    const double length = lengthOf(detail::edges(outside)) / 2;
    if (length < 1) return;
    notes.warn(std::format(
        "about {:.0f} m of wall, {:.0f} % of all, lie outside the floor, near {}; look at the preview",
        length, std::min(100.0, 200 * length / lengthOf(detail::edges(solid))), placesText(outside)));
}

Region flattened(const std::vector<Region>& regions) {
    Region all;
    for (const Region& region : regions) all.insert(all.end(), region.begin(), region.end());
    return all;
}

}  // namespace

std::vector<Point> takeGlazingAsWalls(const Marks& marks, const Structure& structure, Sheet& sheet) {
    constexpr double kSill = 0.35;
    const auto isFree = [](const Mark& mark) {
        return mark.kind == Mark::Kind::Window && !mark.point && mark.swings.empty();
    };
    if (std::ranges::none_of(marks.all(), isFree)) return {};
    Region solid = flattened(structure.obstacles);
    solid.insert(solid.end(), structure.plugs.begin(), structure.plugs.end());
    const WallFaces walls(structure.fromWalls ? solid
                                              : Shape(structure.walkable).minus(Shape(solid)).region());
    const detail::Locator inWall{Shape(solid)};
    const auto standsClear = [&](const Segment& line) {
        const Point middle = detail::pointAt(line, 0.5);
        return detail::length(line) > kBodyWidth && !inWall.contains(middle) &&
               std::ranges::none_of(
                   walls.near(detail::bounds({middle, middle}, kSill)),
                   [&](const Segment& face) { return detail::distance(face, middle) < kSill; });
    };
    std::vector<Point> places;
    for (const Mark& mark : marks.all()) {
        if (!isFree(mark) || std::ranges::none_of(mark.strokes, standsClear)) continue;
        for (const std::size_t item : mark.items) sheet.items[item].role = Role::Walls;
        places.emplace_back(mark.extent().center());
    }
    return places;
}

Structure structureOf(Sheet& sheet, const Box& paper, Marks& marks, const std::vector<Label>& labels,
                      const std::vector<Segment>& exits, Notes& notes) {
    SignsOfUse signs{.doors = marks.places()};
    for (const Label& label : labels) signs.names.push_back(label.at);
    for (const Segment& exit : exits) signs.doors.push_back(detail::pointAt(exit, 0.5));
    const Figure drawn = sheet.take(Role::Walls);
    Walls walls = wallsOf(drawn, Enclosed::ByShape, signs);
    Region solid = walls.solid();
    Structure structure;

    if (sheet.has(Role::Floor)) {
        const GivenFloor floor = givenFloorOf(sheet, marks, notes);
        structure.walkable = floor.area;
        detail::checkFloorAndGauges({.walkable = floor.area});
        if (area(Shape(floor.area).minus(Shape(solid)).region()) < 0.1) {
            walls = wallsOf(drawn, Enclosed::OnlyThin);
            solid = walls.solid();
        }
        addObstacles(solid, structure);
        addObstacles(Walls{.lines = floor.partitions}.solid(), structure);
        addDrawnObstacles(sheet.take(Role::Obstacles), structure, notes);
        const Region obstacles = flattened(structure.obstacles);
        structure.layout = layoutOn(structure.walkable, obstacles, marks, exits);
        structure.plugs = keepFaithfulDoors(structure.walkable, structure.obstacles, structure.layout);
        noteWalls(walls, notes);
        checkOutside(sheet, obstacles, structure, notes);
        return structure;
    }

    Layout layout = layoutWithin(solid, marks, exits);
    if (!encloses(layout, 0.2) && !drawn.paths.empty() &&
        (walls.thickest > kBodyWidth || !walls.blocks.empty())) {
        // What looked like one thick wall may be a corridor.
        const Walls thin = wallsOf(drawn, Enclosed::OnlyThin);
        const Layout other = layoutWithin(thin.solid(), marks, exits);
        if (encloses(other, 0.5) && (!encloses(layout, 0.5) || !walls.blocks.empty()))
            std::tie(walls, layout) = std::tie(thin, other);
    }
    if (exits.empty() && !sheet.has(Role::Exits) && leaveOutBorder(sheet, walls, layout, notes))
        return structureOf(sheet, paper, marks, labels, exits, notes);
    if (leaveOutOutdoors(walls, layout, labels, notes)) layout = layoutWithin(walls.solid(), marks, exits);
    solid = walls.solid();
    structure.fromWalls = encloses(layout, 0.5);
    if (!structure.fromWalls) {
        notes.warn("the walls enclose no building, so the floor is the box round them");
        const Region box =
            rectangle(drawn.extent().merged(Box(paper.min() * sheet.unit, paper.max() * sheet.unit)));
        layout = {.outline = box, .walls = solid, .spaces = Shape(box).minus(Shape(solid)).region()};
    }
    structure.walkable = layout.outline;
    addObstacles(layout.walls, structure);
    structure.layout = std::move(layout);
    noteWalls(walls, notes);
    noteWideFills(drawn.fills, structure, notes);
    noteSeparateBuildings(structure.walkable, notes);
    addDrawnObstacles(sheet.take(Role::Obstacles), structure, notes);
    checkOutside(sheet, solid, structure, notes);
    return structure;
}

}  // namespace throng::imports
