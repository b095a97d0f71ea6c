#include "core/models/scenery.hpp"

#include "core/geometry/line_frame.hpp"
#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"

namespace throng::detail {

namespace {

/// Barriers with their exact segments.
class BarrierList {
public:
    explicit BarrierList(Scenery& scenery) : scenery_(scenery) {}

    [[nodiscard]] const std::vector<Segment>& segments() const { return segments_; }

    void addWalls(const Plan& plan, std::span<const Portal> portals) {
        std::vector<std::int16_t> meters;
        for (const Portal& portal : portals)
            meters.push_back(portal.kind == Portal::Kind::LiftDoor ? kLiftMeter : meterOf(portal.flowLimit));
        for (const auto& [segment, exit] : plan.walls) {
            if (exit < plan.firstSeam) {
                add(segment, {.exit = exit});
            } else {
                add(segment,
                    {.exit = exit, .gate = true, .byChoice = true, .guarded = true, .meter = meters[exit]});
            }
        }
    }

    void addExitGates(const Scenario& scenario, const Plan& plan) {
        std::vector<std::int16_t> meters;
        for (const Exit& exit : exitsOf(scenario)) meters.push_back(meterOf(exit.flowLimit));
        for (const auto& [line, exit, kind] : plan.thresholds) {
            const bool isExit = exit < plan.firstSeam;
            if (isExit ? meters[exit] == kNoMeter : kind == Threshold::Kind::Opening) continue;
            // On open floor people wait on all sides, and would leave no room on the threshold itself.
            const float standOff = kind == Threshold::Kind::Opening ? 0 : 0.25F;
            const Barrier gate{.exit = exit,
                               .gate = true,
                               .byChoice = !isExit,
                               .standOff = standOff,
                               .meter = isExit ? meters[exit] : kLiftMeter};
            add(line, gate);
            if (kind == Threshold::Kind::Line) add({line.to, line.from}, gate);
        }
    }

    void addDoorGates(const Scenario& scenario, const Plan& plan) {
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
    }

    /// Gives each side of a seam the walls and doors that lie just beyond it.
    void carryAcrossSeams(std::span<const Portal> portals, double reach) {
        std::vector<Box> boxes;
        boxes.reserve(segments_.size());
        for (const Segment& segment : segments_) boxes.push_back(bounds(segment));
        const BoxIndex index(boxes);
        for (const Portal& seam : portals) {
            if (!seam.isSeam()) continue;
            const LineFrame frame(seam.line);
            const Box inFront(Point(-reach, 0), Point(length(seam.line) + reach, reach));
            for (const std::size_t i : index.meeting(bounds(seam.line, reach))) {
                const auto part = clipped(frame.local(segments_[i]), inFront);
                if (scenery_.barriers[i].exit != kNoExit || !part ||
                    std::min(length(*part), std::max(part->from.y(), part->to.y())) < 1e-3)
                    continue;
                add({frame.world(part->from) + seam.shift, frame.world(part->to) + seam.shift},
                    scenery_.barriers[i]);
            }
        }
    }

private:
    void add(const Segment& segment, Barrier barrier) {
        segments_.push_back(segment);
        barrier.from = segment.from.cast<float>();
        barrier.along = direction(segment).cast<float>();
        barrier.length = static_cast<float>(length(segment));
        scenery_.barriers.push_back(barrier);
    }

    std::int16_t meterOf(std::optional<double> limit) {
        if (limit) scenery_.flowLimits.push_back(*limit);
        return limit ? static_cast<std::int16_t>(scenery_.flowLimits.size() - 1) : kNoMeter;
    }

    Scenery& scenery_;
    std::vector<Segment> segments_;
};

}  // namespace

Scenery::Scenery(const Scenario& scenario, const Plan& plan, double wallReach,
                 std::span<const Portal> portals) {
    BarrierList list(*this);
    list.addWalls(plan, portals);
    list.addExitGates(scenario, plan);
    list.addDoorGates(scenario, plan);
    if (!scenario.stairs.empty()) list.carryAcrossSeams(portals, wallReach);
    barrierGrid = SegmentGrid(list.segments(), wallReach);
    for (const Threshold& threshold : plan.thresholds) {
        const Point left = leftNormal(direction(threshold.segment));
        for (const Point& way : {Point(-left), left}) {
            outflows.push_back({way.cast<float>(), static_cast<float>(way.dot(threshold.segment.from))});
        }
    }
}

}  // namespace throng::detail
