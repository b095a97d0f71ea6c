#pragma once

#include <unordered_map>
#include <vector>

#include "core/navigation/router.hpp"

namespace throng::detail {

/// Counts who is bound through each doorway or narrow on the floor that passes no more than an exit does.
class InnerQueues {
public:
    /// A route, by its first waypoint and its start.
    struct Way {
        const RouteMap* map;
        int waypoint;
        Point from;
    };

    /// Flows are in persons per second, and `doorFlow` is that of a metre's width. `router` must outlive
    /// this.
    InnerQueues(const Router& router, const std::vector<Door>& doors, double doorFlow,
                double greatestExitFlow);

    /// Forgets the earlier count.
    void count(const std::vector<Way>& ways);

    void join(const Way& way);
    void leave(const Way& way);

    /// The longest wait behind those who are nearer to a bottleneck, with the free walk from there to the
    /// exit.
    double secondsOn(const Way& way, double speed);

private:
    struct Crossing {
        int bottleneck;
        double beyond;  ///< metres from there to the exit
    };
    using Crossings = std::vector<Crossing>;

    void extend(Crossings& crossings, const Waypoint& to, const Point& from) const;
    const Crossings& crossingsFrom(const RouteMap& map, int waypoint);

    /// Calls `visit(queue, metres to it, crossing)`.
    template <typename Visit>
    void forEachQueue(const Way& way, const Visit& visit);

    std::vector<Segment> lines_;
    std::vector<double> flows_;
    StripIndex strips_;
    std::vector<std::vector<double>> queues_;  ///< by bottleneck, how far from it each is, in rising order
    std::unordered_map<const Waypoint*, Crossings> known_;
    Crossings ahead_;
};

}  // namespace throng::detail
