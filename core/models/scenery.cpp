#include "core/models/scenery.hpp"

#include "core/geometry/planar.hpp"

namespace throng::detail {

Scenery::Scenery(const Scenario& scenario, const Plan& plan, double wallReach) {
    std::vector<Segment> segments;
    const auto add = [&](const Segment& segment, Barrier barrier) {
        segments.push_back(segment);
        barrier.from = segment.from.cast<float>();
        barrier.along = direction(segment).cast<float>();
        barrier.length = static_cast<float>(length(segment));
        barriers.push_back(barrier);
    };
    const auto meterOf = [&](std::optional<double> limit) {
        if (limit) flowLimits.push_back(*limit);
        return limit ? static_cast<std::int16_t>(flowLimits.size() - 1) : kNoMeter;
    };
    for (const auto& [segment, exit] : plan.walls) add(segment, {.exit = exit});

    std::vector<std::int16_t> exitMeters;
    for (const Exit& exit : exitsOf(scenario)) exitMeters.push_back(meterOf(exit.flowLimit));
    for (const auto& [line, exit, kind] : plan.thresholds) {
        // On open floor people wait on all sides, and would leave no room on the threshold itself.
        const float standOff = kind == Threshold::Kind::Opening ? 0 : 0.25F;
        const Barrier gate{.exit = exit, .gate = true, .standOff = standOff, .meter = exitMeters[exit]};
        if (gate.meter == kNoMeter) continue;
        add(line, gate);
        if (kind == Threshold::Kind::Line) add({line.to, line.from}, gate);
    }
    for (std::size_t i = 0; i < plan.doors.size(); ++i) {
        const Door& door = scenario.doors[i];
        const Segment& line = plan.doors[i].line;
        const Barrier gate{
            .gate = true, .door = static_cast<std::int16_t>(i), .meter = meterOf(door.flowLimit)};
        if (door.flowLimit || door.opensAt || door.closesAt) {
            add({line.to, line.from}, gate);
            if (!door.oneWay) add(line, gate);
        }
        if (door.oneWay) add(line, {.shut = true, .gate = true});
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
