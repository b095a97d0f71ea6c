#pragma once

#include "analysis/measures/measures.hpp"
#include "analysis/replay/time_series.hpp"

namespace throng::detail {

class DoorCounter;

/// Those who wait at one time for a door, an exit, one end of a stair or one stop of a lift.
struct Queue {
    Point place = Point::Zero();  ///< the middle of the opening
    std::uint32_t surface = 0;    ///< its level; 0 without levels
    std::size_t count = 0;
    Point side = Point::Zero();  ///< a unit vector to where most come from; zero at an exit that is an area
    std::size_t door = 0;        ///< an index into Measures::doors
};

/// The queues and passes of a simulated run at any time. A queue is as for DoorMeasure::maxQueue, so it holds
/// only those who pass in the end.
class DoorLog {
public:
    /// The counter must have had all frames of a run of `scenario`.
    DoorLog(const Scenario& scenario, const DoorCounter& counter);

    /// Takes a pass over the frames; nothing once `stop` is requested. Throws InputError.
    static std::optional<DoorLog> of(HistoryReader& history, const std::stop_token& stop = {});

    /// As in Measures.
    [[nodiscard]] const std::vector<DoorMeasure>& doors() const { return doors_; }

    /// Those that have anyone in them.
    [[nodiscard]] std::vector<Queue> queuesAt(double time) const;

    /// At both ends of a stair, or all stops of a lift, together.
    [[nodiscard]] TimeSeries queueOf(std::size_t door) const;

    /// How many have passed so far.
    [[nodiscard]] TimeSeries passesOf(std::size_t door) const;

private:
    struct Entrance {
        Queue queue;
        std::vector<double> joined;  ///< when each wait began, rising
        std::vector<double> left;    ///< and ended, likewise
    };

    std::vector<DoorMeasure> doors_;
    std::vector<std::vector<double>> passes_;  ///< by door, the times, rising
    std::vector<Entrance> entrances_;
};

}  // namespace throng::detail
