#pragma once

#include "ui/render/figure.hpp"

namespace throng::render {

/// Each stands before its opening, and farther back where a longer queue has taken that place. Where there is
/// none near, it is left out.
void paintQueues(Canvas& canvas, const Viewport& view, std::vector<detail::Queue> queues);

/// The figure's queues and probed cell, as far as they are on its plan's storey.
void paintReplayMarks(Canvas& canvas, const Viewport& view, const Figure& figure);

/// One badge, for a key.
void paintQueueSymbol(Canvas& canvas, const Point& centre);

}  // namespace throng::render
