#pragma once

#include <functional>

#include "ui/document/item.hpp"

// The flights and landings between two storeys, which the window edits as one. A stair that the window draws
// with a landing has a well: an obstacle on both storeys that covers it, so that nobody walks over it or
// under it.

namespace throng::gui {

/// Indices of flights and levels.
struct Staircase {
    std::vector<std::size_t> flights;
    std::vector<std::size_t> landings;
    std::vector<std::size_t> storeys;  ///< that it joins, from the bottom up
};

/// Whether two obstacles are the same well.
bool coincide(const Region& a, const Region& b);

/// Every flight is in one.
std::vector<Staircase> staircasesOf(const Scenario& scenario);
Staircase staircaseOf(const Scenario& scenario, std::size_t flight);

/// The stairwells that have a flight among `items`.
std::vector<detail::Stairwell> stairwellsWith(const Scenario& scenario, const std::vector<Item>& items);

/// A dog-leg turns to the left or the right of someone who goes up.
enum class StairShape : std::uint8_t { Straight, DogLegLeft, DogLegRight };

/// A stair as the user draws it on a level. It leads to the storey below, or from the lowest one up.
struct StairSketch {
    std::size_t level = 0;
    Point start = Point::Zero();  ///< the middle of its end on that level
    Point reach =
        Point::UnitX();  ///< from there to its far end; one that would be too steep gives only the direction
    double width = 1.2;  ///< of a flight
    StairShape shape = StairShape::Straight;
};

/// The parts of a sketched stair, without names.
struct StairLayout {
    std::size_t lower = 0;
    std::size_t upper = 0;
    std::vector<Flight> flights;  ///< from the bottom up
    Region landing;               ///< of a dog-leg
    double length = 0;
    double slope = 0;  ///< in degrees
};

/// Nothing if there is no other storey.
std::optional<StairLayout> layOut(const Scenario& scenario, const StairSketch& sketch);

/// Returns the flight that meets the sketch's level. Throws InputError if there is no other storey.
Item addStair(Scenario& scenario, const StairSketch& sketch);

/// Moves every point of a flight's staircase, and its wells.
void transformStaircase(Scenario& scenario, std::size_t flight,
                        const std::function<Point(const Point&)>& map);

/// Takes four corners in the order of its outline, and no other number.
void reshapeFlight(Scenario& scenario, std::size_t flight, const Ring& corners);

/// After a study has widened some stairs of `before`, gives their wells the new outlines, so that they still
/// go with their stairs.
void refitWells(Scenario& scenario, const Scenario& before);

/// With their landings and wells.
void removeStaircases(Scenario& scenario, const std::vector<Staircase>& staircases);

}  // namespace throng::gui
