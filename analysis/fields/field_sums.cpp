#include "analysis/fields/field_sums.hpp"

#include <algorithm>
#include <limits>

namespace throng::detail {
namespace {

/// In m/s. Below it, positions recorded to 5 mm give no usable heading.
constexpr double kSlowestMoving = 0.05;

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

void addVelocity(const Point& velocity, CellSums& sums) {
    const double speed = velocity.norm();
    sums.velocity += velocity;
    sums.speed += speed;
    ++sums.withVelocity;
    if (speed < kSlowestMoving - 1e-6) return;
    sums.heading += velocity / speed;
    ++sums.moving;
}

}  // namespace

FieldSums::FieldSums(const Region& floor, const FieldOptions& options, double frameInterval,
                     std::vector<std::optional<double>> exitTimes)
    : from_(options.from.value_or(-std::numeric_limits<double>::infinity())),
      to_(options.to.value_or(std::numeric_limits<double>::infinity())),
      window_{.frameInterval = frameInterval},
      grid_(floor, options.cell, options.origin),
      exitTimes_(std::move(exitTimes)) {}

void FieldSums::add(const Frame& frame, Velocities velocities) {
    const double time = frame.time;
    if (!inWindow(time)) return;
    if (window_.frames++ == 0) window_.from = time;
    window_.to = time;
    // Cells are looked up this many samples early, so that they are in the cache by their turn.
    constexpr std::size_t kLead = 16;
    std::array<CellSums*, kLead> coming{};
    const auto lookUp = [&](std::size_t i) {
        if (i >= frame.ids.size()) return;
        CellSums* sums = coming[i % kLead] = &grid_.at(frame.positions[i]);
        __builtin_prefetch(&sums->velocity);
        __builtin_prefetch(&sums->lastOccupied);
        __builtin_prefetch(&sums->censored);
    };
    for (std::size_t i = 0; i < kLead; ++i) lookUp(i);
    for (std::size_t i = 0; i < frame.ids.size(); ++i) {
        CellSums& sums = *coming[i % kLead];
        lookUp(i + kLead);
        ++sums.samples;
        sums.lastOccupied = time;
        if (const auto& velocity = velocities[i]) addVelocity(*velocity, sums);
        // Those who never left are counted apart: any stand-in value would flatter a jam.
        const Value& exitTime = exitTimes_.at(frame.ids[i]);
        if (!exitTime) {
            ++sums.censored;
        } else if (time <= *exitTime + kTimeTolerance) {
            sums.timeToExit += std::max(0.0, *exitTime - time);
            ++sums.withExitTime;
        }
    }
}

Fields tabulate(SumGrid& sums, Grid grid, const TimeWindow& window) {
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
        forEachField(sums.at(fields.grid.cells[i]),
                     [i](Field& field, const char* /*name*/, const char* /*unit*/, Value value) {
                         field.values[i] = value.value_or(0);
                         field.hasData[i] = value.has_value();
                     });
    }
    return fields;
}

}  // namespace throng::detail
