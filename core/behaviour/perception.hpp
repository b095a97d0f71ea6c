#pragma once

#include "core/behaviour/wayfinder.hpp"
#include "core/crowd/crowd.hpp"
#include "core/models/steering.hpp"

namespace throng::detail {

/// Of the person at index `i`, who is inside.
Perception perceptionOf(const Crowd& crowd, int i, double radius, const Plan& plan,
                        const Wayfinder& wayfinder);

}  // namespace throng::detail
