#pragma once

#include <string>
#include <vector>

#include "core/scenario/scenario.hpp"
#include "ui/render/canvas.hpp"
#include "ui/render/viewport.hpp"

namespace throng::render {

/// A plan made ready for painting at any scale.
struct PlanDrawing {
    struct Door {
        Exit exit;
        Point outward;  ///< the side on which its label hides least
    };

    Region floor;
    Box extent;       ///< of the floor
    Box ground;       ///< a little more than that
    Region offFloor;  ///< triangles that cover what is no floor, to beyond `ground`
    std::vector<Polyline> walls;
    std::vector<Door> doors;
    std::vector<Zone> zones;
    std::vector<std::pair<std::string, Via>> vias;  ///< with their labels
};

/// Needs valid polygons.
PlanDrawing drawPlan(const Scenario& scenario);

/// Cuts what has been painted on the plan's `ground` to the shape of the floor.
void maskFloor(Canvas& canvas, const Viewport& view, const PlanDrawing& plan);

void paintWalls(Canvas& canvas, const Viewport& view, const PlanDrawing& plan);

/// Adds triangles in metres to a mesh.
void addTriangles(const Region& triangles, const Viewport& view, Mesh& mesh);

}  // namespace throng::render
