#pragma once

#include "ui/render/axes.hpp"

namespace throng::render {

/// Of the names in a key or beside rows.
inline constexpr TextStyle kEntry{.size = 28};

/// Values on a frame with axes.
struct Graph {
    Box frame;
    Box values;

    [[nodiscard]] Point at(double x, double y) const {
        return frame.min() +
               (Point(x, y) - values.min()).cwiseQuotient(values.sizes()).cwiseProduct(frame.sizes());
    }

    /// `axis` is the one that gets grid lines. Without a caption in y, the side has no ticks.
    void paint(Canvas& canvas, int axis, const AxisCaptions& captions) const;
};

/// Leaves these margins beside it, and room for the axis below.
Box frameIn(const Box& room, double left, double right);

/// The room that a key takes right of the frame.
double widthOfKey(Canvas& canvas, const std::vector<std::string>& names, const Box& room);

/// In the colours of categories.
void paintKeyBeside(Canvas& canvas, const std::vector<std::string>& names, const Box& frame, const Box& room);

}  // namespace throng::render
