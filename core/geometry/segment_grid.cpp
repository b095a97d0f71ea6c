#include "core/geometry/segment_grid.hpp"

#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "core/geometry/planar.hpp"

namespace throng::detail {

SegmentGrid::SegmentGrid(const std::vector<Segment>& segments, double reach) {
    if (segments.empty()) return;
    constexpr double kFinestCell = 0.5;
    // Few enough to stay in the processor's cache, unless that would put many segments in each.
    const auto count = static_cast<double>(segments.size());
    const double mostCells = std::max(std::clamp(50 * count, 60'000.0, 400'000.0), 4 * count);

    Box extent;
    for (const Segment& segment : segments) extent.extend(bounds(segment, reach));
    const double size = std::max(kFinestCell, std::sqrt(extent.volume() / mostCells));
    // An empty border of cells takes the points that lie beyond the extent.
    const Point corner = extent.min() - Point::Constant(2 * size);
    corner_ = corner.cast<float>();
    perMetre_ = static_cast<float>(1 / size);
    cells_ = (extent.sizes() / size).array().ceil().cast<int>() + 4;

    const double fromCentre = reach + size / std::numbers::sqrt2 + 0.01;
    std::vector<std::pair<std::size_t, std::uint32_t>> listed;
    for (std::uint32_t index = 0; index < segments.size(); ++index) {
        // Piece by piece, so that a long diagonal does not visit its whole bounding box.
        const Segment& segment = segments[index];
        const int pieces = 1 + static_cast<int>(length(segment) / (8 * size));
        for (int piece = 0; piece < pieces; ++piece) {
            const Segment part{pointAt(segment, 1.0 * piece / pieces),
                               pointAt(segment, (piece + 1.0) / pieces)};
            const Eigen::AlignedBox2f box = bounds(part, reach + 0.01).cast<float>();
            for (std::size_t y = cellOf(box.min().y(), 1); y <= cellOf(box.max().y(), 1); ++y) {
                for (std::size_t x = cellOf(box.min().x(), 0); x <= cellOf(box.max().x(), 0); ++x) {
                    const Point centre = corner + size * (Point(x, y) + Point::Constant(0.5));
                    if (distance(segment, centre) <= fromCentre)
                        listed.emplace_back(y * cells_.x() + x, index);
                }
            }
        }
    }
    std::ranges::sort(listed);
    listed.erase(std::ranges::unique(listed).begin(), listed.end());

    starts_.assign(cells_.prod() + 1, 0);
    for (const auto& [cell, index] : listed) {
        ++starts_[cell + 1];
        entries_.push_back(index);
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

}  // namespace throng::detail
