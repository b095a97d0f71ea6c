#pragma once

#include "core/geometry/shape.hpp"

namespace throng::imports {

/// Floor that is open to the outside where no wall ends: at the mouth of a passage, or at a missing corner.
struct Pockets {
    Region area;
    std::vector<Segment> mouths;  ///< with the floor to their left
};

/// `envelope` is the walls with all that they enclose, of which `enclosed` m² are floor. `doorsteps` lie
/// outside its doors.
Pockets pocketsOf(const Region& envelope, double enclosed, const std::vector<Point>& doorsteps);

}  // namespace throng::imports
