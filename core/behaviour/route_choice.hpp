#pragma once

#include <unordered_map>

#include "core/behaviour/congestion.hpp"
#include "core/behaviour/inner_queues.hpp"
#include "core/behaviour/journeys.hpp"
#include "core/behaviour/portal_loads.hpp"
#include "core/scenario/model_parameters.hpp"
#include "core/scenario/random.hpp"

namespace throng::detail {

/// Lets people leave the shortest route for a quicker one: round a jam, or for `quickest` to another exit,
/// stair or lift.
class RouteChoice {
public:
    /// Seconds between calls of `reconsider`.
    static constexpr double kInterval = 0.5;

    /// All must outlive this.
    RouteChoice(const Building& building, const Doors& doors, Journeys& journeys, PathFollower& follower,
                const Habits& habits, const Scenario& scenario);

    /// A few people at a time, and one after the other, so that a queue does not move over as one.
    void reconsider(Crowd& crowd, std::span<const Body> bodies, const Random& random);

private:
    struct Option {
        const RouteMap* map = nullptr;
        int waypoint = 0;
        double seconds = 0;
        const Leg* leg = nullptr;  ///< if it is another of their itinerary
    };

    struct Chooser {
        int id = 0;
        Point position;
        double speed = 0;
        bool quickest = false;
        int surface = 0;
    };

    void countQueues(const Crowd& crowd);
    void joinQueue(const Waypoint& waypoint, const Point& from, float people);
    [[nodiscard]] double effortTo(const Waypoint& waypoint, const Point& from) const;
    double effortBeyond(const RouteMap& map, int waypoint);
    double secondsVia(const RouteMap& map, int waypoint, const Chooser& chooser);
    void tryDetours(const Option& present, const Chooser& chooser, Option& best);
    void tryOtherExits(const Option& present, const Chooser& chooser, Option& best);
    [[nodiscard]] double secondsBeyond(int portal, double onward, const Chooser& chooser) const;
    void tryOtherLegs(int present, const Chooser& chooser, Option& best);
    void choose(Crowd& crowd, int i, const Chooser& chooser);

    const Router* router_;
    const Doors* doors_;
    Journeys* journeys_;
    PathFollower* follower_;
    Habits habits_;
    Congestion congestion_;
    std::vector<std::uint8_t> changes_;  ///< by id: of route, by their own choice
    PortalLoads loads_;
    const std::vector<double>& capacities_ = loads_.capacities();
    int firstFlight_;         ///< among the surfaces
    Eigen::ArrayXXf queues_;  ///< at (metres, portal), how many are bound for it and nearer than that
    std::optional<InnerQueues> innerQueues_;               ///< if anyone takes the quickest exit
    std::unordered_map<const Waypoint*, double> efforts_;  ///< from there to the exit, for this round
};

}  // namespace throng::detail
