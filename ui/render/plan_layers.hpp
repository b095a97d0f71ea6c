#pragma once

#include "ui/render/axes.hpp"
#include "ui/render/field_figure.hpp"

namespace throng::render {

inline constexpr Colour kUnvisited = 0xd5d9de;
inline constexpr Colour kNoValue = 0x6e7781;
inline constexpr Colour kExitGreen = 0x00873e;
inline constexpr Colour kAlarm = 0xcf1124;

// What is drawn on the plan, from the bottom layer to the top.

/// `colours` span the values from 0 to `top`. The floor's edge cuts the cells.
void paintHeat(Canvas& canvas, const Viewport& view, const FieldFigure& figure,
               const std::vector<Colour>& colours, double top);
void paintWalls(Canvas& canvas, const Viewport& view, const Region& floor);

/// Thinned to what the scale has room for. Each shows the one cell that it stands on, never a mean across a
/// wall.
void paintArrows(Canvas& canvas, const Viewport& view, const Fields& fields);

/// Exits and stuck people, with their labels.
void paintMarks(Canvas& canvas, const Viewport& view, const FieldFigure& figure);

/// Adds a white arrow's `face` and dark `outline`.
void addArrow(const Segment& shaft, Mesh& face, Mesh& outline);

}  // namespace throng::render
