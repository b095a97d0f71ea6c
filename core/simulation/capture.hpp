#pragma once

#include "core/history/frame.hpp"
#include "core/simulation/run_state.hpp"

namespace throng::detail {

/// Gives the frame the ids and positions of those on the floor, by rising id.
void listThoseInside(const RunState& run, Frame& frame);

}  // namespace throng::detail
