#pragma once

#include "ui/render/run_pair.hpp"

namespace throng::render {

/// Where the parts of a PairFigure go.
struct PairLayout {
    Point size = Point::Zero();  ///< of the page, in points
    std::vector<Box> frames;     ///< of its figures, all of one size
    std::vector<Box> scales;     ///< of the field, the people and the difference, as far as it has them
};

/// The proportions of what each frame shows, and the points to leave round it.
struct Subject {
    Point sizes = Point::Ones();
    Point padding = Point::Zero();
};

/// The frames stand in a row, in a column or in a square, whichever shows the subject largest. Without a
/// `size`, the page is 2000 points wide and as high as they need.
PairLayout layOutPair(const PairFigure& pair, const Subject& subject, const std::optional<Point>& size);

/// All that lies outside the frames: the title, headings, scales, key and footnotes. `note` joins the last.
void paintPairPage(Canvas& canvas, const PairFigure& pair, const PairLayout& layout, const std::string& note);

/// A round number of metres, in the corner of a plan.
void paintScaleBar(Canvas& canvas, const Viewport& view);

}  // namespace throng::render
