#include "core/environment/flow_limits.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/assertion.hpp"
#include "core/geometry/planar.hpp"

namespace throng::detail {
namespace {

constexpr double kReach = 1;  // metres; more than a body's radius and than anyone's step

/// People do not pass like clockwork, and a limit must hold for any part of a queue's time too.
constexpr double kShareOfLimit = 0.985;

Segment segmentOf(const Barrier& barrier) {
    return {barrier.from.cast<double>(), (barrier.from + barrier.length * barrier.along).cast<double>()};
}

}  // namespace

FlowLimits::FlowLimits(const Scenery& scenery, double timeStep) : timeStep_(timeStep) {
    for (const double limit : scenery.flowLimits) meters_.push_back({kShareOfLimit * limit});
    std::vector<Segment> segments;
    for (const Barrier& barrier : scenery.barriers) {
        if (barrier.meter == kNoMeter || barrier.meter == kLiftMeter) continue;
        pieces_.push_back(&barrier);
        segments.push_back(segmentOf(barrier));
    }
    grid_ = SegmentGrid(segments, kReach);
}

void FlowLimits::grant(Crowd& crowd, std::span<const Body> bodies, const Doors& doors) {
    crowd.permits.resize(crowd.courses.size(), kNoMeter);
    for (const int id : holders_) crowd.permits[id] = kNoMeter;
    holders_.clear();
    comers_.clear();
    for (int i = 0; i < crowd.size; ++i) {
        if (crowd.outflow[i] != kInside) continue;
        const Point position = bodies[i].position.cast<double>();
        for (const std::uint32_t index : grid_.near(bodies[i].position.x(), bodies[i].position.y())) {
            const Barrier& piece = *pieces_[index];
            const Segment line = segmentOf(piece);
            if (side(line, position) <= 0 || distance(line, position) > kReach || !doors.admits(piece) ||
                !piece.concerns(crowd.course(i)))
                continue;
            comers_.push_back({piece.meter, static_cast<float>(distance(line, position)), crowd.id[i], i,
                               index, piece.along.cross(bodies[i].heading) < 0});
        }
    }
    std::ranges::sort(
        comers_, {}, [](const Comer& one) { return std::tuple(one.meter, one.distance, one.id, one.piece); });
    int meter = kNoMeter;
    double left = 0;
    for (const Comer& comer : comers_) {
        if (std::exchange(meter, comer.meter) != comer.meter) left = meters_[meter].credit;
        std::int16_t& permit = crowd.permits[comer.id];
        if (left < 1 || !comer.wantsToPass || permit != kNoMeter) continue;
        permit = static_cast<std::int16_t>(meter);
        holders_.push_back(comer.id);
        --left;
    }
    holdBack(crowd);
}

/// Those who waited in the doorway would arch across it, and keep the next holder out for seconds.
void FlowLimits::holdBack(Crowd& crowd) const {
    constexpr float kWaitingFrom = 0.75F;  // metres
    constexpr float kCreep = 0.01F;
    if (crowd.caution.size() == 0) return;
    for (const Comer& comer : comers_) {
        if (!comer.wantsToPass || crowd.permits[comer.id] != kNoMeter) continue;
        const float share = (comer.distance - kWaitingFrom) / (static_cast<float>(kReach) - kWaitingFrom);
        crowd.caution[comer.person] = std::min(crowd.caution[comer.person], std::max(share, kCreep));
    }
}

bool FlowLimits::count(const Crowd& crowd, std::span<const Body> bodies) {
    bool anyHeld = false;
    auto comer = comers_.begin();
    for (int index = 0; std::cmp_less(index, meters_.size()); ++index) {
        Meter& meter = meters_[index];
        bool wanted = false;
        for (; comer != comers_.end() && comer->meter == index; ++comer) {
            const Segment line = segmentOf(*pieces_[comer->piece]);
            const Segment step{bodies[comer->person].position.cast<double>(),
                               crowd.motion.position(comer->person).cast<double>()};
            wanted = wanted || comer->wantsToPass;
            if (!meet(line, step)) continue;
            meter.credit -= 1;
            meter.busy = true;
        }
        // A busy one may save up for the time that people take to step through. An idle one saves nothing, or
        // a crowd would begin with a burst.
        meter.busy = meter.busy && wanted;
        meter.credit = std::min(meter.credit + meter.rate * timeStep_, meter.busy ? 2 + meter.rate : 1);
        anyHeld = anyHeld || (wanted && meter.credit < 1);
    }
    THRONG_ASSERT(comer == comers_.end());
    return anyHeld;
}

}  // namespace throng::detail
