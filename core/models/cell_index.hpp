#pragma once

#include <algorithm>
#include <array>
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

    /// Everyone who may be within reach of a box, in rising order. Meant for a box within one row.
    [[nodiscard]] std::array<Slice, 3> around(const Eigen::AlignedBox2f& box) const {
        const int first = rowOf(box.min().y());
        const int last = rowOf(box.max().y());
        const Slice middle =
            first == last ? around(first, box) : Slice{rows_[first].people.begin, rows_[last].people.end};
        return {around(first - 1, box), middle, around(last + 1, box)};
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

    [[nodiscard]] Slice around(int row, const Eigen::AlignedBox2f& box) const {
        const Row& cells = rows_[row];
        const int* starts = &cellStarts_[cells.table];
        return {starts[cells.cellOf(box.min().x() - reach_)],
                starts[cells.cellOf(box.max().x() + reach_) + 1]};
    }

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
