#pragma once

#include "core/behaviour/path_follower.hpp"
#include "core/crowd/crowd.hpp"
#include "core/models/steering.hpp"
#include "core/navigation/building.hpp"

namespace throng::detail {

/// Of the person at index `i`, who is inside.
Perception perceptionOf(const Crowd& crowd, int i, double radius, const Building& building,
                        const PathFollower& follower);

}  // namespace throng::detail
