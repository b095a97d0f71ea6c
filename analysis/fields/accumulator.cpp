#include "analysis/fields/accumulator.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "analysis/fields/crowding.hpp"
#include "analysis/fields/diagnostics.hpp"
#include "analysis/fields/field_sums.hpp"
#include "analysis/measures/gauge_readers.hpp"
#include "core/geometry/planar.hpp"
#include "core/phrase.hpp"
#include "core/scenario/limits.hpp"

namespace throng {
namespace {

using detail::framesEachWay;
using detail::kSpeedWindow;

[[noreturn]] void refuseDiagnostics() {
    throw detail::errorAt(Setting::Diagnostics,
                          "overlap, time stuck and lattice order need the bodies of a simulated run");
}

std::vector<std::optional<double>> exitTimesOf(const RunRecord& record) {
    std::vector<std::optional<double>> times;
    times.reserve(record.people.size());
    for (const Person& person : record.people) {
        times.push_back(person.departure ? std::optional(person.departure->time) : std::nullopt);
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

}  // namespace

void checkFieldOptions(const FieldOptions& options, const Region& floor) {
    constexpr double kMostCells = 10'000'000;
    const detail::Range cells{0.01, 1000, "m"};
    const detail::Range coordinates{-detail::kLargestCoordinate, detail::kLargestCoordinate, "m"};
    if (!cells.contains(options.cell)) throw detail::errorAt(Setting::CellSize, cells.refusal(options.cell));
    for (const double coordinate : options.origin) {
        if (!coordinates.contains(coordinate))
            throw detail::errorAt(Setting::GridOrigin, coordinates.refusal(coordinate));
    }
    if (!std::isfinite(options.from.value_or(0)))
        throw detail::errorAt(Setting::WindowStart, "must be a time in seconds");
    if (!std::isfinite(options.to.value_or(0)))
        throw detail::errorAt(Setting::WindowEnd, "must be a time in seconds");
    if (options.from && options.to && *options.from > *options.to) {
        throw detail::errorAt(Setting::WindowStart, std::format("{} s is after ", *options.from) +
                                                        detail::mention(Setting::WindowEnd) +
                                                        std::format(" {} s", *options.to));
    }
    const detail::Range windows{0, 10, "s"};
    if (options.speedWindow && !windows.contains(*options.speedWindow))
        throw detail::errorAt(Setting::SpeedWindow, windows.refusal(*options.speedWindow));
    if (!detail::kDensityRange.contains(options.congestionDensity))
        throw detail::errorAt(Setting::CongestionDensity,
                              detail::kDensityRange.refusal(options.congestionDensity));
    if (options.crowding && !detail::kCrowdingCells.contains(options.cell))
        throw detail::errorAt(Setting::CellSize,
                              "for the smoothed density, " + detail::kCrowdingCells.refusal(options.cell));
    double count = area(floor) / (options.cell * options.cell);
    for (const Segment& edge : detail::edges(floor)) count += detail::length(edge) / options.cell;
    if (count > kMostCells) {
        throw detail::errorAt(
            Setting::CellSize,
            std::format("{} m gives this floor about {:.0f} cells, more than the limit of {:.0f}; "
                        "choose larger cells",
                        options.cell, count, kMostCells));
    }
}

class FieldAccumulator::Sums {
public:
    Sums(const Region& floor, const FieldOptions& options, double frameInterval,
         std::vector<std::optional<double>> exitTimes, bool walled)
        : options_(options),
          kinematics_(framesEachWay(options.speedWindow.value_or(0), frameInterval)),
          sums_(floor, options, frameInterval, std::move(exitTimes)) {
        if (!options.crowding && !options.voronoi) return;
        Grid grid = sums_.cells().grid();
        if (options.crowding) {
            Eigen::ArrayXd walkable(grid.cells.size());
            for (Eigen::Index i = 0; i < walkable.size(); ++i)
                walkable[i] = sums_.cells().at(grid.cells[i]).walkableFraction;
            crowding_.emplace(grid, walkable, walled, options, frameInterval);
        }
        if (!options.voronoi) return;
        if (!walled)
            throw detail::errorAt(Setting::Floor,
                                  "Voronoi cells need the floor, which these trajectories lack",
                                  Problem::Kind::Unset);
        floor_.emplace(floor);
        voronoi_.emplace(std::move(grid));
    }

    void knowRun(const RunRecord& record, const Region& floor, bool walled) {
        const std::vector<MeasurementArea>& areas = record.scenario.gauges.areas;
        if (record.player) player_ = record.player->id;
        if (options_.diagnostics) diagnostics_.emplace(record, options_);
        if (walled && !floor_ && !areas.empty()) floor_.emplace(floor);
        lines_ = detail::LineCounter(record);
        areas_ = detail::AreaWatcher(areas);
    }

    void add(const Frame& whole) {
        const Frame& frame = player_ ? without(*player_, whole, withoutPlayer_) : whole;
        if (diagnostics_) diagnostics_->add(frame, sums_.inWindow(frame.time));
        lines_.add(frame);
        kinematics_.add(frame, std::bind_front(&Sums::count, this));
    }

    Fields finish() {
        kinematics_.finish(std::bind_front(&Sums::count, this));
        if (sums_.window().frames == 0)
            throw detail::errorAt(detail::Phrase(Setting::WindowStart) + ", " + Setting::WindowEnd,
                                  "no frame lies in this time window");
        Fields fields = tabulate(sums_.cells(), sums_.cells().grid(), sums_.window());
        if (diagnostics_) diagnostics_->fill(fields);
        if (voronoi_) voronoi_->fill(fields);
        if (crowding_) crowding_->fill(fields);
        return fields;
    }

    [[nodiscard]] Measures measures() const {
        return {times_, lines_.measures(options_.from.value_or(-HUGE_VAL), options_.to.value_or(HUGE_VAL)),
                areas_.measures()};
    }

private:
    void count(const Frame& frame, detail::Velocities velocities) {
        if (!sums_.inWindow(frame.time)) return;
        times_.push_back(frame.time);
        sums_.add(frame, velocities);
        if (crowding_) crowding_->add(frame, velocities);
        const auto cells =
            floor_ ? voronoiCells(frame.positions, *floor_) : std::vector<detail::VoronoiCell>();
        if (voronoi_) voronoi_->add(cells, velocities);
        areas_.add(frame, velocities, floor_ ? &cells : nullptr);
    }

    FieldOptions options_;
    detail::Kinematics kinematics_;
    detail::FieldSums sums_;
    std::optional<std::uint32_t> player_;
    Frame withoutPlayer_;
    std::optional<detail::Diagnostics> diagnostics_;
    std::optional<detail::Crowding> crowding_;
    std::optional<detail::TriangleMesh> floor_;  ///< where Voronoi cells are needed
    std::optional<detail::VoronoiSums> voronoi_;
    detail::LineCounter lines_{RunRecord()};
    detail::AreaWatcher areas_{{}};
    std::vector<double> times_;
};

FieldAccumulator::FieldAccumulator(const Region& floor, const FieldOptions& options, double frameInterval,
                                   const std::vector<std::optional<double>>& exitTimes) {
    checkFieldOptions(options, floor);
    if (options.diagnostics) refuseDiagnostics();
    sums_ = std::make_unique<Sums>(floor, options, frameInterval, exitTimes, !floor.empty());
}

FieldAccumulator::FieldAccumulator(const RunRecord& record, const FieldOptions& options) {
    const Region floor = floorOf(record.scenario);
    checkFieldOptions(options, floor);
    if (options.diagnostics && record.source) refuseDiagnostics();
    FieldOptions complete = options;
    complete.speedWindow = options.speedWindow.value_or(kSpeedWindow);
    const bool walled = !record.source || record.source->hasFloor;
    sums_ = std::make_unique<Sums>(floor, complete, record.frameInterval, exitTimesOf(record), walled);
    sums_->knowRun(record, floor, walled);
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

Measures FieldAccumulator::measures() const {
    return sums_->measures();
}

}  // namespace throng
