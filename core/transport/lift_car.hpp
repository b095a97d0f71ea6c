#pragma once

#include <vector>

#include "core/navigation/building.hpp"

namespace throng::detail {

/// How many of a car's places a wheelchair takes.
inline constexpr int kWheelchairPlaces = 4;

/// Someone in a lift, in the scenario's coordinates.
struct Rider {
    std::uint32_t id = 0;
    Point position = Point::Zero();
    double speed = 0;
    double walked = 0;
    int places = 1;
};

/// One lift's car: where it is, what its doors do, and who is in it. It keeps exact times, so that the length
/// of a step adds nothing to a trip.
class LiftCar {
public:
    enum class State : std::uint8_t { Idle, Travelling, Opening, Loading, Unloading, Closing };

    /// `door` is the portal on the discharge level. All must outlive this.
    LiftCar(const Scenario& scenario, const Building& building, int door);

    [[nodiscard]] const Lift& lift() const { return *lift_; }
    [[nodiscard]] State state() const { return state_; }
    [[nodiscard]] int door() const { return door_; }  ///< where it is, or is going
    [[nodiscard]] int dischargeDoor() const { return discharge_; }
    [[nodiscard]] int freePlaces() const { return freePlaces_; }
    [[nodiscard]] const std::vector<Rider>& riders() const { return riders_; }
    [[nodiscard]] double elevation(double time) const;
    [[nodiscard]] double elevationOf(int door) const;

    /// When the present state ends, or for open doors when the last person had got through.
    [[nodiscard]] double readyAt() const { return readyAt_; }

    /// Whether it is on its way to fetch people at this door, or open there.
    [[nodiscard]] bool serves(int door) const {
        return door == door_ && state_ != State::Idle && state_ != State::Closing;
    }

    /// Goes through the states that end by themselves, and lets the riders move up.
    void advance(double time, double timeStep);

    /// These take effect at `time`, or else once the car is ready.
    void leaveFor(int door, double time);
    void close(double time);

    void board(const Rider& rider, double time);

    /// Whether the last of the riders stands in the open door, and may step out now.
    [[nodiscard]] bool hasSomeoneToAlight(double time) const;
    Rider alight(double time);

private:
    /// Where the rider stands who is so many from the door.
    [[nodiscard]] Point placeOf(std::size_t rank) const;

    const Scenario* scenario_;
    const Building* building_;
    const Lift* lift_;
    int discharge_;
    int door_;
    int cameFrom_;
    State state_ = State::Idle;
    double readyAt_ = 0;
    int freePlaces_;
    std::vector<Rider> riders_;  ///< the last in is the first out
};

}  // namespace throng::detail
