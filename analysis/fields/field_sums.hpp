#pragma once

#include <optional>
#include <vector>

#include "analysis/fields/cell_sums.hpp"
#include "analysis/grid/kinematics.hpp"

namespace throng::detail {

/// Frame times are products such as 3 × 0.2, and must count as the 0.6 that a user types.
inline constexpr double kTimeTolerance = 1e-6;

/// The frames that were added up.
struct TimeWindow {
    double from = 0;
    double to = 0;
    double frameInterval = 0;
    std::size_t frames = 0;  ///< of each run
    std::size_t runs = 1;
};

/// Adds up frames, cell by cell.
class FieldSums {
public:
    /// `exitTimes` has an entry for each id. Samples of those without one count as censored.
    FieldSums(const Region& floor, const FieldOptions& options, double frameInterval,
              std::vector<std::optional<double>> exitTimes);

    [[nodiscard]] bool inWindow(double time) const {
        return time >= from_ - kTimeTolerance && time <= to_ + kTimeTolerance;
    }

    /// Takes frames outside the window too, and leaves them out.
    void add(const Frame& frame, Velocities velocities);

    [[nodiscard]] const TimeWindow& window() const { return window_; }
    SumGrid& cells() { return grid_; }

private:
    double from_;
    double to_;
    TimeWindow window_;
    SumGrid grid_;
    std::vector<std::optional<double>> exitTimes_;
};

/// The fields that sums give, on any grid with their cell size and origin.
Fields tabulate(SumGrid& sums, Grid grid, const TimeWindow& window);

}  // namespace throng::detail
