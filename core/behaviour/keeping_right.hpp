#pragma once

#include <optional>

#include "core/behaviour/flight_room.hpp"

// In counterflow, people keep to the right of a flight and leave the other side of its mouth free. Nobody can
// back off a flight, so without that two streams would lock on it.

namespace throng::detail {

/// The metres from the right end of a seam that are for those who pass it; nothing if nobody comes the other
/// way.
std::optional<double> ownSideOf(const Portal& seam, const FlightRoom& room);

/// For someone who is bound for this seam; nothing where their route will do.
std::optional<Vec> legKeepingRight(const Portal& seam, const Point& position, const FlightRoom& room);

/// Whether a flight with oncomers is too full to step onto. Nobody can back off it, so the two streams must
/// leave each other room to pass.
bool mustStayBack(const Portal& seam, const FlightRoom& room);

}  // namespace throng::detail
