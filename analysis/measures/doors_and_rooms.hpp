#pragma once

#include "analysis/measures/door_counter.hpp"
#include "analysis/measures/room_watcher.hpp"

namespace throng::detail {

/// They look at the whole run, whatever the time window of the fields.
struct DoorsAndRooms {
    explicit DoorsAndRooms(const RunRecord& record)
        : plan(makePlan(record.scenario)), doors(record, plan), rooms(record, plan) {}

    void add(const Frame& frame) {
        doors.add(frame);
        rooms.add(frame);
    }

    void addTo(Measures& measures) const {
        measures.doors = doors.measures();
        measures.rooms = rooms.measures();
    }

    Plan plan;
    DoorCounter doors;
    RoomWatcher rooms;
};

}  // namespace throng::detail
