#pragma once

#include <string>
#include <vector>

#include "ui/render/canvas.hpp"
#include "ui/render/colour_map.hpp"
#include "ui/render/viewport.hpp"

namespace throng::render {

struct Tick {
    double value = 0;
    std::string label;
};

/// The multiples of `step` from `low` to `high`, with as many decimals as the step needs.
std::vector<Tick> ticksBetween(double low, double high, double step);

/// The values that a colour bar labels, and that contours follow.
std::vector<Tick> levelsOf(const ColourScale& scale);

struct AxisCaptions {
    std::string x;
    std::string y;
};

/// A line round `frame`, which spans `values`, with a tick at every multiple of `steps`. With a
/// step of 0 in y, the side has none.
void paintAxes(Canvas& canvas, const Box& frame, const Box& values, const Point& steps,
               const AxisCaptions& captions);

/// The same in metres, with ticks as close as their labels allow.
void paintAxes(Canvas& canvas, const Viewport& view, const AxisCaptions& captions);

/// An end comes to a point if there are values beyond it.
void paintColourBar(Canvas& canvas, const Box& bar, const ColourScale& scale);

}  // namespace throng::render
