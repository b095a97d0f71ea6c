#include "ui/render/mesh.hpp"

#include <numbers>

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

void Mesh::addDisc(const Point& centre, double radius) {
    const int sides = radius < 4 ? 8 : 32;
    const Eigen::Matrix2d turn = Eigen::Rotation2Dd(2 * std::numbers::pi / sides).matrix();
    Point spoke(radius, 0);
    for (int i = 0; i < sides; i += 2, spoke = turn * turn * spoke)
        addQuad(centre, centre + spoke, centre + turn * spoke, centre + turn * turn * spoke);
}

void Mesh::addLine(const Segment& line, double width) {
    const Point aside = detail::leftNormal(detail::direction(line)) * width / 2;
    addQuad(line.from - aside, line.to - aside, line.to + aside, line.from + aside);
}

void Mesh::addFrame(const Box& box, double width) {
    for (const Segment& edge : detail::edges(rectangle(box))) addBox(detail::bounds(edge, width / 2));
}

}  // namespace throng::render
