#pragma once

#include <array>

#include "core/crowd/crowd.hpp"
#include "core/navigation/building.hpp"

namespace throng::detail {

/// Counts who is on each flight, going each way. People do not pack on steps as they do on the level, so they
/// wait in front of a flight that is full.
class FlightRoom {
public:
    /// `building` must outlive this.
    FlightRoom(const Scenario& scenario, const Building& building, std::size_t people);

    /// For each person who has come through this seam.
    void notePassage(int id, int cameBy);

    /// Counts the trapped no longer, before they pass any seam. They step aside, and nobody must wait for
    /// them.
    void discountTrapped(const Crowd& crowd);

    /// How many are on a flight who go the way of those who pass this seam, and how many the other way.
    [[nodiscard]] int goersAt(const Portal& seam) const {
        return ways_[seam.owner][seam.upward ? 1 : 0].people;
    }
    [[nodiscard]] int oncomersAt(const Portal& seam) const {
        return ways_[seam.owner][seam.upward ? 0 : 1].people;
    }

    /// Of someone on a level.
    [[nodiscard]] bool keepsWaiting(const Crowd& crowd, int i) const {
        return anyFull_[crowd.surface(i)] > 0 && standsAtFullFlight(crowd, i);
    }

    /// How many can stand on the flight of a seam.
    [[nodiscard]] int roomAt(const Portal& seam) const { return ways_[seam.owner][0].room; }

private:
    /// One way along a flight.
    struct Way {
        int room = 0;
        int entry = 0;  ///< the level at which it begins
        int people = 0;
    };

    void count(Way& way, int change);
    [[nodiscard]] bool standsAtFullFlight(const Crowd& crowd, int i) const;

    const Building* building_;
    std::vector<std::array<Way, 2>> ways_;     ///< by flight, down and up
    std::vector<int> anyFull_;                 ///< by level, how many of those that begin there
    std::vector<std::uint8_t> enteredUpward_;  ///< by id; someone may turn back
    std::vector<bool> discounted_;             ///< by id
};

}  // namespace throng::detail
