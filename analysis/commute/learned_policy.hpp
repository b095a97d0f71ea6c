#pragma once

#include "analysis/commute/observation.hpp"

namespace throng::commute {

/// The wish of the network in data/policies/learned.json, as Episode::step takes it.
Point learnedWish(const Observation& observation);

}  // namespace throng::commute
