#pragma once

#include <unordered_map>
#include <vector>

#include "core/navigation/router.hpp"

namespace throng::detail {

/// Counts who is bound through each doorway or narrow on the floor that passes no more than an exit does.
class InnerQueues {
public:
    /// Someone's route, by its first waypoint.
    struct Way {
        const RouteMap* map;
        int waypoint;
        Point from;
        double speed;
    };

    /// Flows are in persons per second, and `doorFlow` is that of a metre's width. `router` must outlive
    /// this.
    InnerQueues(const Router& router, const std::vector<Door>& doors, double doorFlow,
                double greatestExitFlow);

    /// Forgets the earlier count.
    void count(const std::vector<Way>& ways);

    void join(const Way& way);
    void leave(const Way& way);

    /// The seconds to the exit, given those that the jams on the way suggest. They are no less than the wait
    /// behind all who would reach a bottleneck sooner, and in a queue no more than if one came last.
    double secondsOn(const Way& way, double byJams);

private:
    struct Crossing {
        int bottleneck;
        double beyond;  ///< metres from there to the exit
        double effort;  ///< of that way
    };
    using Crossings = std::vector<Crossing>;

    void extend(Crossings& crossings, const Waypoint& to, const Point& from) const;
    const Crossings& crossingsFrom(const RouteMap& map, int waypoint);

    /// Calls `visit(queue, seconds to it, crossing)`.
    template <typename Visit>
    void forEachQueue(const Way& way, const Visit& visit);

    const Terrain* terrain_;
    std::vector<Segment> lines_;
    std::vector<double> flows_;
    StripIndex strips_;
    std::vector<std::vector<double>> queues_;  ///< by bottleneck, when each would reach it, in rising order
    std::unordered_map<const Waypoint*, Crossings> known_;
    Crossings ahead_;
};

}  // namespace throng::detail
