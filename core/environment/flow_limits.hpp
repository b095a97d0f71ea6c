#pragma once

#include <span>
#include <vector>

#include "core/environment/doors.hpp"

namespace throng::detail {

/// Holds doors and exits to their flow limits. Each earns permits at its rate and hands them to those who are
/// nearest; for all others it is shut, so they queue as they would at any bottleneck.
class FlowLimits {
public:
    /// `scenery` must outlive this.
    FlowLimits(const Scenery& scenery, double timeStep);

    /// Before a step, once everyone has their heading.
    void grant(Crowd& crowd, std::span<const Body> bodies, const Doors& doors);

    /// After that step. Returns whether anyone waits for a permit that will come.
    bool count(const Crowd& crowd, std::span<const Body> bodies);

private:
    void holdBack(Crowd& crowd) const;
    struct Meter {
        double rate = 0;
        double credit = 1;
        bool busy = false;  ///< someone has passed since nobody was last waiting
    };

    /// Someone near a piece of a door or exit.
    struct Comer {
        int meter = 0;
        float distance = 0;
        int id = 0;
        int person = 0;
        std::uint32_t piece = 0;
        bool wantsToPass = false;
    };

    double timeStep_;
    std::vector<Meter> meters_;
    std::vector<const Barrier*> pieces_;
    SegmentGrid grid_;  ///< of the pieces
    std::vector<Comer> comers_;
    std::vector<int> holders_;  ///< ids
};

}  // namespace throng::detail
