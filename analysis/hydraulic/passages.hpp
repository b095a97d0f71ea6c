#pragma once

#include "core/navigation/router.hpp"

namespace throng::detail {

/// A narrow place that the scenario does not name.
struct NarrowPassage {
    std::vector<Segment> gaps;  ///< several where pillars or furniture divide it
    bool isCorridor = false;    ///< and no mere doorway
};

/// Without those that only repeat one of the plan's doors.
std::vector<NarrowPassage> findNarrowPassages(const Router& router);

}  // namespace throng::detail
