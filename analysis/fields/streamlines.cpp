#include "analysis/fields/streamlines.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/grid/cell_lookup.hpp"
#include "core/geometry/planar.hpp"
#include "core/geometry/point_hash.hpp"
#include "core/geometry/segment_grid.hpp"
#include "core/geometry/shape.hpp"

namespace throng::detail {
namespace {

/// Below this length of the mean unit heading, a direction says little about where people went.
constexpr double kLeastCoherence = 0.25;

/// Evenly spaced streamlines after Jobard and Lefer (1997), seeded from cells. Works relative to a corner of
/// the floor, since its look-ups take floats.
class Tracer {
public:
    Tracer(const Fields& fields, const Region& floor, double spacing)
        : fields_(fields),
          corner_(bounds(floor).min()),
          spacing_(spacing),
          step_(std::min(fields.grid.cellSize, spacing) / 3),
          walls_(edges(translated(floor, -corner_))),
          wallGrid_(walls_, 2 * fields.grid.cellSize),
          floor_(Shape(floor)),
          drawn_(spacing, static_cast<std::size_t>(area(floor) / (spacing * spacing)) + 1) {}

    std::vector<std::vector<Point>> run() {
        std::vector<std::vector<Point>> lines;
        for (const Eigen::Index cell : seeds()) {
            const Point seed = fields_.grid.centre(cell) - corner_;
            if (nearALine(seed, spacing_) || !floor_.contains(seed + corner_)) continue;
            std::vector<Point> line = follow(seed, -1);
            std::ranges::reverse(line);
            line.push_back(seed);
            std::ranges::copy(follow(seed, 1), std::back_inserter(line));
            if (static_cast<double>(line.size()) * step_ < 2 * spacing_) continue;
            keep(line);
            for (Point& point : line) point += corner_;
            lines.push_back(std::move(line));
        }
        return lines;
    }

private:
    /// The busiest cells come first, so that main routes get unbroken lines.
    [[nodiscard]] std::vector<Eigen::Index> seeds() const {
        const auto stride = std::max<std::int64_t>(1, std::llround(spacing_ / fields_.grid.cellSize / 3));
        std::vector<Eigen::Index> cells;
        for (Eigen::Index i = 0; i < std::ssize(fields_.grid.cells); ++i) {
            const Grid::Cell& cell = fields_.grid.cells[i];
            if (fields_.directionX.hasData[i] && cell.x() % stride == 0 && cell.y() % stride == 0)
                cells.push_back(i);
        }
        std::ranges::stable_sort(cells, std::greater(), [&](Eigen::Index i) {
            return fields_.samples.values[i] * fields_.speed.values[i];
        });
        return cells;
    }

    [[nodiscard]] bool meetsWall(const Segment& move) const {
        return std::ranges::any_of(
            wallGrid_.near(static_cast<float>(move.from.x()), static_cast<float>(move.from.y())),
            [&](std::uint32_t wall) { return meet(walls_[wall], move); });
    }

    [[nodiscard]] bool nearALine(const Point& point, double reach) const {
        return drawn_.anyNear(point, [&](std::size_t i) { return (marks_[i] - point).norm() < reach; });
    }

    /// Bilinear between the four nearest cell centres, without those behind a wall. Zero where there is none.
    [[nodiscard]] Point directionAt(const Point& point) const {
        const Grid& grid = fields_.grid;
        const auto own = indexOf(grid, cellOf(point + corner_, grid));
        if (!own || !fields_.directionX.hasData[*own]) return Point::Zero();
        const Grid::Cell first = cellOf(point + corner_ - Point::Constant(grid.cellSize / 2), grid);
        Point sum = Point::Zero();
        double weights = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const auto cell = indexOf(grid, first + Grid::Cell(corner % 2, corner / 2));
            if (!cell || !fields_.directionX.hasData[*cell]) continue;
            const Point centre = grid.centre(*cell) - corner_;
            if (cell != own && meetsWall({point, centre})) continue;
            const double weight = (1 - (centre - point).array().abs() / grid.cellSize).prod();
            sum += weight * fields_.coherence.values[*cell] *
                   Point(fields_.directionX.values[*cell], fields_.directionY.values[*cell]);
            weights += weight;
        }
        return sum.norm() > kLeastCoherence * weights ? sum.normalized() : Point::Zero();
    }

    /// By the midpoint rule, downstream for `sign` 1 and upstream for -1. Leaves out the start.
    [[nodiscard]] std::vector<Point> follow(Point at, double sign) const {
        const double fullTurn = 2 * EIGEN_PI;
        std::vector<Point> line;
        Point last = Point::Zero();
        double turned = 0;
        // The count ends a line that weaves round a loop without turning full circle.
        while (std::abs(turned) < fullTurn && line.size() < 4 * fields_.grid.cells.size()) {
            const Point way = sign * directionAt(at + sign * step_ / 2 * directionAt(at));
            const Point next = at + step_ * way;
            if (way.isZero() || way.dot(last) < 0 || meetsWall({at, next}) || nearALine(next, spacing_ / 2))
                break;
            turned += std::asin(std::clamp(cross(last, way), -1.0, 1.0));
            line.push_back(at = next);
            last = way;
        }
        return line;
    }

    void keep(const std::vector<Point>& line) {
        const auto stride = static_cast<std::size_t>(std::max(1.0, spacing_ / 4 / step_));
        for (std::size_t i = 0; i < line.size(); i += stride) {
            marks_.push_back(line[i]);
            drawn_.add(line[i]);
        }
    }

    const Fields& fields_;
    Point corner_;
    double spacing_;
    double step_;
    std::vector<Segment> walls_;
    SegmentGrid wallGrid_;
    Locator floor_;
    std::vector<Point> marks_;  ///< points of the lines so far
    PointHash drawn_;
};

}  // namespace

std::vector<std::vector<Point>> streamlinesOf(const Fields& fields, const Region& floor, double spacing) {
    return Tracer(fields, floor, spacing).run();
}

}  // namespace throng::detail
