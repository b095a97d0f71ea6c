#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analysis/grid/cell_lookup.hpp"

namespace throng::detail {

/// A cell's place in the lists that hold a value for each.
using Slot = std::uint32_t;

/// Numbers the cells of an unbounded grid, a tile at a time as they are first asked for. So a site pays for
/// its floor and not for its bounding box.
class CellSlots {
public:
    CellSlots(double cellSize, Point origin) : cellSize_(cellSize), origin_(std::move(origin)) {}

    Slot of(const Point& position) { return of(cellOf(position, origin_, cellSize_)); }

    Slot of(const Grid::Cell& cell) {
        const Grid::Cell key(cell.x() >> kTileBits, cell.y() >> kTileBits);
        const Recent* recent = &recentAt(key);
        if (key.x() != recent->x || key.y() != recent->y) recent = &remember(key);
        return recent->first +
               static_cast<Slot>((cell.y() & (kTileSide - 1)) * kTileSide + (cell.x() & (kTileSide - 1)));
    }

    /// Lengthens a list to hold every slot so far.
    template <typename List>
    void fit(List& values) const {
        const std::size_t count = tiles_.size() * kTileSide * kTileSide;
        if (count > values.capacity()) values.reserve(count + count / 4);
        values.resize(count);
    }

    /// By slot, how much of each cell is floor.
    std::vector<double> walkableFractions(const Region& floor);

    /// The cells of the slots that are `wanted`.
    [[nodiscard]] Grid grid(const std::function<bool(Slot)>& wanted) const;

private:
    static constexpr int kTileBits = 4;
    static constexpr std::int64_t kTileSide = 1 << kTileBits;

    /// A tile that was used lately. These are kept by the last bits of their keys.
    struct Recent {
        std::int64_t x = INT64_MIN;
        std::int64_t y = INT64_MIN;
        Slot first = 0;
    };

    Recent& recentAt(const Grid::Cell& key) {
        return recent_[(key.y() & (recentSide_ - 1)) * recentSide_ + (key.x() & (recentSide_ - 1))];
    }
    const Recent& remember(const Grid::Cell& key);

    double cellSize_;
    Point origin_;
    std::unordered_map<Grid::Cell, Slot, CellHash> tiles_;
    std::int64_t recentSide_ = 4;  ///< it grows with the tiles, since a building has many small surfaces
    std::vector<Recent> recent_ = std::vector<Recent>(recentSide_ * recentSide_);
};

/// What a list holds for a slot, which may be newer than the list.
template <typename List>
auto valueAt(const List& values, Slot slot) {
    return slot < values.size() ? values[slot] : typename List::value_type();
}

}  // namespace throng::detail
