#include "ui/render/plan_drawing.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/solid_walls.hpp"
#include "ui/render/building_marks.hpp"
#include "ui/render/rays.hpp"
#include "ui/render/room_labels.hpp"
#include "ui/render/storey_parts.hpp"

namespace throng::render {
namespace {

using detail::Shape;

/// Away from the nearer floor, or else from the plan's middle.
Point outwardFrom(const Exit& exit, const detail::Locator& closedFloor, const Box& extent) {
    if (const auto* region = std::get_if<Region>(&exit.shape)) {
        const Point offset = (bounds(*region).center() - extent.center()).cwiseQuotient(extent.sizes());
        return std::abs(offset.x()) > std::abs(offset.y()) ? Point(offset.x(), 0) : Point(0, offset.y());
    }
    const auto& line = std::get<Segment>(exit.shape);
    const Point middle = detail::pointAt(line, 0.5);
    const Point left = detail::leftNormal(detail::direction(line));
    for (const double depth : {0.1, 0.3, 0.6, 1.1, detail::kThickestWall + 0.1}) {
        const bool floorOnLeft = closedFloor.contains(middle + depth * left);
        const bool floorOnRight = closedFloor.contains(middle - depth * left);
        if (floorOnLeft != floorOnRight) return floorOnLeft ? Point(-left) : left;
        if (floorOnLeft) break;
    }
    return left.dot(middle - extent.center()) < 0 ? Point(-left) : left;
}

/// Nothing unless an outer wall stands behind the exit's line.
std::optional<Segment> mouthOf(const Exit& exit, const Point& outward, const PlanDrawing& plan) {
    const auto* line = std::get_if<Segment>(&exit.shape);
    if (line == nullptr || detail::length(*line) < detail::kOnWall) return {};
    const Point start = detail::pointAt(*line, 0.5) + detail::kOnWall * outward;
    const auto face = firstHit(plan.shell, start, outward, detail::kThickestWall);
    if (!face || detail::side(face->edge, start) <= 0 || detail::encloses(plan.faces, start) ||
        firstHit(plan.faces, start, outward, face->distance))
        return {};
    const Point shift = (face->distance + 2 * detail::kOnWall) * outward;
    return Segment{line->from + shift, line->to + shift};
}

/// People leave at an exit's line, so the floor ends there. The picture opens the rest of the wall too.
Shape openFloorOf(const PlanDrawing& plan, Region open) {
    open.insert(open.end(), plan.floor.begin(), plan.floor.end());
    for (const PlanDrawing::ExitDoor& door : plan.doors) {
        if (!door.mouth) continue;
        const auto& line = std::get<Segment>(door.exit.shape);
        open.push_back({.outline = {line.from, line.to, door.mouth->to, door.mouth->from}});
    }
    return Shape(open);
}

/// The walkable area with the holes and slots that are narrow enough to be walls. Courtyards stay open.
Shape footprintOf(Region walkable) {
    constexpr double kWidestSlot = 0.6;
    for (Polygon& part : walkable) {
        std::erase_if(part.holes, [](const Ring& hole) {
            return Shape(Region{{.outline = hole}}).offset(-detail::kThickestWall / 2).region().empty();
        });
    }
    return Shape(walkable).offset(kWidestSlot / 2).offset(-kWidestSlot / 2);
}

/// Without the slivers that rounding leaves along the floor's outline.
Region solidsOf(const Region& walkable, const Shape& floor) {
    constexpr double kThinnest = 0.002;
    return footprintOf(walkable).minus(floor).offset(-kThinnest).offset(kThinnest).region();
}

/// Behind a door, on the side that has no floor, and round the rows in which its passengers stand.
Ring carOf(const Lift& lift, const Segment& door, const detail::Locator& floor, const Box& extent) {
    constexpr double kPitch = 0.42;
    const auto capacity = static_cast<double>(std::clamp<std::int64_t>(lift.capacity, 4, 100));
    const double columns = std::floor(std::max(detail::length(door) / kPitch, std::sqrt(capacity)));
    const Point half = (std::max(detail::length(door), columns * kPitch) / 2 + 0.1) * detail::direction(door);
    const Point back =
        (std::ceil(capacity / columns) * kPitch + 0.1) * outwardFrom({.shape = door}, floor, extent);
    const Point middle = detail::pointAt(door, 0.5);
    return {middle - half, middle + half, middle + half + back, middle - half + back};
}

void addLifts(const Scenario& scenario, const detail::Locator& floor, PlanDrawing& plan) {
    const Box extent = plan.extent;
    for (const Lift& lift : scenario.lifts) {
        for (const LevelLine& stop : lift.stops) {
            if (!plan.shows(stop.level) || stop.line.from == stop.line.to) continue;
            plan.lifts.push_back({lift.name, stop.line, carOf(lift, stop.line, floor, extent)});
            for (const Point& corner : plan.lifts.back().car) plan.extent.extend(corner);
            if (&stop == &lift.stops[detail::dischargeStopOf(scenario, lift)])
                plan.places.push_back(lift.name);
        }
    }
}

void addFixtures(const Scenario& scenario, PlanDrawing& plan) {
    const auto isHere = [&](const auto& item) { return plan.shows(item.level); };
    std::ranges::copy_if(scenario.doors, std::back_inserter(plan.innerDoors), isHere);
    std::ranges::copy_if(scenario.zones, std::back_inserter(plan.zones), isHere);
    std::ranges::copy_if(scenario.refuges, std::back_inserter(plan.refuges), isHere);
    for (const CrowdSpec& crowd : scenario.crowds) {
        for (std::size_t i = 0; i < crowd.via.size(); ++i) {
            if (isHere(crowd.via[i]))
                plan.vias.emplace_back(crowd.name + " " + std::to_string(i + 1), crowd.via[i]);
        }
    }
}

/// To a plan that has its floor. `scenario` is the one level of `whole` that it is of, and `voids` are no
/// walls.
void addWalls(const Scenario& whole, const Scenario& scenario, const Region& voids, PlanDrawing& plan) {
    const Region walkable = detail::outlineOf(scenario).canonical().region();
    plan.closedFloor = detail::SolidWalls(scenario).floor();
    plan.faces = detail::edges(plan.closedFloor);
    plan.shell = detail::edges(walkable);
    plan.extent = bounds(plan.floor);
    const detail::Locator closedFloor{Shape(plan.closedFloor)};
    for (const Exit& exit : exitsOf(scenario)) {
        const Point outward = outwardFrom(exit, closedFloor, plan.extent);
        plan.doors.push_back({exit, outward, mouthOf(exit, outward, plan)});
    }

    const Region solids = solidsOf(walkable, openFloorOf(plan, voids));
    if (!solids.empty()) plan.extent.extend(bounds(solids).intersection(bounds(walkable)));
    addLifts(whole, closedFloor, plan);
    if (!voids.empty()) plan.extent.extend(bounds(voids));
    const Segment diagonal{plan.extent.min(), plan.extent.max()};
    const double margin = plan.extent.sizes().maxCoeff() / 50;
    plan.ground = detail::bounds(diagonal, margin);
    plan.offFloor = Shape(rectangle(detail::bounds(diagonal, 2 * margin)))
                        .minus(Shape(plan.floor))
                        .triangulated()
                        .region();
    plan.solids = Shape(solids).triangulated().region();
    plan.solidOutlines = outlinesOf(solids);
    plan.solidArea = solids;
    const Shape covered(voids);
    for (Space room : scenario.rooms) {
        if (bounds(room.area).intersects(bounds(voids))) {
            if (Region free = Shape(room.area).minus(covered).region(); !free.empty())
                room.area = std::move(free);
        }
        plan.rooms.push_back(labelFor(room));
    }
}

/// Those at the foot of an outside stair, which belongs to the storey that it leads down from.
void addDoorstepExits(const Scenario& scenario, PlanDrawing& plan) {
    for (const Exit& exit : scenario.exits) {
        const std::size_t level = detail::levelIndex(scenario, exit.level);
        if (level == plan.storey.level || std::ranges::count(plan.storey.surfaces, level) == 0) continue;
        const Region& doorstep = scenario.levels[level].walkable;
        plan.doors.push_back({exit, outwardFrom(exit, detail::Locator(Shape(doorstep)), bounds(doorstep))});
    }
}

}  // namespace

bool PlanDrawing::shows(const std::string& place) const {
    return places.empty() || std::ranges::find(places, place) != places.end();
}

PlanDrawing drawPlan(const Scenario& scenario) {
    if (!scenario.levels.empty()) {
        const std::vector<detail::Storey> storeys = detail::storeysOf(scenario);
        return drawPlan(scenario, storeys.empty() ? detail::Storey{0, {0}} : storeys.front());
    }
    PlanDrawing plan{.floor = floorOf(scenario), .storey = {0, {0}}};
    addFixtures(scenario, plan);
    plan.walls = outlinesOf(plan.floor);
    if (!plan.floor.empty()) addWalls(scenario, scenario, {}, plan);
    return plan;
}

PlanDrawing drawPlan(const Scenario& scenario, const detail::Storey& storey) {
    if (storey.level >= scenario.levels.size()) return drawPlan(scenario);
    StoreyParts parts = partsOf(scenario, storey);
    PlanDrawing plan{.floor = std::move(parts.floor),
                     .walls = std::move(parts.walls),
                     .storey = storey,
                     .level = scenario.levels[storey.level].name,
                     .elevation = scenario.levels[storey.level].elevation,
                     .places = std::move(parts.places),
                     .flights = std::move(parts.flights)};
    addFixtures(scenario, plan);
    if (!plan.floor.empty()) addWalls(scenario, parts.level, parts.footprints, plan);
    for (PlanDrawing::ExitDoor& door : plan.doors) door.exit.level = plan.level;
    addDoorstepExits(scenario, plan);
    return plan;
}

void addTriangles(const Region& triangles, const Viewport& view, Mesh& mesh) {
    const Box shown = view.metres();
    for (const Polygon& triangle : triangles) {
        const Ring& corners = triangle.outline;
        if (Box(corners[0]).extend(corners[1]).extend(corners[2]).intersects(shown))
            mesh.addTriangle(view.toCanvas(corners[0]), view.toCanvas(corners[1]), view.toCanvas(corners[2]));
    }
}

void fillTriangles(Canvas& canvas, const Viewport& view, const Region& triangles, Colour colour) {
    Mesh mesh;
    addTriangles(triangles, view, mesh);
    canvas.fill(mesh, colour);
}

void maskFloor(Canvas& canvas, const Viewport& view, const PlanDrawing& plan) {
    fillTriangles(canvas, view, plan.offFloor, canvas.palette().paper);
}

void paintSolids(Canvas& canvas, const Viewport& view, const PlanDrawing& plan) {
    fillTriangles(canvas, view, plan.solids, canvas.palette().wall);
}

void paintWalls(Canvas& canvas, const Viewport& view, const PlanDrawing& plan) {
    // On a large site, two walls of the usual width would fill a path.
    const double thinnest = std::clamp(0.35 * view.scale, 0.8, 2.4);
    const double width =
        view.miniature ? std::min(1.4, thinnest) : std::clamp(0.08 * view.scale, thinnest, 4.0);
    canvas.stroke(view.toCanvas(plan.solidOutlines), width, canvas.palette().ink);
    canvas.stroke(view.toCanvas(plan.walls), width, canvas.palette().ink);
    paintBuildingParts(canvas, view, plan);
}

}  // namespace throng::render
