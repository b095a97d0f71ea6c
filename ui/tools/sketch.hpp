#pragma once

#include <string>
#include <vector>

#include "ui/render/canvas.hpp"
#include "ui/render/viewport.hpp"

// What the tools draw on the plan. Positions are in metres.

namespace throng::gui {

/// "2.4 m", to the centimetre or, below a metre, to the millimetre.
std::string lengthText(double metres);

/// "4 × 2.5 m".
std::string sizeText(const Point& metres);

void sketchLines(render::Canvas& canvas, const render::Viewport& view,
                 const std::vector<render::Polyline>& lines, render::Colour colour = render::kAccent);
void sketchHandles(render::Canvas& canvas, const render::Viewport& view, const std::vector<Point>& points,
                   bool filled);

/// A little above `at`, and inside the frame.
void sketchLabel(render::Canvas& canvas, const render::Viewport& view, const Point& at,
                 const std::string& text, render::Colour colour = render::kAccent);

}  // namespace throng::gui
