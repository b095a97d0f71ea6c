#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <unordered_map>
#include <vector>

#include "analysis/grid/cell_lookup.hpp"

namespace throng::detail {

/// What is added up for one cell.
struct CellSums {
    Point velocity = Point::Zero();
    Point heading = Point::Zero();
    double speed = 0;
    double timeToExit = 0;
    double lastOccupied = std::numeric_limits<double>::lowest();
    double walkableFraction = 0;
    std::int64_t samples = 0;
    std::int64_t withVelocity = 0;
    std::int64_t moving = 0;
    std::int64_t withExitTime = 0;
    std::int64_t censored = 0;

    /// Adds the samples of another run. The floor stays as it is.
    void add(const CellSums& other);
};

/// Sums over an unbounded grid, kept in tiles, so that a site pays for its floor and not for its bounding
/// box.
class SumGrid {
public:
    /// Notes how much of each cell is floor.
    SumGrid(const Region& floor, double cellSize, const Point& origin);

    CellSums& at(const Point& position) { return at(cellOf(position, origin_, cellSize_)); }

    CellSums& at(const Grid::Cell& cell) {
        const Grid::Cell key(cell.x() >> kTileBits, cell.y() >> kTileBits);
        auto& [recentKey, tile] = recent_.tiles[(key.y() & 15) * 64 + (key.x() & 63)];
        if (tile == nullptr || key != recentKey) {
            tile = &tiles_[key];
            recentKey = key;
        }
        return (*tile)[(cell.y() & (kTileSide - 1)) * kTileSide + (cell.x() & (kTileSide - 1))];
    }

    /// The cells that overlap the floor or hold a sample.
    [[nodiscard]] Grid grid() const;

private:
    static constexpr int kTileBits = 4;
    static constexpr std::int64_t kTileSide = 1 << kTileBits;
    using Tile = std::array<CellSums, kTileSide * kTileSide>;

    /// Tiles used lately, by the last bits of their keys. A copy starts without, since they would point into
    /// the original's tiles.
    struct Recent {
        Recent() = default;
        Recent(const Recent& /*other*/) {}
        Recent& operator=(const Recent&) = delete;

        std::vector<std::pair<Grid::Cell, Tile*>> tiles{1024, {Grid::Cell::Zero(), nullptr}};
    };

    double cellSize_;
    Point origin_;
    std::unordered_map<Grid::Cell, Tile, CellHash> tiles_;
    Recent recent_;
};

}  // namespace throng::detail
