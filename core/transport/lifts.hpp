#pragma once

#include <functional>

#include "core/crowd/cell_index.hpp"
#include "core/history/record.hpp"
#include "core/transport/lift_car.hpp"

namespace throng::detail {

/// Sends the cars to where people wait, lets those in one by one, and puts them back into the crowd on the
/// discharge level. Reads courses and positions. Writes permits, and removes and appends people.
class Lifts {
public:
    /// Sets a person of the crowd on the way to a lift's door, unless that is far to walk. Returns whether it
    /// has.
    using Summon = std::function<bool(int person, int door)>;

    /// Both must outlive this.
    Lifts(const RunRecord& record, const Building& building, double timeStep);

    /// Before a step: the door of a car that loads opens for whoever is nearest.
    void grant(Crowd& crowd, const CellIndex& cells, double time);

    /// Takes in someone who has crossed a lift's door with its permit; false for anyone else.
    bool board(Crowd& crowd, int i, double time);

    /// After a step. Returns those whom it has appended to the crowd.
    Slice advance(Crowd& crowd, const CellIndex& cells, double time, const Summon& summon);

    [[nodiscard]] const std::vector<LiftCar>& cars() const { return cars_; }

    /// Of the riders who are due to get out.
    [[nodiscard]] std::vector<Body> wantedSpots(double time) const;

    /// Whether a car gets anywhere.
    [[nodiscard]] bool anyUnderWay() const;

private:
    /// Someone who is bound for a door, and near it.
    struct Waiter {
        double distance = 0;
        int person = 0;
        int places = 1;
    };

    [[nodiscard]] int placesOf(const Crowd& crowd, int i, const LiftCar& car) const;
    [[nodiscard]] LiftCar& carOf(int door) { return cars_[building_->portals()[door].owner]; }
    [[nodiscard]] std::vector<Waiter>& queueAt(int door) { return queues_[door - firstDoor_]; }
    [[nodiscard]] bool isCalled(int door);
    [[nodiscard]] Body nextToAlight(const LiftCar& car) const;

    void countQueues(const Crowd& crowd);
    bool fillUp(const Crowd& crowd, int door, const Summon& summon);
    void dispatch(const Crowd& crowd, LiftCar& car, double since, const Summon& summon);
    void letOut(Crowd& crowd, LiftCar& car, const CellIndex& cells, int firstNew, double time);

    const RunRecord* record_;
    const Building* building_;
    double timeStep_;
    int firstDoor_;
    std::vector<LiftCar> cars_;
    std::vector<std::vector<int>> doorsOf_;    ///< by lift, in its order of service
    std::vector<std::vector<int>> banks_;      ///< by door, those of other lifts beside it
    std::vector<std::vector<Waiter>> queues_;  ///< by door, the nearest first
    std::vector<int> holders_;                 ///< ids
    double counted_ = 0;                       ///< when the queues last were
};

}  // namespace throng::detail
