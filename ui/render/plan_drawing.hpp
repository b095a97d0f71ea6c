#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scenario/scenario.hpp"
#include "ui/render/canvas.hpp"
#include "ui/render/viewport.hpp"

namespace throng::render {

/// A plan made ready for painting at any scale.
struct PlanDrawing {
    struct ExitDoor {
        Exit exit;
        Point outward;                 ///< the side on which its label hides least
        std::optional<Segment> mouth;  ///< where it comes out of a thick wall, if that is not at its line
    };

    struct RoomLabel {
        std::string name;
        Point at;
        Point free;  ///< the width and height that it may take there
    };

    Region floor;
    Box extent;       ///< of the floor and its solid walls
    Box ground;       ///< a little more than that
    Region offFloor;  ///< triangles that cover what is no floor, to beyond `ground`
    Region solids;    ///< triangles that cover walls and obstacles
    std::vector<Polyline> walls;
    std::vector<Polyline> solidOutlines;
    std::vector<ExitDoor> doors;
    std::vector<Door> innerDoors;
    std::vector<RoomLabel> rooms;
    std::vector<Zone> zones;
    std::vector<std::pair<std::string, Via>> vias;  ///< with their labels

    // For the tools, which place openings.
    Region closedFloor;          ///< without the openings of doors and exits
    std::vector<Segment> faces;  ///< its edges, with the floor to their left
    std::vector<Segment> shell;  ///< the edges of the walkable area, obstacles and all
};

/// Needs valid polygons.
PlanDrawing drawPlan(const Scenario& scenario);

/// Cuts what has been painted on the plan's `ground` to the shape of the floor.
void maskFloor(Canvas& canvas, const Viewport& view, const PlanDrawing& plan);

/// Fills walls and obstacles.
void paintSolids(Canvas& canvas, const Viewport& view, const PlanDrawing& plan);

/// The floor's outline.
void paintWalls(Canvas& canvas, const Viewport& view, const PlanDrawing& plan);

/// Adds triangles in metres to a mesh.
void addTriangles(const Region& triangles, const Viewport& view, Mesh& mesh);

/// Fills triangles in metres.
void fillTriangles(Canvas& canvas, const Viewport& view, const Region& triangles, Colour colour);

}  // namespace throng::render
