#include "ui/render/streamlines.hpp"

#include <vtkFloatArray.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkStreamTracer.h>

#include <algorithm>
#include <cmath>

#include "analysis/grid/cell_lookup.hpp"
#include "core/geometry/planar.hpp"
#include "core/geometry/point_hash.hpp"
#include "core/geometry/segment_grid.hpp"
#include "core/geometry/shape.hpp"

namespace throng::render {
namespace {

/// Below this length of the mean unit heading, a direction says little about where people went.
constexpr double kLeastCoherence = 0.25;

/// Evenly spaced streamlines after Jobard and Lefer (1997), seeded from cells. VTK integrates each, and this
/// says where it ends. Works relative to a corner of the floor, since its look-ups take floats.
class Tracer {
public:
    Tracer(const Fields& fields, const Region& floor, double spacing)
        : fields_(fields),
          corner_(bounds(floor).min()),
          spacing_(spacing),
          step_(std::min(fields.grid.cellSize, spacing) / 3),
          walls_(detail::edges(detail::translated(floor, -corner_))),
          wallGrid_(walls_, 2 * fields.grid.cellSize),
          floor_(detail::Shape(floor)),
          drawn_(spacing, static_cast<std::size_t>(area(floor) / (spacing * spacing)) + 1) {
        integrator_->SetInputData(directions());
        integrator_->SetIntegratorTypeToRungeKutta2();
        integrator_->SetIntegrationStepUnit(vtkStreamTracer::LENGTH_UNIT);
        integrator_->SetInitialIntegrationStep(step_);
        integrator_->SetMaximumPropagation(VTK_FLOAT_MAX);
        // The count ends a line that weaves round a loop without turning full circle.
        integrator_->SetMaximumNumberOfSteps(4 * std::ssize(fields.grid.cells));
        integrator_->SetTerminalSpeed(kLeastCoherence);
        integrator_->SetComputeVorticity(false);
        integrator_->ForceSerialExecutionOn();
        integrator_->AddCustomTerminationCallback(
            [](void* tracer, vtkPoints* points, vtkDataArray*, int) {
                return !static_cast<Tracer*>(tracer)->extend(*points);
            },
            this, vtkStreamTracer::FIXED_REASONS_FOR_TERMINATION_COUNT);
    }

    std::vector<std::vector<Point>> run() {
        std::vector<std::vector<Point>> lines;
        for (const Eigen::Index cell : seeds()) {
            const Point seed = fields_.grid.centre(cell) - corner_;
            if (nearALine(seed, spacing_) || !floor_.contains(seed + corner_)) continue;
            std::vector<Point> line = follow(seed, vtkStreamTracer::BACKWARD);
            std::ranges::reverse(line);
            line.push_back(seed);
            std::ranges::copy(follow(seed, vtkStreamTracer::FORWARD), std::back_inserter(line));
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
            [&](std::uint32_t wall) { return detail::meet(walls_[wall], move); });
    }

    [[nodiscard]] bool nearALine(const Point& point, double reach) const {
        return drawn_.anyNear(point, [&](std::size_t i) { return (marks_[i] - point).norm() < reach; });
    }

    /// Bilinear between the four nearest cell centres, without those behind a wall. Zero where there is none.
    [[nodiscard]] Point directionAt(const Point& point) const {
        const Grid& grid = fields_.grid;
        const auto own = detail::indexOf(grid, detail::cellOf(point + corner_, grid));
        if (!own || !fields_.directionX.hasData[*own]) return Point::Zero();
        const Grid::Cell first = detail::cellOf(point + corner_ - Point::Constant(grid.cellSize / 2), grid);
        Point sum = Point::Zero();
        double weights = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const auto cell = detail::indexOf(grid, first + Grid::Cell(corner % 2, corner / 2));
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

    /// At two nodes to a cell's side, so that little is mixed across a thin wall.
    [[nodiscard]] vtkSmartPointer<vtkImageData> directions() const {
        constexpr double kMostNodes = 1500;  // each way
        const Grid& grid = fields_.grid;
        const detail::CellRange cells = detail::extentOf(grid);
        const Point size = grid.cellSize * (cells.sizes().cast<double>() + Point::Ones());
        const double pitch = std::max(grid.cellSize / 2, size.maxCoeff() / kMostNodes);
        const Point first =
            grid.origin + grid.cellSize * cells.min().cast<double>() - corner_ - Point::Constant(pitch / 2);
        const Eigen::Vector2i nodes = (size / pitch).array().ceil().cast<int>() + 2;
        const vtkNew<vtkFloatArray> vectors;
        vectors->SetName("direction");
        vectors->SetNumberOfComponents(3);
        for (int y = 0; y < nodes.y(); ++y) {
            for (int x = 0; x < nodes.x(); ++x) {
                const Point way = directionAt(first + pitch * Point(x, y));
                vectors->InsertNextTuple3(way.x(), way.y(), 0);
            }
        }
        auto image = vtkSmartPointer<vtkImageData>::New();
        image->SetDimensions(nodes.x(), nodes.y(), 1);
        image->SetOrigin(first.x(), first.y(), 0);
        image->SetSpacing(pitch, pitch, pitch);
        image->GetPointData()->SetVectors(vectors);
        return image;
    }

    /// Takes VTK's new points into the line, and says whether it goes on.
    bool extend(vtkPoints& points) {
        while (std::ssize(line_) < points.GetNumberOfPoints()) {
            const Point at = line_.back();
            const Point next(points.GetPoint(std::ssize(line_)));
            const Point way = (next - at).normalized();
            const Point last = line_.size() > 1 ? (at - line_[line_.size() - 2]).normalized() : way;
            turned_ += std::asin(std::clamp(detail::cross(last, way), -1.0, 1.0));
            if (way.dot(last) <= 0 || std::abs(turned_) > 2 * EIGEN_PI || directionAt(next).isZero() ||
                meetsWall({at, next}) || nearALine(next, spacing_ / 2))
                return false;
            line_.push_back(next);
        }
        return true;
    }

    /// Leaves out the start.
    std::vector<Point> follow(const Point& start, int direction) {
        line_ = {start};
        turned_ = 0;
        integrator_->SetStartPosition(start.x(), start.y(), 0);
        integrator_->SetIntegrationDirection(direction);
        integrator_->Update();
        return {line_.begin() + 1, line_.end()};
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
    detail::SegmentGrid wallGrid_;
    detail::Locator floor_;
    std::vector<Point> marks_;  ///< points of the lines so far
    detail::PointHash drawn_;
    vtkNew<vtkStreamTracer> integrator_;
    std::vector<Point> line_;  ///< that is being followed
    double turned_ = 0;
};

}  // namespace

std::vector<std::vector<Point>> streamlinesOf(const Fields& fields, const Region& floor, double spacing) {
    if (fields.grid.cells.empty() || floor.empty()) return {};
    return Tracer(fields, floor, spacing).run();
}

}  // namespace throng::render
