#pragma once

#include "core/import/drawing.hpp"

// Both fill a drawing from its `file`, and throw InputError.

namespace throng::imports {

/// GeoJSON, with OpenStreetMap's tags for indoor maps.
void readMap(Drawing& drawing);

void readWktPlan(Drawing& drawing);

}  // namespace throng::imports
