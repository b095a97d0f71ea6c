#pragma once

#include <functional>
#include <span>

#include "core/history/record.hpp"
#include "core/simulation/steering.hpp"

namespace throng::detail {

/// A history holds no wishes, so this simulates its run again. `take` gets one person's wishes at each frame
/// of their recorded `path`, and returns false to stop. Throws InputError once the person strays from the
/// path, as they may in a run that another version recorded.
void traceWishes(const RunRecord& record, std::uint32_t id, std::span<const Point> path,
                 const std::function<bool(const Steering&)>& take);

}  // namespace throng::detail
