#pragma once

#include "ui/render/axes.hpp"
#include "ui/render/field_figure.hpp"

namespace throng::render {

/// Where the parts of a figure go. The page is 2000 pixels wide, which prints at 300 dpi across 17 cm.
struct PageLayout {
    Eigen::Vector2i size;
    Viewport plan;
    Box colourBar;
};

PageLayout layOut(const FieldFigure& figure);

void paintFigure(Canvas& canvas, const FieldFigure& figure, const PageLayout& page);

}  // namespace throng::render
