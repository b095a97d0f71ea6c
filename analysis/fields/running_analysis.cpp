#include "analysis/fields/running_analysis.hpp"

#include <format>

#include "analysis/fields/accumulator.hpp"
#include "analysis/grid/surfaces.hpp"
#include "core/phrase.hpp"
#include "core/scenario/levels.hpp"

namespace throng::detail {

RunningAnalysis::RunningAnalysis(const FieldOptions& options, double frameInterval, std::size_t surfaces)
    : options_(options),
      kinematics_(framesEachWay(options.speedWindow.value_or(0), frameInterval)),
      splitter_(surfaces) {}

RunningAnalysis::RunningAnalysis(const Region& floor, const FieldOptions& options, double frameInterval,
                                 bool walled)
    : RunningAnalysis(options, frameInterval, 0) {
    surfaces_.emplace_back(floor, options, frameInterval, walled, std::vector<MeasurementArea>());
}

RunningAnalysis RunningAnalysis::of(const RunRecord& record, FieldOptions options) {
    const Scenario& scenario = record.scenario;
    const std::vector<Region> floors = floorsOf(scenario);
    checkFieldOptions(options, allFloors(floors));
    options.speedWindow = options.speedWindow.value_or(kSpeedWindow);
    RunningAnalysis analysis(options, record.frameInterval, surfacesWithFields(scenario));
    analysis.surfaceNames_ = surfaceNamesOf(scenario);
    analysis.surfaceNames_.resize(surfacesWithFields(scenario));
    for (const Region& floor : floors) {
        std::vector<MeasurementArea> areas;
        for (const std::size_t index : analysis.areasOn_.emplace_back(
                 indicesOn(scenario, scenario.gauges.areas, analysis.surfaces_.size())))
            areas.push_back(scenario.gauges.areas[index]);
        analysis.surfaces_.emplace_back(floor, options, record.frameInterval,
                                        !record.source || record.source->hasFloor, areas);
    }
    return analysis;
}

void RunningAnalysis::add(const Frame& frame) {
    kinematics_.add(frame, std::bind_front(&RunningAnalysis::count, this));
}

void RunningAnalysis::count(const Frame& frame, Velocities velocities) {
    if (!isInWindow(frame.time, options_)) return;
    times_.push_back(frame.time);
    splitter_.forEachPart(frame, velocities, [&](std::size_t surface, const Frame& part, Velocities own) {
        surfaces_[surface].add(part, own);
    });
}

Fields RunningAnalysis::finish(Hindsight& hindsight) {
    kinematics_.finish(std::bind_front(&RunningAnalysis::count, this));
    if (times_.empty())
        throw errorAt(Phrase(Setting::WindowStart) + ", " + Setting::WindowEnd,
                      "no frame lies in this time window");
    if (surfaceNames_.empty()) return surfaces_.front().fields(hindsight, 0);
    std::vector<Fields> parts;
    parts.reserve(surfaces_.size());
    for (SurfaceSums& surface : surfaces_) parts.push_back(surface.fields(hindsight, parts.size()));
    return stacked(parts, surfaceNames_);
}

Measures RunningAnalysis::measures(const Hindsight& hindsight) const {
    Measures measures{
        times_, hindsight.lines.measures(options_.from.value_or(-HUGE_VAL), options_.to.value_or(HUGE_VAL))};
    for (std::size_t level = 0; level < areasOn_.size(); ++level) {
        auto index = areasOn_[level].begin();
        for (AreaMeasure& measure : surfaces_[level].areas()) {
            measures.areas.resize(std::max(measures.areas.size(), *index + 1));
            measures.areas[*index++] = std::move(measure);
        }
    }
    return measures;
}

Region allFloors(const std::vector<Region>& floors) {
    Region all;
    for (const Region& floor : floors) all.insert(all.end(), floor.begin(), floor.end());
    return all;
}

void checkWindowStart(const FieldOptions& options, const RunRecord& record, std::size_t frames) {
    if (frames == 0) throw InputError("", "the history holds no frames: its run was cut off at the start");
    const double end = record.startTime() + static_cast<double>(frames - 1) * record.frameInterval;
    if (const double from = options.from.value_or(0); from > end + kTimeTolerance)
        throw errorAt(Setting::WindowStart,
                      std::format("{} s is after the last frame, at {:.1f} s", from, end));
}

}  // namespace throng::detail
