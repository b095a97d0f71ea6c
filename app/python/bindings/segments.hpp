#pragma once

#include <array>

#include "core/geometry/region.hpp"

namespace throng::python {

/// x1, y1, x2 and y2.
using Ends = std::array<double, 4>;

inline Segment segmentOf(const Ends& ends) {
    return {{ends[0], ends[1]}, {ends[2], ends[3]}};
}

}  // namespace throng::python
