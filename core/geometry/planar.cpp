#include "core/geometry/planar.hpp"

#include <format>

namespace throng::detail {

double signedArea(const Ring& ring) {
    // Measured from the first vertex, so that map coordinates do not cancel the digits that matter.
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    return twice / 2;
}

std::vector<Ring> orientedRings(const Region& region) {
    std::vector<Ring> rings;
    const auto add = [&](const Ring& ring, bool anticlockwise) {
        rings.push_back(ring);
        if ((signedArea(ring) > 0) != anticlockwise) std::ranges::reverse(rings.back());
    };
    for (const Polygon& polygon : region) {
        add(polygon.outline, true);
        for (const Ring& hole : polygon.holes) add(hole, false);
    }
    return rings;
}

std::vector<Segment> edges(const Region& region) {
    std::vector<Segment> all;
    for (const Ring& ring : orientedRings(region)) {
        for (std::size_t i = 0; i < ring.size(); ++i) all.push_back({ring[i], ring[(i + 1) % ring.size()]});
    }
    return all;
}

Region translated(Region region, const Point& offset) {
    for (Polygon& polygon : region) {
        for (Point& vertex : polygon.outline) vertex += offset;
        for (Ring& hole : polygon.holes) {
            for (Point& vertex : hole) vertex += offset;
        }
    }
    return region;
}

std::string describe(const Point& point) {
    const auto coordinate = [](double value) {
        std::string text = std::format("{:.3f}", value);
        while (text.ends_with('0') && !text.ends_with(".0")) text.pop_back();
        return text == "-0.0" ? "0.0" : text;
    };
    return std::format("({}, {})", coordinate(point.x()), coordinate(point.y()));
}

}  // namespace throng::detail
