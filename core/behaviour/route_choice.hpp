#pragma once

#include <unordered_map>

#include "core/behaviour/congestion.hpp"
#include "core/behaviour/inner_queues.hpp"
#include "core/behaviour/journeys.hpp"
#include "core/scenario/model_parameters.hpp"
#include "core/scenario/random.hpp"

namespace throng::detail {

/// Lets people leave the shortest route for a quicker one: round a jam, or for `quickest` to another exit.
class RouteChoice {
public:
    /// Seconds between calls of `reconsider`.
    static constexpr double kInterval = 0.5;

    /// All must outlive this.
    RouteChoice(const Router& router, const Doors& doors, const Journeys& journeys, PathFollower& follower,
                const Habits& habits, const Scenario& scenario);

    /// A few people at a time, and one after the other, so that a queue does not move over as one.
    void reconsider(Crowd& crowd, std::span<const Body> bodies, const Random& random);

private:
    struct Option {
        const RouteMap* map = nullptr;
        int waypoint = 0;
        double seconds = 0;
    };

    struct Chooser {
        int id = 0;
        Point position;
        double speed = 0;
        bool quickest = false;
    };

    void countQueues(const Crowd& crowd);
    void joinQueue(const Waypoint& waypoint, const Point& from, float people);
    [[nodiscard]] double effortTo(const Waypoint& waypoint, const Point& from) const;
    double effortBeyond(const RouteMap& map, int waypoint);
    double secondsVia(const RouteMap& map, int waypoint, const Chooser& chooser);
    void tryDetours(const Option& present, const Chooser& chooser, Option& best);
    void tryOtherExits(const Option& present, const Chooser& chooser, Option& best);
    void choose(Course& course, const Chooser& chooser);

    const Router* router_;
    const Doors* doors_;
    const Journeys* journeys_;
    PathFollower* follower_;
    Habits habits_;
    Congestion congestion_;
    std::vector<std::uint8_t> changes_;  ///< by id: of route, by their own choice
    std::vector<double> capacities_;     ///< of the exits, in persons per second
    Eigen::ArrayXXf queues_;  ///< at (metres, exit), how many are bound for it and nearer than that
    std::optional<InnerQueues> innerQueues_;               ///< if anyone takes the quickest exit
    std::unordered_map<const Waypoint*, double> efforts_;  ///< from there to the exit, for this round
};

}  // namespace throng::detail
