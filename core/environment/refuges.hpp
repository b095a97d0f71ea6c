#pragma once

#include <vector>

#include "core/navigation/building.hpp"

namespace throng::detail {

/// A refuge on its level's plan.
struct Shelter {
    int surface = 0;
    std::vector<Segment> outline;
    std::vector<Point> places;  ///< the most central first
    std::size_t capacity = 0;
};

/// Throws InputError for a refuge that has no room for its capacity.
std::vector<Shelter> placeRefuges(const Scenario& scenario, const Building& building);

/// Who is bound for which refuge in one run, and which places are taken.
class Refuges {
public:
    static constexpr int kNone = -1;

    /// `shelters` must outlive this.
    Refuges(const std::vector<Shelter>& shelters, std::size_t people);

    [[nodiscard]] const std::vector<Shelter>& shelters() const { return *shelters_; }
    [[nodiscard]] int reservedFor(std::size_t id) const { return reserved_.empty() ? kNone : reserved_[id]; }

    /// False if it is full.
    bool reserve(std::size_t id, int refuge);
    void release(std::size_t id);

    /// The free place that is farthest from where someone has entered their refuge, so that it fills from the
    /// back.
    Point takePlace(std::size_t id, const Point& entry);

private:
    const std::vector<Shelter>* shelters_;
    std::vector<std::int16_t> reserved_;  ///< by id; empty without refuges
    std::vector<std::size_t> occupancy_;  ///< by refuge, with those on their way
    std::vector<std::vector<Point>> free_;
};

}  // namespace throng::detail
