#include "core/models/scenery.hpp"

#include "core/geometry/planar.hpp"

namespace throng::detail {

Scenery::Scenery(const Plan& plan, double wallReach) {
    std::vector<Segment> segments;
    for (const auto& [segment, exit] : plan.walls) {
        segments.push_back(segment);
        barriers.push_back({segment.from.cast<float>(), direction(segment).cast<float>(),
                            static_cast<float>(length(segment)), exit});
    }
    barrierGrid = SegmentGrid(segments, wallReach);
    for (const Threshold& threshold : plan.thresholds) {
        const Point left = leftNormal(direction(threshold.segment));
        for (const Point& way : {Point(-left), left}) {
            outflows.push_back({way.cast<float>(), static_cast<float>(way.dot(threshold.segment.from))});
        }
    }
}

}  // namespace throng::detail
