#include "core/navigation/stair_law.hpp"

#include <algorithm>
#include <cmath>

namespace throng::detail {
namespace {

// The usual stair, to which Weidmann's speeds are taken to belong.
constexpr double kUsualRiser = 0.178;
constexpr double kUsualTread = 0.279;

constexpr double kBoundaryLayers = 0.3;  // metres of a stair's width, both sides together
constexpr double kUsualSpacing = 1.1;    // fitted, so that the design set passes the handbook's flow

Gait gaitOnStair(const Flight& flight, const FlightShape& shape, bool upward) {
    const double treadOverRiser =
        flight.riser && flight.tread ? *flight.tread / *flight.riser : shape.run() / shape.rise;
    const double ease = std::sqrt(treadOverRiser * kUsualRiser / kUsualTread);
    const double inPlan = upward ? Stair().upFactor : Stair().downFactor;
    const double alongSlope =
        std::min(1.0, ease * inPlan * std::hypot(kUsualRiser, kUsualTread) / kUsualTread);
    const double effectiveShare = std::max(0.5, 1 - kBoundaryLayers / shape.width());
    return {alongSlope * cosineOfSlope(shape),
            std::min(1.0, kUsualSpacing * ease * inPlan / Stair().downFactor * effectiveShare)};
}

/// Tobler's hiking function, but never faster than on the level.
Gait gaitOnRamp(double gradient) {
    const double factor = std::min(1.0, std::exp(-3.5 * (std::abs(gradient + 0.05) - 0.05)));
    return {factor, factor};
}

}  // namespace

Gait gaitOn(const Flight& flight, const FlightShape& shape, bool upward) {
    constexpr double kStanding = 10;
    if (flight.kind == Flight::Kind::Stair) return gaitOnStair(flight, shape, upward);
    if (flight.kind == Flight::Kind::Ramp) return gaitOnRamp((upward ? 1 : -1) * shape.rise / shape.run());
    return {.spacingFactor = kStanding};
}

double cosineOfSlope(const FlightShape& shape) {
    return shape.run() / std::hypot(shape.run(), shape.rise);
}

double escalatorCapacity(const Flight& flight, double width) {
    return width * 6000 / 3600 * std::pow(flight.speed / 0.5, 0.77);
}

double tripTime(const Lift& lift, double metres) {
    const double rampUp = lift.speed / lift.acceleration;
    return lift.tripDelay + (metres >= lift.speed * rampUp ? metres / lift.speed + rampUp
                                                           : 2 * std::sqrt(metres / lift.acceleration));
}

double roundTripTime(const Lift& lift, double metres) {
    return 2 * (tripTime(lift, metres) + lift.openingTime + lift.closingTime +
                static_cast<double>(lift.capacity) * lift.transferTime);
}

}  // namespace throng::detail
