#pragma once

#include "core/import/drawing.hpp"

// A drawing's own file as a scenario's background.

namespace throng::gui {

/// By its ending: whether it holds lines, and no pixels.
bool isLineDrawing(const std::filesystem::path& file);

/// The lines and outlines of all its layers, in its own unit.
struct LineDrawing {
    explicit LineDrawing(const imports::Drawing& drawing);

    std::vector<imports::Path> lines;
    Box extent;
};

/// Puts a drawing under the plan that was made of it. Nothing if it cannot be placed.
std::optional<Background> underlayOf(const imports::Drawing& drawing, const imports::ImportedPlan& plan,
                                     std::optional<double> metresPerPixel);

}  // namespace throng::gui
