#pragma once

#include "analysis/measures/door_counter.hpp"
#include "analysis/measures/room_watcher.hpp"
#include "analysis/measures/storey_watcher.hpp"

namespace throng::detail {

/// They look at the whole run, whatever the time window of the fields.
struct DoorsAndRooms {
    explicit DoorsAndRooms(const RunRecord& record)
        : building(makeBuildingPlan(record.scenario, kLookRound)),
          doors(record, building),
          rooms(record, building),
          storeys(record) {}

    void add(const Frame& frame) {
        doors.add(frame);
        rooms.add(frame);
        storeys.add(frame);
    }

    void addTo(Measures& measures) const {
        measures.doors = doors.measures();
        measures.rooms = rooms.measures();
        measures.storeys = storeys.measures();
    }

    /// Metres; more than anyone walks from one frame to the next.
    static constexpr double kLookRound = 1.25;

    BuildingPlan building;
    DoorCounter doors;
    RoomWatcher rooms;
    StoreyWatcher storeys;
};

}  // namespace throng::detail
