#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "analysis/grid/cell_slots.hpp"

namespace throng::detail {

/// What is added up for one cell.
struct CellSums {
    Point velocity = Point::Zero();
    Point heading = Point::Zero();
    double speed = 0;
    double timeToExit = 0;
    double lastOccupied = std::numeric_limits<double>::lowest();
    double walkableFraction = 0;
    std::int64_t samples = 0;
    std::int64_t withVelocity = 0;
    std::int64_t moving = 0;
    std::int64_t withExitTime = 0;
    std::int64_t censored = 0;

    /// Adds the samples of another run. The floor stays as it is.
    void add(const CellSums& other);
};

/// The frames that were added up.
struct TimeWindow {
    double from = 0;
    double to = 0;
    double frameInterval = 0;
    std::size_t frames = 0;  ///< of each run
    std::size_t runs = 1;
};

/// Pools the sums of runs.
class SumGrid {
public:
    /// Notes how much of each cell is floor.
    SumGrid(const Region& floor, double cellSize, const Point& origin);

    /// The reference holds until the next call.
    CellSums& at(const Grid::Cell& cell) {
        const Slot slot = slots_.of(cell);
        if (slot >= sums_.size()) slots_.fit(sums_);
        return sums_[slot];
    }

    /// The cells that overlap the floor or hold a sample.
    [[nodiscard]] Grid grid() const;

private:
    CellSlots slots_;
    std::vector<CellSums> sums_;
};

/// The fields that sums give, on any grid with their cell size and origin.
Fields tabulate(const std::function<CellSums(const Grid::Cell&)>& sumsAt, Grid grid,
                const TimeWindow& window);
Fields tabulate(SumGrid& sums, Grid grid, const TimeWindow& window);

}  // namespace throng::detail
