#include "core/geometry/strip_index.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "core/geometry/planar.hpp"

namespace throng::detail {
namespace {

Lattice latticeOver(const Box& extent, double side) {
    return {extent.min(), side, 1 / side, (extent.sizes() / side).array().cast<int>() + 1};
}

/// How many segments have their middle in the cell of the average one.
double crowdingOf(const Lattice& lattice, const std::vector<Segment>& segments) {
    Eigen::ArrayXXd counts = Eigen::ArrayXXd::Zero(lattice.cells.x(), lattice.cells.y());
    for (const Segment& segment : segments) {
        const Point middle = pointAt(segment, 0.5);
        ++counts(lattice.cellOf(middle.x(), 0), lattice.cellOf(middle.y(), 1));
    }
    return counts.square().sum() / static_cast<double>(segments.size());
}

}  // namespace

Lattice Lattice::fitting(const std::vector<Segment>& segments) {
    constexpr double kFinest = 1;  // metres
    constexpr double kCrowded = 8;
    if (segments.empty()) return {};
    Box extent;
    for (const Segment& segment : segments) extent.extend(bounds(segment, 1));
    const auto count = static_cast<double>(segments.size());
    const double mostCells = std::min(64 * count, 4e6);
    Lattice lattice = latticeOver(extent, std::max(kFinest, std::sqrt(2 * extent.volume() / count)));
    while (lattice.side > 2 * kFinest && 4.0 * lattice.cells.prod() < mostCells &&
           crowdingOf(lattice, segments) > kCrowded)
        lattice = latticeOver(extent, lattice.side / 2);
    return lattice;
}

StripIndex::StripIndex(Lattice lattice, const std::vector<Segment>& segments)
    : lattice_(std::move(lattice)), columns_(sorted(segments, 0)), rows_(sorted(segments, 1)) {}

StripIndex::Order StripIndex::sorted(const std::vector<Segment>& segments, int axis) const {
    constexpr double kRounding = 1e-6;
    const auto forEachEntry = [&](const auto& visit) {
        for (int index = 0; std::cmp_less(index, segments.size()); ++index) {
            std::ignore = lattice_.anyStripNear(
                segments[index], kRounding, axis, [&](int strip, double least, double greatest) {
                    const int last = lattice_.cellOf(greatest, 1 - axis);
                    for (int cell = lattice_.cellOf(least, 1 - axis); cell <= last; ++cell)
                        visit(strip * lattice_.cells[1 - axis] + cell, index);
                    return false;
                });
        }
    };
    Order order{std::vector<int>(lattice_.cells.prod() + 1)};
    forEachEntry([&](int cell, int /*index*/) { ++order.starts[cell]; });
    std::partial_sum(order.starts.begin(), order.starts.end(), order.starts.begin());
    order.entries.resize(order.starts.back());
    forEachEntry([&](int cell, int index) {
        order.entries[--order.starts[cell]] = {segments[index].from.cast<float>(),
                                               segments[index].to.cast<float>(), index};
    });
    return order;
}

}  // namespace throng::detail
