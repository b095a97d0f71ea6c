#pragma once

#include <span>

#include "core/simulation/run_state.hpp"

namespace throng::detail {

/// Asserts, between two steps, that everyone is accounted for once and in a state that can be. `absent` are
/// the ids of those who have yet to arrive, or are in a lift. It takes time with the number of people in the
/// record.
void checkInvariants(const RunState& run, std::span<const std::uint32_t> absent);

}  // namespace throng::detail
