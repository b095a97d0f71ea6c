#include "core/navigation/building.hpp"

#include <algorithm>
#include <queue>
#include <utility>

#include "core/navigation/stair_law.hpp"

namespace throng::detail {

/// Dijkstra's algorithm over the portals, from the destination backwards.
class Building::Planner {
public:
    Planner(const Building& building, double radius, const Destination& destination,
            const SetUpOptions& options)
        : building_(building),
          scenario_(*building.scenario_),
          portals_(building.portals_),
          radius_(radius),
          destination_(destination),
          options_(options),
          leadingTo_(building.surfaces()),
          onward_(portals_.size(), kUnreachable),
          itinerary_{std::vector<std::vector<Leg>>(building.surfaces()),
                     std::vector<int>(portals_.size(), kNoExit)} {
        for (int portal = 0; std::cmp_less(portal, portals_.size()); ++portal) {
            if (mayPass(portal)) leadingTo_[portals_[portals_[portal].arrival].surface].push_back(portal);
        }
    }

    Itinerary plan() {
        addLastLegs();
        while (!queue_.empty()) {
            const auto [onward, portal] = queue_.top();
            queue_.pop();
            if (onward != onward_[portal]) continue;
            Leg leg = building_.legTo(portal, radius_, destination_.goal.shutDoors, optionsForNextMap());
            leg.onward = onward;
            add(portals_[portal].surface, leg);
        }
        return std::move(itinerary_);
    }

private:
    static constexpr double kUsualSpeed = 1.34;  // m/s; turns seconds into metres of level floor

    [[nodiscard]] bool mayPass(int number) const {
        const Portal& portal = portals_[number];
        const Means means = destination_.means;
        if (portal.kind == Portal::Kind::Exit) return false;
        if (portal.kind == Portal::Kind::LiftDoor)
            return portal.arrival != number && means != Means::Stairs && means != Means::Ramps;
        const Flight& flight = scenario_.stairs[portal.owner];
        if (flight.kind == Flight::Kind::Escalator &&
            portal.upward != (flight.direction == Flight::Direction::Up))
            return false;
        if (portal.kind == Portal::Kind::OffFlight) return true;
        const bool onWheels = means == Means::Lifts || means == Means::Ramps;
        return (!onWheels || flight.kind == Flight::Kind::Ramp) &&
               !std::ranges::binary_search(destination_.goal.shutDoors,
                                           static_cast<int>(scenario_.doors.size()) + portal.owner);
    }

    /// What passing costs beyond the metres in plan.
    [[nodiscard]] double extraOf(const Portal& portal) const {
        constexpr double kReluctance = 1000;
        if (portal.kind == Portal::Kind::OffFlight) return 0;
        if (portal.kind == Portal::Kind::LiftDoor) {
            const Lift& lift = scenario_.lifts[portal.owner];
            return kUsualSpeed * 2 *
                   (tripTime(lift, building_.heightOf(portal)) + lift.openingTime + lift.closingTime);
        }
        const Flight& flight = scenario_.stairs[portal.owner];
        const FlightShape& shape = building_.shapeOf(portal.owner);
        const double factor = flight.kind == Flight::Kind::Escalator
                                  ? flight.speed * cosineOfSlope(shape) / kUsualSpeed
                                  : gaitOn(flight, shape, portal.upward).speedFactor;
        const bool shunned = destination_.means == Means::LiftsFirst && flight.kind != Flight::Kind::Ramp;
        return shape.run() * std::max(0.0, (shunned ? kReluctance : 1) / factor - 1);
    }

    /// In a building, progress is the share of the portals that are settled.
    [[nodiscard]] SetUpOptions optionsForNextMap() const {
        if (!building_.hasLevels()) return options_;
        if (options_.stop.stop_requested()) throw SetUpStopped();
        if (options_.onProgress)
            options_.onProgress(static_cast<double>(itinerary_.order.size()) /
                                static_cast<double>(portals_.size()));
        return {.stop = options_.stop};
    }

    void addLastLegs() {
        const Goal& goal = destination_.goal;
        std::vector<std::vector<int>> exitsOn(building_.surfaces());
        for (const int exit : goal.exits) exitsOn[portals_[exit].surface].push_back(exit);
        for (int surface = 0; std::cmp_less(surface, exitsOn.size()); ++surface) {
            if (destination_.eachExit && !goal.spot) {
                for (const int exit : exitsOn[surface])
                    add(surface, building_.legTo(exit, radius_, goal.shutDoors, optionsForNextMap()));
            } else if (goal.spot ? surface == destination_.spotSurface
                                 : !exitsOn[surface].empty() || !building_.hasLevels()) {
                const Goal own{exitsOn[surface], goal.spot, building_.doorsAmong(surface, goal.shutDoors)};
                add(surface, {&building_.routerOf(surface).routes(radius_, own, optionsForNextMap())});
            }
        }
    }

    void add(int surface, const Leg& leg) {
        itinerary_.legs[surface].push_back(leg);
        if (leg.portal != kNoExit) itinerary_.order.push_back(leg.portal);
        for (const int number : leadingTo_[surface]) {
            const Portal& portal = portals_[number];
            if (onward_[number] <= leg.onward) continue;
            const auto outset = setOut({&leg, 1}, portals_[portal.arrival].sill(), portal.arrival);
            if (!outset || outset->effort + extraOf(portal) >= onward_[number]) continue;
            onward_[number] = outset->effort + extraOf(portal);
            itinerary_.next[number] = leg.map->waypoints()[outset->waypoint].exit;
            queue_.emplace(onward_[number], number);
        }
    }

    const Building& building_;
    const Scenario& scenario_;
    const std::vector<Portal>& portals_;
    double radius_;
    const Destination& destination_;
    const SetUpOptions& options_;
    std::vector<std::vector<int>> leadingTo_;  ///< by surface, the portals that may be passed to get there
    std::vector<double> onward_;               ///< by portal
    Itinerary itinerary_;
    std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> queue_;
};

Building::Building(const Scenario& scenario, double reach) : scenario_(&scenario) {
    BuildingPlan plan = makeBuildingPlan(scenario, reach);
    if (!scenario.levels.empty()) whole_.emplace(joinPlans(scenario, plan));
    for (Plan& surface : plan.surfaces)
        origins_.push_back(routers_.emplace_back(std::move(surface)).plan().origin);
    doorsOn_ = std::move(plan.doorsOn);
    portals_ = std::move(plan.portals);
    for (const Flight& flight : scenario.stairs) shapes_.emplace_back(scenario, flight);
}

double Building::elevationAt(std::size_t surface, const Point& point) const {
    const std::vector<Level>& levels = scenario_->levels;
    return surface < levels.size() ? levels[surface].elevation
                                   : shapes_[surface - levels.size()].elevationAt(point);
}

double Building::heightOf(const Portal& liftDoor) const {
    return std::abs(scenario_->levels[liftDoor.surface].elevation -
                    scenario_->levels[portals_[liftDoor.arrival].surface].elevation);
}

std::vector<int> Building::doorsAmong(std::size_t surface, const std::vector<int>& doors) const {
    std::vector<int> own;
    for (int i = 0; !doors.empty() && std::cmp_less(i, doorsOn_[surface].size()); ++i) {
        if (std::ranges::binary_search(doors, doorsOn_[surface][i])) own.push_back(i);
    }
    return own;
}

Leg Building::legTo(int portal, double radius, const std::vector<int>& shutDoors,
                    const SetUpOptions& options) const {
    const int surface = portals_[portal].surface;
    return {&routers_[surface].routes(
                radius, {.exits = {portal}, .shutDoors = doorsAmong(surface, shutDoors)}, options),
            portal};
}

const Itinerary& Building::itinerary(double radius, const Destination& destination,
                                     const SetUpOptions& options) const {
    const Goal& goal = destination.goal;
    const Point spot = goal.spot.value_or(Point::Constant(kUnreachable));
    auto key = std::tuple(clearanceFor(radius), goal.exits, spot.x(), spot.y(), goal.shutDoors,
                          destination.means, destination.eachExit);
    const std::scoped_lock lock(mutex_);
    if (const auto known = itineraries_.find(key); known != itineraries_.end()) return known->second;
    return itineraries_.emplace(std::move(key), Planner(*this, radius, destination, options).plan())
        .first->second;
}

}  // namespace throng::detail
