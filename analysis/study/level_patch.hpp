#pragma once

#include "analysis/study/stretch.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::study {

/// A part of one level that grows, with its walls, at the cost of the floor round it.
struct LevelPatch {
    std::size_t level = 0;
    Stretch stretch;
    Box box;      ///< as drawn
    Region lost;  ///< more floor that it takes, and that nothing moves into

    /// Doors, exits and people in it move along, and keep their size. Stairs and lifts stay. Throws
    /// InputError for whatever stands in the way.
    void applyTo(Scenario& scenario) const;

    /// Throws InputError if it would move or cover this, which must stay where it is.
    void requireClearOf(const std::vector<Point>& corners, const std::string& what) const;
};

}  // namespace throng::study
