#include "analysis/measures/room_watcher.hpp"

#include <span>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/navigation/tree_search.hpp"
#include "core/scenario/levels.hpp"

namespace throng::detail {

template <typename Visit>
void RoomWatcher::forRoomsAt(std::size_t level, const Point& position, const Visit& visit) const {
    if (level >= shifts_.size()) return;
    anyInTree(
        tree_, [place = Point(position + shifts_[level])](const Box& box) { return box.contains(place); },
        [&](int room) {
            if (levels_[room] == level && encloses(outlines_[room], position)) visit(room);
            return false;
        });
}

RoomWatcher::RoomWatcher(const RunRecord& record, const BuildingPlan& building) : record_(&record) {
    const Scenario& scenario = record.scenario;
    if (scenario.rooms.empty()) return;
    std::vector<Shape> floors;
    for (const Plan& plan :
         std::span(building.surfaces).first(std::max<std::size_t>(1, scenario.levels.size()))) {
        floors.emplace_back(translated(plan.rooms, plan.origin));
        shifts_.emplace_back(building.surfaces.front().origin - plan.origin);
    }
    std::vector<int> indices;
    std::vector<Box> boxes;
    for (const Space& room : scenario.rooms) {
        const Shape shape(room.area);
        const std::size_t level = levels_.emplace_back(levelIndex(scenario, room.level));
        indices.push_back(static_cast<int>(indices.size()));
        boxes.push_back(bounds(room.area).translated(shifts_[level]));
        outlines_.push_back(edges(shape.region()));
        measures_.push_back({.name = room.name,
                             .size = area(shape.intersected(floors[level]).region()),
                             .cleared = 0,
                             .level = levelName(scenario, level)});
    }
    tree_.init(indices.begin(), indices.end(), boxes.begin(), boxes.end());
    std::vector<std::size_t> starts;
    starts.reserve(scenario.crowds.size());
    for (const CrowdSpec& crowd : scenario.crowds) starts.push_back(levelIndex(scenario, crowd));
    for (const Person& person : record.people) {
        if (!scenario.crowds.at(person.crowd).rate)
            forRoomsAt(starts[person.crowd], person.start,
                       [&](int room) { ++measures_[room].peopleAtStart; });
    }
}

void RoomWatcher::add(const Frame& frame) {
    staying_.assign(measures_.size(), false);
    for (std::size_t i = 0; i < frame.ids.size() && !measures_.empty(); ++i) {
        const std::optional<Departure>& departure = record_->people.at(frame.ids[i]).departure;
        const double gone =
            std::min(frame.time + record_->frameInterval, departure ? departure->time : HUGE_VAL);
        forRoomsAt(frame.surfaces.empty() ? 0 : frame.surfaces[i], frame.positions[i], [&](int room) {
            measures_[room].cleared = std::max(measures_[room].cleared.value_or(0), gone);
            if (!departure) staying_[room] = true;
        });
    }
}

std::vector<RoomMeasure> RoomWatcher::measures() const {
    std::vector<RoomMeasure> measures = measures_;
    for (std::size_t room = 0; room < staying_.size(); ++room) {
        if (staying_[room]) measures[room].cleared.reset();
    }
    return measures;
}

}  // namespace throng::detail
