#pragma once

#include <optional>
#include <string>

#include "core/scenario/limits.hpp"
#include "core/scenario/random.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// Why a distribution cannot yield values of the `possible` range; nothing when it can.
std::optional<std::string> flawIn(const Distribution& distribution, const Range& possible);

/// The least and greatest value that `draw` can return.
Range supportOf(const Distribution& distribution, const Range& possible);

/// Needs a distribution without a flaw.
double draw(const Distribution& distribution, const Range& possible, Random random);

}  // namespace throng::detail
