#include "ui/render/mesh.hpp"

#include "core/geometry/planar.hpp"

namespace throng::render {

void Mesh::addQuad(const Point& a, const Point& b, const Point& c, const Point& d) {
    quads_.push_back({a.cast<float>(), b.cast<float>(), c.cast<float>(), d.cast<float>()});
}

void Mesh::addTriangle(const Point& a, const Point& b, const Point& c) {
    if (detail::side({a, b}, c) >= 0) {
        addQuad(a, b, c, c);
    } else {
        addQuad(a, c, b, b);
    }
}

void Mesh::addBox(const Box& box) {
    if (!box.isEmpty()) addQuad(box.min(), box.corner(Box::BottomRight), box.max(), box.corner(Box::TopLeft));
}

void Mesh::addLine(const Segment& line, double width) {
    const Point aside = detail::leftNormal(detail::direction(line)) * width / 2;
    addQuad(line.from - aside, line.to - aside, line.to + aside, line.from + aside);
}

void Mesh::addFrame(const Box& box, double width) {
    for (const Segment& edge : detail::edges(rectangle(box))) addBox(detail::bounds(edge, width / 2));
}

}  // namespace throng::render
