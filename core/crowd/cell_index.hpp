#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/crowd/crowd.hpp"

namespace throng::detail {

/// Sorts a crowd into rows, and each row into narrow cells, so that the neighbours of a run of people are
/// about three slices. Rows go east and west in turn, which keeps a run together where one ends. A row has
/// cells only where it has people: empty space costs nothing.
class CellIndex {
public:
    /// `slack` is how far people are expected to move before they are sorted again.
    CellIndex(const Box& extent, float reach, float slack = 0);

    /// The indices of everyone who is not gone, in sorted order. `around` gives positions in this list.
    const std::vector<int>& sort(const Crowd& crowd);

    /// The same for points that will be the crowd's images, from its index `first` on.
    const std::vector<int>& sort(std::span<const float> x, std::span<const float> y, int first);

    /// Has `around` go on to the images, whose index must have the same rows and outlive this.
    void include(const CellIndex& images) { images_ = &images; }

    /// Nobody has moved farther than this since the sort.
    void allowForDrift(float metres) { margin_ = reach_ + metres + kRounding; }

    [[nodiscard]] float reach() const { return reach_; }

    /// Calls `visit(slice)`, in rising order, for all who may be within reach of a box.
    template <typename Visit>
    EIGEN_ALWAYS_INLINE void around(const Eigen::AlignedBox2f& box, const Visit& visit) const {
        for (const CellIndex* index = this; index != nullptr; index = index->images_)
            index->visitRows(box, margin_, visit);
    }

    /// The same for a longer range, and without the images.
    template <typename Visit>
    EIGEN_ALWAYS_INLINE void within(float range, const Eigen::AlignedBox2f& box, const Visit& visit) const {
        visitRows(box, range + margin_ - reach_, visit);
    }

    /// The same for one place.
    void around(const Vec& place, std::vector<Slice>& slices) const {
        slices.clear();
        around(Eigen::AlignedBox2f(place), [&](Slice slice) { slices.push_back(slice); });
    }

private:
    static constexpr float kRounding = 0.002F;  // metres

    struct Row {
        Slice people;
        int table = 0;            ///< where its cells begin in cellStarts_
        float start = 0;          ///< the x at which it begins
        float cellsPerMetre = 0;  ///< negative where it goes west
        int lastCell = 0;

        [[nodiscard]] int cellOf(float x) const {
            return std::min(std::max(static_cast<int>((x - start) * cellsPerMetre), 0), lastCell);
        }
    };

    [[nodiscard]] int rowOf(float y) const {
        return std::min(std::max(static_cast<int>((y - bottom_) * rowsPerMetre_), 0), lastRow_);
    }

    template <typename Visit>
    EIGEN_ALWAYS_INLINE void visitRows(const Eigen::AlignedBox2f& box, float margin,
                                       const Visit& visit) const {
        const int last = rowOf(box.max().y() + margin);
        for (int row = rowOf(box.min().y() - margin); row <= last; ++row) {
            const Row& cells = rows_[row];
            const int west = cells.cellOf(box.min().x() - margin);
            const int east = cells.cellOf(box.max().x() + margin);
            const int* starts = &cellStarts_[cells.table];
            visit(Slice{starts[std::min(west, east)], starts[std::max(west, east) + 1]});
        }
    }

    template <typename Keeps>
    void sortIntoRows(std::span<const float> y, const Keeps& keeps);
    void sortRows(std::span<const float> x);
    void sortRow(std::span<const float> all, Row& row, bool eastward);

    float reach_;
    float margin_;
    float bottom_;
    float rowsPerMetre_;
    int lastRow_;
    std::vector<Row> rows_;
    std::vector<int> cellStarts_;
    std::vector<int> order_;  ///< indices into the unsorted crowd
    const CellIndex* images_ = nullptr;
};

}  // namespace throng::detail
