#pragma once

#include "core/models/movement_model.hpp"
#include "core/navigation/sight.hpp"

namespace throng::detail {

/// The way that someone who waits for their delay goes to let others pass, or zero if they hold nobody up.
/// Where they cannot step aside, as in a seat row, this takes them along ahead of the other.
Vec wayAside(const Situation& now, const Sight& sight, int person);

}  // namespace throng::detail
