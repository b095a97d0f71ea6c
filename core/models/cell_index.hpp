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

    /// The indices of everyone who is not gone, in sorted order. `around` gives positions in this list.
    const std::vector<int>& sort(const Crowd& crowd);

    [[nodiscard]] float reach() const { return reach_; }

    /// Fills `slices`, in rising order and without repeats, with all who may be within reach of a block of
    /// the sorted crowd. `extent` is the block's bounding box.
    void around(const Motion& sorted, Slice block, const Eigen::AlignedBox2f& extent,
                std::vector<Slice>& slices) const {
        slices.clear();
        const int row = rowOf(extent.min().y());
        if (block.end <= rows_[row].people.end) {
            addAround(row, extent.min().x(), extent.max().x(), slices);
        } else {
            aroundSeveralRows(sorted, block, slices);
        }
    }

    /// The same for one place.
    void around(const Vec& place, std::vector<Slice>& slices) const {
        slices.clear();
        addAround(rowOf(place.y()), place.x(), place.x(), slices);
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

    /// The rows before and after it exist too.
    [[nodiscard]] int rowOf(float y) const {
        return std::clamp(static_cast<int>((y - bottom_) * rowsPerMetre_), 1,
                          static_cast<int>(rows_.size()) - 2);
    }

    void addAround(int middleRow, float left, float right, std::vector<Slice>& slices) const {
        for (int row = middleRow - 1; row <= middleRow + 1; ++row) {
            const Row& cells = rows_[row];
            const int* starts = &cellStarts_[cells.table];
            slices.push_back({starts[cells.cellOf(left - reach_)], starts[cells.cellOf(right + reach_) + 1]});
        }
    }

    void aroundSeveralRows(const Motion& sorted, Slice block, std::vector<Slice>& slices) const;

    void sortIntoRows(const Crowd& crowd);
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
