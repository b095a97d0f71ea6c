#pragma once

#include <span>
#include <vector>

#include "core/crowd/crowd.hpp"
#include "core/geometry/segment_grid.hpp"
#include "core/navigation/building_plan.hpp"

namespace throng::detail {

inline constexpr std::int16_t kNoDoor = -1;

/// A Wall in the form that a step needs, or a gate: one side of a door or exit that may hold people back.
/// nearby_walls-inl.hpp loads its first eight words as they lie.
struct Barrier {
    Vec from = Vec::Zero();
    Vec along = Vec::Zero();  ///< unit vector; the floor is on its left
    float length = 0;
    int exit = kNoExit;
    bool shut = false;  ///< an opening that is closed now. It may have closed on someone, which is no overlap
    bool gate = false;  ///< it hides nobody, and a body that is halfway through is no overlap
    bool byChoice = false;  ///< a seam or a lift's door, which concerns only those who are bound for it
    bool guarded = false;   ///< a gate that is shut to all whom it does not concern
    float standOff = 0;     ///< how far from a gate bodies stop
    std::int16_t door = kNoDoor;
    std::int16_t meter = kNoMeter;  ///< of a gate with a flow limit

    [[nodiscard]] bool isPlainWall() const { return exit == kNoExit && !gate; }

    /// All but an exit that the person may not take.
    [[nodiscard]] bool concerns(const Course& course) const {
        return exit == kNoExit || (course.passableExit() == kNoExit && !byChoice) ||
               course.passableExit() == exit;
    }

    /// For leavers, all but plain walls are open.
    [[nodiscard]] bool isOpenTo(const Crowd& crowd, int i) const {
        if (isPlainWall()) return false;
        if (crowd.outflow[i] != kInside) return true;
        const Course& course = crowd.course(i);
        if (!gate) return !shut && concerns(course);
        return !shut && (concerns(course) ? meter == kNoMeter || meter == crowd.permit(i) : !guarded);
    }
};

/// The space beyond one side of a threshold, where those who crossed it walk on.
/// It is not the floor that may be drawn there: they pass through its people, and through walls across their
/// way. It fills the four words that nearby_people-inl.hpp loads.
struct alignas(16) Outflow {
    Vec direction;
    float offset = 0;  ///< of the threshold along `direction`

    [[nodiscard]] bool isAheadOf(const Vec& position) const { return direction.dot(position) < offset; }
};

/// The cosine between two outflows above which those in them meet.
inline constexpr float kSameWay = 0.5F;

/// The parts of a plan that movement models see.
struct Scenery {
    Scenery(const Scenario& scenario, const Plan& plan, double wallReach,
            std::span<const Portal> portals = {});

    std::vector<Barrier> barriers;
    SegmentGrid barrierGrid;
    std::vector<double> flowLimits;  ///< by meter
    std::vector<Outflow> outflows;   ///< for threshold t: 2t to its right, 2t + 1 to its left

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
