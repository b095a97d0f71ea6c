#include "ui/scene/building_model.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "ui/render/storey_parts.hpp"
#include "ui/scene/flights.hpp"

namespace throng::scene {
namespace {

using detail::Shape;
using render::PlanDrawing;
using Storey = BuildingModel::Storey;

constexpr double kOuterWall = 0.15;  // where the plan gives a wall no thickness
constexpr double kDoorHeight = 2.1;
constexpr double kPaint = 0.03;  // above the floor

Region stripAlong(const Segment& line, double width) {
    return line.from == line.to ? Region() : detail::bandAlong({line.from, line.to}, width);
}

void addSlab(const Region& floor, double elevation, Storey& storey) {
    storey.floor.addFlat(floor, {elevation}, render::kWhite);
    storey.structure.addSides(floor, {elevation, -kSlab}, {elevation}, kSlabSide);
    for (const Polygon& hull : Shape(floor).convexHull().region()) {
        for (const Point& corner : hull.outline) storey.hull.push_back({corner, {elevation, 1}});
    }
}

void addWalls(const Region& floor, Region openings, Storey& storey) {
    const PlanDrawing& plan = *storey.plan;
    const auto open = [&](const Segment& line) {
        std::ranges::move(stripAlong(line, 3 * kOuterWall), std::back_inserter(openings));
    };
    for (const PlanDrawing::ExitDoor& door : plan.doors) {
        const auto* line = std::get_if<Segment>(&door.exit.shape);
        if (line != nullptr && (plan.level.empty() || door.exit.level == plan.level)) open(*line);
    }
    for (const PlanDrawing::LiftDoor& lift : plan.lifts) open(lift.line);
    constexpr double kSliver = 0.01;
    const Shape inside(floor);
    const Region walls = inside.offset(kOuterWall)
                             .united(Shape(plan.solidArea))
                             .minus(inside)
                             .minus(Shape(openings))
                             .offset(-kSliver / 5)
                             .offset(kSliver / 5)
                             .simplified(kSliver)
                             .region();
    const Height top{.elevation = plan.elevation, .walls = 1};
    storey.structure.addSides(walls, {plan.elevation, -kSlab}, top, kWallSide);
    storey.structure.addFlat(walls, top, render::kLightPalette.wall);
}

void addDoorFrame(const Segment& line, double elevation, render::Colour colour, Solid& structure) {
    constexpr double kFrame = 0.14;
    const Point jamb = kFrame * detail::direction(line);
    const Height head{elevation, kDoorHeight};
    for (const Segment& post : {Segment{line.from - jamb, line.from}, Segment{line.to, line.to + jamb}})
        structure.addSides(stripAlong(post, kFrame), {elevation}, head, colour);
    const Region lintel = stripAlong({line.from - jamb, line.to + jamb}, kFrame);
    structure.addSides(lintel, head, {elevation, kDoorHeight + kFrame}, colour);
    structure.addFlat(lintel, {elevation, kDoorHeight + kFrame}, colour);
}

void addFittings(const Scenario& scenario, Storey& storey) {
    const PlanDrawing& plan = *storey.plan;
    Solid& structure = storey.structure;
    const auto heightOf = [&](const std::string& level) {
        return scenario.levels.empty() ? 0 : scenario.levels[detail::levelIndex(scenario, level)].elevation;
    };
    const auto outline = [&](const Region& area, const std::string& level, render::Colour colour) {
        for (const Segment& edge : detail::edges(area))
            structure.addFlat(stripAlong(edge, 0.16), {heightOf(level), kPaint}, colour);
    };
    for (const PlanDrawing::ExitDoor& door : plan.doors) {
        if (const auto* line = std::get_if<Segment>(&door.exit.shape)) {
            structure.addFlat(stripAlong(*line, 0.4), {heightOf(door.exit.level), kPaint},
                              render::kExitGreen);
            addDoorFrame(*line, heightOf(door.exit.level), render::kExitGreen, structure);
        } else {
            outline(std::get<Region>(door.exit.shape), door.exit.level, render::kExitGreen);
        }
    }
    for (const Door& door : plan.innerDoors)
        structure.addFlat(stripAlong(door.line, 0.14), {heightOf(door.level), kPaint}, render::kDoorViolet);
    for (const Zone& zone : plan.zones) outline(zone.area, zone.level, render::kZoneOchre);
    for (const Refuge& refuge : plan.refuges) outline(refuge.area, refuge.level, render::kRefugeGreen);
}

/// Each stop has the shaft down to the next.
void addShafts(const Scenario& scenario, Storey& storey, BuildingModel& model) {
    const double elevation = storey.plan->elevation;
    for (const PlanDrawing::LiftDoor& door : storey.plan->lifts) {
        const auto lift = std::ranges::find(scenario.lifts, door.name, &Lift::name);
        std::optional<double> below;
        for (const LevelLine& stop : lift->stops) {
            const double own = scenario.levels[detail::levelIndex(scenario, stop.level)].elevation;
            if (own < elevation) below = std::max(below.value_or(own), own);
        }
        addDoorFrame(door.line, elevation, render::kLiftBlue, storey.structure);
        for (const Segment& edge : detail::edges(Region{{door.car}})) {
            storey.structure.addLine({{edge.from, {below.value_or(elevation)}},
                                      {edge.from, {elevation, kDoorHeight}},
                                      {edge.to, {elevation, kDoorHeight}}},
                                     render::kLiftBlue);
            storey.hull.push_back({edge.from, {elevation}});
        }
        model.surfaces[detail::surfaceOfLift(scenario, lift - scenario.lifts.begin())].car = door.car;
    }
}

void addLanding(const Scenario& scenario, std::size_t level, Storey& storey) {
    const render::StoreyParts parts = render::partsOfLevel(scenario, level);
    const double elevation = scenario.levels[level].elevation;
    addSlab(parts.floor, elevation, storey);
    storey.landings.emplace_back(detail::edges(parts.floor), elevation);
    for (const render::Polyline& wall : parts.walls) {
        std::vector<Corner> rail;
        for (const Point& point : wall) rail.push_back({point, {elevation, kRailHeight}});
        storey.structure.addLine(rail, kRail);
    }
}

void addSurfaces(const Scenario& scenario, Storey& storey, BuildingModel& model) {
    const PlanDrawing& plan = *storey.plan;
    for (const std::uint32_t index : plan.storey.surfaces) {
        BuildingModel::Surface& surface = model.surfaces[index];
        if (surface.flight) {
            const Flight& flight = scenario.stairs[index - scenario.levels.size()];
            if (!plan.shows(flight.name)) continue;
            addFlight(flight, *surface.flight, storey.floor, storey.structure);
            storey.flights.push_back(*surface.flight);
            storey.hull.push_back({surface.flight->bottom.from, {surface.flight->bottomElevation}});
        } else if (index != plan.storey.level) {
            addLanding(scenario, index, storey);
        }
        surface.storey = model.storeys.size();
        storey.surfaces.push_back(index);
    }
}

void addStorey(const Scenario& scenario, std::shared_ptr<const PlanDrawing> plan, BuildingModel& model) {
    Storey storey{.plan = std::move(plan)};
    const render::StoreyParts parts = scenario.levels.empty()
                                          ? render::StoreyParts{.floor = storey.plan->floor}
                                          : render::partsOfLevel(scenario, storey.plan->storey.level);
    addSlab(parts.floor, storey.plan->elevation, storey);
    addWalls(parts.floor, parts.footprints, storey);
    addSurfaces(scenario, storey, model);
    addFittings(scenario, storey);
    addShafts(scenario, storey, model);
    model.storeys.push_back(std::move(storey));
}

/// Enough to see half of each floor at the usual tilt, unless that made a needle of the building or ladders
/// of its stairs.
double heightFactorOf(const BuildingModel& model, const Box& extent) {
    const double height = model.storeys.back().plan->elevation - model.storeys.front().plan->elevation;
    if (height <= 0) return 1;
    const double gap = 1 + 0.4 * extent.sizes().minCoeff();
    const auto floors = static_cast<double>(std::ranges::count(model.storeys, false, &Storey::isSlight));
    const double wanted = std::min(gap * (floors - 1), 1.5 * extent.diagonal().norm());
    return std::clamp(std::round(2 * wanted / height) / 2, 1.0, 4.0);
}

void markSlightStoreys(std::vector<Storey>& storeys) {
    double largest = 0;
    for (const Storey& storey : storeys) largest = std::max(largest, area(storey.plan->closedFloor));
    for (Storey& storey : storeys) storey.isSlight = area(storey.plan->closedFloor) < largest / 40;
}

}  // namespace

double BuildingModel::Storey::elevationAt(const Point& point) const {
    for (const detail::FlightShape& flight : flights) {
        if (detail::encloses(detail::edges(flight.footprint()), point)) return flight.elevationAt(point);
    }
    for (const auto& [edges, elevation] : landings) {
        if (detail::encloses(edges, point)) return elevation;
    }
    return plan->elevation;
}

std::optional<std::size_t> BuildingModel::storeyOf(std::uint32_t surface, double elevation) const {
    constexpr double kDeepest = 2;  // below the lowest storey
    if (surfaces[surface].car.empty()) return surfaces[surface].storey;
    const auto above = std::ranges::find_if(
        storeys, [=](const Storey& storey) { return storey.plan->elevation > elevation - 0.01; });
    if (above == storeys.end() || elevation < storeys.front().plan->elevation - kDeepest) return {};
    return above - storeys.begin();
}

BuildingModel modelOf(const render::Figure& figure, const std::stop_token& stop) {
    const Scenario& scenario = figure.record->scenario;
    BuildingModel model;
    for (const Level& level : scenario.levels) model.surfaces.push_back({.elevation = level.elevation});
    for (const Flight& flight : scenario.stairs)
        model.surfaces.push_back({.flight = detail::FlightShape(scenario, flight)});
    model.surfaces.resize(std::max<std::size_t>(1, model.surfaces.size() + scenario.lifts.size()));
    Box extent;
    std::vector<render::Figure::Panel> panels = figure.panels;
    if (panels.empty()) panels.push_back({figure.plan});
    for (const auto& panel : panels) {
        addStorey(scenario, panel.plan, model);
        extent.extend(panel.plan->extent);
        if (stop.stop_requested()) break;
    }
    markSlightStoreys(model.storeys);
    model.origin = extent.center();
    model.heightFactor = heightFactorOf(model, extent);
    return model;
}

}  // namespace throng::scene
