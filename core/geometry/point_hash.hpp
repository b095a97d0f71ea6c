#pragma once

#include <bit>
#include <cstdint>
#include <tuple>
#include <vector>

#include "core/geometry/region.hpp"

namespace throng::detail {

/// Finds points near a point. Its memory follows their number, however far they are spread.
class PointHash {
public:
    PointHash(double reach, std::size_t expected)
        : perMetre_(1 / reach), heads_(std::bit_ceil(2 * expected + 64), kEnd) {}

    /// Points are numbered in the order of adding.
    void add(const Point& point) {
        const Cell cell = cellOf(point);
        std::int32_t& head = heads_[bucketOf(cell)];
        entries_.push_back({cell, head});
        head = static_cast<std::int32_t>(entries_.size() - 1);
    }

    /// Whether `test(number)` holds for one of the points within reach or a little beyond.
    template <typename Test>
    [[nodiscard]] bool anyNear(const Point& point, const Test& test) const {
        const Cell centre = cellOf(point);
        for (const int dy : {0, -1, 1}) {
            for (const int dx : {0, -1, 1}) {
                const Cell cell = centre + Cell(dx, dy);
                for (std::int32_t i = heads_[bucketOf(cell)]; i != kEnd; i = entries_[i].next) {
                    if (entries_[i].cell == cell && test(static_cast<std::size_t>(i))) return true;
                }
            }
        }
        return false;
    }

    template <typename Visit>
    void forEachNear(const Point& point, const Visit& visit) const {
        std::ignore = anyNear(point, [&](std::size_t number) {
            visit(number);
            return false;
        });
    }

private:
    using Cell = Eigen::Vector2i;
    static constexpr std::int32_t kEnd = -1;

    struct Entry {
        Cell cell;
        std::int32_t next;
    };

    [[nodiscard]] Cell cellOf(const Point& point) const {
        return (point * perMetre_).array().floor().cast<int>();
    }

    /// Neighbours in a row share cache lines.
    [[nodiscard]] std::size_t bucketOf(const Cell& cell) const {
        return (static_cast<std::uint32_t>(cell.y()) * 0x9e3779b1U + static_cast<std::uint32_t>(cell.x())) &
               (heads_.size() - 1);
    }

    double perMetre_;
    std::vector<std::int32_t> heads_;
    std::vector<Entry> entries_;
};

}  // namespace throng::detail
