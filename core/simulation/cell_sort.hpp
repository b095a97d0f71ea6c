#pragma once

#include "core/crowd/cell_index.hpp"
#include "core/simulation/run_state.hpp"

namespace throng::detail {

/// Keeps the crowd sorted by cell. Looking a little farther for neighbours costs less than sorting in every
/// step. Reorders all columns, and drops those who are gone.
class CellSort {
public:
    explicit CellSort(const RunState& run);

    void sortIfDue(Crowd& crowd);
    void countStep() { ++stepsSinceSort_; }

    /// For when people have been added.
    void makeDue() { stepsSinceSort_ = stepsPerSort_; }

    [[nodiscard]] const CellIndex& cells() const { return cells_; }
    [[nodiscard]] CellIndex& cells() { return cells_; }

private:
    float stride_;  ///< the farthest that anyone moves in a step
    int stepsPerSort_;
    int stepsSinceSort_;
    CellIndex cells_;
};

}  // namespace throng::detail
