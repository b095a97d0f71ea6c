#pragma once

#include "core/import/drawing.hpp"

namespace throng::imports::dxf {

/// Fills a drawing with the entities of its `file`, with blocks unfolded. Throws InputError.
void read(Drawing& drawing);

}  // namespace throng::imports::dxf
