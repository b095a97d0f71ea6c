#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scenario/levels.hpp"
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

    struct FlightMark {
        Flight flight;
        Ring outline;  ///< from the left of its bottom line, anticlockwise
        double rise = 0;
        bool leadsUp = false;    ///< from this storey
        bool meetsLevel = true;  ///< and not only a landing
        bool covered = false;    ///< by a flight that leads down, so that only its foot is marked
    };

    struct LiftDoor {
        std::string name;
        Segment line;
        Ring car;  ///< behind the door, of a size that suits its capacity
    };

    Region floor;
    Box extent;        ///< of the floor and its solid walls
    Box ground;        ///< a little more than that
    Region offFloor;   ///< triangles that cover what is no floor, to beyond `ground`
    Region solids;     ///< triangles that cover walls and obstacles
    Region solidArea;  ///< the same as polygons
    std::vector<Polyline> walls;
    std::vector<Polyline> solidOutlines;
    std::vector<ExitDoor> doors;
    std::vector<Door> innerDoors;
    std::vector<RoomLabel> rooms;
    std::vector<Zone> zones;
    std::vector<std::pair<std::string, Via>> vias;  ///< with their labels

    // Of a building.
    detail::Storey storey;
    std::string level;  ///< the storey's name; empty without levels
    double elevation = 0;
    std::vector<std::string> places;  ///< what `shows` accepts; a lift belongs to its discharge level
    std::vector<FlightMark> flights;
    std::vector<LiftDoor> lifts;
    std::vector<Refuge> refuges;

    // For the tools, which place openings.
    Region closedFloor;          ///< without the openings of doors and exits
    std::vector<Segment> faces;  ///< its edges, with the floor to their left
    std::vector<Segment> shell;  ///< the edges of the walkable area, obstacles and all

    /// Whether what stands on the level, stair or lift of this name belongs on this plan.
    [[nodiscard]] bool shows(const std::string& place) const;
};

/// Of a building, the lowest storey. Needs valid polygons.
PlanDrawing drawPlan(const Scenario& scenario);

/// One of storeysOf(scenario), or any level with itself as the only surface. Needs valid polygons, but stairs
/// and lifts may be unfinished.
PlanDrawing drawPlan(const Scenario& scenario, const detail::Storey& storey);

/// Cuts what has been painted on the plan's `ground` to the shape of the floor.
void maskFloor(Canvas& canvas, const Viewport& view, const PlanDrawing& plan);

/// Fills walls and obstacles.
void paintSolids(Canvas& canvas, const Viewport& view, const PlanDrawing& plan);

/// The floor's outline, and the treads and sides of stairs.
void paintWalls(Canvas& canvas, const Viewport& view, const PlanDrawing& plan);

/// Adds triangles in metres to a mesh.
void addTriangles(const Region& triangles, const Viewport& view, Mesh& mesh);

/// Fills triangles in metres.
void fillTriangles(Canvas& canvas, const Viewport& view, const Region& triangles, Colour colour);

}  // namespace throng::render
