#include "analysis/fields/accumulator.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "analysis/fields/running_analysis.hpp"
#include "core/geometry/planar.hpp"
#include "core/phrase.hpp"
#include "core/scenario/limits.hpp"

namespace throng {
namespace {

[[noreturn]] void refuseDiagnostics() {
    throw detail::errorAt(Setting::Diagnostics,
                          "overlap, time stuck and lattice order need the bodies of a simulated run");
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
    detail::RunningAnalysis running;
    detail::Hindsight hindsight;
    std::optional<std::uint32_t> player;
    Frame spare;
};

FieldAccumulator::FieldAccumulator(const Region& floor, const FieldOptions& options, double frameInterval,
                                   const std::vector<std::optional<double>>& exitTimes) {
    checkFieldOptions(options, floor);
    if (options.diagnostics) refuseDiagnostics();
    sums_ = std::make_unique<Sums>(detail::RunningAnalysis(floor, options, frameInterval, !floor.empty()),
                                   detail::Hindsight(options, exitTimes));
}

FieldAccumulator::FieldAccumulator(const RunRecord& record, const FieldOptions& options) {
    if (options.diagnostics && record.source) refuseDiagnostics();
    auto running = detail::RunningAnalysis::of(record, options);
    sums_ = std::make_unique<Sums>(std::move(running), detail::Hindsight(record, options),
                                   detail::playerOf(record));
}

FieldAccumulator::~FieldAccumulator() = default;

void FieldAccumulator::add(const Frame& frame) {
    const Frame& others = detail::withoutPlayer(sums_->player, frame, sums_->spare);
    sums_->hindsight.add(others);
    sums_->running.add(others);
}

Fields FieldAccumulator::finish() {
    return sums_->running.finish(sums_->hindsight);
}

Fields FieldAccumulator::soFar() const {
    Sums copy = *sums_;
    return copy.running.finish(copy.hindsight);
}

Measures FieldAccumulator::measures() const {
    return sums_->running.measures(sums_->hindsight);
}

}  // namespace throng
