#pragma once

#include "core/import/track_rows.hpp"
#include "core/input_error.hpp"

namespace throng::imports {

/// Whether rows in metres and on frames, sorted by person and time, could be people walking. Returns the
/// doubts, and throws InputError for what cannot be.
std::vector<Problem> checkWalking(const TrackRows& rows, double frameInterval);

}  // namespace throng::imports
