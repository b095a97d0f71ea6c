#pragma once

#include <optional>
#include <span>

#include "core/environment/fds_index.hpp"
#include "core/geometry/region.hpp"

namespace throng::detail {

/// Where the values of a horizontal slice through one mesh lie, in the scenario's coordinates.
class SliceGrid {
public:
    /// FDS moves walls to its grid, so a point in a solid or off the slice takes the nearest gas within this
    /// many metres.
    static constexpr double kReach = 0.5;

    /// A place in a cell of gas.
    struct Spot {
        std::size_t corner = 0;        ///< the node at the cell's lower left
        Point shares = Point::Zero();  ///< of the way across the cell
        double distance = 0;           ///< from the point that was asked for
    };

    SliceGrid(const FdsMesh& mesh, const FdsSlice& slice, int layer, const Point& offset);

    [[nodiscard]] const Box& extent() const { return extent_; }
    [[nodiscard]] std::optional<Spot> locate(const Point& point) const;

    /// Between the four nodes round the spot, or else the value of its cell.
    [[nodiscard]] double valueAt(const Spot& spot, std::span<const float> values) const;

    [[nodiscard]] std::uint64_t digest() const;

private:
    [[nodiscard]] Eigen::Vector2i cellAt(const Point& point) const;
    [[nodiscard]] bool isGas(int column, int row) const { return !solid_[row * xs_.size() + column]; }
    [[nodiscard]] Spot spotIn(int column, int row, const Point& point) const;

    std::vector<double> xs_;
    std::vector<double> ys_;
    Box extent_;
    bool cellCentred_;
    std::vector<bool> solid_;  ///< for each cell, by its lower left node
};

}  // namespace throng::detail
