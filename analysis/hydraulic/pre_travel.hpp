#pragma once

#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// The 1st and 99th percentiles of a crowd's delay, in seconds after the alarm.
struct PreTravel {
    double first = 0;
    double last = 0;  ///< for a crowd that arrives one by one, after its last arrival
};

PreTravel preTravelOf(const CrowdSpec& crowd, std::size_t people);

}  // namespace throng::detail
