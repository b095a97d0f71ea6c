#pragma once

#include <vector>

#include "core/geometry/region.hpp"

namespace throng::detail {

/// A region that can be cut along the axes again and again, and knows its area.
/// Cut rings may run along themselves, so they serve for areas only, which makes a cut cheap and exact.
class AreaCutter {
public:
    explicit AreaCutter(const Region& region);

    /// The part below or above `at` on an axis (0 for x, 1 for y).
    [[nodiscard]] AreaCutter below(int axis, double at) const { return keep(axis, at, -1); }
    [[nodiscard]] AreaCutter above(int axis, double at) const { return keep(axis, at, 1); }

    [[nodiscard]] double area() const;

private:
    AreaCutter() = default;
    [[nodiscard]] AreaCutter keep(int axis, double at, double sign) const;

    std::vector<Ring> rings_;
};

}  // namespace throng::detail
