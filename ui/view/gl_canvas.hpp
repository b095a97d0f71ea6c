#pragma once

#include <functional>

#include "ui/render/canvas.hpp"

class vtkRenderWindow;  // NOLINT(readability-identifier-naming): VTK's name

namespace throng::gui {

/// How the next frame is to be painted.
struct Paper {
    render::Palette palette;
    double scale = 1;  ///< device pixels to a point
};

/// Has `paint` fill each frame of `window`, on a canvas that draws through VTK's 2D context.
void paintOn(vtkRenderWindow& window, std::function<Paper()> paper,
             std::function<void(render::Canvas&)> paint);

}  // namespace throng::gui
