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

/// The metres to a unit that lay a drawing's lines on those of the plan that was made of it. Nothing if
/// none does.
std::optional<double> scaleOfImport(const imports::Drawing& drawing, const imports::ImportedPlan& plan);

/// At the drawing's own coordinates. Nothing if it would be too small or too large.
std::optional<Background> underlayOf(const imports::Drawing& drawing, double metresPerUnit);

}  // namespace throng::gui
