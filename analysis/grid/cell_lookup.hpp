#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/grid/fields.hpp"

namespace throng::detail {

using CellRange = Eigen::AlignedBox<std::int64_t, 2>;

struct CellHash {
    std::size_t operator()(const Grid::Cell& cell) const { return cell.x() + 1'000'003 * cell.y(); }
};

inline Grid::Cell cellOf(const Point& position, const Point& origin, double cellSize) {
    // The tenth of a micrometre keeps 0.3 in the cell that starts at 3 × 0.1, despite rounding.
    const Point cells = ((position - origin).array() + 1e-7) / cellSize;
    const auto floor = [](double value) {  // std::floor is a call on processors without SSE4
        const auto whole = static_cast<std::int64_t>(value);
        return whole - static_cast<std::int64_t>(value < static_cast<double>(whole));
    };
    return {floor(cells.x()), floor(cells.y())};
}

inline Grid::Cell cellOf(const Point& position, const Grid& grid) {
    return cellOf(position, grid.origin, grid.cellSize);
}

/// What a grid's cells are sorted by.
inline std::pair<std::int64_t, std::int64_t> rowOrder(const Grid::Cell& cell) {
    return {cell.y(), cell.x()};
}

/// The index of the first cell that does not come before `cell`, row by row.
inline Eigen::Index firstFrom(const Grid& grid, const Grid::Cell& cell) {
    return std::ranges::lower_bound(grid.cells, rowOrder(cell), {}, rowOrder) - grid.cells.begin();
}

inline std::optional<Eigen::Index> indexOf(const Grid& grid, const Grid::Cell& cell) {
    const Eigen::Index index = firstFrom(grid, cell);
    return index < std::ssize(grid.cells) && grid.cells[index] == cell ? std::optional(index) : std::nullopt;
}

/// From the first column and row to the last, both included.
inline CellRange extentOf(const Grid& grid) {
    CellRange extent;
    for (const Grid::Cell& cell : grid.cells) extent.extend(cell);
    return extent;
}

/// Calls `visit(index)` for the cells of a range, with both of its corners included.
template <typename Visit>
void forEachCellIn(const Grid& grid, const CellRange& range, const Visit& visit) {
    if (range.isEmpty()) return;
    for (std::int64_t row = range.min().y(); row <= range.max().y(); ++row) {
        const Eigen::Index end = firstFrom(grid, {range.max().x() + 1, row});
        for (Eigen::Index i = firstFrom(grid, {range.min().x(), row}); i < end; ++i) visit(i);
    }
}

}  // namespace throng::detail
