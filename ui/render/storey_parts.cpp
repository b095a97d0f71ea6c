#include "ui/render/storey_parts.hpp"

#include <algorithm>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/scenario/flight_shape.hpp"

namespace throng::render {
namespace {

using detail::FlightShape;
using detail::Shape;

constexpr double kSeamReach = 0.06;  // a flight's line may lie a little off the floor's edge
constexpr double kHalfRail = 0.005;

void append(Region& region, const Region& more) {
    region.insert(region.end(), more.begin(), more.end());
}

/// Where flights meet a level.
Region seamsOn(const Scenario& scenario, std::size_t level) {
    Region seams;
    for (const Flight& flight : scenario.stairs) {
        for (const LevelLine* end : {&flight.bottom, &flight.top}) {
            if (detail::isOnLevel(scenario, end->level, level) && end->line.from != end->line.to)
                append(seams, detail::bandAlong({end->line.from, end->line.to}, 2 * kSeamReach));
        }
    }
    return seams;
}

void addLevel(const Scenario& scenario, std::size_t level, bool isStorey, StoreyParts& parts) {
    Scenario flat = detail::scenarioOfLevel(scenario, level);
    const Region footprints = detail::footprintsOn(scenario, level);
    const Region floor =
        Shape(floorOf(flat)).minus(Shape(footprints)).offset(-kHalfRail / 5).offset(kHalfRail / 5).region();
    const Region seams = seamsOn(scenario, level);
    if (!floor.empty())
        std::ranges::move(Shape(detail::edges(floor)).minus(Shape(seams)).lines(),
                          std::back_inserter(parts.walls));
    append(parts.floor, floor);
    parts.places.push_back(scenario.levels[level].name);
    if (level == 0) parts.places.emplace_back();
    if (!isStorey) return;
    parts.level = std::move(flat);
    append(parts.footprints, footprints);
}

PlanDrawing::FlightMark markOf(const Scenario& scenario, const Flight& flight, std::size_t level) {
    const auto bottom = detail::findLevel(scenario, flight.bottom.level);
    const auto top = detail::findLevel(scenario, flight.top.level);
    const auto heightOf = [&](std::size_t index) { return scenario.levels[index].elevation; };
    return {.flight = flight,
            .outline = FlightShape(flight).outline(),
            .rise = bottom && top ? heightOf(*top) - heightOf(*bottom) : 0,
            .leadsUp = bottom && heightOf(*bottom) >= heightOf(level),
            .meetsLevel = bottom == level || top == level};
}

}  // namespace

StoreyParts partsOfLevel(const Scenario& scenario, std::size_t level) {
    StoreyParts parts;
    addLevel(scenario, level, true, parts);
    return parts;
}

StoreyParts partsOf(const Scenario& scenario, const detail::Storey& storey) {
    StoreyParts parts = partsOfLevel(scenario, storey.level);
    for (const std::uint32_t surface : storey.surfaces) {
        if (surface != storey.level && surface < scenario.levels.size())
            addLevel(scenario, surface, false, parts);
    }

    Region rails;
    for (std::size_t i = 0; i < scenario.stairs.size(); ++i) {
        const Flight& flight = scenario.stairs[i];
        PlanDrawing::FlightMark mark = markOf(scenario, flight, storey.level);
        const bool listed = std::ranges::count(storey.surfaces, detail::surfaceOfFlight(scenario, i)) > 0;
        if (!listed && !mark.meetsLevel) continue;
        mark.covered = !listed && mark.leadsUp && mark.rise > 0 && storey.surfaces.size() > 1;
        if (listed) parts.places.push_back(flight.name);
        if (!mark.covered && FlightShape(flight).isConvex()) {
            parts.floor.push_back({mark.outline});
            for (const Polyline& side :
                 {Polyline{mark.outline[0], mark.outline[3]}, Polyline{mark.outline[1], mark.outline[2]}}) {
                parts.walls.push_back(side);
                append(rails, detail::bandAlong(side, 2 * kHalfRail));
            }
        }
        parts.flights.push_back(std::move(mark));
    }
    append(parts.footprints, rails);
    parts.floor = Shape(parts.floor).minus(Shape(rails)).region();
    return parts;
}

}  // namespace throng::render
