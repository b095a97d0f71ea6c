#include "analysis/hydraulic/tracer.hpp"

#include "analysis/hydraulic/handbook.hpp"
#include "core/navigation/stair_law.hpp"

namespace throng::detail {
namespace {

int lanesAcross(const Portal& portal) {
    constexpr double kLaneWidth = 0.1;  // metres
    return static_cast<int>(std::ceil(length(portal.line) / kLaneWidth));
}

}  // namespace

double Way::time() const {
    return level / handbook::kLevelSpeed + slopeTime;
}

HydraulicWalk Way::asShown() const {
    using handbook::rounded;
    HydraulicWalk walk{rounded(std::max(0.0, level), 1), rounded(std::max(0.0, slope), 1)};
    if (walk.slope > 0) walk.slopeSpeed = rounded(slope / slopeTime, 3);
    walk.time =
        rounded(walk.level / handbook::kLevelSpeed + (walk.slope > 0 ? walk.slope / walk.slopeSpeed : 0), 1);
    return walk;
}

void TracedRoute::append(const TracedRoute& next) {
    for (const Pass& pass : next.passes) passes.push_back({pass.element, whole + pass.before});
    whole = whole + next.whole;
    takesLift = takesLift || next.takesLift;
}

RouteTracer::RouteTracer(const Scenario& scenario, const Building& building, const HydraulicNetwork& network)
    : scenario_(&scenario), building_(&building), network_(&network), gates_(network.gates.size()) {
    for (std::size_t surface = 0; surface < gates_.size(); ++surface) {
        std::vector<Segment> lines;
        for (const HydraulicNetwork::Gate& gate : network.gates[surface]) lines.push_back(gate.line);
        if (!lines.empty()) gates_[surface] = StripIndex(Lattice::fitting(lines), lines);
    }
}

void RouteTracer::walk(const Segment& line, std::size_t surface, TracedRoute& route) const {
    Way way{length(line)};
    if (building_->hasLevels() && surface >= scenario_->levels.size()) {
        const std::size_t flight = surface - scenario_->levels.size();
        const double metres = length(line) / cosineOfSlope(building_->shapeOf(flight));
        way = scenario_->stairs[flight].kind == Flight::Kind::Ramp
                  ? Way{metres}
                  : Way{0, metres, metres / network_->flightSpeeds[flight]};
    }
    if (length(line) > 0) {
        gates_[surface].forEachNear(line, Sight::kTolerance, [&](const StripIndex::Entry& entry) {
            const auto& [gate, element] = network_->gates[surface][entry.index];
            if (!meet(gate, line) ||
                std::ranges::count(route.passes, element, &TracedRoute::Pass::element) > 0)
                return;
            const double share = side(gate, line.from) / (side(gate, line.from) - side(gate, line.to));
            route.passes.push_back({element, route.whole + Way{share * way.level}});
        });
    }
    route.whole = route.whole + way;
}

RouteTracer::Stretch RouteTracer::follow(const Outset& outset, std::size_t surface, const Point& from) const {
    const RouteMap& map = *outset.leg->map;
    Stretch stretch;
    Point at = from;
    const auto goTo = [&](const Point& to) {
        walk({at, to}, surface, stretch.route);
        at = to;
    };
    goTo(outset.from);
    const Waypoint* waypoint = &map.waypoints()[outset.waypoint];
    for (; !waypoint->isGate(); waypoint = &map.waypoints()[waypoint->next]) goTo(waypoint->span.from);
    const Point end = closestPoint(waypoint->span, at);
    if (waypoint->threshold == Waypoint::kSpot) {
        goTo(end);
        return stretch;
    }
    // From the side, the way leads round the jamb, and so through any door that stands in the opening.
    if (!building_->routerOf(surface).sight().allows({{at, end}, map.clearance() / 2, waypoint->exit})) {
        const Segment& line = map.plan().thresholds[waypoint->threshold].segment;
        goTo(end + std::copysign(map.clearance(), side(line, at)) * leftNormal(direction(line)));
    }
    goTo(end);

    const Portal& portal = building_->portals()[waypoint->exit];
    TracedRoute& route = stretch.route;
    route.takesLift = portal.kind == Portal::Kind::LiftDoor;
    if (portal.kind == Portal::Kind::Exit) route.passes.push_back({portal.owner, route.whole});
    if (portal.kind == Portal::Kind::OntoFlight)
        route.passes.push_back({network_->firstFlight + portal.owner, route.whole});
    if (portal.isSeam()) {
        const Portal& beyond = building_->portals()[portal.arrival];
        const double share = (end + portal.shift - beyond.line.from).norm() / length(beyond.line);
        stretch.arrival = {portal.arrival,
                           std::min(lanesAcross(beyond) - 1, static_cast<int>(share * lanesAcross(beyond)))};
    }
    return stretch;
}

const std::optional<RouteTracer::Stretch>& RouteTracer::onwardFrom(const Itinerary& itinerary,
                                                                   const Lane& lane) {
    const auto [entry, isNew] = known_.try_emplace({&itinerary, lane});
    if (!isNew) return entry->second;
    const Portal& portal = building_->portals()[lane.first];
    // The itinerary was planned from the middle of the seam, so there is a way from there.
    for (const Point& from : {portal.sill((lane.second + 0.5) / lanesAcross(portal)), portal.sill()}) {
        if (const auto outset = setOut(itinerary.legs[portal.surface], from, lane.first)) {
            entry->second = follow(*outset, portal.surface, from);
            break;
        }
    }
    return entry->second;
}

std::optional<TracedRoute> RouteTracer::trace(const Itinerary& itinerary, std::size_t surface,
                                              const Point& from) {
    const auto outset = setOut(itinerary.legs[surface], from);
    if (!outset) return {};
    Stretch whole = follow(*outset, surface, from);
    for (std::size_t seams = 0; whole.arrival; ++seams) {
        const std::optional<Stretch>& next = onwardFrom(itinerary, *whole.arrival);
        if (!next || seams > building_->portals().size()) return {};
        whole.route.append(next->route);
        whole.arrival = next->arrival;
    }
    return std::move(whole.route);
}

}  // namespace throng::detail
