#pragma once

#include <span>
#include <vector>

#include "core/geometry/strip_index.hpp"

namespace throng::detail {

/// Finds which of many boxes may meet a point or another box. Their indices come in rising order, so that a
/// loop over them does what a loop over all would.
class BoxGrid {
public:
    BoxGrid() = default;

    /// An empty box stands for one that is everywhere.
    explicit BoxGrid(const std::vector<Box>& boxes);

    /// Of the segments' bounds.
    explicit BoxGrid(const std::vector<Segment>& segments);

    [[nodiscard]] std::span<const int> near(const Point& point) const {
        return cells_[numberOf({lattice_.cellOf(point.x(), 0), lattice_.cellOf(point.y(), 1)})];
    }

    [[nodiscard]] std::vector<int> near(const Box& box) const;

    /// Those of the segments from which it was made.
    [[nodiscard]] std::vector<Segment> near(const Box& box, const std::vector<Segment>& segments) const;

private:
    [[nodiscard]] std::size_t numberOf(const Eigen::Array2i& cell) const {
        return static_cast<std::size_t>(cell.y()) * lattice_.cells.x() + cell.x();
    }

    [[nodiscard]] Eigen::AlignedBox2i cellsUnder(const Box& box) const;

    template <typename Visit>
    void forEachCellUnder(const Box& box, const Visit& visit) const;

    Lattice lattice_;
    std::vector<std::vector<int>> cells_ = std::vector<std::vector<int>>(1);
};

}  // namespace throng::detail
