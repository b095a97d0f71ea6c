#include "analysis/measures/voronoi.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "core/geometry/clipping.hpp"

namespace throng::detail {
namespace {

struct Generator {
    Point position;
    std::size_t person;
    int triangle;
};

/// `sites` are sorted by x. It cuts the box by each bisector, outwards from the site, until the next site is
/// too far to reach the cell.
Convex cellInBox(std::span<const Generator> sites, std::size_t own, const Box& box) {
    const Point& centre = sites[own].position;
    Convex cell = rectangle({box.min() - centre, box.max() - centre}).front().outline;
    Convex smaller;
    double reach = 4 * box.diagonal().squaredNorm();  // squared
    const auto meet = [&](const Generator& other) {
        const Point offset = other.position - centre;
        const double squared = offset.squaredNorm();
        if (squared > 0 && squared < reach) {
            cut(cell, offset, squared / 2, smaller);
            std::swap(cell, smaller);
            reach = 0;
            for (const Point& vertex : cell) reach = std::max(reach, 4 * vertex.squaredNorm());
        }
        return offset.x() * offset.x() < reach;
    };
    bool left = true;
    bool right = true;
    for (std::size_t step = 1; left || right; ++step) {
        left = left && step <= own && meet(sites[own - step]);
        right = right && own + step < sites.size() && meet(sites[own + step]);
    }
    for (Point& vertex : cell) vertex += centre;
    return cell;
}

bool runsThrough(const Segment& line, const Convex& polygon) {
    double enters = 0;
    double leaves = 1;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Segment edge{polygon[i], polygon[(i + 1) % polygon.size()]};
        if (length(edge) < 1e-7) continue;  // its direction is all rounding
        const double from = side(edge, line.from);
        const double to = side(edge, line.to);
        if (from < 0 && to < 0) return false;
        if (from < 0) enters = std::max(enters, from / (from - to));
        if (to < 0) leaves = std::min(leaves, from / (from - to));
    }
    return leaves - enters > 1e-9;
}

/// Floods the floor from the person's triangle, through the edges that lie in their cell.
VoronoiCell cellOnFloor(const Convex& cell, int start, const TriangleMesh& floor) {
    VoronoiCell result;
    std::vector reached{start};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const TriangleMesh::Triangle& triangle = floor.triangles()[reached[next]];
        if (Convex part = floor.partIn(reached[next], cell); part.size() > 2) {
            result.area += signedArea(part);
            result.parts.push_back(std::move(part));
        }
        for (std::size_t i = 0; i < 3; ++i) {
            const int neighbour = triangle.neighbours[i];
            if (neighbour != TriangleMesh::kNone && std::ranges::count(reached, neighbour) == 0 &&
                runsThrough(triangle.edge(i), cell))
                reached.push_back(neighbour);
        }
    }
    return result.area > 0 ? result : VoronoiCell();
}

/// Calls `visit(index, strip)` for each strip of the grid, along one axis, that the polygon meets.
class Slicer {
public:
    template <typename Visit>
    void slice(const Convex& polygon, int axis, const Grid& grid, const Visit& visit) {
        const auto [least, most] =
            std::ranges::minmax(polygon, {}, [axis](const Point& vertex) { return vertex[axis]; });
        const auto indexAt = [&](const Point& point) {
            return static_cast<std::int64_t>(std::floor((point - grid.origin)[axis] / grid.cellSize));
        };
        rest_ = polygon;
        const std::int64_t last = indexAt(most);
        for (std::int64_t index = indexAt(least); index < last; ++index) {
            const double edge = grid.origin[axis] + grid.cellSize * static_cast<double>(index + 1);
            cut(rest_, Point::Unit(axis), edge, strip_);
            if (strip_.size() > 2) visit(index, strip_);
            cut(rest_, -Point::Unit(axis), -edge, strip_);
            std::swap(rest_, strip_);
        }
        if (rest_.size() > 2) visit(last, rest_);
    }

private:
    Convex rest_;
    Convex strip_;
};

}  // namespace

std::vector<VoronoiCell> voronoiCells(std::span<const Point> positions, const TriangleMesh& floor) {
    std::vector<Generator> sites;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (const int triangle = floor.locate(positions[i]); triangle != TriangleMesh::kNone)
            sites.push_back({positions[i], i, triangle});
    }
    std::ranges::stable_sort(sites, {}, [](const Generator& site) { return site.position.x(); });
    std::vector<VoronoiCell> cells(positions.size());
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, sites.size(), 16), [&](const auto& range) {
        for (std::size_t i = range.begin(); i < range.end(); ++i)
            cells[sites[i].person] =
                cellOnFloor(cellInBox(sites, i, floor.extent()), sites[i].triangle, floor);
    });
    return cells;
}

VoronoiSums::VoronoiSums(Grid grid)
    : grid_(std::move(grid)), sums_(Eigen::ArrayX2d::Zero(std::ssize(grid_.cells), 2)) {}

void VoronoiSums::add(const std::vector<VoronoiCell>& cells, Velocities velocities) {
    Slicer rows;
    Slicer columns;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Eigen::Array<double, 1, 2> perArea(1 / cells[i].area,
                                                 velocities[i].value_or(Point::Zero()).norm());
        for (const Convex& part : cells[i].parts) {
            rows.slice(part, 1, grid_, [&](std::int64_t row, const Convex& strip) {
                columns.slice(strip, 0, grid_, [&](std::int64_t column, const Convex& piece) {
                    if (const auto index = indexOf(grid_, {column, row}))
                        sums_.row(*index) += signedArea(piece) * perArea;
                });
            });
        }
    }
}

void VoronoiSums::fill(Fields& fields) const {
    const auto size = std::ssize(fields.grid.cells);
    fields.voronoiDensity = {"voronoi_density", "persons/m²", Eigen::ArrayXd::Zero(size),
                             Eigen::ArrayX<bool>::Constant(size, true)};
    fields.voronoiSpeed = {"voronoi_speed", "m/s", fields.voronoiDensity.values,
                           fields.voronoiDensity.hasData};
    const double divisor = static_cast<double>(fields.frames) * grid_.cellSize * grid_.cellSize;
    for (Eigen::Index i = 0; i < size; ++i) {
        const auto own = indexOf(grid_, fields.grid.cells[i]);
        if (!own) continue;
        fields.voronoiDensity.values[i] = sums_(*own, 0) / divisor;
        fields.voronoiSpeed.values[i] = sums_(*own, 1) / divisor;
    }
}

}  // namespace throng::detail
