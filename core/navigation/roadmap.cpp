#include "core/navigation/roadmap.hpp"

#include <algorithm>

namespace throng::detail {

Roadmap::Roadmap(const Plan& plan, const Sight& sight, double clearance, const SetUpOptions& options)
    : plan_(&plan),
      sight_(&sight),
      clearance_(clearance),
      turns_(findTurningPoints(plan, sight, clearance, options)) {
    if (!plan.terrain.isEven()) zoneTurns_ = findZoneTurns(plan, sight, clearance);
    Goal all;
    for (const Threshold& threshold : plan.thresholds) all.exits.push_back(threshold.exit);
    std::ranges::sort(all.exits);
    gates_ = findGates(plan, sight, clearance, all);
    for (const Waypoint& gate : gates_) doorsteps_.push_back(findDoorsteps(plan, sight, clearance, gate));
}

std::vector<Waypoint> Roadmap::waypointsFor(const Goal& goal) const {
    std::vector<Waypoint> waypoints =
        goal.spot ? findGates(*plan_, *sight_, clearance_, goal) : std::vector<Waypoint>();
    std::vector<Waypoint> doorsteps;
    for (std::size_t i = 0; i < gates_.size() && !goal.spot; ++i) {
        if (!std::ranges::binary_search(goal.exits, gates_[i].exit)) continue;
        waypoints.push_back(gates_[i]);
        doorsteps.insert(doorsteps.end(), doorsteps_[i].begin(), doorsteps_[i].end());
    }
    waypoints.insert(waypoints.end(), turns_.begin(), turns_.end());
    waypoints.insert(waypoints.end(), doorsteps.begin(), doorsteps.end());
    if (goal.byTime) waypoints.insert(waypoints.end(), zoneTurns_.begin(), zoneTurns_.end());
    return waypoints;
}

}  // namespace throng::detail
