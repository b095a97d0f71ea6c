#include "core/geometry/clipping.hpp"

#include <utility>

#include "core/geometry/planar.hpp"

namespace throng::detail {

AreaCutter::AreaCutter(const Region& region) : rings_(orientedRings(region)) {}

AreaCutter AreaCutter::keep(int axis, double at, double outward) const {
    const auto ontoLine = [&](Point vertex) {
        vertex[axis] = at;
        return vertex;
    };
    AreaCutter part;
    for (const Ring& ring : rings_) {
        Ring kept;
        cut(ring, outward * Point::Unit(axis), outward * at, kept, ontoLine);
        if (kept.size() >= 3) part.rings_.push_back(std::move(kept));
    }
    return part;
}

double AreaCutter::area() const {
    double sum = 0;
    for (const Ring& ring : rings_) sum += signedArea(ring);
    return sum;
}

}  // namespace throng::detail
