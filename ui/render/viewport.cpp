#include "ui/render/viewport.hpp"

#include "core/geometry/planar.hpp"

namespace throng::render {

std::vector<Polyline> Viewport::toCanvas(const std::vector<Polyline>& lines) const {
    const Box near = detail::bounds({frame.min(), frame.max()}, 10);
    std::vector<Polyline> shown;
    for (const Polyline& line : lines) {
        Polyline points;
        points.reserve(line.size());
        Box extent;
        for (const Point& point : line) extent.extend(points.emplace_back(toCanvas(point)));
        if (extent.intersects(near)) shown.push_back(std::move(points));
    }
    return shown;
}

Viewport Viewport::fitting(const Box& frame, const Box& metres, double padding) {
    const Point room = (frame.sizes() - Point::Constant(2 * padding)).cwiseMax(frame.sizes() / 2);
    return {frame, metres.center(), room.cwiseQuotient(metres.sizes().cwiseMax(0.1)).minCoeff()};
}

std::vector<Polyline> outlinesOf(const Region& region) {
    std::vector<Polyline> rings = detail::orientedRings(region);
    for (Polyline& ring : rings) {
        if (!ring.empty()) ring.push_back(ring.front());
    }
    return rings;
}

}  // namespace throng::render
