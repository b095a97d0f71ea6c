#include "core/behaviour/flight_room.hpp"

#include "core/navigation/stair_law.hpp"
#include "core/scenario/levels.hpp"

namespace throng::detail {

FlightRoom::FlightRoom(const Scenario& scenario, const Building& building, std::size_t people)
    : building_(&building),
      anyFull_(building.surfaces()),
      enteredUpward_(scenario.stairs.empty() ? 0 : people),
      discounted_(enteredUpward_.size()) {
    for (const Flight& flight : scenario.stairs) {
        const int room = roomOn(flight, building.shapeOf(ways_.size()));
        ways_.push_back({{{room, static_cast<int>(levelIndex(scenario, flight.top.level))},
                          {room, static_cast<int>(levelIndex(scenario, flight.bottom.level))}}});
    }
}

void FlightRoom::notePassage(int id, int cameBy) {
    const Portal& passed = building_->portals()[building_->portals()[cameBy].arrival];
    const bool stepsOn = passed.kind == Portal::Kind::OntoFlight;
    if (stepsOn) enteredUpward_[id] = passed.upward ? 1 : 0;
    count(ways_[passed.owner][enteredUpward_[id]], stepsOn ? 1 : -1);
}

void FlightRoom::discountTrapped(const Crowd& crowd) {
    const std::size_t levels = building_->surfaces() - ways_.size();
    for (int i = 0; !ways_.empty() && i < crowd.size; ++i) {
        const std::size_t surface = crowd.surface(i);
        if (crowd.course(i).stage != Course::Stage::Trapped || discounted_[crowd.id[i]]) continue;
        discounted_[crowd.id[i]] = true;
        if (surface >= levels) count(ways_[surface - levels][enteredUpward_[crowd.id[i]]], -1);
    }
}

void FlightRoom::count(Way& way, int change) {
    const bool wasFull = way.people >= way.room;
    way.people += change;
    anyFull_[way.entry] += (way.people >= way.room ? 1 : 0) - (wasFull ? 1 : 0);
}

/// With oncomers, those who stood there would shut them in.
bool FlightRoom::standsAtFullFlight(const Crowd& crowd, int i) const {
    constexpr double kLastSteps = 0.3;  // metres
    if (crowd.course(i).exit < 0) return false;
    const Portal& portal = building_->portals()[crowd.course(i).exit];
    return portal.kind == Portal::Kind::OntoFlight && goersAt(portal) >= ways_[portal.owner][0].room &&
           oncomersAt(portal) == 0 && distance(portal.line, widened(crowd.motion.position(i))) < kLastSteps;
}

}  // namespace throng::detail
