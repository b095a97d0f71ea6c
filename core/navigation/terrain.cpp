#include "core/navigation/terrain.hpp"

#include <algorithm>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"

namespace throng::detail {

Terrain::Terrain(const std::vector<Zone>& zones, const Point& origin) {
    for (const Zone& zone : zones) {
        const Region region = Shape(translated(zone.area, -origin)).region();
        const Stair level{.upFactor = zone.speedFactor, .downFactor = zone.speedFactor};
        patches_.insert(patches_.begin(),
                        {bounds(region), edges(region), region, zone.stair.value_or(level)});
    }
}

double Terrain::factorAt(const Point& position, const Point& heading) const {
    for (const auto& [extent, outline, region, factors] : patches_) {
        if (extent.contains(position) && encloses(outline, position))
            return factors.up.dot(heading) > 0 ? factors.upFactor : factors.downFactor;
    }
    return 1;
}

float Terrain::paceAt(const Eigen::Vector2f& position, const Eigen::Vector2f& heading) const {
    return static_cast<float>(factorAt(position.cast<double>(), heading.cast<double>()));
}

double Terrain::effort(const Segment& walk) const {
    thread_local std::vector<double> shares;  // of the walk, at which it crosses an edge
    shares.assign({0, 1});
    const Box around = bounds(walk);
    bool nearZone = false;
    for (const Patch& patch : patches_) {
        if (!patch.extent.intersects(around)) continue;
        nearZone = true;
        for (const Segment& edge : patch.edges) {
            if (meet(edge, walk))
                shares.push_back(side(edge, walk.from) / (side(edge, walk.from) - side(edge, walk.to)));
        }
    }
    if (!nearZone) return length(walk);
    std::ranges::sort(shares);
    double slowness = 1;
    for (std::size_t i = 1; i < shares.size(); ++i) {
        const double factor = factorAt(pointAt(walk, (shares[i - 1] + shares[i]) / 2), walk.to - walk.from);
        slowness += (shares[i] - shares[i - 1]) * (1 / factor - 1);
    }
    return slowness * length(walk);
}

std::vector<Point> Terrain::rim() const {
    constexpr double kOutside = 0.3;  // metres, so that those who cut the bend a little stay out
    constexpr double kSpacing = 2;
    constexpr double kMostAlongEdges = 1000;
    double perimeter = 0;
    for (const Patch& patch : patches_) {
        for (const Segment& edge : patch.edges) perimeter += length(edge);
    }
    const double spacing = std::max(kSpacing, perimeter / kMostAlongEdges);
    std::vector<Point> points;
    const auto add = [&](const Point& point) {
        if (points.empty() || (points.back() - point).norm() > kOutside) points.push_back(point);
    };
    for (const Patch& patch : patches_) {
        for (const Segment& edge : edges(Shape(patch.area).offset(kOutside).region())) {
            const int pieces = 1 + static_cast<int>(length(edge) / spacing);
            for (int i = 0; i < pieces; ++i) add(pointAt(edge, 1.0 * i / pieces));
        }
    }
    return points;
}

}  // namespace throng::detail
