#pragma once

#include <string>
#include <vector>

#include "ui/render/canvas.hpp"

namespace throng::render {

/// A window on the plan, at one scale in both directions.
struct Viewport {
    Box pixels;
    Point centre = Point::Zero();  ///< the place on the plan that is in its middle
    double scale = 1;              ///< pixels per metre

    [[nodiscard]] Point toPixels(const Point& metres) const {
        return pixels.center() + scale * (metres - centre);
    }
    [[nodiscard]] Segment toPixels(const Segment& line) const {
        return {toPixels(line.from), toPixels(line.to)};
    }

    /// The part of the plan that it shows.
    [[nodiscard]] Box metres() const {
        return {centre - pixels.sizes() / (2 * scale), centre + pixels.sizes() / (2 * scale)};
    }
};

/// The least of 1, 2 and 5 times a power of ten that is not below `rough`.
double roundStep(double rough);

struct Tick {
    double value = 0;
    std::string label;
};

/// The multiples of `step` from `low` to `high`, with as many decimals as the step needs.
std::vector<Tick> ticksBetween(double low, double high, double step);

/// A frame round the viewport, with ticks in metres.
void paintAxes(Canvas& canvas, const Viewport& view);

/// `colours` run from 0 at the bottom to `top`.
void paintColourBar(Canvas& canvas, const Box& bar, const std::vector<Colour>& colours, double top,
                    const std::string& label);

}  // namespace throng::render
