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
    for (std::size_t i = 0; i < frame.ids.size(); ++i) {
        CellSums& sums = grid_.at(frame.positions[i]);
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
    const auto field = [&](const char* name, const char* unit, const auto& valueOf) {
        const auto size = std::ssize(fields.grid.cells);
        Field result{name, unit, Eigen::ArrayXd(size), Eigen::ArrayX<bool>(size)};
        for (Eigen::Index i = 0; i < size; ++i) {
            const Value value = valueOf(sums.at(fields.grid.cells[i]));
            result.values[i] = value.value_or(0);
            result.hasData[i] = value.has_value();
        }
        return result;
    };
    using S = const CellSums&;
    const double perSample =
        1 / (static_cast<double>(window.frames * window.runs) * fields.grid.cellSize * fields.grid.cellSize);
    fields.samples = field("samples", "", [](S s) { return static_cast<double>(s.samples); });
    fields.occupied =
        field("occupied_s", "s", [&](S s) { return static_cast<double>(s.samples) * window.frameInterval; });
    fields.walkableFraction = field("walkable_fraction", "", [](S s) { return s.walkableFraction; });
    fields.density =
        field("density", "persons/m²", [&](S s) { return static_cast<double>(s.samples) * perSample; });
    fields.meanVx = field("mean_vx", "m/s", [](S s) { return meanOf(s.velocity.x(), s.withVelocity); });
    fields.meanVy = field("mean_vy", "m/s", [](S s) { return meanOf(s.velocity.y(), s.withVelocity); });
    fields.speed = field("speed", "m/s", [](S s) { return meanOf(s.speed, s.withVelocity); });
    fields.directionX = field("direction_x", "", [](S s) { return directionOf(s, 0); });
    fields.directionY = field("direction_y", "", [](S s) { return directionOf(s, 1); });
    fields.coherence = field("coherence", "", [](S s) { return meanOf(s.heading.norm(), s.moving); });
    fields.timeToExit = field("time_to_exit", "s", [](S s) { return meanOf(s.timeToExit, s.withExitTime); });
    fields.censoredSamples =
        field("censored_samples", "", [](S s) { return static_cast<double>(s.censored); });
    fields.lastOccupied =
        field("last_occupied", "s", [](S s) { return s.samples > 0 ? Value(s.lastOccupied) : std::nullopt; });
    return fields;
}

}  // namespace throng::detail
