#pragma once

#include "core/geometry/region.hpp"

namespace throng::imports {

/// Outlines that follow the edges of square pixels, with their steps replaced by the straight lines that fit
/// them best. Upright and level edges stay where they are.
Region straightened(const Region& traced, double pixel);

}  // namespace throng::imports
