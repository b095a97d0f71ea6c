#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/navigation/route_map.hpp"

namespace throng::detail {

/// How someone gets from level to level.
enum class Means : std::uint8_t {
    Stairs,      ///< with ramps and escalators, but no lifts
    AnyWay,      ///< whichever is the quicker
    LiftsFirst,  ///< as few stairs as they can
    Lifts,       ///< and ramps
    Ramps,
};

/// Where a journey through a building ends, and how it may be made.
struct Destination {
    Goal goal;            ///< with the scenario's numbers; the flights are shut as if they were further doors
    int spotSurface = 0;  ///< of the goal's spot
    Means means = Means::Stairs;
    bool eachExit = false;  ///< gives every exit a leg of its own
};

/// The part of a journey that lies on one surface.
struct Leg {
    const RouteMap* map = nullptr;
    int portal = kNoExit;  ///< where it ends; none for a spot, or for any of the map's exits
    double onward = 0;     ///< the metres of level floor that take as long as all the rest
};

/// For one destination and size of body, the legs that lead there from each surface.
struct Itinerary {
    std::vector<std::vector<Leg>> legs;  ///< by surface, with the least `onward` first
    std::vector<int> next;               ///< by portal, the one that follows it, if any
    std::vector<int> order;              ///< portals, each after the one that follows it
};

struct Outset {
    const Leg* leg = nullptr;
    int waypoint = 0;
    Point from;         ///< someone who has just come off a flight may have to step clear of it first
    double effort = 0;  ///< of the whole journey
};

/// The best way to go on from a point, but not by the portal `barred`.
std::optional<Outset> setOut(std::span<const Leg> legs, const Point& from, int barred = kNoExit);

}  // namespace throng::detail
