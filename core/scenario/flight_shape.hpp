#pragma once

#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// The geometry of a flight, whichever way round its lines are drawn.
struct FlightShape {
    /// Without the scenario's levels it is flat.
    explicit FlightShape(const Flight& flight);
    FlightShape(const Scenario& scenario, const Flight& flight);

    /// Both lines run from left to right, for someone who goes up.
    Segment bottom;
    Segment top;
    double bottomElevation = 0;
    double rise = 0;

    /// Anticlockwise.
    [[nodiscard]] Ring outline() const { return {bottom.from, bottom.to, top.to, top.from}; }
    [[nodiscard]] Region footprint() const { return {{outline()}}; }
    [[nodiscard]] bool isConvex() const;

    /// In plan, from the middle of one line to that of the other.
    [[nodiscard]] double run() const;
    [[nodiscard]] Point up() const;

    /// Between its sides, where they are closest.
    [[nodiscard]] double width() const;

    /// From 0 at the bottom line to 1 at the top line.
    [[nodiscard]] double shareAt(const Point& point) const;
    [[nodiscard]] double elevationAt(const Point& point) const {
        return bottomElevation + rise * shareAt(point);
    }
};

}  // namespace throng::detail
