#include "analysis/commute/observation.hpp"

#include "core/geometry/planar.hpp"

namespace throng::commute {

Observation observationOf(const Surroundings& seen) {
    const Point ahead = seen.heading.isZero() ? Point::UnitX() : seen.heading;
    Observation values{};
    const auto put = [&](std::size_t place, double value) { values[place] = static_cast<float>(value); };
    // A half at `half`, and never 1.
    const auto putSize = [&](std::size_t place, double size, double half) {
        put(place, size / (size + half));
    };
    const auto putTurned = [&](std::size_t place, const Point& vector) {
        put(place, std::clamp(ahead.dot(vector), -1.0, 1.0));
        put(place + 1, std::clamp(detail::cross(ahead, vector), -1.0, 1.0));
    };
    const auto putVector = [&](std::size_t place, const Point& vector, double half) {
        putTurned(place, vector / (vector.norm() + half));
    };
    put(Heading, seen.heading.x());
    put(Heading + 1, seen.heading.y());
    putVector(Velocity, seen.velocity, 1);
    putSize(FreeSpeed, seen.freeSpeed, 1);
    putSize(WayLeft, seen.wayLeft, 5);
    putVector(Waypoint, seen.waypoint, 2);
    putTurned(Onward, seen.onward);
    putSize(Passage, seen.passage, 1);
    for (std::size_t k = 0; k < seen.rays.size(); ++k) {
        putSize(Walls + k, seen.rays[k].wall, 1);
        putSize(Nearest + k, seen.rays[k].person, 1);
        putSize(Near + k, seen.rays[k].near, 2);
        putSize(Far + k, seen.rays[k].far, 8);
    }
    for (std::size_t k = 0; k < seen.neighbourCount; ++k) {
        const Point& offset = seen.neighbours[k].offset;
        putTurned(Neighbours + 4 * k, offset.normalized() * (1 - offset.norm() / Surroundings::kNearRange));
        putVector(Neighbours + 4 * k + 2, seen.neighbours[k].velocity, 1);
    }
    return values;
}

}  // namespace throng::commute
