#pragma once

#include "core/behaviour/bends.hpp"
#include "core/behaviour/journeys.hpp"
#include "core/behaviour/landing_turns.hpp"
#include "core/behaviour/right_of_way.hpp"
#include "core/crowd/slices.hpp"
#include "core/simulation/paces.hpp"
#include "core/simulation/run_state.hpp"

namespace throng::detail {

/// Gives everyone the heading of their route and the speed of the floor that they are on.
/// Reads positions and hindrance. Writes the bodies, courses, pace and free speed.
class RouteFollowing {
public:
    /// All must outlive this.
    RouteFollowing(RunState& run, const PathFollower& follower, Journeys& journeys, Paces& paces,
                   const LandingTurns& turns, const FlightRoom& room, RightOfWay& rightOfWay);

    void chooseHeadings();

    /// After the step, sends on those who have reached a via point.
    void passViaPoints();

    [[nodiscard]] bool anyWaitsIn(Slice slice) const { return notes_[slice].waiting; }

    /// Whether in this step someone waited for a delay, or came closer to their exit.
    [[nodiscard]] bool sawProgress() const;

    /// The metres that each has left to walk; empty for a model without solid bodies.
    [[nodiscard]] std::span<const float> ways() const { return ways_; }

private:
    struct Notes {
        std::vector<int> atVia;
        bool waiting = false;
        bool gainedGround = false;
    };

    bool gainedGround(int i, const Vec& leg);
    Vec legOf(int i, Notes& notes);
    Vec legOfStayer(int i);
    [[nodiscard]] std::optional<Vec> legAtStairs(int i) const;
    void chooseHeadings(Slice slice, Notes& notes);

    RunState& run_;
    Crowd& crowd_;
    const PathFollower& follower_;
    Journeys& journeys_;
    Paces& paces_;
    const LandingTurns& turns_;
    const FlightRoom& room_;
    RightOfWay& rightOfWay_;
    int firstSeam_;
    Habits habits_;
    Bends bends_;
    std::vector<float> closest_;  ///< by id: the least walking distance to the exit so far
    std::vector<float> ways_;
    PerSlice<Notes> notes_;
};

}  // namespace throng::detail
