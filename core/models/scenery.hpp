#pragma once

#include <vector>

#include "core/geometry/segment_grid.hpp"
#include "core/models/crowd.hpp"

namespace throng::detail {

/// A Wall in the form that a step needs.
struct Barrier {
    Vec from;
    Vec along;  ///< unit vector; the floor is on its left
    float length = 0;
    int exit = kNoExit;
    bool shut = false;  ///< an opening that is closed now. It may have closed on someone, which is no overlap

    /// Whether it is an opening for someone with an assigned exit or kNoExit. For leavers, all openings are.
    [[nodiscard]] bool isOpenTo(bool inside, int assigned) const {
        return exit != kNoExit && (!inside || (!shut && (assigned == kNoExit || assigned == exit)));
    }
};

/// The space beyond one side of a threshold, where those who crossed it walk on.
/// It is not the floor that may be drawn there: they pass through its people, and through walls across their
/// way.
struct Outflow {
    Vec direction;
    float offset = 0;  ///< of the threshold along `direction`

    [[nodiscard]] bool isAheadOf(const Vec& position) const { return direction.dot(position) < offset; }
};

/// The cosine between two outflows above which those in them meet.
inline constexpr float kSameWay = 0.5F;

/// The parts of a plan that movement models see.
struct Scenery {
    Scenery(const Plan& plan, double wallReach);

    std::vector<Barrier> barriers;
    SegmentGrid barrierGrid;
    std::vector<Outflow> outflows;  ///< for threshold t: 2t to its right, 2t + 1 to its left

    /// Whether two people are in each other's way.
    [[nodiscard]] bool shareSpace(const Crowd& crowd, int a, int b) const {
        if (crowd.outflow[a] == kInside) std::swap(a, b);
        if (crowd.outflow[a] == kInside) return true;
        const Outflow& outflow = outflows[crowd.outflow[a]];
        if (crowd.outflow[b] == kInside) return outflow.isAheadOf(crowd.motion.position(b));
        return outflow.direction.dot(outflows[crowd.outflow[b]].direction) > kSameWay;
    }
};

}  // namespace throng::detail
