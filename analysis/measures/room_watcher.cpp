#include "analysis/measures/room_watcher.hpp"

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/navigation/tree_search.hpp"

namespace throng::detail {

template <typename Visit>
void RoomWatcher::forRoomsAt(const Point& position, const Visit& visit) const {
    anyInTree(
        tree_, [&](const Box& box) { return box.contains(position); },
        [&](int room) {
            if (encloses(outlines_[room], position)) visit(room);
            return false;
        });
}

RoomWatcher::RoomWatcher(const RunRecord& record, const Plan& plan) : record_(&record) {
    if (record.scenario.rooms.empty()) return;
    const Shape floor(translated(plan.rooms, plan.origin));
    std::vector<int> indices;
    std::vector<Box> boxes;
    for (const auto& [name, region, level] : record.scenario.rooms) {
        const Shape shape(region);
        indices.push_back(static_cast<int>(indices.size()));
        boxes.push_back(bounds(region));
        outlines_.push_back(edges(shape.region()));
        measures_.push_back({.name = name, .size = area(shape.intersected(floor).region()), .cleared = 0});
    }
    tree_.init(indices.begin(), indices.end(), boxes.begin(), boxes.end());
    for (const Person& person : record.people) {
        if (!record.scenario.crowds.at(person.crowd).rate)
            forRoomsAt(person.start, [&](int room) { ++measures_[room].peopleAtStart; });
    }
}

void RoomWatcher::add(const Frame& frame) {
    staying_.assign(measures_.size(), false);
    for (std::size_t i = 0; i < frame.ids.size() && !measures_.empty(); ++i) {
        const std::optional<Departure>& departure = record_->people.at(frame.ids[i]).departure;
        const double gone =
            std::min(frame.time + record_->frameInterval, departure ? departure->time : HUGE_VAL);
        forRoomsAt(frame.positions[i], [&](int room) {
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
