#pragma once

#include "ui/render/canvas.hpp"

namespace throng::gui {

struct Splats {
    render::Raster raster;  ///< transparent between the discs
    Box place;
};

/// Smooth-edged discs as one picture, at `scale` pixels to a point and cut to `clip`. A crowd is far cheaper
/// this way than as triangles where OpenGL runs in software.
Splats splat(const std::vector<render::Disc>& discs, double rimWidth, render::Colour rim, double scale,
             const Box& clip);

}  // namespace throng::gui
