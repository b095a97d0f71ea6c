#include "core/scenario/flight_shape.hpp"

#include <algorithm>
#include <utility>

#include "core/geometry/planar.hpp"
#include "core/scenario/levels.hpp"

namespace throng::detail {

FlightShape::FlightShape(const Flight& flight) : bottom(flight.bottom.line), top(flight.top.line) {
    const Point way = pointAt(top, 0.5) - pointAt(bottom, 0.5);
    for (Segment* line : {&bottom, &top}) {
        if (cross(line->to - line->from, way) < 0) std::swap(line->from, line->to);
    }
}

FlightShape::FlightShape(const Scenario& scenario, const Flight& flight) : FlightShape(flight) {
    if (scenario.levels.empty()) return;
    bottomElevation = scenario.levels[levelIndex(scenario, flight.bottom.level)].elevation;
    rise = scenario.levels[levelIndex(scenario, flight.top.level)].elevation - bottomElevation;
}

bool FlightShape::isConvex() const {
    constexpr double kLeastTurn = 1e-6;
    const Ring ring = outline();
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (!(side({ring[i], ring[(i + 1) % 4]}, ring[(i + 2) % 4]) > kLeastTurn)) return false;
    }
    return true;
}

double FlightShape::run() const {
    return (pointAt(top, 0.5) - pointAt(bottom, 0.5)).norm();
}

Point FlightShape::up() const {
    return direction({pointAt(bottom, 0.5), pointAt(top, 0.5)});
}

double FlightShape::width() const {
    const Segment left{bottom.from, top.from};
    const Segment right{bottom.to, top.to};
    return std::min({distance(left, right.from), distance(left, right.to), distance(right, left.from),
                     distance(right, left.to)});
}

double FlightShape::shareAt(const Point& point) const {
    const double above = std::max(0.0, side(bottom, point) / length(bottom));
    const double below = std::max(0.0, -side(top, point) / length(top));
    return above > 0 ? above / (above + below) : 0;
}

}  // namespace throng::detail
