#pragma once

#include <functional>

#include "ui/render/canvas.hpp"

class vtkRenderWindow;  // NOLINT(readability-identifier-naming): VTK's name

namespace throng::scene {

/// How the next frame is to be painted.
struct Paper {
    render::Palette palette;
    double scale = 1;  ///< device pixels to a point
};

using Painting = std::function<void(render::Canvas&)>;

/// The layer of a window that lies between its paper and what is painted.
inline constexpr int kStageLayer = 1;

/// Has `paint` fill each frame of `window`, on a canvas that draws through VTK. `prepare` is called before
/// anything of a frame is drawn.
void paintOn(vtkRenderWindow& window, std::function<Paper()> prepare, Painting paint);

}  // namespace throng::scene
