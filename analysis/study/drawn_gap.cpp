#include "analysis/study/drawn_gap.hpp"

#include <array>
#include <cmath>

#include "core/geometry/line_frame.hpp"
#include "core/scenario/limits.hpp"

namespace throng::study {
namespace {

using detail::kOnWall;

/// An edge of the floor that ends the line, from its right to its left.
struct Side {
    Segment edge;
    Segment local;
    bool isJamb = false;  ///< the end of a wall, and not a wall that goes on

    /// Its own vertex where that is near, so that the plug is flush.
    [[nodiscard]] Point at(double y) const {
        constexpr double kFlush = 0.01;
        if (std::abs(y - local.from.y()) < kFlush) return edge.from;
        if (std::abs(y - local.to.y()) < kFlush) return edge.to;
        return detail::pointAt(edge, (y - local.from.y()) / (local.to.y() - local.from.y()));
    }
};

/// At the line's start and at its end; of several, the one that narrows it most.
std::array<std::optional<Side>, 2> sidesOf(const Segment& line, const Region& floor) {
    constexpr double kSlack = 0.3;  // metres by which a line may fall short of a jamb
    const detail::LineFrame frame(line);
    const double half = detail::length(line) / 2;
    std::array<std::optional<Side>, 2> sides;
    std::array<double, 2> nearest{half + kSlack, half + kSlack};
    for (const Ring& ring : detail::orientedRings(floor)) {
        const auto vertex = [&](std::size_t i) { return ring[i % ring.size()]; };
        for (std::size_t i = ring.size(); i < 2 * ring.size(); ++i) {
            Side side{{vertex(i), vertex(i + 1)}, frame.local(Segment{vertex(i), vertex(i + 1)})};
            const Box box = detail::bounds(side.local);
            const std::size_t end = side.local.to.y() > side.local.from.y() ? 1 : 0;
            const double away = (end == 1 ? 1 : -1) * (box.center().x() - half);
            if (std::abs(detail::direction(side.local).x()) > 0.5 || box.min().y() > kOnWall + 1e-6 ||
                box.max().y() < -kOnWall - 1e-6 || away <= 0 || away >= nearest.at(end))
                continue;
            side.isJamb = box.sizes().y() <= detail::kThickestWall + 1e-6 &&
                          std::min(detail::side(side.edge, vertex(i - 1)),
                                   detail::side(side.edge, vertex(i + 2))) < -1e-6;
            if (end == 0)
                side = {{side.edge.to, side.edge.from}, {side.local.to, side.local.from}, side.isJamb};
            nearest.at(end) = away;
            sides.at(end) = side;
        }
    }
    return sides;
}

}  // namespace

std::optional<DrawnGap> gapAround(const Segment& line, const Region& floor) {
    const auto [first, last] = sidesOf(line, floor);
    if (!first || !last || (!first->isJamb && !last->isJamb)) return {};
    const double right = std::max(first->local.from.y(), last->local.from.y());
    const double left = std::min(first->local.to.y(), last->local.to.y());
    if (left <= right + 1e-4) return {};
    const double middle = (left + right) / 2;
    const Point bond = 1e-3 * detail::direction(line);  // into each jamb, so that no crack is left
    const Point beyond = kOnWall * detail::direction(line);
    return DrawnGap{
        {{first->at(right) - bond, last->at(right) + bond, last->at(left) + bond, first->at(left) - bond}},
        left,
        right,
        first->isJamb ? Point(first->at(middle) - beyond) : Point(last->at(middle) + beyond)};
}

}  // namespace throng::study
