#pragma once

#include <vector>

#include "core/geometry/region.hpp"

namespace throng::detail {

/// Lays boxes side by side in rows, in about a square round (0, 0). Returns what to subtract from each, in
/// whole metres.
std::vector<Point> packOnShelves(const std::vector<Box>& boxes);

}  // namespace throng::detail
