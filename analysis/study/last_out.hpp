#pragma once

#include <optional>
#include <string>

#include "core/history/record.hpp"

namespace throng::detail {
class DoorCounter;
}

namespace throng::study {

/// What sets the time of a run. Pieces store these numbers.
enum class Cause : std::uint8_t {
    Queue,         ///< at an exit, door, stair or lift
    UnnamedQueue,  ///< where the scenario has none of those
    PreTravel,
    Arrival,  ///< in a crowd with a rate
    Walk,
};

/// The last person to be out or in a refuge. The time of the run is their delay, queuing and moving.
struct LastOut {
    std::uint32_t person = 0;
    std::string crowd;
    std::string level;  ///< where they started; empty without levels
    std::string exit;   ///< or their refuge
    bool sheltered = false;
    double delay = 0;    ///< from the start of the run, so with detection and alarm
    double queuing = 0;  ///< anywhere on their way
    double moving = 0;   ///< the rest, with any ride in a lift

    Cause cause = Cause::Walk;
    std::size_t place = 0;       ///< of a Queue, in placesOf
    double stood = 0;            ///< the seconds for which that queue had stood when they passed
    Point spot = Point::Zero();  ///< where they got out of an UnnamedQueue
    std::string spotLevel;
};

/// Of a concluded run whose frames `doors` has seen. Nothing unless everyone is safe.
std::optional<LastOut> lastOutOf(const RunRecord& record, const detail::DoorCounter& doors);

}  // namespace throng::study
