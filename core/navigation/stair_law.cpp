#include "core/navigation/stair_law.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

#include "core/scenario/model_table.hpp"

namespace throng::detail {
namespace {

// The usual stair, to which Weidmann's speeds are taken to belong.
constexpr double kUsualRiser = 0.178;
constexpr double kUsualTread = 0.279;

constexpr double kBoundaryLayers = 0.3;  // metres of a stair's width, both sides together

double usualSpacingOf(const ModelChoice& model) {
    const ModelParameters parameters = readParameters(model);
    if (const auto* foresight = std::get_if<ForesightParameters>(&parameters)) return foresight->stairSpacing;
    const auto* headway = std::get_if<HeadwayParameters>(&parameters);
    return (headway != nullptr ? headway->habits : Habits()).stairSpacing;
}

Gait gaitOnStair(const Flight& flight, const FlightShape& shape, bool upward, const ModelChoice& model) {
    const double treadOverRiser =
        flight.riser && flight.tread ? *flight.tread / *flight.riser : shape.run() / shape.rise;
    const double ease = std::sqrt(treadOverRiser * kUsualRiser / kUsualTread);
    const double inPlan = upward ? Stair().upFactor : Stair().downFactor;
    const double alongSlope =
        std::min(1.0, ease * inPlan * std::hypot(kUsualRiser, kUsualTread) / kUsualTread);
    const double usual = usualSpacingOf(model) * std::max(0.5, 1 - kBoundaryLayers / shape.width());
    return {alongSlope * cosineOfSlope(shape),
            std::min(std::max(1.0, usual), usual * ease * inPlan / Stair().downFactor)};
}

/// Tobler's hiking function, but never faster than on the level.
Gait gaitOnRamp(double gradient) {
    const double factor = std::min(1.0, std::exp(-3.5 * (std::abs(gradient + 0.05) - 0.05)));
    return {factor, factor};
}

}  // namespace

Gait gaitOn(const Flight& flight, const FlightShape& shape, bool upward, const ModelChoice& model) {
    constexpr double kStanding = 10;
    if (flight.kind == Flight::Kind::Stair) return gaitOnStair(flight, shape, upward, model);
    if (flight.kind == Flight::Kind::Ramp) return gaitOnRamp((upward ? 1 : -1) * shape.rise / shape.run());
    return {.spacingFactor = kStanding};
}

int roomOn(const Flight& flight, const FlightShape& shape) {
    constexpr double kStandstill = 1 / 0.266;  // persons/m², at which the handbook's speed is zero
    return flight.kind == Flight::Kind::Stair
               ? static_cast<int>(std::ceil(kStandstill * area(shape.footprint())))
               : INT_MAX;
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
