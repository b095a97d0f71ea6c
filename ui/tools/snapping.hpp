#pragma once

#include <optional>
#include <vector>

#include "ui/tools/tool.hpp"

namespace throng::gui {

/// To the nearest multiple of `grid`, or to the millimetre without one or with Ctrl held.
Point onGrid(const Point& point, const Pointer& pointer, double grid);

/// The nearest corner of `walls` within reach, or else the nearest point on them, or else the grid.
/// Shift keeps the way from `previous` to a multiple of 45°.
Point snapped(const Pointer& pointer, const std::vector<render::Polyline>& walls, double grid,
              const std::optional<Point>& previous = {});

/// The point of a wall that is nearest to the pointer, a multiple of the grid from the wall's lower left end.
Point alongWall(const Segment& wall, const Pointer& pointer, double grid);

/// An opening of `width` in a wall that is long enough, as near as it can be to having its middle at the
/// pointer.
Segment openingIn(const Segment& wall, const Pointer& pointer, double width, double grid);

}  // namespace throng::gui
