#pragma once

#include "core/import/tracks.hpp"

namespace throng::imports {

/// For a table without a header, which was read as id, frame, x and y: whether its people would take far
/// shorter steps if the frame came first.
bool seemsToBeginWithFrames(const Tracks& tracks);

}  // namespace throng::imports
