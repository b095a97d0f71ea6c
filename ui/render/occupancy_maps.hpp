#pragma once

#include <iosfwd>

#include "analysis/verification/check.hpp"

namespace throng::render {

/// The real map, the simulated one and their difference side by side, as a PNG.
void writeMaps(std::ostream& out, const verification::MapPair& pair);

}  // namespace throng::render
