#include "analysis/grid/cell_slots.hpp"

#include <tuple>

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

const CellSlots::Recent& CellSlots::remember(const Grid::Cell& key) {
    constexpr std::int64_t kGreatestSide = 64;
    const Slot first =
        tiles_.try_emplace(key, static_cast<Slot>(tiles_.size() * kTileSide * kTileSide)).first->second;
    if (recentSide_ < std::min(kGreatestSide, std::ssize(tiles_))) {
        recentSide_ *= 2;
        recent_.assign(recentSide_ * recentSide_, {});
    }
    return recentAt(key) = {key.x(), key.y(), first};
}

std::vector<double> CellSlots::walkableFractions(const Region& floor) {
    std::vector<double> fractions;
    if (floor.empty()) return fractions;
    const Box extent = bounds(floor);
    const Point first = ((extent.min() - origin_) / cellSize_).array().floor();
    const Point end = ((extent.max() - origin_) / cellSize_).array().floor() + 1;
    cover(AreaCutter(translated(floor, -(origin_ + cellSize_ * first))),
          {Grid::Cell::Zero(), Grid::Cell((end - first).cast<std::int64_t>())}, cellSize_,
          [&](const Grid::Cell& cell, double share) {
              const Slot slot = of(Grid::Cell(cell + first.cast<std::int64_t>()));
              if (slot >= fractions.size()) fractions.resize(tiles_.size() * kTileSide * kTileSide);
              fractions[slot] = share;
          });
    return fractions;
}

Grid CellSlots::grid(const std::function<bool(Slot)>& wanted) const {
    Grid grid{.cellSize = cellSize_, .origin = origin_};
    // A line of cells at a time, since there are far fewer to sort.
    std::vector<std::tuple<std::int64_t, std::int64_t, std::int64_t>> lines;
    for (const auto& [key, first] : tiles_) {
        for (std::int64_t y = 0; y < kTileSide; ++y)
            lines.emplace_back(key.y() * kTileSide + y, key.x() * kTileSide, first + y * kTileSide);
    }
    std::ranges::sort(lines);
    grid.cells.reserve(lines.size() * kTileSide);
    for (const auto& [y, left, first] : lines) {
        for (std::int64_t x = 0; x < kTileSide; ++x) {
            if (wanted(static_cast<Slot>(first + x))) grid.cells.emplace_back(left + x, y);
        }
    }
    return grid;
}

}  // namespace throng::detail
