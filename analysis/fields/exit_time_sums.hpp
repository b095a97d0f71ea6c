#pragma once

#include <optional>
#include <vector>

#include "analysis/fields/cell_sums.hpp"
#include "core/history/frame.hpp"
#include "core/huge_pages.hpp"

namespace throng::detail {

/// Adds up, cell by cell, how long those who left had still to go. Those who never left stay censored: any
/// stand-in value would flatter a jam.
class ExitTimeSums {
public:
    /// `exitTimes` has an entry for each id.
    ExitTimeSums(const FieldOptions& options, const std::vector<std::optional<double>>& exitTimes);

    /// If not, it needs no frames.
    [[nodiscard]] bool anyLeft() const;

    void add(const Frame& frame);

    /// Takes the samples of those who left out of a cell's censored ones.
    void settle(const Grid::Cell& cell, CellSums& sums);

private:
    struct Tally {
        double timeToExit = 0;
        std::int64_t samples = 0;
    };

    struct Sample {
        Slot slot = 0;
        double timeToExit = 0;
    };

    std::vector<double> exitTimes_;  ///< infinite for those who never left
    CellSlots slots_;
    LongList<Tally> tallies_;
    std::vector<std::int64_t> pastExit_;  ///< samples; measured tracks may go on beyond their line
    std::vector<Sample> samplesOfFrame_;
};

}  // namespace throng::detail
