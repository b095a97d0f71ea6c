#pragma once

#include <span>
#include <vector>

#include "analysis/fields/cell_sums.hpp"
#include "analysis/grid/kinematics.hpp"
#include "core/huge_pages.hpp"

namespace throng::detail {

/// Frame times are products such as 3 × 0.2, and must count as the 0.6 that a user types.
inline constexpr double kTimeTolerance = 1e-6;

inline bool isInWindow(double time, const FieldOptions& options) {
    return time >= options.from.value_or(-HUGE_VAL) - kTimeTolerance &&
           time <= options.to.value_or(HUGE_VAL) + kTimeTolerance;
}

/// Adds up where people are and how they move, cell by cell. It knows nobody's future, so it can keep up with
/// a run, and gives every sample as censored.
class FieldSums {
public:
    FieldSums(const Region& floor, const FieldOptions& options, double frameInterval);

    /// Returns the slot of each person's cell, which holds until the next call.
    std::span<const Slot> add(const Frame& frame, Velocities velocities);

    [[nodiscard]] const TimeWindow& window() const { return window_; }

    /// The cells that overlap the floor or hold a sample.
    [[nodiscard]] Grid grid() const;

    Slot slotOf(const Grid::Cell& cell) { return slots_.of(cell); }
    [[nodiscard]] CellSums at(Slot slot) const;

private:
    /// All that a sample changes, in one line of the cache.
    struct alignas(64) Tally {
        Point velocity = Point::Zero();
        Point heading = Point::Zero();
        double speed = 0;
        double lastOccupied = std::numeric_limits<double>::lowest();
        std::int64_t samples = 0;
        std::int64_t moving = 0;
    };

    TimeWindow window_;
    CellSlots slots_;
    std::vector<double> walkableFractions_;
    LongList<Tally> tallies_;
    std::vector<std::int64_t> withoutVelocity_;  ///< mostly empty
    std::vector<Slot> slotsOfFrame_;
};

}  // namespace throng::detail
