#pragma once

#include <optional>
#include <vector>

#include "analysis/fields/cell_sums.hpp"
#include "analysis/grid/frame_splitter.hpp"
#include "core/history/frame.hpp"
#include "core/huge_pages.hpp"

namespace throng::detail {

/// Adds up, cell by cell, how long those who left had still to go. Those who never left stay censored: any
/// stand-in value would flatter a jam.
class ExitTimeSums {
public:
    /// `exitTimes` has an entry for each id. With no `surfaces`, all samples are on one.
    ExitTimeSums(const FieldOptions& options, const std::vector<std::optional<double>>& exitTimes,
                 std::size_t surfaces = 0);

    /// If not, it needs no frames.
    [[nodiscard]] bool anyLeft() const;

    void add(const Frame& frame);

    /// Takes the samples of those who left out of a cell's censored ones.
    void settle(std::size_t surface, const Grid::Cell& cell, CellSums& sums);

private:
    struct Tally {
        double timeToExit = 0;
        std::int64_t samples = 0;
    };

    struct Sample {
        Slot slot = 0;
        double timeToExit = 0;
    };

    struct Surface {
        CellSlots cells;
        LongList<Tally> tallies;
        std::vector<std::int64_t> pastExit;  ///< samples; measured tracks may go on beyond their line
    };

    void add(const Frame& frame, Surface& surface);

    std::vector<double> exitTimes_;  ///< infinite for those who never left
    FrameSplitter splitter_;
    std::vector<Surface> surfaces_;
    std::vector<Sample> samplesOfFrame_;
};

}  // namespace throng::detail
