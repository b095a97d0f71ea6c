#pragma once

#include <array>
#include <limits>
#include <optional>
#include <vector>

#include "core/geometry/planar.hpp"
#include "core/navigation/sight.hpp"
#include "core/set_up.hpp"

namespace throng::detail {

inline constexpr double kUnreachable = std::numeric_limits<double>::infinity();

/// Somewhere to walk straight at: a turning point beside a corner, or a gate, which is the stretch of an
/// exit that a body can pass.
struct Waypoint {
    /// One of the two walls that meet at a corner.
    struct Face {
        Eigen::Vector2f normal = Eigen::Vector2f::Zero();  ///< onto the floor
        float room = 0;                                    ///< half the width of the passage before it
        float length = 0;
    };

    static constexpr int kNone = -1;
    static constexpr int kSpot = -2;  ///< the threshold of a gate that is just a place on the floor

    Segment span;                  ///< a single point at a corner
    int threshold = kNone;         ///< set for a gate
    Point corner = Point::Zero();  ///< the one that a turning point leads round
    double room = 0;               ///< half the width of the passage beside that corner
    Point across = Point::Zero();  ///< from the corner over that passage, where it is narrowest
    std::array<Face, 2> faces;     ///< the first is passed first with the corner on one's right
    bool atZone = false;           ///< in place of a corner, it leads round or into a zone
    bool doorstep = false;         ///< in place of a corner, it leads to the free part of a gate

    double remaining = kUnreachable;  ///< walking distance from here to the exit
    double effort = kUnreachable;     ///< the metres of level floor that take as long
    int next = kNone;
    int exit = kNoExit;            ///< at the end of the route
    Point onward = Point::Zero();  ///< direction to the next

    [[nodiscard]] bool isGate() const { return threshold != kNone; }
};

inline double lengthVia(const Waypoint& waypoint, const Point& from) {
    return distance(waypoint.span, from) + waypoint.remaining;
}

/// Where routes lead: to the nearest of some exits, or to a spot.
struct Goal {
    std::vector<int> exits;  ///< in rising order
    std::optional<Point> spot;
    std::vector<int> shutDoors;  ///< in rising order
    bool byTime = false;         ///< the quickest ways across zones, and not the shortest
};

std::vector<Waypoint> findGates(const Plan& plan, const Sight& sight, double clearance, const Goal& goal);

/// The vertices of a polygon drawn round each projecting corner, touching the circle of radius `clearance`.
/// Those too close to another wall are left out, which closes the gaps that a body cannot pass.
std::vector<Waypoint> findTurningPoints(const Plan& plan, const Sight& sight, double clearance,
                                        const SetUpOptions& options);

/// The same round the ends of doors that bar the way and stand free on the floor.
std::vector<Waypoint> findWaysRound(const std::vector<Wall>& doors, const Sight& sight, double clearance);

/// Where the quickest routes may bend at the plan's zones.
std::vector<Waypoint> findZoneTurns(const Plan& plan, const Sight& sight, double clearance);

/// Routes aim at a gate's closest point. Where something stands in front of a part of it, these lead to the
/// rest.
std::vector<Waypoint> findDoorsteps(const Plan& plan, const Sight& sight, double clearance,
                                    const Waypoint& gate);

}  // namespace throng::detail
