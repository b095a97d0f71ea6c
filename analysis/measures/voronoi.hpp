#pragma once

#include <span>

#include "analysis/grid/cell_lookup.hpp"
#include "analysis/grid/kinematics.hpp"
#include "analysis/measures/triangle_mesh.hpp"

namespace throng::detail {

/// The floor that is nearer to one person than to any other. Of a cell that a wall cuts, only the part that
/// holds the person counts. Someone off the floor has none, and takes none from others.
struct VoronoiCell {
    std::vector<Convex> parts;
    double area = 0;
};

std::vector<VoronoiCell> voronoiCells(std::span<const Point> positions, const TriangleMesh& floor);

/// Adds up Voronoi density and speed (Steffen and Seyfried 2010) over the cells of a grid.
class VoronoiSums {
public:
    explicit VoronoiSums(Grid grid);

    void add(const std::vector<VoronoiCell>& cells, Velocities velocities);

    /// Needs the grid and frames of `fields`.
    void fill(Fields& fields) const;

private:
    Grid grid_;
    Eigen::ArrayX2d sums_;  ///< by cell: people, and speed times area
};

}  // namespace throng::detail
