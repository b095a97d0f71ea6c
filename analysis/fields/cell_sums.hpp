#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <unordered_map>
#include <vector>

#include "analysis/fields/fields.hpp"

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
};

/// Sums over an unbounded grid, kept in tiles, so that a site pays for its floor and not for its bounding
/// box.
class SumGrid {
public:
    /// Notes how much of each cell is floor.
    SumGrid(const Region& floor, double cellSize, const Point& origin);

    CellSums& at(const Point& position) {
        // The tenth of a micrometre keeps 0.3 in the cell that starts at 3 × 0.1, despite rounding.
        return at(
            Grid::Cell((((position - origin_).array() + 1e-7) / cellSize_).floor().cast<std::int64_t>()));
    }

    CellSums& at(const Grid::Cell& cell) {
        const Grid::Cell key(cell.x() >> kTileBits, cell.y() >> kTileBits);
        if (recent_ == nullptr || key != recentKey_) {
            recent_ = &tiles_[key];
            recentKey_ = key;
        }
        return (*recent_)[(cell.y() & (kTileSide - 1)) * kTileSide + (cell.x() & (kTileSide - 1))];
    }

    /// The cells that overlap the floor or hold a sample.
    [[nodiscard]] Grid grid() const;

private:
    static constexpr int kTileBits = 4;
    static constexpr std::int64_t kTileSide = 1 << kTileBits;
    using Tile = std::array<CellSums, kTileSide * kTileSide>;

    struct Hash {
        std::size_t operator()(const Grid::Cell& key) const { return key.x() + 1'000'003 * key.y(); }
    };

    double cellSize_;
    Point origin_;
    std::unordered_map<Grid::Cell, Tile, Hash> tiles_;
    Tile* recent_ = nullptr;
    Grid::Cell recentKey_ = Grid::Cell::Zero();
};

}  // namespace throng::detail
