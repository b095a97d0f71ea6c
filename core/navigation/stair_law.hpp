#pragma once

#include "core/scenario/flight_shape.hpp"

// How people move between levels, whatever the model. docs/buildings.md has the formulas and their sources.

namespace throng::detail {

struct Gait {
    double speedFactor = 1;    ///< the speed in plan, as a share of the free speed on the level
    double spacingFactor = 1;  ///< the time gap kept on the level, over that kept here
};

/// Of a stair or ramp. On an escalator people stand, and keep no more than their distance.
Gait gaitOn(const Flight& flight, const FlightShape& shape, bool upward, const ModelChoice& model = {});

/// The most people who stand on a flight at once, going one way.
int roomOn(const Flight& flight, const FlightShape& shape);

/// Turns a speed along the slope into one in plan.
double cosineOfSlope(const FlightShape& shape);

/// The persons per second who step onto so many metres of an escalator's width.
double escalatorCapacity(const Flight& flight, double width);

/// The seconds from closed doors to the moment they start to open, this many metres higher or lower.
double tripTime(const Lift& lift, double metres);

/// The seconds to fetch a full car from that far, and to empty it.
double roundTripTime(const Lift& lift, double metres);

}  // namespace throng::detail
