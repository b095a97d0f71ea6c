#pragma once

#include <map>
#include <vector>

#include "core/history/frame.hpp"

// The measures by which a real and a simulated run through a passage are compared. docs/validation.md defines
// them.

namespace throng::verification {

/// Each person's positions at a steady interval.
struct Paths final : FrameSink {
    struct Path {
        double start = 0;
        std::vector<Point> points;
    };

    explicit Paths(double secondsPerFrame) : interval(secondsPerFrame) {}

    void add(const Frame& frame) override;

    double interval;
    std::vector<Path> people;  ///< by id
};

/// A straight corridor along y from x = 0 to its width, or one that comes from the east and bends north round
/// (0, 0).
struct Passage {
    double width = 0;
    bool bends = false;

    [[nodiscard]] bool isInView(const Point& point) const;
    [[nodiscard]] double wallDistance(const Point& point) const;
};

struct PassageFigures {
    double flow = 0;     ///< persons per second
    double density = 0;  ///< Edie's, as the speed is
    double speed = 0;
    double atWall = 0;   ///< a share of the person-time
    double turning = 0;  ///< degrees per second
};

/// Seconds spent in each cell, by its column and row from (0, 0).
using Occupancy = std::map<std::pair<int, int>, double>;
inline constexpr double kOccupancyCell = 0.3;  // metres

/// In rising order, when people first cross the line on which one coordinate is zero.
std::vector<double> crossingTimes(const Paths& paths, int axis);

/// Between a tenth and nine tenths of the crossings; 0 for too few.
double flowOf(const std::vector<double>& crossings);

/// In a box, from a tenth to nine tenths of the crossings.
double densityIn(const Box& box, const Paths& paths, const std::vector<double>& crossings);

PassageFigures figuresOf(const Paths& paths, const Passage& passage);

/// Adds the person-time in view.
void addOccupancy(const Paths& paths, const Passage& passage, Occupancy& occupancy);

/// Scaled to a sum of 1.
Occupancy sharesOf(Occupancy occupancy);

/// The share of the person-time that would have to move to turn one map into the other.
double misplaced(const Occupancy& one, const Occupancy& other);

}  // namespace throng::verification
