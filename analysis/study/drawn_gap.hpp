#pragma once

#include <optional>

#include "core/geometry/region.hpp"

namespace throng::study {

/// A gap that is drawn in a wall.
struct DrawnGap {
    Polygon plug;     ///< the piece of wall that is missing
    double left = 0;  ///< where the wall's faces lie, in metres to the left of the line
    double right = 0;
    Point besideJamb;  ///< in the wall
};

/// The one that a door's or exit's line lies in, or at whose mouth.
std::optional<DrawnGap> gapAround(const Segment& line, const Region& floor);

}  // namespace throng::study
