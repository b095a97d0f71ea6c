#include "analysis/study/place_watcher.hpp"

#include <algorithm>
#include <functional>

#include "analysis/measures/doors_and_rooms.hpp"
#include "core/scenario/levels.hpp"

namespace throng::study {

Site::Site(const Scenario& scenario)
    : building(detail::makeBuildingPlan(scenario, detail::DoorsAndRooms::kLookRound)),
      smoke(scenario.smoke.empty() ? nullptr : std::make_shared<const detail::Smoke>(scenario)) {
    if (scenario.gauges.areas.empty()) return;
    const std::vector<Region> floors = floorsOf(scenario);
    for (std::size_t level = 0; level < floors.size(); ++level) {
        const std::vector<std::size_t> indices = detail::indicesOn(scenario, scenario.gauges.areas, level);
        if (indices.empty()) continue;
        std::vector<MeasurementArea> areas;
        areas.reserve(indices.size());
        for (const std::size_t index : indices) areas.push_back(scenario.gauges.areas[index]);
        measured.push_back({level, indices, detail::TriangleMesh(floors[level]), detail::AreaWatcher(areas)});
    }
}

PlaceWatcher::PlaceWatcher(const RunRecord& record, const Site& site)
    : record_(&record),
      site_(&site),
      channels_(detail::channelsOf(record)),
      doors_(record, site.building, site.smoke),
      rooms_(record, site.building),
      lines_(record),
      kinematics_(detail::framesEachWay(detail::kSpeedWindow, record.frameInterval)),
      splitter_(detail::surfacesWithFields(record.scenario)) {
    for (const Site::Measured& level : site.measured) areas_.push_back(level.blank);
}

void PlaceWatcher::add(const Frame& frame) {
    constexpr std::size_t kFramesBehind = 2;
    spare_ = frame;
    spare_.time = std::round(frame.time / record_->frameInterval) * record_->frameInterval;
    for (Point& position : spare_.positions) {
        for (const int axis : {0, 1})
            position[axis] = channels_[axis].valueOf(channels_[axis].stepsOf(position[axis]));
    }
    pending_.push_back(std::move(spare_));
    if (pending_.size() > kFramesBehind) judgeOldest();
}

void PlaceWatcher::judgeOldest() {
    spare_ = std::move(pending_.front());
    pending_.pop_front();
    doors_.add(spare_);
    rooms_.add(spare_);
    lines_.learnDepartures(*record_, spare_);
    lines_.add(spare_);
    if (!areas_.empty()) kinematics_.add(spare_, std::bind_front(&PlaceWatcher::measureAreas, this));
}

void PlaceWatcher::measureAreas(const Frame& frame, detail::Velocities velocities) {
    splitter_.forEachPart(
        frame, velocities, [&](std::size_t surface, const Frame& part, detail::Velocities own) {
            const auto level = std::ranges::find(site_->measured, surface, &Site::Measured::level);
            if (level == site_->measured.end()) return;
            const std::vector<detail::VoronoiCell> cells = detail::voronoiCells(part.positions, level->floor);
            areas_[level - site_->measured.begin()].add(part, own, &cells);
        });
}

Measures PlaceWatcher::finish() {
    while (!pending_.empty()) judgeOldest();
    kinematics_.finish(std::bind_front(&PlaceWatcher::measureAreas, this));
    Measures measures{.lines = lines_.measures(-HUGE_VAL, HUGE_VAL),
                      .areas = std::vector<AreaMeasure>(record_->scenario.gauges.areas.size()),
                      .doors = doors_.measures(),
                      .rooms = rooms_.measures()};
    for (std::size_t level = 0; level < areas_.size(); ++level) {
        auto index = site_->measured[level].areas.begin();
        for (AreaMeasure& measure : areas_[level].measures()) measures.areas[*index++] = std::move(measure);
    }
    return measures;
}

}  // namespace throng::study
