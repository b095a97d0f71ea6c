#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <tuple>

#include "core/navigation/building_plan.hpp"
#include "core/navigation/itinerary.hpp"
#include "core/navigation/router.hpp"
#include "core/scenario/flight_shape.hpp"

namespace throng::detail {

/// A scenario's surfaces, each with its router, and the itineraries over them. Like route maps, those are
/// made on first use and shared by all runs and threads.
class Building {
public:
    /// `scenario` must be valid, and outlive this. Throws InputError.
    Building(const Scenario& scenario, double reach);

    [[nodiscard]] bool hasLevels() const { return whole_.has_value(); }

    /// The plan and the walls of all surfaces together. With levels, it is not for routes.
    [[nodiscard]] const Router& whole() const { return whole_ ? *whole_ : routers_.front(); }

    [[nodiscard]] std::size_t surfaces() const { return routers_.size(); }
    [[nodiscard]] const Router& routerOf(std::size_t surface) const { return routers_[surface]; }

    /// What to add to a position on a surface to get the scenario's coordinates.
    [[nodiscard]] const Point& originOf(std::size_t surface) const { return origins_[surface]; }

    /// Underfoot, at a point in the scenario's coordinates.
    [[nodiscard]] double elevationAt(std::size_t surface, const Point& point) const;

    [[nodiscard]] const std::vector<Portal>& portals() const { return portals_; }
    [[nodiscard]] const FlightShape& shapeOf(std::size_t flight) const { return shapes_[flight]; }

    /// The metres between a lift's door and its discharge level.
    [[nodiscard]] double heightOf(const Portal& liftDoor) const;

    /// For bodies up to `radius`. Throws SetUpStopped.
    [[nodiscard]] const Itinerary& itinerary(double radius, const Destination& destination,
                                             const SetUpOptions& options = {}) const;

    /// The one leg to a portal from its own surface.
    [[nodiscard]] Leg legTo(int portal, double radius, const std::vector<int>& shutDoors,
                            const SetUpOptions& options = {}) const;

private:
    class Planner;

    /// By the surface's own numbers.
    [[nodiscard]] std::vector<int> doorsAmong(std::size_t surface, const std::vector<int>& doors) const;

    const Scenario* scenario_;
    std::deque<Router> routers_;
    std::optional<Router> whole_;
    std::vector<Point> origins_;
    std::vector<std::vector<int>> doorsOn_;
    std::vector<Portal> portals_;
    std::vector<FlightShape> shapes_;
    mutable std::mutex mutex_;
    mutable std::map<std::tuple<double, std::vector<int>, double, double, std::vector<int>, Means, bool>,
                     Itinerary>
        itineraries_;
};

}  // namespace throng::detail
