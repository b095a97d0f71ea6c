#pragma once

#include "core/navigation/waypoints.hpp"

namespace throng::detail {

/// The waypoints of a plan for bodies of one clearance. They are found once, and serve every goal.
class Roadmap {
public:
    /// `plan` and `sight` must outlive this.
    Roadmap(const Plan& plan, const Sight& sight, double clearance, const SetUpOptions& options);

    [[nodiscard]] const Plan& plan() const { return *plan_; }
    [[nodiscard]] const Sight& sight() const { return *sight_; }
    [[nodiscard]] double clearance() const { return clearance_; }

    /// The goal's gates, and then all that a route to them may turn at.
    [[nodiscard]] std::vector<Waypoint> waypointsFor(const Goal& goal) const;

private:
    const Plan* plan_;
    const Sight* sight_;
    double clearance_;
    std::vector<Waypoint> gates_;                   ///< of all exits
    std::vector<std::vector<Waypoint>> doorsteps_;  ///< by gate
    std::vector<Waypoint> turns_;
    std::vector<Waypoint> zoneTurns_;
};

}  // namespace throng::detail
