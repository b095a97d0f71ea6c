#pragma once

#include <array>
#include <vector>

#include "core/geometry/region.hpp"

namespace throng::render {

using Polyline = std::vector<Point>;

/// Filled shapes of one colour.
class Mesh {
public:
    /// Convex and anticlockwise. A triangle repeats a corner.
    using Quad = std::array<Eigen::Vector2f, 4>;

    void addTriangle(const Point& a, const Point& b, const Point& c);
    void addBox(const Box& box);

    /// With flat ends.
    void addLine(const Segment& line, double width);

    /// A line round the edge.
    void addFrame(const Box& box, double width);

    [[nodiscard]] const std::vector<Quad>& quads() const { return quads_; }

private:
    void addQuad(const Point& a, const Point& b, const Point& c, const Point& d);

    std::vector<Quad> quads_;
};

}  // namespace throng::render
