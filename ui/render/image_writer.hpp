#pragma once

#include <iosfwd>
#include <memory>

#include "ui/render/field_figure.hpp"

namespace throng::render {

/// Draws figures with no display. Starting OpenGL is the slow part, so keep one for a batch.
class ImageWriter {
public:
    /// Throws if the machine cannot render.
    ImageWriter();
    ~ImageWriter();

    void writePng(std::ostream& out, const FieldFigure& figure);

private:
    struct Window;
    std::unique_ptr<Window> window_;
};

}  // namespace throng::render
