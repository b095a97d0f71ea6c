#pragma once

#include <iosfwd>

#include "analysis/verification/check.hpp"

namespace throng::render {

/// As a PNG that is legible at half a page's width.
void writePlot(std::ostream& out, const verification::Plot& plot);

}  // namespace throng::render
