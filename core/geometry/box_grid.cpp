#include "core/geometry/box_grid.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/planar.hpp"

namespace throng::detail {
namespace {

std::vector<Box> boundsOfEach(const std::vector<Segment>& segments) {
    std::vector<Box> boxes;
    boxes.reserve(segments.size());
    for (const Segment& segment : segments) boxes.push_back(bounds(segment));
    return boxes;
}

}  // namespace

template <typename Visit>
void BoxGrid::forEachCellUnder(const Box& box, const Visit& visit) const {
    const Eigen::AlignedBox2i cells = cellsUnder(box);
    for (int row = cells.min().y(); row <= cells.max().y(); ++row) {
        for (int column = cells.min().x(); column <= cells.max().x(); ++column)
            visit(numberOf({column, row}));
    }
}

BoxGrid::BoxGrid(const std::vector<Box>& boxes) {
    constexpr double kCellsForEach = 4;
    constexpr double kMostEntriesForEach = 32;
    Box extent;
    for (const Box& box : boxes) extent.extend(box);
    const auto count = static_cast<double>(boxes.size());
    const auto entries = [&] {
        double sum = 0;
        for (const Box& box : boxes) sum += (cellsUnder(box).sizes().array() + 1).prod();
        return sum;
    };
    if (!extent.isEmpty()) {
        const double cells = kCellsForEach * count;
        double side = std::max({std::sqrt(extent.volume() / cells), extent.sizes().maxCoeff() / cells, 0.1});
        for (;; side *= 2) {
            lattice_ = {extent.min(), side, 1 / side, (extent.sizes() / side).array().cast<int>() + 1};
            if (entries() <= kMostEntriesForEach * count) break;
        }
    }
    cells_.resize(lattice_.cells.prod());
    for (int index = 0; index < std::ssize(boxes); ++index)
        forEachCellUnder(boxes[index], [&](std::size_t cell) { cells_[cell].push_back(index); });
}

BoxGrid::BoxGrid(const std::vector<Segment>& segments) : BoxGrid(boundsOfEach(segments)) {}

Eigen::AlignedBox2i BoxGrid::cellsUnder(const Box& box) const {
    if (box.isEmpty()) return {Eigen::Vector2i::Zero(), Eigen::Vector2i(lattice_.cells - 1)};
    const auto cellOf = [&](const Point& point) {
        return Eigen::Vector2i(lattice_.cellOf(point.x(), 0), lattice_.cellOf(point.y(), 1));
    };
    return {cellOf(box.min()), cellOf(box.max())};
}

std::vector<int> BoxGrid::near(const Box& box) const {
    std::vector<int> found;
    forEachCellUnder(box,
                     [&](std::size_t cell) { std::ranges::copy(cells_[cell], std::back_inserter(found)); });
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

std::vector<Segment> BoxGrid::near(const Box& box, const std::vector<Segment>& segments) const {
    std::vector<Segment> found;
    for (const int index : near(box)) found.push_back(segments[index]);
    return found;
}

}  // namespace throng::detail
