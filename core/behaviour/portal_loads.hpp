#pragma once

#include "core/behaviour/journeys.hpp"

namespace throng::detail {

/// How many people have yet to pass each stair, lift and exit of a building, and how fast those let them
/// through.
class PortalLoads {
public:
    /// `doorFlow` is the persons per second that people expect of a metre's width.
    PortalLoads(const Scenario& scenario, const Building& building, double doorFlow);

    /// In persons per second, by portal.
    [[nodiscard]] const std::vector<double>& capacities() const { return capacities_; }

    /// Forgets the earlier count.
    void count(const Crowd& crowd, const Journeys& journeys, const PathFollower& follower);

    /// How long those take to get out of the way who join an itinerary beyond this portal.
    [[nodiscard]] double secondsBeyond(const Itinerary& itinerary, int portal) const;

private:
    int exits_;
    std::vector<double> capacities_;
    std::vector<int> loads_;
};

}  // namespace throng::detail
