#pragma once

#include <algorithm>
#include <vector>

#include "core/models/crowd.hpp"

namespace throng::detail {

/// Sorts a crowd into rows as tall as people can reach, and each row into narrow cells, so that a person's
/// neighbours are three slices. A row has cells only where it has people: empty space costs nothing.
class CellIndex {
public:
    CellIndex(const Box& extent, float reach);

    /// Copies everyone who is not gone from `crowd` to `sorted`, except for their headings.
    void sort(const Crowd& crowd, Crowd& sorted);

    [[nodiscard]] float reach() const { return reach_; }

    /// The rows before and after it exist too.
    [[nodiscard]] int rowOf(float y) const {
        return std::clamp(static_cast<int>((y - bottom_) * rowsPerMetre_), 1,
                          static_cast<int>(rows_.size()) - 2);
    }

    /// The people of a row who may be within reach of `x`.
    [[nodiscard]] Slice around(int row, float x) const {
        const Row& cells = rows_[row];
        const int* starts = &cellStarts_[cells.table];
        return {starts[cells.cellOf(x - reach_)], starts[cells.cellOf(x + reach_) + 1]};
    }

private:
    struct Row {
        Slice people;
        int table = 0;  ///< where its cells begin in cellStarts_
        float left = 0;
        float cellsPerMetre = 0;
        int lastCell = 0;

        [[nodiscard]] int cellOf(float x) const {
            return std::min(std::max(static_cast<int>((x - left) * cellsPerMetre), 0), lastCell);
        }
    };

    int sortIntoRows(const Crowd& crowd);
    void sortRow(const Crowd& crowd, Row& row);

    float reach_;
    float bottom_;
    float rowsPerMetre_;
    std::vector<Row> rows_;
    std::vector<int> cellStarts_;
    std::vector<int> keys_;    ///< each person's row, later their cell
    std::vector<int> byRow_;   ///< indices into the unsorted crowd
    std::vector<int> byCell_;  ///< likewise
};

}  // namespace throng::detail
