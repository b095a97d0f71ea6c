#pragma once

#include "core/import/drawing.hpp"

// From what is drawn, in metres, to areas.

namespace throng::imports {

/// Of a wall that is drawn as one line.
inline constexpr double kLineThickness = 0.02;

struct Outlines {
    Region areas;                ///< fills, closed outlines, and what loose lines enclose
    std::vector<Path> leftOver;  ///< lines that bound none of those
};

/// With `closeAll`, an open path with a corner is closed wherever it ends.
Outlines outlinesIn(const Layer& layer, bool closeAll);

/// Lines as thin walls. Where two run closer than a body's width, they are the faces of one wall.
Region wallsAlong(const std::vector<Path>& paths);

struct Building {
    Region outline;
    Region walls;
    std::vector<Segment> gaps;  ///< in the outer wall, which the outline closes
    bool enclosed = true;       ///< else the walls enclose nothing, and the outline is the box
};

/// Finds the inside of a layer of walls, whose outer wall may have gaps for doors and windows. `box` holds
/// it.
Building buildingOf(const Layer& walls, const Box& box);

}  // namespace throng::imports
