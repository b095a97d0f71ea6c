#include "core/behaviour/flight_room.hpp"

#include "core/navigation/stair_law.hpp"
#include "core/scenario/levels.hpp"

namespace throng::detail {

FlightRoom::FlightRoom(const Scenario& scenario, const Building& building, std::size_t people)
    : building_(&building),
      anyFull_(building.surfaces()),
      enteredUpward_(scenario.stairs.empty() ? 0 : people) {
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
    Way& way = ways_[passed.owner][enteredUpward_[id]];
    const bool wasFull = way.room <= 0;
    way.room += stepsOn ? -1 : 1;
    anyFull_[way.entry] += (way.room <= 0 ? 1 : 0) - (wasFull ? 1 : 0);
}

bool FlightRoom::standsAtFullFlight(const Crowd& crowd, int i) const {
    constexpr double kLastSteps = 0.3;  // metres
    if (crowd.course(i).exit < 0) return false;
    const Portal& portal = building_->portals()[crowd.course(i).exit];
    return portal.kind == Portal::Kind::OntoFlight && ways_[portal.owner][portal.upward ? 1 : 0].room <= 0 &&
           distance(portal.line, widened(crowd.motion.position(i))) < kLastSteps;
}

}  // namespace throng::detail
