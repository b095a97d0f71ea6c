#pragma once

#include <limits>
#include <vector>

#include "core/geometry/planar.hpp"
#include "core/navigation/sight.hpp"

namespace throng::detail {

inline constexpr double kUnreachable = std::numeric_limits<double>::infinity();

/// Somewhere to walk straight at: a turning point beside a corner, or a gate, which is the stretch of an
/// exit that a body can pass.
struct Waypoint {
    static constexpr int kNone = -1;

    Segment span;                  ///< a single point at a corner
    int threshold = kNone;         ///< set for a gate
    Point corner = Point::Zero();  ///< the one that a turning point leads round

    double remaining = kUnreachable;  ///< walking distance from here to the exit
    int next = kNone;
    Point onward = Point::Zero();  ///< direction to the next

    [[nodiscard]] bool isGate() const { return threshold != kNone; }
};

inline double lengthVia(const Waypoint& waypoint, const Point& from) {
    return distance(waypoint.span, from) + waypoint.remaining;
}

/// The gates of one exit, or of all for kNoExit.
std::vector<Waypoint> findGates(const Plan& plan, const Sight& sight, double clearance, int exit);

/// The vertices of a polygon drawn round each projecting corner, touching the circle of radius `clearance`.
/// Those too close to another wall are left out, which closes the gaps that a body cannot pass.
std::vector<Waypoint> findTurningPoints(const Plan& plan, const Sight& sight, double clearance);

}  // namespace throng::detail
