#pragma once

#include <map>

#include "core/behaviour/journeys.hpp"
#include "core/crowd/slices.hpp"
#include "core/simulation/leaving.hpp"
#include "core/simulation/run_state.hpp"

namespace throng::detail {

/// Notes who crosses an exit, and retires them once they have walked on.
/// Reads the bodies and the new motion. Writes walked, hindrance, outflow, courses and the people's records.
class Departures {
public:
    /// Finds those who start in an exit area. Both must outlive this.
    Departures(RunState& run, const Doors& doors, const Journeys& journeys);

    [[nodiscard]] bool startsInExitArea(std::uint32_t id) const { return inExitAreas_.contains(id); }

    void beginStep() { notes_.fit(crowd_); }

    /// Once the slice has moved. Slices may be watched in parallel.
    void watch(Slice slice);

    /// After all slices. Returns whether anyone has left.
    bool recordCrossings();

    /// Who has crossed a seam or a lift's door in this step.
    [[nodiscard]] std::vector<std::pair<int, Crossing>> passages() const;

    /// Those whose delay is over leave at once, since they have no threshold to cross.
    void releaseThoseInExitAreas();

private:
    struct Notes {
        std::vector<std::pair<int, Crossing>> crossings;
        std::vector<std::pair<int, Crossing>> passages;
    };

    [[nodiscard]] bool hasWalkedOn(int i) const;
    void noteCrossing(int i, Notes& notes);
    void depart(int i, const Crossing& crossing);

    RunState& run_;
    Crowd& crowd_;
    const Doors& doors_;
    PerSlice<Notes> notes_;
    std::map<std::uint32_t, std::uint32_t> inExitAreas_;  ///< id to exit
};

}  // namespace throng::detail
