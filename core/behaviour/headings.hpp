#pragma once

#include <functional>
#include <span>

#include "core/behaviour/bends.hpp"

namespace throng::detail {

/// The part of following routes that is the same for nearly everyone in nearly every step.
struct Headings {
    Crowd* crowd;
    const PathFollower* follower;
    Bends* bends;
    float time = 0;
    float berth = 0;  ///< see Habits

    /// Gives the leg ahead of one person, and may change their course. Called for all but those who walk on
    /// to an exit as before or still wait, or with `attendToAll` for everyone.
    std::function<Vec(int)> attend;
    bool attendToAll = false;
    bool renewsLanes = false;

    /// Writes the slice's bodies, and returns whether anyone in it waits.
    [[nodiscard]] bool write(Slice people, std::span<Body> bodies, std::span<CoarsePosition> coarse) const;
};

}  // namespace throng::detail
