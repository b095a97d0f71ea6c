#include "core/navigation/terrain.hpp"

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"

namespace throng::detail {

Terrain::Terrain(const std::vector<Zone>& zones, const Point& origin) {
    for (const Zone& zone : zones) {
        const Region region = Shape(translated(zone.area, -origin)).region();
        const Stair level{.upFactor = zone.speedFactor, .downFactor = zone.speedFactor};
        patches_.insert(patches_.begin(), {bounds(region), edges(region), zone.stair.value_or(level)});
    }
}

float Terrain::paceAt(const Eigen::Vector2f& position, const Eigen::Vector2f& heading) const {
    const Point at = position.cast<double>();

    for (const auto& [extent, outline, factors] : patches_) {
        if (extent.contains(at) && encloses(outline, at))
            return static_cast<float>(factors.up.dot(heading.cast<double>()) > 0 ? factors.upFactor
                                                                                 : factors.downFactor);
    }
    return 1;
}

}  // namespace throng::detail
