#pragma once

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

#include "core/geometry/region.hpp"

namespace throng::detail {

/// Square cells over a box. Those at its border reach on for ever.
struct Lattice {
    /// With a few of the segments to a cell, unless they cluster so much that this takes too many cells.
    static Lattice fitting(const std::vector<Segment>& segments);

    [[nodiscard]] int cellOf(double coordinate, int axis) const {
        return static_cast<int>(std::clamp((coordinate - corner[axis]) * perMetre, 0.0, cells[axis] - 1.0));
    }

    /// Where a cell begins.
    [[nodiscard]] double edgeOf(int cell, int axis) const { return corner[axis] + cell * side; }

    /// Calls `visit(strip, least, greatest)` for the strips across `axis` that come within `reach` of a path,
    /// from its start on, with the range of the other coordinate there. Returns true as soon as `visit` does.
    template <typename Visit>
    [[nodiscard]] bool anyStripNear(const Segment& path, double reach, int axis, const Visit& visit) const {
        const Point span = path.to - path.from;
        const int way = span[axis] < 0 ? -1 : 1;
        const double perAlong = span[axis] != 0 ? 1 / span[axis] : 0;
        const int last = cellOf(path.to[axis] + way * reach, axis);
        const int first = cellOf(path.from[axis] - way * reach, axis);
        for (int strip = first;; strip += way) {
            const auto across = [&](int edge, double margin) {
                const double share = (edgeOf(edge, axis) + margin - path.from[axis]) * perAlong;
                return path.from[1 - axis] + std::clamp(share, 0.0, 1.0) * span[1 - axis];
            };
            const bool whole = perAlong == 0;
            const double entry = whole || strip == first ? path.from[1 - axis]
                                                         : across(strip + (way < 0 ? 1 : 0), -way * reach);
            const double exit =
                whole || strip == last ? path.to[1 - axis] : across(strip + (way > 0 ? 1 : 0), way * reach);
            if (visit(strip, std::min(entry, exit) - reach, std::max(entry, exit) + reach)) return true;
            if (strip == last) return false;
        }
    }

    Point corner = Point::Zero();
    double side = 1;
    double perMetre = 1;
    Eigen::Array2i cells{1, 1};
};

/// Segments by the cells that they touch, kept by columns and again by rows. Any stretch of a column or row
/// is one look-up, however long or empty it is.
class StripIndex {
public:
    /// With a rounded copy of the segment, which spares a jump through memory for those that it rules out.
    struct Entry {
        Eigen::Vector2f from;
        Eigen::Vector2f to;
        int index = 0;
    };

    /// The most by which an entry is off, within the largest plan.
    static constexpr double kEntryRounding = 1e-3;

    StripIndex() : StripIndex({}, {}) {}
    StripIndex(Lattice lattice, const std::vector<Segment>& segments);

    [[nodiscard]] const Lattice& lattice() const { return lattice_; }

    /// Those in a column (`axis` 0) or row (1), between two values of the other coordinate. A segment comes
    /// once for each cell.
    [[nodiscard]] std::span<const Entry> in(int axis, int strip, double least, double greatest) const {
        const Order& order = axis == 0 ? columns_ : rows_;
        const int* starts = order.starts.data() + std::ptrdiff_t{strip} * lattice_.cells[1 - axis];
        return {order.entries.data() + starts[lattice_.cellOf(least, 1 - axis)],
                order.entries.data() + starts[lattice_.cellOf(greatest, 1 - axis) + 1]};
    }

    /// Whether `test(entry)` holds for a segment that may be within `reach` of a path. Those near its start
    /// are asked first, and some more than once.
    template <typename Test>
    [[nodiscard]] bool anyNear(const Segment& path, double reach, const Test& test) const {
        const Point span = (path.to - path.from).cwiseAbs();
        const int axis = span.x() >= span.y() ? 0 : 1;
        return lattice_.anyStripNear(path, reach, axis, [&](int strip, double least, double greatest) {
            return std::ranges::any_of(in(axis, strip, least, greatest), test);
        });
    }

    /// Calls `visit(entry)` for all of those.
    template <typename Visit>
    void forEachNear(const Segment& path, double reach, const Visit& visit) const {
        std::ignore = anyNear(path, reach, [&](const Entry& entry) {
            visit(entry);
            return false;
        });
    }

private:
    struct Order {
        std::vector<int> starts;
        std::vector<Entry> entries;
    };

    [[nodiscard]] Order sorted(const std::vector<Segment>& segments, int axis) const;

    Lattice lattice_;
    Order columns_;
    Order rows_;
};

}  // namespace throng::detail
