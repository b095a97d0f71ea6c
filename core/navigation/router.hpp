#pragma once

#include <map>
#include <mutex>
#include <tuple>

#include "core/navigation/route_map.hpp"

namespace throng::detail {

/// What routes keep between a body and the walls. Sizes are rounded up to whole centimetres, and 5 mm are
/// added because a gap of exactly one body's width wedges it.
double clearanceFor(double radius);

/// A plan with its route maps. Each map is made on first use and then shared by all runs and threads.
class Router {
public:
    explicit Router(Plan plan);

    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] const Sight& sight() const { return sight_; }

    /// For bodies up to `radius`. Throws SetUpStopped.
    [[nodiscard]] const RouteMap& routes(double radius, const Goal& goal,
                                         const SetUpOptions& options = {}) const {
        return mapFor(clearanceFor(radius), goal, options);
    }

    /// For the same bodies and doors, the quickest ways to these exits, or with none to the map's spot.
    [[nodiscard]] const RouteMap& quickestLike(const RouteMap& map, std::vector<int> exits,
                                               const SetUpOptions& options = {}) const {
        return mapFor(map.clearance(),
                      {std::move(exits), map.goal().spot, map.goal().shutDoors, !plan_.terrain.isEven()},
                      options);
    }

private:
    [[nodiscard]] const RouteMap& mapFor(double clearance, const Goal& goal,
                                         const SetUpOptions& options) const;
    [[nodiscard]] const Sight* barsWith(const std::vector<int>& shutDoors) const;

    Plan plan_;
    Sight sight_;
    mutable std::mutex mutex_;
    mutable std::map<double, Roadmap> roadmaps_;      ///< by clearance
    mutable std::map<std::vector<int>, Sight> bars_;  ///< by the doors that are shut
    mutable std::map<std::tuple<double, std::vector<int>, double, double, std::vector<int>, bool>, RouteMap>
        maps_;
};

}  // namespace throng::detail
