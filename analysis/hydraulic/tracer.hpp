#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "analysis/hydraulic/elements.hpp"
#include "core/geometry/strip_index.hpp"

namespace throng::detail {

/// A walk before it is rounded.
struct Way {
    double level = 0;
    double slope = 0;
    double slopeTime = 0;

    [[nodiscard]] double time() const;
    [[nodiscard]] HydraulicWalk asShown() const;

    Way operator+(const Way& other) const {
        return {level + other.level, slope + other.slope, slopeTime + other.slopeTime};
    }
    Way operator-(const Way& other) const {
        return {level - other.level, slope - other.slope, slopeTime - other.slopeTime};
    }
};

/// A route, as the elements along it.
struct TracedRoute {
    struct Pass {
        int element = 0;
        Way before;
    };

    void append(const TracedRoute& next);

    std::vector<Pass> passes;
    Way whole;
    bool takesLift = false;  ///< and is traced no farther
};

/// Follows shortest routes through a building.
class RouteTracer {
public:
    /// All must outlive this.
    RouteTracer(const Scenario& scenario, const Building& building, const HydraulicNetwork& network);

    /// Nothing if there is no way.
    std::optional<TracedRoute> trace(const Itinerary& itinerary, std::size_t surface, const Point& from);

private:
    /// A portal, and which of the lanes across it.
    using Lane = std::pair<int, int>;

    /// The part of a route that lies on one surface.
    struct Stretch {
        TracedRoute route;
        std::optional<Lane> arrival;  ///< on the next
    };

    [[nodiscard]] Stretch follow(const Outset& outset, std::size_t surface, const Point& from) const;
    void walk(const Segment& line, std::size_t surface, TracedRoute& route) const;
    const std::optional<Stretch>& onwardFrom(const Itinerary& itinerary, const Lane& lane);

    const Scenario* scenario_;
    const Building* building_;
    const HydraulicNetwork* network_;
    std::vector<StripIndex> gates_;  ///< by surface

    /// Most people of a tower share most of their way.
    std::map<std::pair<const Itinerary*, Lane>, std::optional<Stretch>> known_;
};

}  // namespace throng::detail
