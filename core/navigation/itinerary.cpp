#include "core/navigation/itinerary.hpp"

namespace throng::detail {

std::optional<Outset> setOut(std::span<const Leg> legs, const Point& from, int barred) {
    std::optional<Outset> best;
    for (const Leg& leg : legs) {
        if (best && leg.onward >= best->effort) break;
        if (barred != kNoExit && leg.portal == barred) continue;
        const RouteMap& map = *leg.map;
        Point start = from;
        auto waypoint = map.search(start);
        if (!waypoint && map.plan().isInBuilding()) {
            start = map.stepClear(from);
            if (start != from && map.isOpenBetween(from, start)) waypoint = map.search(start);
        }
        if (!waypoint) continue;
        const double effort = map.effortVia(map.waypoints()[*waypoint], start) + leg.onward;
        if (!best || effort < best->effort) best = {&leg, *waypoint, start, effort};
    }
    return best;
}

}  // namespace throng::detail
