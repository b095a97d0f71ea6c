#pragma once

#include <deque>
#include <stop_token>

#include "analysis/grid/cell_lookup.hpp"
#include "core/history/history_file.hpp"
#include "core/scenario/limits.hpp"

namespace throng::detail {

/// Bounded, since the frames of the window are kept in memory.
inline constexpr Range kLiveWindows{0, 60, "s"};

/// The number of the frame at or before a time, were the run long enough.
std::size_t frameAt(const RunRecord& record, double time);

/// The smoothed density of Crowding, as a mean over the frames of the last few seconds. Moving on costs only
/// the frames that enter and leave the window. Its sums are whole numbers, so its values do not depend on the
/// way by which it came to a time.
class SlidingDensity {
public:
    /// `walkable` is the floor's share of each cell of `grid`, and `window` is in seconds. `history` must
    /// outlive this. Throws InputError.
    SlidingDensity(HistoryReader& history, const Grid& grid, const Eigen::ArrayXd& walkable, double window);

    /// Ends the window with the frame at or before `time`. False if `stop` cut that short. Throws InputError.
    bool moveTo(double time, const std::stop_token& stop = {});

    /// Persons per m² at the centre of a cell of the grid; 0 off the floor.
    [[nodiscard]] double densityAt(Eigen::Index cell) const;

    /// `means`, which must have the same grid, with this window's times. Its `peakDensity` is the live
    /// density and its `levelOfService` the level of that. Its `samples` are 0 where nobody was near.
    [[nodiscard]] Fields laidOver(Fields means, ServiceScale scale) const;

private:
    /// The box round the floor of one surface, whose sums come row by row.
    struct Patch {
        CellRange extent;
        std::size_t first = 0;
    };

    struct Site {
        std::size_t sum = 0;
        double perSum = 0;  ///< the density of a sum of 1 in one frame; 0 off the floor
    };

    void layOut(const Grid& grid, const Eigen::ArrayXd& walkable);
    void allowForWalls(const Grid& grid, const Eigen::ArrayXd& walkable);
    void weigh(double offset, std::int64_t count, std::vector<double>& weights) const;
    void spread(const Patch& patch, const Point& position, double amount);
    void count(const Frame& frame, double sign);
    void shrinkTo(std::size_t first, std::size_t end);
    [[nodiscard]] Frame read(std::size_t number);

    HistoryReader* history_;
    double cellSize_;
    Point origin_;
    double narrowing_;    ///< of the ratio of one cell's weight to the next, from cell to cell
    std::size_t length_;  ///< of a full window, in frames
    std::vector<Patch> patches_;
    std::vector<Site> sites_;  ///< by cell
    std::vector<double> sums_;
    std::deque<Frame> frames_;
    std::size_t first_ = 0;  ///< the number of the frame in front
    std::vector<double> columnWeights_;
    std::vector<double> rowWeights_;
};

}  // namespace throng::detail
