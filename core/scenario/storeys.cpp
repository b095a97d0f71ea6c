// Groups levels and flights as people speak of them.

#include <algorithm>
#include <map>
#include <numeric>

#include "core/geometry/planar.hpp"
#include "core/scenario/flight_shape.hpp"
#include "core/scenario/levels.hpp"

namespace throng::detail {
namespace {

/// The flights at each level.
struct Joins {
    explicit Joins(const Scenario& scenario) : up(scenario.levels.size()), down(up), isLanding(up.size()) {
        constexpr double kLargestLanding = 30;  // m²
        constexpr double kLargestDoorstep = 6;  // m², at the foot of an outside stair
        for (std::size_t flight = 0; flight < scenario.stairs.size() && !up.empty(); ++flight) {
            const auto bottom = findLevel(scenario, scenario.stairs[flight].bottom.level);
            const auto top = findLevel(scenario, scenario.stairs[flight].top.level);
            if (!bottom || !top) continue;
            up[*bottom].push_back(flight);
            down[*top].push_back(flight);
        }
        if (up.empty()) return;
        for (std::size_t level = 0; level < up.size(); ++level)
            isLanding[level] = !up[level].empty() && !down[level].empty() &&
                               area(scenario.levels[level].walkable) < kLargestLanding;
        const auto ruleOut = [&](const auto& items) {
            for (const auto& item : items) isLanding[levelIndex(scenario, item.level)] = false;
        };
        for (const Exit& exit : scenario.exits) {
            const std::size_t level = levelIndex(scenario, exit.level);
            isLanding[level] = !up[level].empty() &&
                               area(scenario.levels[level].walkable) < kLargestDoorstep && up.size() > 2;
        }
        ruleOut(scenario.rooms);
        ruleOut(scenario.refuges);
        for (const Lift& lift : scenario.lifts) ruleOut(lift.stops);
        for (const CrowdSpec& crowd : scenario.crowds) {
            if (crowd.room.empty()) isLanding[levelIndex(scenario, crowd.level)] = false;
        }
    }

    std::vector<std::vector<std::size_t>> up;
    std::vector<std::vector<std::size_t>> down;
    std::vector<bool> isLanding;
};

Storey storeyAt(const Scenario& scenario, const Joins& joins, std::size_t level) {
    Storey storey{level, {static_cast<std::uint32_t>(level)}};
    std::vector<std::vector<Segment>> covered;
    for (std::size_t next = 0; next < storey.surfaces.size(); ++next) {
        if (storey.surfaces[next] >= scenario.levels.size()) continue;
        for (const std::size_t flight : joins.down[storey.surfaces[next]]) {
            storey.surfaces.push_back(surfaceOfFlight(scenario, flight));
            covered.push_back(edges(FlightShape(scenario.stairs[flight]).footprint()));
            const std::size_t below = levelIndex(scenario, scenario.stairs[flight].bottom.level);
            if (joins.isLanding[below] && std::ranges::count(storey.surfaces, below) == 0)
                storey.surfaces.push_back(below);
        }
    }
    for (const std::size_t flight : joins.up[level]) {
        const FlightShape shape(scenario.stairs[flight]);
        const Point middle = (pointAt(shape.bottom, 0.5) + pointAt(shape.top, 0.5)) / 2;
        if (std::ranges::none_of(covered, [&](const auto& outline) { return encloses(outline, middle); }))
            storey.surfaces.push_back(surfaceOfFlight(scenario, flight));
    }
    return storey;
}

bool lieTogether(const Region& one, const Region& other) {
    constexpr double kWithin = 1;
    if (bounds(one).exteriorDistance(bounds(other)) > kWithin) return false;
    const auto reaches = [](const Region& from, const std::vector<Segment>& outline) {
        return std::ranges::any_of(from.front().outline, [&](const Point& corner) {
            return encloses(outline, corner) || std::ranges::any_of(outline, [&](const Segment& edge) {
                       return distance(edge, corner) <= kWithin;
                   });
        });
    };
    return reaches(one, edges(other)) || reaches(other, edges(one));
}

/// For each flight, the first of those that it is grouped with.
std::vector<std::size_t> firstOfGroups(const Scenario& scenario) {
    const std::vector<Flight>& flights = scenario.stairs;
    std::vector<std::size_t> first(flights.size());
    std::iota(first.begin(), first.end(), 0);
    const auto join = [&](std::size_t one, std::size_t other) {
        const auto [low, high] = std::minmax({first[one], first[other]});
        if (low != high && flights[one].stairwell == flights[other].stairwell)
            std::ranges::replace(first, high, low);
    };
    const Joins joins(scenario);
    for (std::size_t level = 0; level < joins.up.size(); ++level) {
        if (!joins.isLanding[level] || joins.down[level].empty() || joins.up[level].empty()) continue;
        for (const std::size_t flight : joins.up[level]) join(flight, joins.down[level].front());
        for (const std::size_t flight : joins.down[level]) join(flight, joins.up[level].front());
    }
    std::vector<Region> footprints;
    for (std::size_t i = 0; i < flights.size(); ++i) {
        const Flight& flight = flights[i];
        footprints.push_back(FlightShape(flight).footprint());
        for (std::size_t k = 0; k < i; ++k) {
            if (first[k] == first[i]) continue;
            const bool sideBySide =
                flights[k].bottom.level == flight.bottom.level && flights[k].top.level == flight.top.level;
            if (!flight.stairwell.empty() ||
                (flights[k].kind == flight.kind && !sideBySide && lieTogether(footprints[k], footprints[i])))
                join(k, i);
        }
    }
    return first;
}

}  // namespace

std::vector<Storey> storeysOf(const Scenario& scenario) {
    const Joins joins(scenario);
    std::vector<Storey> storeys;
    for (std::size_t level = 0; level < scenario.levels.size(); ++level) {
        if (!joins.isLanding[level]) storeys.push_back(storeyAt(scenario, joins, level));
    }
    std::ranges::stable_sort(storeys, {},
                             [&](const Storey& storey) { return scenario.levels[storey.level].elevation; });
    return storeys;
}

std::vector<Stairwell> stairwellsOf(const Scenario& scenario) {
    std::map<std::size_t, std::vector<std::size_t>> groups;
    std::size_t flight = 0;
    for (const std::size_t first : firstOfGroups(scenario)) groups[first].push_back(flight++);
    std::vector<Stairwell> stairwells;
    for (auto& [first, flights] : groups) {
        const Flight& own = scenario.stairs[first];
        stairwells.push_back({own.stairwell.empty() ? own.name : own.stairwell, std::move(flights)});
    }
    return stairwells;
}

}  // namespace throng::detail
