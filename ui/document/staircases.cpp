#include "ui/document/staircases.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/scenario/flight_shape.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/level_edits.hpp"
#include "ui/document/name_pool.hpp"
#include "ui/document/references.hpp"

namespace throng::gui {
namespace {

constexpr double kUsualRiser = 0.18;
constexpr double kUsualTread = 0.28;
constexpr double kBetweenFlights = 0.2;

Region wellOf(const Scenario& scenario, const Staircase& staircase) {
    if (staircase.landings.empty()) return {};
    std::vector<Segment> lines;
    for (const std::size_t flight : staircase.flights)
        lines.insert(lines.end(), {scenario.stairs[flight].bottom.line, scenario.stairs[flight].top.line});
    for (const std::size_t landing : staircase.landings)
        std::ranges::copy(detail::edges(scenario.levels[landing].walkable), std::back_inserter(lines));
    return detail::Shape(lines).convexHull().simplified(1e-4).region();
}

void openWell(Scenario& scenario, const Staircase& staircase) {
    const Region well = wellOf(scenario, staircase);
    for (const std::size_t storey : staircase.storeys) {
        std::vector<Region>& obstacles = scenario.levels[storey].obstacles;
        if (!well.empty() &&
            std::ranges::none_of(obstacles, [&](const Region& other) { return coincide(well, other); }))
            obstacles.push_back(well);
    }
}

/// Leaves the wells that other staircases share. Returns whether there was any.
bool closeWells(Scenario& scenario, const std::vector<Staircase>& closed) {
    std::vector<Staircase> others = staircasesOf(scenario);
    std::erase_if(others, [&](const Staircase& other) {
        return std::ranges::count(closed, other.flights, &Staircase::flights) > 0;
    });
    bool found = false;
    for (const Staircase& staircase : closed) {
        const Region well = wellOf(scenario, staircase);
        const auto isWell = [&](const Region& region) { return coincide(well, region); };
        for (const std::size_t storey : staircase.storeys) {
            std::vector<Region>& obstacles = scenario.levels[storey].obstacles;
            found = found || std::ranges::any_of(obstacles, isWell);
            const auto shares = [&](const Staircase& other) {
                return std::ranges::count(other.storeys, storey) > 0 && isWell(wellOf(scenario, other));
            };
            if (std::ranges::none_of(others, shares)) std::erase_if(obstacles, isWell);
        }
    }
    return found;
}

/// That of a flight over or under it, or else `own`.
std::string stairwellAt(const Scenario& scenario, const Flight& flight, const std::string& own) {
    const Point middle = bounds(detail::FlightShape(flight).footprint()).center();
    const auto found = std::ranges::find_if(scenario.stairs, [&](const Flight& other) {
        return Outline{.region = detail::FlightShape(other).footprint()}.contains(middle);
    });
    return found != scenario.stairs.end() ? found->stairwell : own;
}

/// "stair1" and so on, which no stairwell, flight or landing has begun its name with.
std::string freeStairName(const Scenario& scenario) {
    const NamePool names = NamePool::ofPlaces(scenario);
    for (int number = 1;; ++number) {
        std::string name = "stair" + std::to_string(number);
        if (names.isFree(name) && names.isFree(name + " lower") && names.isFree(name + " upper") &&
            names.isFree(name + " landing") &&
            std::ranges::count(scenario.stairs, name, &Flight::stairwell) == 0)
            return name;
    }
}

/// By level, the flights that begin or end on it.
std::vector<std::vector<std::size_t>> flightsByLevel(const Scenario& scenario) {
    std::vector<std::vector<std::size_t>> flights(std::max<std::size_t>(1, scenario.levels.size()));
    for (std::size_t i = 0; i < scenario.stairs.size(); ++i) {
        for (const LevelLine* end : {&scenario.stairs[i].bottom, &scenario.stairs[i].top}) {
            if (const auto level = detail::findLevel(scenario, end->level)) flights[*level].push_back(i);
        }
    }
    return flights;
}

/// A deeper landing takes its room as a hole in the floor. Where that was open floor, the well will do.
void closeHolesAt(const Region& well, Level& level, const Level& before, std::size_t oldWell) {
    constexpr double kNegligible = 1e-4;  // m²
    detail::Shape open(before.walkable);
    for (std::size_t i = 0; i < before.obstacles.size(); ++i) {
        if (i != oldWell) open = open.minus(detail::Shape(before.obstacles[i]));
    }
    for (Polygon& part : level.walkable) {
        std::erase_if(part.holes, [&](const Ring& ring) {
            const Region hole{{ring}};
            return bounds(hole).intersects(bounds(well)) &&
                   area(detail::Shape(hole).minus(open).region()) < kNegligible;
        });
    }
}

void addOnce(std::vector<std::size_t>& list, std::size_t value) {
    if (std::ranges::count(list, value) == 0) list.push_back(value);
}

}  // namespace

bool coincide(const Region& a, const Region& b) {
    constexpr double kSlack = 0.002;
    return !a.empty() && !b.empty() && (bounds(a).min() - bounds(b).min()).norm() < kSlack &&
           (bounds(a).max() - bounds(b).max()).norm() < kSlack && std::abs(area(a) - area(b)) < 10 * kSlack;
}

std::vector<Staircase> staircasesOf(const Scenario& scenario) {
    const std::vector<bool> landings = landingsOf(scenario);
    const auto flightsAt = flightsByLevel(scenario);
    const auto reach = [&](Staircase& staircase, const LevelLine& end) {
        const auto level = detail::findLevel(scenario, end.level);
        if (!level || landings.empty()) return;
        addOnce(landings[*level] ? staircase.landings : staircase.storeys, *level);
        if (!landings[*level]) return;
        for (const std::size_t flight : flightsAt[*level]) addOnce(staircase.flights, flight);
    };
    std::vector<Staircase> staircases;
    std::vector<bool> met(scenario.stairs.size());
    for (std::size_t first = 0; first < met.size(); ++first) {
        if (met[first]) continue;
        Staircase& staircase = staircases.emplace_back(Staircase{.flights = {first}});
        for (std::size_t done = 0; done < staircase.flights.size(); ++done) {
            const std::size_t flight = staircase.flights[done];
            met[flight] = true;
            reach(staircase, scenario.stairs[flight].bottom);
            reach(staircase, scenario.stairs[flight].top);
        }
        std::ranges::sort(staircase.storeys, {},
                          [&](std::size_t level) { return scenario.levels[level].elevation; });
    }
    return staircases;
}

Staircase staircaseOf(const Scenario& scenario, std::size_t flight) {
    for (const Staircase& staircase : staircasesOf(scenario)) {
        if (std::ranges::count(staircase.flights, flight) > 0) return staircase;
    }
    return {};
}

std::vector<detail::Stairwell> stairwellsWith(const Scenario& scenario, const std::vector<Item>& items) {
    std::vector<detail::Stairwell> stairwells = detail::stairwellsOf(scenario);
    std::erase_if(stairwells, [&](const detail::Stairwell& stairwell) {
        return std::ranges::none_of(stairwell.flights, [&](std::size_t i) {
            return std::ranges::count(items, Item{Kind::Stair, i}) > 0;
        });
    });
    return stairwells;
}

std::optional<StairLayout> layOut(const Scenario& scenario, const StairSketch& sketch) {
    const auto below = storeyBelow(scenario, sketch.level);
    const auto other = below ? below : storeyAbove(scenario, sketch.level);
    if (!other) return {};
    StairLayout layout{.lower = below ? *other : sketch.level, .upper = below ? sketch.level : *other};
    const bool straight = sketch.shape == StairShape::Straight;
    const double rise = (scenario.levels[layout.upper].elevation - scenario.levels[layout.lower].elevation) /
                        (straight ? 1 : 2);
    const double landing = straight ? 0 : sketch.width;
    double run = sketch.reach.norm() - landing;
    if (run < rise) run = std::ceil(rise / kUsualRiser - 1e-6) * kUsualTread;
    layout.length = run + landing;
    layout.slope = std::atan2(rise, run) * 180 / std::numbers::pi;

    const Point along = sketch.reach.isZero() ? Point(Point::UnitX()) : Point(sketch.reach.normalized());
    const Point left = (sketch.shape == StairShape::DogLegRight ? -1.0 : 1.0) * detail::leftNormal(along);
    const auto across = [&](double depth, double from, double to) {
        const Point middle = sketch.start + depth * along;
        return LevelLine{"", {tidied(middle + from * left), tidied(middle + to * left)}};
    };
    if (straight) {
        const double half = sketch.width / 2;
        layout.flights = {
            {.bottom = across(below ? run : 0, -half, half), .top = across(below ? 0 : run, -half, half)}};
        return layout;
    }
    const double inner = kBetweenFlights / 2;
    const double outer = inner + sketch.width;
    layout.flights = {{.bottom = across(0, -outer, -inner), .top = across(run, -outer, -inner)},
                      {.bottom = across(run, inner, outer), .top = across(0, inner, outer)}};
    const Segment front = across(run, -outer, outer).line;
    const Segment back = across(layout.length, -outer, outer).line;
    layout.landing = {{.outline = {front.from, back.from, back.to, front.to}}};
    return layout;
}

Item addStair(Scenario& scenario, const StairSketch& sketch) {
    std::optional<StairLayout> layout = layOut(scenario, sketch);
    if (!layout) throw InputError("", "A stair joins two levels. Add one first, with Levels, Add Level.");
    std::vector<Flight>& flights = layout->flights;
    const std::string name = freeStairName(scenario);
    const std::string stairwell = stairwellAt(scenario, flights.front(), name);
    for (Flight& flight : flights) flight.stairwell = stairwell;
    flights.front().name = name;
    flights.front().bottom.level = scenario.levels[layout->lower].name;
    flights.back().top.level = scenario.levels[layout->upper].name;

    const std::size_t first = scenario.stairs.size();
    Staircase staircase{.flights = {first}, .storeys = {layout->lower, layout->upper}};
    if (flights.size() > 1) {
        flights.front().name = name + " lower";
        flights.back().name = name + " upper";
        flights.front().top.level = flights.back().bottom.level = name + " landing";
        staircase.flights.push_back(first + 1);
        staircase.landings.push_back(scenario.levels.size());
        const double middle =
            (scenario.levels[layout->lower].elevation + scenario.levels[layout->upper].elevation) / 2;
        scenario.levels.push_back({name + " landing", tidied(middle), layout->landing});
    }
    scenario.stairs.insert(scenario.stairs.end(), flights.begin(), flights.end());
    openWell(scenario, staircase);
    return {Kind::Stair, sketch.level == layout->lower ? first : scenario.stairs.size() - 1};
}

void transformStaircase(Scenario& scenario, std::size_t flight,
                        const std::function<Point(const Point&)>& map) {
    const Staircase staircase = staircaseOf(scenario, flight);
    const Ring corners = detail::FlightShape(scenario.stairs[flight]).outline();
    if (std::ranges::all_of(corners, [&](const Point& corner) { return map(corner) == corner; })) return;
    const bool hadWell = closeWells(scenario, {staircase});
    for (const std::size_t index : staircase.flights) {
        for (Segment* line : {&scenario.stairs[index].bottom.line, &scenario.stairs[index].top.line})
            *line = {map(line->from), map(line->to)};
    }
    const auto carry = [&](Region& region) {
        Outline outline{.region = std::move(region)};
        for (Ring* ring : outline.rings()) std::ranges::transform(*ring, ring->begin(), map);
        region = std::move(outline.region);
    };
    for (const std::size_t landing : staircase.landings) {
        carry(scenario.levels[landing].walkable);
        std::ranges::for_each(scenario.levels[landing].obstacles, carry);
    }
    if (hadWell) openWell(scenario, staircase);
}

void reshapeFlight(Scenario& scenario, std::size_t flight, const Ring& corners) {
    if (corners.size() != 4) return;
    const Staircase staircase = staircaseOf(scenario, flight);
    const bool hadWell = closeWells(scenario, {staircase});
    scenario.stairs[flight].bottom.line = {corners[0], corners[1]};
    scenario.stairs[flight].top.line = {corners[3], corners[2]};
    if (hadWell) openWell(scenario, staircase);
}

void refitWells(Scenario& scenario, const Scenario& before) {
    for (const Staircase& staircase : staircasesOf(before)) {
        const Region old = wellOf(before, staircase);
        const Region well = wellOf(scenario, staircase);
        for (const std::size_t storey : staircase.storeys) {
            const std::vector<Region>& obstacles = before.levels[storey].obstacles;
            const auto found =
                std::ranges::find_if(obstacles, [&](const Region& other) { return coincide(old, other); });
            Level& level = scenario.levels[storey];
            if (found == obstacles.end() || coincide(old, well) || level.obstacles.size() != obstacles.size())
                continue;
            const auto index = static_cast<std::size_t>(found - obstacles.begin());
            level.obstacles[index] = well;
            closeHolesAt(well, level, before.levels[storey], index);
        }
    }
}

void removeStaircases(Scenario& scenario, const std::vector<Staircase>& staircases) {
    closeWells(scenario, staircases);
    std::set<std::size_t, std::greater<>> flights;
    std::set<std::size_t, std::greater<>> landings;
    for (const Staircase& staircase : staircases) {
        flights.insert(staircase.flights.begin(), staircase.flights.end());
        landings.insert(staircase.landings.begin(), staircase.landings.end());
    }
    for (const std::size_t flight : flights) removeFlight(scenario, flight);
    for (const std::size_t landing : landings) removeLevel(scenario, landing);
}

}  // namespace throng::gui
