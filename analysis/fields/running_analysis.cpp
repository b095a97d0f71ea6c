#include "analysis/fields/running_analysis.hpp"

#include <format>

#include "analysis/fields/accumulator.hpp"
#include "core/phrase.hpp"

namespace throng::detail {

RunningAnalysis::RunningAnalysis(const Region& floor, const FieldOptions& options, double frameInterval,
                                 bool walled)
    : options_(options),
      kinematics_(framesEachWay(options.speedWindow.value_or(0), frameInterval)),
      sums_(floor, options, frameInterval) {
    if (!options.crowding && !options.voronoi) return;
    Grid grid = sums_.grid();
    if (options.crowding) {
        Eigen::ArrayXd walkable(grid.cells.size());
        for (Eigen::Index i = 0; i < walkable.size(); ++i)
            walkable[i] = sums_.at(sums_.slotOf(grid.cells[i])).walkableFraction;
        crowding_.emplace(grid, walkable, walled, options, frameInterval);
    }
    if (!options.voronoi) return;
    if (!walled)
        throw errorAt(Setting::Floor, "Voronoi cells need the floor, which these trajectories lack",
                      Problem::Kind::Unset);
    floor_.emplace(floor);
    voronoi_.emplace(std::move(grid));
}

RunningAnalysis RunningAnalysis::of(const RunRecord& record, FieldOptions options) {
    const Region floor = floorOf(record.scenario);
    checkFieldOptions(options, floor);
    options.speedWindow = options.speedWindow.value_or(kSpeedWindow);
    const bool walled = !record.source || record.source->hasFloor;
    RunningAnalysis analysis(floor, options, record.frameInterval, walled);
    const std::vector<MeasurementArea>& areas = record.scenario.gauges.areas;
    if (walled && !analysis.floor_ && !areas.empty()) analysis.floor_.emplace(floor);
    analysis.areas_ = AreaWatcher(areas);
    return analysis;
}

void RunningAnalysis::add(const Frame& frame) {
    kinematics_.add(frame, std::bind_front(&RunningAnalysis::count, this));
}

void RunningAnalysis::count(const Frame& frame, Velocities velocities) {
    if (!isInWindow(frame.time, options_)) return;
    times_.push_back(frame.time);
    sums_.add(frame, velocities);
    if (crowding_) crowding_->add(frame, velocities);
    const auto cells = floor_ ? voronoiCells(frame.positions, *floor_) : std::vector<VoronoiCell>();
    if (voronoi_) voronoi_->add(cells, velocities);
    areas_.add(frame, velocities, floor_ ? &cells : nullptr);
}

Fields RunningAnalysis::finish(Hindsight& hindsight) {
    kinematics_.finish(std::bind_front(&RunningAnalysis::count, this));
    if (sums_.window().frames == 0)
        throw errorAt(Phrase(Setting::WindowStart) + ", " + Setting::WindowEnd,
                      "no frame lies in this time window");
    const auto sumsAt = [&](const Grid::Cell& cell) {
        CellSums sums = sums_.at(sums_.slotOf(cell));
        hindsight.exitTimeSums.settle(cell, sums);
        return sums;
    };
    Fields fields = tabulate(sumsAt, sums_.grid(), sums_.window());
    if (hindsight.diagnostics) hindsight.diagnostics->fill(fields);
    if (voronoi_) voronoi_->fill(fields);
    if (crowding_) crowding_->fill(fields);
    return fields;
}

Measures RunningAnalysis::measures(const Hindsight& hindsight) const {
    return {times_,
            hindsight.lines.measures(options_.from.value_or(-HUGE_VAL), options_.to.value_or(HUGE_VAL)),
            areas_.measures()};
}

void checkWindowStart(const FieldOptions& options, const RunRecord& record, std::size_t frames) {
    if (frames == 0) throw InputError("", "the history holds no frames: its run was cut off at the start");
    const double end = record.startTime() + static_cast<double>(frames - 1) * record.frameInterval;
    if (const double from = options.from.value_or(0); from > end + kTimeTolerance)
        throw errorAt(Setting::WindowStart,
                      std::format("{} s is after the last frame, at {:.1f} s", from, end));
}

}  // namespace throng::detail
