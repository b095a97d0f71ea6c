#include "analysis/fields/cell_sums.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/geometry/clipping.hpp"
#include "core/geometry/planar.hpp"

namespace throng::detail {
namespace {

/// Calls `visit(cell, share)` for each cell that `part` covers. Halves the range, whose upper corner is
/// excluded, until it is full or empty.
template <typename Visit>
void cover(const AreaCutter& part, const CellRange& range, double cellSize, const Visit& visit) {
    constexpr double kNegligible = 1e-6;  // of one cell
    const double covered = part.area() / (cellSize * cellSize);
    if (covered < kNegligible) return;
    if (covered > static_cast<double>(range.volume()) - kNegligible) {
        for (std::int64_t y = range.min().y(); y < range.max().y(); ++y) {
            for (std::int64_t x = range.min().x(); x < range.max().x(); ++x) visit(Grid::Cell(x, y), 1.0);
        }
        return;
    }
    int axis = 0;
    if (range.sizes().maxCoeff(&axis) == 1) {
        visit(range.min(), covered);
        return;
    }
    CellRange lower = range;
    CellRange upper = range;
    lower.max()[axis] = upper.min()[axis] = range.center()[axis];
    const double cut = cellSize * static_cast<double>(upper.min()[axis]);
    cover(part.below(axis, cut), lower, cellSize, visit);
    cover(part.above(axis, cut), upper, cellSize, visit);
}

}  // namespace

void CellSums::add(const CellSums& other) {
    velocity += other.velocity;
    heading += other.heading;
    speed += other.speed;
    timeToExit += other.timeToExit;
    lastOccupied = std::max(lastOccupied, other.lastOccupied);
    samples += other.samples;
    withVelocity += other.withVelocity;
    moving += other.moving;
    withExitTime += other.withExitTime;
    censored += other.censored;
}

SumGrid::SumGrid(const Region& floor, double cellSize, const Point& origin)
    : cellSize_(cellSize), origin_(origin) {
    if (floor.empty()) return;
    const Box extent = bounds(floor);
    const Point first = ((extent.min() - origin) / cellSize).array().floor();
    const Point end = ((extent.max() - origin) / cellSize).array().floor() + 1;
    cover(AreaCutter(translated(floor, -(origin + cellSize * first))),
          {Grid::Cell::Zero(), Grid::Cell((end - first).cast<std::int64_t>())}, cellSize,
          [&](const Grid::Cell& cell, double share) {
              at(Grid::Cell(cell + first.cast<std::int64_t>())).walkableFraction = share;
          });
}

Grid SumGrid::grid() const {
    Grid grid{.cellSize = cellSize_, .origin = origin_};
    // A line of cells at a time, since there are far fewer to sort.
    std::vector<std::tuple<std::int64_t, std::int64_t, const CellSums*>> lines;
    for (const auto& [key, tile] : tiles_) {
        for (std::int64_t y = 0; y < kTileSide; ++y)
            lines.emplace_back(key.y() * kTileSide + y, key.x() * kTileSide, &tile[y * kTileSide]);
    }
    std::ranges::sort(lines);
    for (const auto& [y, left, sums] : lines) {
        for (std::int64_t x = 0; x < kTileSide; ++x) {
            if (sums[x].walkableFraction > 0 || sums[x].samples > 0) grid.cells.emplace_back(left + x, y);
        }
    }
    return grid;
}

}  // namespace throng::detail
