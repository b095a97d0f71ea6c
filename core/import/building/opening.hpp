#pragma once

#include <string>

#include "core/geometry/planar.hpp"

namespace throng::imports {

/// A narrower gap is no door.
inline constexpr double kNarrowestDoor = 0.5;

/// What the drawing shows in a gap.
enum class Sign : std::uint8_t {
    None,
    Door,
    Window,
    Glazing  ///< lines along it, on a layer whose name says nothing
};

struct Opening {
    Segment line;  ///< from jamb to jamb, in the middle of the wall
    double thickness = 0;
    Region plug;  ///< fills the gap; empty where the wall is drawn through
    Sign sign = Sign::None;
    bool entrance = false;  ///< a map names it as a way out
    bool slides = false;    ///< its leaves have no swing, and each is well short of its width
    std::string name;

    [[nodiscard]] double width() const { return detail::length(line); }
    [[nodiscard]] Point middle() const { return detail::pointAt(line, 0.5); }
    [[nodiscard]] Point normal() const { return detail::leftNormal(detail::direction(line)); }

    /// Just off the wall: `side` is 1 for the left and -1 for the right.
    [[nodiscard]] Point doorstep(int side) const {
        return middle() + side * (thickness / 2 + 0.03) * normal();
    }

    /// Along and across it, from its middle.
    [[nodiscard]] Point local(const Point& point) const {
        return {detail::direction(line).dot(point - middle()), normal().dot(point - middle())};
    }

    /// Whether the middle of a line lies in it, or its own middle on that line, give or take `reach`.
    [[nodiscard]] bool coincides(const Segment& other, double reach) const {
        const Point at = local(detail::closestPoint(other, middle())).cwiseAbs();
        return std::abs(detail::direction(other).dot(normal())) < 0.5 && at.x() < width() / 2 - 0.05 &&
               at.y() <= thickness / 2 + reach;
    }
};

}  // namespace throng::imports
