#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/region.hpp"

namespace throng::detail {

/// Finds in constant time the segments that may lie within a fixed reach of a point.
class SegmentGrid {
public:
    SegmentGrid() = default;
    SegmentGrid(const std::vector<Segment>& segments, double reach);

    /// Indices in rising order: all those within reach, and some that are a little farther.
    [[nodiscard]] std::span<const std::uint32_t> near(float x, float y) const {
        const std::size_t cell = cellOf(y, 1) * cells_.x() + cellOf(x, 0);
        return {entries_.data() + starts_[cell], entries_.data() + starts_[cell + 1]};
    }

    /// False only if `near` is empty for every point of the box.
    [[nodiscard]] bool anyNear(const Eigen::AlignedBox2f& box) const {
        const std::size_t left = cellOf(box.min().x(), 0);
        const std::size_t right = cellOf(box.max().x(), 0);
        for (std::size_t row = cellOf(box.min().y(), 1); row <= cellOf(box.max().y(), 1); ++row) {
            if (starts_[row * cells_.x() + left] != starts_[row * cells_.x() + right + 1]) return true;
        }
        return false;
    }

    /// For those who do what `near` does for several points at once.
    struct Table {
        Eigen::Vector2f corner;
        float perMetre;
        Eigen::Vector2i cells;
        const std::uint32_t* starts;
        const std::uint32_t* entries;
    };

    [[nodiscard]] Table table() const {
        return {corner_, perMetre_, cells_, starts_.data(), entries_.data()};
    }

private:
    [[nodiscard]] std::size_t cellOf(float coordinate, int axis) const {
        return std::clamp(static_cast<int>((coordinate - corner_[axis]) * perMetre_), 0, cells_[axis] - 1);
    }

    Eigen::Vector2f corner_ = Eigen::Vector2f::Zero();
    float perMetre_ = 1;
    Eigen::Vector2i cells_{1, 1};
    std::vector<std::uint32_t> starts_{0, 0};
    std::vector<std::uint32_t> entries_;
};

}  // namespace throng::detail
