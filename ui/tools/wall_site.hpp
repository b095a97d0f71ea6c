#pragma once

#include <optional>

#include "ui/tools/tool.hpp"

// Where doors, exits and the doors of lifts go in walls of any thickness. `kind` is one of those three.

namespace throng::gui {

/// A straight stretch of wall that can take an opening.
struct WallSite {
    /// On which the opening lies, from the lower left: the centre line for a door, and for an exit the outer
    /// face, or else the near one, as always for a lift.
    Segment line;
    double thickness = 0;

    /// From the nearer face.
    double distance = 0;
};

/// The nearest that is at least `length` long. A door needs floor on both sides.
std::optional<WallSite> wallNear(const render::PlanDrawing& plan, Kind kind, const Point& point,
                                 double length);

/// The wall that an opening lies in or on, with its line drawn through that opening.
std::optional<WallSite> wallHolding(const render::PlanDrawing& plan, const Segment& opening);

/// From wall to wall through a point of the floor, square to the nearest, if that is no longer than
/// `longest`. Between two jambs it takes their middles.
std::optional<Segment> spanAt(const render::PlanDrawing& plan, const Point& point, double longest);

/// Whether the nearest face is the end of a wall.
bool isBesideJamb(const render::PlanDrawing& plan, const Point& point);

}  // namespace throng::gui
