#include "core/behaviour/portal_loads.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "core/navigation/stair_law.hpp"

namespace throng::detail {

PortalLoads::PortalLoads(const Scenario& scenario, const Building& building, double doorFlow)
    : exits_(static_cast<int>(building.whole().plan().exitWidths.size())),
      capacities_(building.portals().size()),
      loads_(capacities_.size()) {
    for (const Threshold& threshold : building.whole().plan().thresholds)
        capacities_[threshold.exit] += length(threshold.segment);
    const std::vector<Exit> exits = exitsOf(scenario);
    for (std::size_t number = 0; number < capacities_.size(); ++number) {
        const Portal& portal = building.portals()[number];
        double& capacity = capacities_[number];
        capacity *= doorFlow;
        if (portal.kind == Portal::Kind::Exit) {
            capacity = std::min(capacity, exits[number].flowLimit.value_or(HUGE_VAL));
        } else if (portal.isSeam()) {
            const Gait gait = gaitOn(scenario.stairs[portal.owner], building.shapeOf(portal.owner),
                                     portal.upward, scenario.model);
            capacity = portal.flowLimit.value_or(capacity * gait.spacingFactor);
        } else {
            const Lift& lift = scenario.lifts[portal.owner];
            capacity = static_cast<double>(lift.capacity) / roundTripTime(lift, building.heightOf(portal));
        }
    }
}

void PortalLoads::count(const Crowd& crowd, const Journeys& journeys, const PathFollower& follower) {
    std::unordered_map<const Itinerary*, std::vector<int>> heads;
    for (int i = 0; i < crowd.size; ++i) {
        const Course& course = crowd.course(i);
        const Itinerary* itinerary = journeys.itineraryOf(crowd.id[i]);
        if (itinerary == nullptr || course.stage != Course::Stage::Walking || course.exit == kNoExitYet)
            continue;
        ++heads.try_emplace(itinerary, loads_.size()).first->second[follower.waypointOf(course).exit];
    }
    std::ranges::fill(loads_, 0);
    // NOLINTNEXTLINE(*-pointer-iteration-order): sums of whole numbers do not depend on it
    for (auto& [itinerary, own] : heads) {
        for (const int portal : std::views::reverse(itinerary->order)) {
            if (portal >= exits_ && itinerary->next[portal] != kNoExit)
                own[itinerary->next[portal]] += own[portal];
        }
        std::ranges::transform(loads_, own, loads_.begin(), std::plus());
    }
}

double PortalLoads::secondsBeyond(const Itinerary& itinerary, int portal) const {
    double seconds = 0;
    for (int next = itinerary.next[portal]; next != kNoExit; next = itinerary.next[next])
        seconds = std::max(seconds, (loads_[next] - loads_[portal]) / capacities_[next]);
    return seconds;
}

}  // namespace throng::detail
