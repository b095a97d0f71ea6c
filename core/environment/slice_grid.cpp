#include "core/environment/slice_grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/scenario/random.hpp"

namespace throng::detail {
namespace {

std::vector<double> nodesAlong(int axis, const FdsMesh& mesh, const NodeRange& range, const Point& offset) {
    std::vector<double> nodes;
    for (int i = range.first[axis]; i <= range.last[axis]; ++i)
        nodes.push_back(mesh.nodes[axis][i] + offset[axis]);
    return nodes;
}

/// Of the cells just above a layer of nodes.
std::vector<bool> solidsAbove(int layer, const FdsMesh& mesh, const NodeRange& range) {
    layer = std::clamp(layer, 0, mesh.cells[2] - 1);
    std::vector<bool> solid(range.count(0) * range.count(1));
    for (const NodeRange& box : mesh.solids) {
        if (layer < box.first[2] || layer >= box.last[2]) continue;
        for (int j = std::max(box.first[1], range.first[1]); j < std::min(box.last[1], range.last[1]); ++j) {
            for (int i = std::max(box.first[0], range.first[0]); i < std::min(box.last[0], range.last[0]);
                 ++i)
                solid[(j - range.first[1]) * range.count(0) + i - range.first[0]] = true;
        }
    }
    return solid;
}

int intervalAmong(const std::vector<double>& nodes, double value) {
    return static_cast<int>(std::upper_bound(nodes.begin() + 1, nodes.end() - 1, value) - nodes.begin()) - 1;
}

}  // namespace

SliceGrid::SliceGrid(const FdsMesh& mesh, const FdsSlice& slice, int layer, const Point& offset)
    : xs_(nodesAlong(0, mesh, slice.range, offset)),
      ys_(nodesAlong(1, mesh, slice.range, offset)),
      extent_(Point(xs_.front(), ys_.front()), Point(xs_.back(), ys_.back())),
      cellCentred_(slice.cellCentred),
      solid_(solidsAbove(layer - 1, mesh, slice.range)) {
    if (cellCentred_) return;
    // FDS gives a node the mean of the gas cells round it, so gas above or below is enough.
    const std::vector<bool> above = solidsAbove(layer, mesh, slice.range);
    for (std::size_t i = 0; i < above.size(); ++i) solid_[i] = solid_[i] && above[i];
}

Eigen::Vector2i SliceGrid::cellAt(const Point& point) const {
    return {intervalAmong(xs_, point.x()), intervalAmong(ys_, point.y())};
}

SliceGrid::Spot SliceGrid::spotIn(int column, int row, const Point& point) const {
    const Point low(xs_[column], ys_[row]);
    const Point high(xs_[column + 1], ys_[row + 1]);
    const Point nearest = point.cwiseMax(low).cwiseMin(high);
    return {row * xs_.size() + column, (nearest - low).cwiseQuotient(high - low), (nearest - point).norm()};
}

std::optional<SliceGrid::Spot> SliceGrid::locate(const Point& point) const {
    if (extent_.squaredExteriorDistance(point) >= kReach * kReach) return {};
    if (const Eigen::Vector2i cell = cellAt(point); isGas(cell.x(), cell.y()))
        return spotIn(cell.x(), cell.y(), point);
    const Eigen::Vector2i first = cellAt(point - Point::Constant(kReach));
    const Eigen::Vector2i last = cellAt(point + Point::Constant(kReach));
    Spot best{.distance = kReach};
    for (int row = first.y(); row <= last.y(); ++row) {
        for (int column = first.x(); column <= last.x(); ++column) {
            if (!isGas(column, row)) continue;
            if (const Spot spot = spotIn(column, row, point); spot.distance < best.distance) best = spot;
        }
    }
    return best.distance < kReach ? std::optional(best) : std::nullopt;
}

double SliceGrid::valueAt(const Spot& spot, std::span<const float> values) const {
    const std::size_t above = spot.corner + xs_.size();
    if (cellCentred_) return values[above + 1];
    const auto along = [&](std::size_t node) {
        return values[node] + spot.shares.x() * (static_cast<double>(values[node + 1]) - values[node]);
    };
    const double low = along(spot.corner);
    return low + spot.shares.y() * (along(above) - low);
}

std::uint64_t SliceGrid::digest() const {
    Random hash = Random(cellCentred_ ? 1 : 0).with(std::hash<std::vector<bool>>()(solid_));
    for (const auto* nodes : {&xs_, &ys_}) {
        for (const double node : *nodes) hash = hash.with(std::bit_cast<std::uint64_t>(node));
    }
    return std::bit_cast<std::uint64_t>(hash.uniform());
}

}  // namespace throng::detail
