#include "ui/render/plan_drawing.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"

namespace throng::render {
namespace {

using detail::Shape;

/// Off the floor, or else away from the plan's middle.
Point outwardFrom(const Exit& exit, const detail::Locator& floor, const Box& extent) {
    if (const auto* region = std::get_if<Region>(&exit.shape)) {
        const Point offset = (bounds(*region).center() - extent.center()).cwiseQuotient(extent.sizes());
        return std::abs(offset.x()) > std::abs(offset.y()) ? Point(offset.x(), 0) : Point(0, offset.y());
    }
    const auto& line = std::get<Segment>(exit.shape);
    const Point middle = detail::pointAt(line, 0.5);
    const Point left = detail::leftNormal(detail::direction(line));
    const bool floorOnLeft = floor.contains(middle + 0.1 * left);
    const bool goRight = floorOnLeft == floor.contains(middle - 0.1 * left)
                             ? left.dot(middle - extent.center()) < 0
                             : floorOnLeft;
    return goRight ? Point(-left) : left;
}

}  // namespace

PlanDrawing drawPlan(const Scenario& scenario) {
    PlanDrawing plan{.floor = floorOf(scenario), .zones = scenario.zones};
    for (const CrowdSpec& crowd : scenario.crowds) {
        for (std::size_t i = 0; i < crowd.via.size(); ++i)
            plan.vias.emplace_back(crowd.name + " " + std::to_string(i + 1), crowd.via[i]);
    }
    if (plan.floor.empty()) return plan;
    plan.extent = bounds(plan.floor);
    const Segment diagonal{plan.extent.min(), plan.extent.max()};
    const double margin = plan.extent.sizes().maxCoeff() / 50;
    plan.ground = detail::bounds(diagonal, margin);
    const Shape floor(plan.floor);
    plan.offFloor =
        Shape(rectangle(detail::bounds(diagonal, 2 * margin))).minus(floor).triangulated().region();
    plan.walls = outlinesOf(plan.floor);
    const detail::Locator locator(floor);
    for (const Exit& exit : exitsOf(scenario))
        plan.doors.push_back({exit, outwardFrom(exit, locator, plan.extent)});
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

void maskFloor(Canvas& canvas, const Viewport& view, const PlanDrawing& plan) {
    Mesh mask;
    addTriangles(plan.offFloor, view, mask);
    canvas.fill(mask, canvas.palette().paper);
}

void paintWalls(Canvas& canvas, const Viewport& view, const PlanDrawing& plan) {
    canvas.stroke(view.toCanvas(plan.walls), std::clamp(0.08 * view.scale, 2.4, 4.0), canvas.palette().ink);
}

}  // namespace throng::render
