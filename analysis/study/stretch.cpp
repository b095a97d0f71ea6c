#include "analysis/study/stretch.hpp"

#include "core/geometry/shape.hpp"

namespace throng::study {
namespace {

constexpr double kNoArea = 1e-6;

Region tidied(const detail::Shape& shape) {
    constexpr double kRounding = 2e-4;
    return shape.simplified(kRounding).canonical().region();
}

}  // namespace

double AxisStretch::shiftAt(double coordinate) const {
    double shift = 0;
    for (const Span& span : spans) {
        const auto share = [&](double at) {
            return std::clamp((at - span.from) / (span.to - span.from), 0.0, 1.0);
        };
        shift += span.gain * (share(coordinate) - share(fixed));
    }
    return shift;
}

void AxisStretch::lengthen(double from, double to, double length) {
    const double gain = length - (to + shiftAt(to) - from - shiftAt(from));
    if (gain > 1e-3) spans.push_back({from, to, gain});
}

Point Stretch::inFrame(const Point& local) const {
    Point moved = local;
    for (const auto& [x, y] : parts) moved += Point(x.shiftAt(local.x()), y.shiftAt(local.y()));
    return moved;
}

Point Stretch::toWorld(const Point& local) const {
    return (frame.world(local) * 1e4).array().round() / 1e4 + 0.0;
}

Region Stretch::regionOf(const Box& box) const {
    Region region = rectangle(box);
    for (Point& corner : region.front().outline) corner = toWorld(corner);
    return region;
}

Region Stretch::pasted(const Region& region, const Box& patch) const {
    constexpr double kBond = 1e-3;  // by which the patch overlaps the rest, so that no crack is left
    const detail::Shape whole(region);
    const detail::Shape covered(regionOf((*this)(patch)));
    if ((*this)(patch).isApprox(patch) || area(whole.intersected(covered).region()) < kNoArea) return region;
    Region moved;
    const detail::Shape taken(regionOf(detail::bounds({patch.min(), patch.max()}, kBond)));
    for (Polygon& polygon : whole.intersected(taken).region()) {
        for (Point& vertex : polygon.outline) vertex = (*this)(vertex);
        for (Ring& hole : polygon.holes) {
            for (Point& vertex : hole) vertex = (*this)(vertex);
        }
        std::ranges::move(detail::mended(polygon), std::back_inserter(moved));
    }
    return tidied(whole.minus(covered).united(detail::Shape(moved)));
}

Region without(const Region& region, const Region& cut) {
    const detail::Shape whole(region);
    const detail::Shape taken(cut);
    return area(whole.intersected(taken).region()) < kNoArea ? region : tidied(whole.minus(taken));
}

}  // namespace throng::study
