#pragma once

#include "ui/render/mesh.hpp"

namespace throng::render {

/// A window on the plan, at one scale in both directions.
struct Viewport {
    Box frame;                     ///< on the canvas
    Point centre = Point::Zero();  ///< the place on the plan that is in its middle
    double scale = 1;              ///< points per metre
    bool miniature = false;        ///< one of many, with thin lines and few labels
    bool labelled = true;          ///< without, only alarms are named
    bool namesAll = false;         ///< doors and stairs too, at any scale

    [[nodiscard]] Point toCanvas(const Point& metres) const {
        return frame.center() + scale * (metres - centre);
    }
    [[nodiscard]] Segment toCanvas(const Segment& line) const {
        return {toCanvas(line.from), toCanvas(line.to)};
    }
    [[nodiscard]] Box toCanvas(const Box& box) const {
        return box.isEmpty() ? box : Box(toCanvas(box.min()), toCanvas(box.max()));
    }

    /// Leaves out the lines that are nowhere near the frame.
    [[nodiscard]] std::vector<Polyline> toCanvas(const std::vector<Polyline>& lines) const;

    [[nodiscard]] Point toMetres(const Point& point) const {
        return centre + (point - frame.center()) / scale;
    }

    /// The part of the plan that it shows.
    [[nodiscard]] Box metres() const { return {toMetres(frame.min()), toMetres(frame.max())}; }

    /// Shows all of `metres` as large as fits, with `padding` points round it.
    static Viewport fitting(const Box& frame, const Box& metres, double padding);
};

/// Each ring as a line that ends where it starts.
std::vector<Polyline> outlinesOf(const Region& region);

}  // namespace throng::render
