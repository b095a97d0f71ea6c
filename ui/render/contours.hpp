#pragma once

#include <vector>

#include "analysis/fields/fields.hpp"
#include "ui/render/axes.hpp"

namespace throng::render {

struct Contour {
    Tick level;
    std::vector<Polyline> lines;  ///< in metres
};

/// Linear between the centres of cells that have a value.
std::vector<Contour> contoursOf(const Grid& grid, const Field& field, const std::vector<Tick>& levels);

void paintContours(Canvas& canvas, const Viewport& view, const std::vector<Contour>& contours);

/// The values of the longer lines.
void labelContours(Canvas& canvas, const Viewport& view, const std::vector<Contour>& contours);

}  // namespace throng::render
