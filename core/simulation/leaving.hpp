#pragma once

#include <optional>

#include "core/environment/doors.hpp"
#include "core/geometry/planar.hpp"

namespace throng::detail {

/// Seconds after which a leaver is removed in any case, since the floor drawn beyond an exit may be a dead
/// end.
inline constexpr float kLongestWalkOn = 20;

struct Crossing {
    double share = 0;  ///< of the step, at which the threshold is reached
    int exit = 0;
    int outflow = 0;
};

/// The first of the `candidates` among the plan's thresholds that a step crosses.
/// With an assigned exit, the others do not count; nor do those that are not open. A seam or a lift's opening
/// counts for anyone who leaves the floor by it.
template <typename Indices>
std::optional<Crossing> firstCrossing(const Plan& plan, const Indices& candidates, const Segment& step,
                                      int assigned, const Doors& doors) {
    constexpr double kSeam =
        0.005;  // metres past each end, so that nobody slips between two pieces of an exit
    std::optional<Crossing> first;
    for (const auto index : candidates) {
        const Threshold& threshold = plan.thresholds[index];
        const bool isExit = threshold.exit < plan.firstSeam;
        const bool guarded = !isExit && threshold.kind == Threshold::Kind::Opening;
        const bool mayTake = assigned == threshold.exit || (assigned == kNoExit && isExit);
        if ((!mayTake && !guarded) || !doors.isOpen(threshold.exit)) continue;
        const double before = side(threshold.segment, step.from);
        const double after = side(threshold.segment, step.to);
        if (before == after || before * after > 0 || (guarded && after > before)) continue;
        const double share = before / (before - after);
        if (distance(threshold.segment, pointAt(step, share)) > kSeam || (first && first->share <= share))
            continue;
        first = Crossing{share, threshold.exit, static_cast<int>(2 * index) + (after > before ? 1 : 0)};
    }
    return first;
}

}  // namespace throng::detail
