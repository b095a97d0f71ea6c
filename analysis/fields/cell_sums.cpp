#include "analysis/fields/cell_sums.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace throng::detail {
namespace {

using Value = std::optional<double>;

Value meanOf(double sum, std::int64_t count) {
    return count > 0 ? Value(sum / static_cast<double>(count)) : std::nullopt;
}

/// Streams that cancel exactly have no direction.
Value directionOf(const CellSums& sums, int axis) {
    const double length = sums.heading.norm();
    return length > 1e-9 * static_cast<double>(sums.moving) ? Value(sums.heading[axis] / length)
                                                            : std::nullopt;
}

}  // namespace

void CellSums::add(const CellSums& other) {
    velocity += other.velocity;
    heading += other.heading;
    speed += other.speed;
    timeToExit += other.timeToExit;
    lastOccupied = std::max(lastOccupied, other.lastOccupied);
    samples += other.samples;
    withVelocity += other.withVelocity;
    moving += other.moving;
    withExitTime += other.withExitTime;
    censored += other.censored;
}

SumGrid::SumGrid(const Region& floor, double cellSize, const Point& origin) : slots_(cellSize, origin) {
    const std::vector<double> fractions = slots_.walkableFractions(floor);
    slots_.fit(sums_);
    for (std::size_t slot = 0; slot < fractions.size(); ++slot)
        sums_[slot].walkableFraction = fractions[slot];
}

Grid SumGrid::grid() const {
    return slots_.grid(
        [&](Slot slot) { return sums_[slot].walkableFraction > 0 || sums_[slot].samples > 0; });
}

Fields tabulate(const std::function<CellSums(const Grid::Cell&)>& sumsAt, Grid grid,
                const TimeWindow& window) {
    Fields fields{.grid = std::move(grid), .from = window.from, .to = window.to, .frames = window.frames};
    const auto size = std::ssize(fields.grid.cells);
    const double perSample =
        1 / (static_cast<double>(window.frames * window.runs) * fields.grid.cellSize * fields.grid.cellSize);
    const auto forEachField = [&](const CellSums& s, const auto& visit) {
        const auto samples = static_cast<double>(s.samples);
        visit(fields.samples, "samples", "", samples);
        visit(fields.occupied, "occupied_s", "s", samples * window.frameInterval);
        visit(fields.walkableFraction, "walkable_fraction", "", s.walkableFraction);
        visit(fields.density, "density", "persons/m²", samples * perSample);
        visit(fields.meanVx, "mean_vx", "m/s", meanOf(s.velocity.x(), s.withVelocity));
        visit(fields.meanVy, "mean_vy", "m/s", meanOf(s.velocity.y(), s.withVelocity));
        visit(fields.speed, "speed", "m/s", meanOf(s.speed, s.withVelocity));
        visit(fields.directionX, "direction_x", "", directionOf(s, 0));
        visit(fields.directionY, "direction_y", "", directionOf(s, 1));
        visit(fields.coherence, "coherence", "", meanOf(s.heading.norm(), s.moving));
        visit(fields.timeToExit, "time_to_exit", "s", meanOf(s.timeToExit, s.withExitTime));
        visit(fields.censoredSamples, "censored_samples", "", static_cast<double>(s.censored));
        visit(fields.lastOccupied, "last_occupied", "s",
              s.samples > 0 ? Value(s.lastOccupied) : std::nullopt);
    };
    forEachField({}, [&](Field& field, const char* name, const char* unit, Value /*value*/) {
        field = {name, unit, Eigen::ArrayXd(size), Eigen::ArrayX<bool>(size)};
    });
    for (Eigen::Index i = 0; i < size; ++i) {
        forEachField(sumsAt(fields.grid.cells[i]),
                     [i](Field& field, const char* /*name*/, const char* /*unit*/, Value value) {
                         field.values[i] = value.value_or(0);
                         field.hasData[i] = value.has_value();
                     });
    }
    return fields;
}

Fields tabulate(SumGrid& sums, Grid grid, const TimeWindow& window) {
    return tabulate([&](const Grid::Cell& cell) { return sums.at(cell); }, std::move(grid), window);
}

}  // namespace throng::detail
