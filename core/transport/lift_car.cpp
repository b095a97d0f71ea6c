#include "core/transport/lift_car.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/assertion.hpp"
#include "core/navigation/stair_law.hpp"

namespace throng::detail {
namespace {

constexpr double kOnTime = 1e-9;

/// How far a car has come, so many seconds before the end of its motion over `metres`.
double metresCovered(const Lift& lift, double metres, double secondsLeft) {
    const double duration = tripTime(lift, metres) - lift.tripDelay;
    const double rampUp = std::min(lift.speed / lift.acceleration, duration / 2);
    const double time = std::clamp(duration - secondsLeft, 0.0, duration);
    const auto fromRest = [&](double seconds) {
        const double speeding = std::min(seconds, rampUp);
        return lift.acceleration * speeding * (seconds - speeding / 2);
    };
    return time <= duration / 2 ? fromRest(time) : metres - fromRest(duration - time);
}

}  // namespace

LiftCar::LiftCar(const Scenario& scenario, const Building& building, int door)
    : scenario_(&scenario),
      building_(&building),
      lift_(&scenario.lifts[building.portals()[door].owner]),
      discharge_(door),
      door_(door),
      cameFrom_(door),
      freePlaces_(static_cast<int>(lift_->capacity)) {}

double LiftCar::elevationOf(int door) const {
    return scenario_->levels[building_->portals()[door].surface].elevation;
}

double LiftCar::elevation(double time) const {
    if (state_ != State::Travelling) return elevationOf(door_);
    const double rise = elevationOf(door_) - elevationOf(cameFrom_);
    return elevationOf(cameFrom_) +
           std::copysign(metresCovered(*lift_, std::abs(rise), readyAt_ - lift_->tripDelay / 2 - time), rise);
}

/// Rows across the car, each the other way round, so that moving up is one short step.
Point LiftCar::placeOf(std::size_t rank) const {
    constexpr double kPitch = 0.42;
    const Portal& portal = building_->portals()[discharge_];
    const Point& origin = building_->originOf(portal.surface);
    if (rank == 0 && state_ == State::Unloading) return origin + portal.sill();
    const auto columns = static_cast<std::size_t>(
        std::max(length(portal.line) / kPitch, std::sqrt(static_cast<double>(lift_->capacity))));
    const std::size_t row = rank / columns;
    const double aside = static_cast<double>(rank % columns) - static_cast<double>(columns - 1) / 2;
    const Point along = direction(portal.line);
    return origin + portal.sill() +
           kPitch * ((row % 2 == 0 ? aside : -aside) * along -
                     (static_cast<double>(row) + 0.6) * leftNormal(along));
}

void LiftCar::advance(double time, double timeStep) {
    if (state_ == State::Closing && readyAt_ <= time + kOnTime) state_ = State::Idle;
    if (state_ == State::Travelling && readyAt_ <= time + kOnTime) {
        state_ = State::Opening;
        readyAt_ += lift_->openingTime;
    }
    if (state_ == State::Opening && readyAt_ <= time + kOnTime)
        state_ = door_ == discharge_ ? State::Unloading : State::Loading;
    for (std::size_t i = 0; i < riders_.size(); ++i) {
        Rider& rider = riders_[i];
        const Point place = placeOf(riders_.size() - 1 - i);
        const Point way = place - rider.position;
        const double stride = rider.speed * timeStep;
        rider.position = way.norm() <= stride ? place : Point(rider.position + stride * way.normalized());
        rider.walked += std::min(stride, way.norm());
    }
}

void LiftCar::leaveFor(int door, double time) {
    THRONG_ASSERT(state_ == State::Idle);
    cameFrom_ = std::exchange(door_, door);
    state_ = State::Travelling;
    readyAt_ =
        std::max(readyAt_, time) +
        (door_ == cameFrom_ ? 0 : tripTime(*lift_, std::abs(elevationOf(door_) - elevationOf(cameFrom_))));
}

void LiftCar::close(double time) {
    state_ = State::Closing;
    readyAt_ = std::max(readyAt_, time) + lift_->closingTime;
}

void LiftCar::board(const Rider& rider, double time) {
    THRONG_ASSERT(state_ == State::Loading && rider.places <= freePlaces_);
    riders_.push_back(rider);
    freePlaces_ -= rider.places;
    readyAt_ = std::max(readyAt_ + lift_->transferTime, time);
}

bool LiftCar::hasSomeoneToAlight(double time) const {
    return state_ == State::Unloading && readyAt_ + lift_->transferTime <= time + kOnTime &&
           riders_.back().position == placeOf(0);
}

Rider LiftCar::alight(double time) {
    Rider rider = riders_.back();
    riders_.pop_back();
    freePlaces_ += rider.places;
    readyAt_ = std::max(readyAt_ + lift_->transferTime, time);
    if (riders_.empty()) close(readyAt_);
    return rider;
}

}  // namespace throng::detail
