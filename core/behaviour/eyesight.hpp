#pragma once

#include <cmath>

#include "core/environment/doors.hpp"
#include "core/environment/smoke.hpp"
#include "core/navigation/building.hpp"

namespace throng::detail {

/// Calls `visit(middle, metres)` for equal pieces of a line, which are short enough to sample smoke by.
template <typename Visit>
void forEachPieceOf(const Segment& line, const Visit& visit) {
    constexpr double kLongest = 0.5;  // metres
    const int pieces = static_cast<int>(std::ceil(length(line) / kLongest));
    for (int piece = 0; piece < pieces; ++piece)
        visit(pointAt(line, (piece + 0.5) / pieces), length(line) / pieces);
}

/// What is in a clear line of sight. Walls, obstacles and shut doors hide things, and people do not.
class Eyesight {
public:
    /// `smoke` may be null. All must outlive this.
    Eyesight(const Building& building, const Doors& doors, const SmokeCursor* smoke);

    /// Between two points of a surface. The opening of the portal `through` hides nothing.
    [[nodiscard]] bool isClear(int surface, const Segment& look, int through = kNoExit) const;

    /// Whether the middle, an end or the nearest part of an exit is in sight from a point on its level, and
    /// within the visibility of the smoke between.
    [[nodiscard]] bool seesExit(const Point& from, int exit) const;

    [[nodiscard]] const std::vector<int>& exitsOn(int surface) const { return exitsOn_[surface]; }

private:
    [[nodiscard]] bool isObscured(int surface, const Segment& look) const;

    const Building* building_;
    const Doors* doors_;
    const SmokeCursor* smoke_;
    std::vector<std::vector<int>> exitsOn_;
    std::vector<std::vector<Threshold>> thresholds_;  ///< by exit
};

}  // namespace throng::detail
