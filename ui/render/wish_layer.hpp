#pragma once

#include "core/simulation/steering.hpp"
#include "ui/render/canvas.hpp"

namespace throng::render {

/// By the wish's name. Any other name gives the colour of the merged result.
Colour wishColour(const std::string& name);

/// Arrows from the rim of a body on the canvas, so that it hides none: broad for what is granted of each wish
/// and for the merged result, and a thin line for what is wanted. The free speed has the same length at any
/// zoom.
void paintWishes(Canvas& canvas, const Disc& body, const Steering& steering, double freeSpeed);

void paintWishArrow(Canvas& canvas, const Segment& shaft, Colour colour, double width = 6);

}  // namespace throng::render
