#pragma once

#include <climits>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/navigation/terrain.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// In place of an exit's index: a wall that is no exit, or a person who may take any.
inline constexpr int kNoExit = -1;

/// A stretch of the floor's boundary, with the floor on its left.
struct Wall {
    Segment segment;
    int exit = kNoExit;  ///< set where the stretch is an opening
};

/// A straight piece of an exit. People leave by crossing it.
struct Threshold {
    enum class Kind : std::uint8_t {
        Opening,   ///< in a wall; reached from its left
        Line,      ///< across the floor; reached from either side
        AreaEdge,  ///< the exit's area lies on its right
    };
    Segment segment;
    int exit = 0;
    Kind kind = Kind::Line;
};

/// A door on the floor.
struct Doorway {
    Segment line;  ///< a one-way door is passed from its right to its left
    double clearWidth = 0;
    bool oneWay = false;
};

/// The floor with its exits and doors, relative to `origin` so that map coordinates survive as floats.
struct Plan {
    Point origin = Point::Zero();  ///< whole metres, near the floor's centre
    Region floor;
    Region rooms;         ///< the floor without the reveals of doors and exits
    Region unobstructed;  ///< the floor as it would be without obstacles
    std::vector<Wall> walls;
    std::vector<Threshold> thresholds;
    std::vector<Region> exitAreas;   ///< by exit; empty for a line
    std::vector<double> exitWidths;  ///< by exit: the clear width of a line, and 0 for an area
    std::vector<Doorway> doors;
    Terrain terrain;
    bool hasDoorsThatShut = false;  ///< or exits that do, at a time or from one side
    std::vector<Problem> warnings;

    // In a building, the `exit` of a wall or threshold is a portal's number: the exits come first, then the
    // seams and then the doors of lifts.
    int firstSeam = INT_MAX;
    int firstLiftDoor = INT_MAX;

    [[nodiscard]] bool isInBuilding() const { return firstSeam != INT_MAX; }
    [[nodiscard]] bool isSeam(int portal) const { return portal >= firstSeam && portal < firstLiftDoor; }
};

/// What a building adds to one of its surfaces, in the scenario's coordinates.
struct Site {
    Point origin = Point::Zero();
    Region footprints;

    /// With the floor on their left. Where one runs along the floor's edge it is an opening, numbered on from
    /// the exits.
    std::vector<Segment> seams;
};

/// Places the exits and doors of a valid scenario without levels on its floor. Throws InputError for those
/// that do not fit.
Plan makePlan(const Scenario& scenario, const std::optional<Site>& site = {});

/// Where an exit stands in the scenario, for messages.
std::string placeOfExit(const Scenario& scenario, int exit);

}  // namespace throng::detail
