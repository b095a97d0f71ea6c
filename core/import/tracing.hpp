#pragma once

#include "core/import/drawing.hpp"

namespace throng::imports {

/// Fills a drawing with the outlines of what is dark in its `file`, in pixels from the lower left corner.
/// Throws InputError.
void tracePicture(Drawing& drawing);

}  // namespace throng::imports
