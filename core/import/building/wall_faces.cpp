#include "core/import/building/wall_faces.hpp"

#include <algorithm>

#include "core/geometry/planar.hpp"
#include "core/scenario/limits.hpp"

namespace throng::imports {

detail::BoxIndex indexOf(const std::vector<Segment>& segments, double margin) {
    std::vector<Box> boxes;
    boxes.reserve(segments.size());
    for (const Segment& segment : segments) boxes.push_back(detail::bounds(segment, margin));
    return detail::BoxIndex(boxes);
}

WallFaces::WallFaces(const Region& walls) : edges_(detail::edges(walls)), index_(indexOf(edges_)) {}

std::vector<WallFaces::Hit> WallFaces::hits(const Point& start, const Point& direction, double reach) const {
    std::vector<Hit> found;
    for (const std::size_t i : index_.meeting(detail::bounds({start, start + reach * direction}, 1e-6))) {
        const double fromSide = detail::cross(direction, edges_[i].from - start);
        const double toSide = detail::cross(direction, edges_[i].to - start);
        if ((fromSide > 0) == (toSide > 0)) continue;
        const double distance =
            direction.dot(detail::pointAt(edges_[i], fromSide / (fromSide - toSide)) - start);
        if (distance >= 0 && distance <= reach) found.push_back({distance, i, fromSide > 0});
    }
    std::ranges::stable_sort(found, {}, &Hit::distance);
    return found;
}

std::optional<WallFaces::Hit> WallFaces::firstHit(const Point& start, const Point& direction,
                                                  double reach) const {
    // Most rays are short, and a long slanted one meets the boxes of half the plan.
    for (double step = 2;; step *= 4) {
        const std::vector<Hit> found = hits(start, direction, std::min(step, reach));
        if (!found.empty()) return found.front();
        if (step >= reach) return {};
    }
}

std::optional<WallFaces::Section> WallFaces::sectionAt(const Point& point, const Point& direction,
                                                       double reach) const {
    const double span = detail::kThickestWall + reach;
    const std::vector<Hit> found = hits(point - span * direction, direction, 2 * span);
    const auto remoteness = [](const Section& section) { return std::max({section.from, -section.to, 0.0}); };
    std::optional<Section> nearest;
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (!found[i].entering && i > 0) continue;
        const double at = found[i].distance - span;
        const double next = i + 1 < found.size() ? found[i + 1].distance - span : INFINITY;
        const Section section = found[i].entering ? Section{at, next} : Section{-INFINITY, at};
        const bool across = std::abs(detail::direction(edges_[found[i].edge]).dot(direction)) < 0.4;
        if (across && remoteness(section) <= (nearest ? remoteness(*nearest) : reach)) nearest = section;
    }
    if (nearest && nearest->to - nearest->from > detail::kThickestWall + 1e-3) {
        if (-nearest->from > nearest->to) return Section{-INFINITY, nearest->to};
        return Section{nearest->from, INFINITY};
    }
    return nearest;
}

std::vector<Segment> WallFaces::near(const Box& box) const {
    std::vector<Segment> found;
    for (const std::size_t i : index_.meeting(box)) found.push_back(edges_[i]);
    return found;
}

}  // namespace throng::imports
