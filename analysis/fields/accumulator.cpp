#include "analysis/fields/accumulator.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>

#include "analysis/fields/cell_sums.hpp"
#include "analysis/fields/diagnostics.hpp"
#include "core/geometry/planar.hpp"
#include "core/scenario/limits.hpp"

namespace throng {
namespace {

using detail::CellSums;

/// Frame times are products such as 3 × 0.2, and must count as the 0.6 that a user types.
constexpr double kTimeTolerance = 1e-6;

/// In m/s. Below it, positions recorded to 5 mm give no usable heading.
constexpr double kSlowestMoving = 0.05;

using Value = std::optional<double>;

Value meanOf(double sum, std::int64_t count) {
    return count > 0 ? Value(sum / static_cast<double>(count)) : std::nullopt;
}

std::vector<Value> exitTimesOf(const RunRecord& record) {
    std::vector<Value> times;
    times.reserve(record.people.size());
    for (const Person& person : record.people) {
        times.push_back(person.departure ? Value(person.departure->time) : std::nullopt);
    }
    return times;
}

const Frame& without(std::uint32_t id, const Frame& frame, Frame& copy) {
    copy = frame;
    const auto at = std::ranges::find(frame.ids, id) - frame.ids.begin();
    const auto drop = [at](auto& list) {
        if (at < std::ssize(list)) list.erase(list.begin() + at);
    };
    drop(copy.ids);
    drop(copy.positions);
    drop(copy.facings);
    return copy;
}

/// Streams that cancel exactly have no direction.
Value directionOf(const CellSums& sums, int axis) {
    const double length = sums.heading.norm();
    return length > 1e-9 * static_cast<double>(sums.moving) ? Value(sums.heading[axis] / length)
                                                            : std::nullopt;
}

}  // namespace

void checkFieldOptions(const FieldOptions& options, const Region& floor) {
    constexpr double kMostCells = 10'000'000;
    const detail::Range cells{0.01, 1000, "m"};
    const detail::Range coordinates{-detail::kLargestCoordinate, detail::kLargestCoordinate, "m"};
    if (!cells.contains(options.cell)) throw InputError("--cell", cells.refusal(options.cell));
    for (const double coordinate : options.origin) {
        if (!coordinates.contains(coordinate)) throw InputError("--origin", coordinates.refusal(coordinate));
    }
    if (!std::isfinite(options.from.value_or(0))) throw InputError("--from", "must be a time in seconds");
    if (!std::isfinite(options.to.value_or(0))) throw InputError("--to", "must be a time in seconds");
    if (options.from && options.to && *options.from > *options.to) {
        throw InputError("--from", std::format("{} s is after --to {} s", *options.from, *options.to));
    }
    double count = area(floor) / (options.cell * options.cell);
    for (const Segment& edge : detail::edges(floor)) count += detail::length(edge) / options.cell;
    if (count > kMostCells) {
        throw InputError(
            "--cell", std::format("{} m gives this floor about {:.0f} cells, more than the limit of {:.0f}; "
                                  "choose larger cells",
                                  options.cell, count, kMostCells));
    }
}

class FieldAccumulator::Sums {
public:
    Sums(const Region& floor, const FieldOptions& options, double frameInterval,
         const std::vector<std::optional<double>>& exitTimes)
        : from_(options.from.value_or(-std::numeric_limits<double>::infinity())),
          to_(options.to.value_or(std::numeric_limits<double>::infinity())),
          frameInterval_(frameInterval),
          grid_(floor, options.cell, options.origin) {
        tracks_.reserve(exitTimes.size());
        for (const auto& exitTime : exitTimes) tracks_.push_back({.exitTime = exitTime});
    }

    void knowRun(const RunRecord& record, const FieldOptions& options) {
        if (record.player) player_ = record.player->id;
        if (options.diagnostics) diagnostics_.emplace(record, options);
    }

    void add(const Frame& whole) {
        const Frame& frame = player_ ? without(*player_, whole, withoutPlayer_) : whole;
        if (diagnostics_) diagnostics_->add(frame, inWindow(frame.time));
        if (inWindow(frame.time)) {
            if (frames_++ == 0) firstTime_ = frame.time;
            lastTime_ = frame.time;
        }
        for (std::size_t i = 0; i < frame.ids.size(); ++i) {
            Track& track = tracks_.at(frame.ids[i]);
            const Sample sample{frame.positions[i], frame.time};
            if (track.started) count(track, sample);
            track.before = track.started ? track.pending : sample;
            track.pending = sample;
            track.started = true;
        }
    }

    Fields finish() {
        if (frames_ == 0) throw InputError("--from, --to", "no frame lies in this time window");
        for (Track& track : tracks_) {
            if (track.started) count(track, track.pending);
            track.started = false;
        }
        return tabulate();
    }

private:
    struct Sample {
        Point position = Point::Zero();
        double time = 0;
    };

    /// A person's last two samples. The newer one is counted when the next gives its velocity.
    struct Track {
        Sample before;
        Sample pending;
        std::optional<double> exitTime;
        bool started = false;
    };

    [[nodiscard]] bool inWindow(double time) const {
        return time >= from_ - kTimeTolerance && time <= to_ + kTimeTolerance;
    }

    void count(const Track& track, const Sample& after) {
        const double time = track.pending.time;
        if (!inWindow(time)) return;
        CellSums& sums = grid_.at(track.pending.position);
        ++sums.samples;
        sums.lastOccupied = std::max(sums.lastOccupied, time);
        if (after.time > track.before.time) {
            addVelocity((after.position - track.before.position) / (after.time - track.before.time), sums);
        }
        // Those who never left are counted apart: any stand-in value would flatter a jam.
        if (!track.exitTime) {
            ++sums.censored;
        } else if (time <= *track.exitTime + kTimeTolerance) {
            sums.timeToExit += std::max(0.0, *track.exitTime - time);
            ++sums.withExitTime;
        }
    }

    static void addVelocity(const Point& velocity, CellSums& sums) {
        const double speed = velocity.norm();
        sums.velocity += velocity;
        sums.speed += speed;
        ++sums.withVelocity;
        if (speed < kSlowestMoving - 1e-6) return;
        sums.heading += velocity / speed;
        ++sums.moving;
    }

    Fields tabulate() {
        Fields fields{.grid = grid_.grid(), .from = firstTime_, .to = lastTime_, .frames = frames_};
        const auto field = [&](const char* name, const char* unit, const auto& valueOf) {
            const auto size = std::ssize(fields.grid.cells);
            Field result{name, unit, Eigen::ArrayXd(size), Eigen::ArrayX<bool>(size)};
            for (Eigen::Index i = 0; i < size; ++i) {
                const Value value = valueOf(grid_.at(fields.grid.cells[i]));
                result.values[i] = value.value_or(0);
                result.hasData[i] = value.has_value();
            }
            return result;
        };
        using S = const CellSums&;
        const double perSample =
            1 / (static_cast<double>(frames_) * fields.grid.cellSize * fields.grid.cellSize);
        fields.samples = field("samples", "", [](S s) { return static_cast<double>(s.samples); });
        fields.occupied =
            field("occupied_s", "s", [&](S s) { return static_cast<double>(s.samples) * frameInterval_; });
        fields.walkableFraction = field("walkable_fraction", "", [](S s) { return s.walkableFraction; });
        fields.density =
            field("density", "persons/m²", [&](S s) { return static_cast<double>(s.samples) * perSample; });
        fields.meanVx = field("mean_vx", "m/s", [](S s) { return meanOf(s.velocity.x(), s.withVelocity); });
        fields.meanVy = field("mean_vy", "m/s", [](S s) { return meanOf(s.velocity.y(), s.withVelocity); });
        fields.speed = field("speed", "m/s", [](S s) { return meanOf(s.speed, s.withVelocity); });
        fields.directionX = field("direction_x", "", [](S s) { return directionOf(s, 0); });
        fields.directionY = field("direction_y", "", [](S s) { return directionOf(s, 1); });
        fields.coherence = field("coherence", "", [](S s) { return meanOf(s.heading.norm(), s.moving); });
        fields.timeToExit =
            field("time_to_exit", "s", [](S s) { return meanOf(s.timeToExit, s.withExitTime); });
        fields.censoredSamples =
            field("censored_samples", "", [](S s) { return static_cast<double>(s.censored); });
        fields.lastOccupied = field("last_occupied", "s",
                                    [](S s) { return s.samples > 0 ? Value(s.lastOccupied) : std::nullopt; });
        if (diagnostics_) diagnostics_->fill(fields);
        return fields;
    }

    double from_;
    double to_;
    double frameInterval_;
    detail::SumGrid grid_;
    std::vector<Track> tracks_;
    std::optional<std::uint32_t> player_;
    Frame withoutPlayer_;
    std::optional<detail::Diagnostics> diagnostics_;
    std::size_t frames_ = 0;
    double firstTime_ = 0;
    double lastTime_ = 0;
};

FieldAccumulator::FieldAccumulator(const Region& floor, const FieldOptions& options, double frameInterval,
                                   const std::vector<std::optional<double>>& exitTimes) {
    checkFieldOptions(options, floor);
    if (options.diagnostics) throw InputError("--diagnostics", "needs the bodies of a simulated run");
    sums_ = std::make_unique<Sums>(floor, options, frameInterval, exitTimes);
}

FieldAccumulator::FieldAccumulator(const RunRecord& record, const FieldOptions& options) {
    const Region floor = floorOf(record.scenario);
    checkFieldOptions(options, floor);
    sums_ = std::make_unique<Sums>(floor, options, record.frameInterval, exitTimesOf(record));
    sums_->knowRun(record, options);
}

FieldAccumulator::~FieldAccumulator() = default;

void FieldAccumulator::add(const Frame& frame) {
    sums_->add(frame);
}

Fields FieldAccumulator::finish() {
    return sums_->finish();
}

Fields FieldAccumulator::soFar() const {
    return Sums(*sums_).finish();
}

std::optional<Fields> computeFieldsUnlessStopped(HistoryReader& history, const FieldOptions& options,
                                                 const std::stop_token& stop) {
    const RunRecord& record = history.record();
    FieldAccumulator accumulator(record, options);

    if (history.frameCount() == 0)
        throw InputError("", "the history holds no frames: its run was cut off at the start");
    const double end = static_cast<double>(history.frameCount() - 1) * record.frameInterval;
    const double from = options.from.value_or(0);
    if (from > end + kTimeTolerance) {
        throw InputError("--from", std::format("{} s is after the last frame, at {:.1f} s", from, end));
    }
    // Whether someone is stuck depends on their past.
    history.seek(
        options.diagnostics ? 0 : static_cast<std::size_t>(std::max(0.0, from / record.frameInterval - 1)));
    for (Frame frame; history.next(frame);) {
        if (stop.stop_requested()) return {};
        accumulator.add(frame);
        if (frame.time > options.to.value_or(end) + kTimeTolerance) break;
    }
    return accumulator.finish();
}

Fields computeFields(HistoryReader& history, const FieldOptions& options) {
    return computeFieldsUnlessStopped(history, options, {}).value_or(Fields());
}

}  // namespace throng
