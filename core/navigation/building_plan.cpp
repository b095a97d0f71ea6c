#include "core/navigation/building_plan.hpp"

#include <algorithm>
#include <format>
#include <numeric>
#include <utility>

#include "core/geometry/line_frame.hpp"
#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/geometry/shelf_packing.hpp"
#include "core/navigation/stair_law.hpp"
#include "core/phrase.hpp"
#include "core/scenario/level_problems.hpp"
#include "core/scenario/limits.hpp"

namespace throng::detail {
namespace {

constexpr double kContiguous = 1e-3;

/// One line of a flight, with its level on the left.
struct FlightEnd {
    int flight = 0;
    bool isTop = false;
    Segment line;
};

Segment movedBy(const Segment& line, const Point& shift) {
    return {line.from + shift, line.to + shift};
}

/// The contiguous stretches of a line that are open under this number.
std::vector<Segment> openStretches(const Plan& plan, int number, const Segment& line) {
    std::vector<Segment> pieces;
    for (const Threshold& threshold : plan.thresholds) {
        if (threshold.exit == number)
            pieces.push_back(
                {closestPoint(line, threshold.segment.from), closestPoint(line, threshold.segment.to)});
    }
    std::ranges::sort(pieces, {}, [&](const Segment& piece) { return direction(line).dot(piece.from); });
    std::vector<Segment> stretches;
    for (const Segment& piece : pieces) {
        if (stretches.empty() || (stretches.back().to - piece.from).norm() > kContiguous)
            stretches.push_back(piece);
        stretches.back().to = piece.to;
    }
    std::erase_if(stretches, [](const Segment& stretch) { return length(stretch) < 2 * kRadiusRange.min; });
    return stretches;
}

/// A door on a flight's line belongs to the level, and so must lie just in front of it.
void moveDoorsOffSeams(std::vector<Door>& doors, const std::vector<FlightEnd>& ends,
                       const Region& footprints) {
    constexpr double kInFront = 0.02;
    const std::vector<Segment> outlines = edges(footprints);
    for (std::size_t i = 0; i < doors.size(); ++i) {
        Segment& door = doors[i].line;
        for (const FlightEnd& end : ends) {
            const Segment local = LineFrame(end.line).local(door);
            const auto [low, high] = std::minmax(local.from.y(), local.to.y());
            const auto [left, right] = std::minmax(local.from.x(), local.to.x());
            if (low >= -kOnWall && low < kInFront && high <= kOnWall && right > 0 && left < length(end.line))
                door = movedBy(door, (kInFront - low) * leftNormal(direction(end.line)));
        }
        const auto isOnFlight = [&](double aside) {
            return encloses(outlines, pointAt(door, 0.5) + aside * leftNormal(direction(door)));
        };
        if (isOnFlight(kInFront / 2) && isOnFlight(-kInFront / 2))
            throw InputError(std::format("doors[{}].line", i),
                             std::format("\"{}\" lies on a stair; move it onto the level", doors[i].name));
    }
}

class BuildingPlanner {
public:
    BuildingPlanner(const Scenario& scenario, double reach)
        : scenario_(scenario), endsOn_(scenario.levels.size()), seamsOf_(scenario.stairs.size()) {
        for (int i = 0; std::cmp_less(i, scenario.stairs.size()); ++i) {
            const Flight& flight = scenario.stairs[i];
            const FlightShape& shape = shapes_.emplace_back(scenario, flight);
            endsOn_[levelIndex(scenario, flight.bottom.level)].push_back(
                {i, false, {shape.bottom.to, shape.bottom.from}});
            endsOn_[levelIndex(scenario, flight.top.level)].push_back({i, true, shape.top});
        }
        for (int i = 0; std::cmp_less(i, scenario.exits.size()); ++i)
            building_.portals.push_back(
                {.surface = static_cast<int>(levelIndex(scenario, scenario.exits[i].level)), .owner = i});
        layOut(reach);
    }

    BuildingPlan make() {
        for (std::size_t level = 0; level < scenario_.levels.size(); ++level) planLevel(level);
        if (!problems_.empty()) throw InputError(std::move(problems_));
        for (std::size_t flight = 0; flight < shapes_.size(); ++flight) planFlight(flight);
        const auto firstLiftDoor = static_cast<int>(building_.portals.size());
        addLiftDoors();
        if (building_.portals.size() > INT16_MAX)
            throw InputError(
                "stairs", std::format("with the exits and lifts they have more than {} openings", INT16_MAX));
        for (std::size_t surface = 0; surface < building_.surfaces.size(); ++surface) {
            Plan& plan = building_.surfaces[surface];
            plan.firstSeam = static_cast<int>(scenario_.exits.size());
            plan.firstLiftDoor = firstLiftDoor;
            renumber(plan, numbers_[surface]);
        }
        building_.doorsOn.resize(building_.surfaces.size());
        return std::move(building_);
    }

private:
    /// For each of a surface's own numbers, the portals that it stands for: one, or for a seam any number.
    using Numbers = std::vector<std::vector<int>>;

    void layOut(double reach) {
        std::vector<Box> tiles;
        for (std::size_t level = 0; level < scenario_.levels.size(); ++level) {
            const Box floor = bounds(scenario_.levels[level].walkable);
            const double beyond =
                indicesOn(scenario_, scenario_.exits, level).empty() ? 0 : scenario_.walkOn + 1;
            tiles.push_back(bounds({floor.min(), floor.max()}, reach + beyond + 2 * kOnWall));
        }
        for (const FlightShape& shape : shapes_) {
            const Box floor = bounds(shape.footprint());
            tiles.push_back(bounds({floor.min(), floor.max()}, reach + kOnWall));
        }
        origins_ = packOnShelves(tiles);
        Box all;
        for (std::size_t i = 0; i < tiles.size(); ++i) all.extend(tiles[i].translated(-origins_[i]));
        if (all.sizes().maxCoeff() > 2 * kLargestExtent + 100)
            throw InputError(
                "levels",
                std::format("side by side they measure {:.0f} × {:.0f} m, and the limit is {} m each way",
                            all.sizes().x(), all.sizes().y(), 2 * kLargestExtent));
    }

    [[nodiscard]] Plan planOf(Scenario flat, std::size_t level) const {
        for (const Lift& lift : scenario_.lifts) {
            for (const std::size_t stop : indicesOn(scenario_, lift.stops, level))
                flat.exits.push_back({lift.name, lift.stops[stop].line});
        }
        Site site{origins_[level], footprintsOn(scenario_, level)};
        for (const FlightEnd& end : endsOn_[level]) site.seams.push_back(end.line);
        moveDoorsOffSeams(flat.doors, endsOn_[level], site.footprints);
        return makePlan(flat, site);
    }

    void planLevel(std::size_t level) {
        Plan& plan = building_.surfaces.emplace_back();
        Numbers& numbers = numbers_.emplace_back();
        try {
            plan = workOnLevel(scenario_, level, [&](const Scenario& flat) { return planOf(flat, level); });
        } catch (const InputError& error) {
            std::ranges::copy(error.problems(), std::back_inserter(problems_));
            return;
        }
        for (Problem& warning : plan.warnings) warning = inBuilding(std::move(warning), scenario_, level);
        const std::vector<std::size_t> doors = indicesOn(scenario_, scenario_.doors, level);
        building_.doorsOn.emplace_back(doors.begin(), doors.end());
        for (const std::size_t exit : indicesOn(scenario_, scenario_.exits, level))
            numbers.push_back({static_cast<int>(exit)});
        nextLiftDoor_.push_back(static_cast<int>(numbers.size()));
        numbers.resize(plan.exitWidths.size());
        for (const FlightEnd& end : endsOn_[level]) {
            const std::vector<Segment> open =
                openStretches(plan, static_cast<int>(numbers.size()), movedBy(end.line, -plan.origin));
            checkOpen(end, open, level);
            std::vector<int>& portals = numbers.emplace_back();
            for (const Segment& stretch : open) portals.push_back(addSeam(end, stretch, level));
        }
    }

    void checkOpen(const FlightEnd& end, const std::vector<Segment>& open, std::size_t level) {
        Plan& plan = building_.surfaces[level];
        const std::string& name = scenario_.stairs[end.flight].name;
        const std::string place = std::format("stairs[{}].{}.line", end.flight, end.isTop ? "top" : "bottom");
        double width = 0;
        for (const Segment& stretch : open) width += length(stretch);
        if (open.empty()) {
            const Point middle = pointAt(end.line, 0.5);
            const Point nearest = Locator(Shape(plan.floor)).nearest(middle - plan.origin) + plan.origin;
            const std::string cause =
                (nearest - middle).norm() < kContiguous
                    ? "another flight, a wall or the outside lies right in front of it"
                    : std::format("there is no floor in front of it, and the nearest is {:.2f} m away, at {}",
                                  (nearest - middle).norm(), describe(nearest));
            problems_.push_back({.place = place,
                                 .message = std::format(R"(this line of "{}" misses the floor of "{}": {})",
                                                        name, scenario_.levels[level].name, cause),
                                 .point = middle});
        } else if (width < length(end.line) - 2 * kOnWall) {
            plan.warnings.push_back(warningAt(
                place,
                std::format(
                    R"(this line of "{}" is {:.2f} m long, but only {:.2f} m of it open onto the floor of "{}")",
                    name, length(end.line), width, scenario_.levels[level].name)));
        }
    }

    /// Returns the portal on the level's side.
    int addSeam(const FlightEnd& end, const Segment& line, std::size_t level) {
        const Flight& flight = scenario_.stairs[end.flight];
        const auto surface = static_cast<int>(surfaceOfFlight(scenario_, end.flight));
        const auto onto = static_cast<int>(building_.portals.size());
        const Point shift = origins_[level] - origins_[surface];
        building_.portals.push_back({Portal::Kind::OntoFlight, static_cast<int>(level), end.flight, line,
                                     onto + 1, shift, !end.isTop});
        if (flight.kind == Flight::Kind::Escalator)
            building_.portals.back().flowLimit = escalatorCapacity(flight, length(line));
        building_.portals.push_back({Portal::Kind::OffFlight, surface, end.flight,
                                     movedBy({line.to, line.from}, shift), onto, -shift, end.isTop});
        seamsOf_[end.flight].push_back(onto + 1);
        return onto;
    }

    void planFlight(std::size_t index) {
        constexpr double kMostMismatch = 1.25;
        constexpr double kNarrowest = 0.45;  // metres
        const FlightShape& shape = shapes_[index];
        Site site{origins_[surfaceOfFlight(scenario_, index)]};
        Numbers& numbers = numbers_.emplace_back();
        for (const int portal : seamsOf_[index]) {
            site.seams.push_back(movedBy(building_.portals[portal].line, site.origin));
            numbers.push_back({portal});
        }
        Plan& plan = building_.surfaces.emplace_back(makePlan({.walkable = shape.footprint()}, site));
        const Flight& flight = scenario_.stairs[index];
        if (shape.width() < kNarrowest)
            plan.warnings.push_back(warningAt(
                std::format("stairs[{}]", index),
                std::format("\"{}\" is only {:.2f} m wide, which may be too narrow for people to pass",
                            flight.name, shape.width())));
        if (flight.kind != Flight::Kind::Stair || !flight.riser || !flight.tread) return;
        const double run = shape.rise * *flight.tread / *flight.riser;
        if (std::max(run / shape.run(), shape.run() / run) > kMostMismatch)
            plan.warnings.push_back(
                warningAt(std::format("stairs[{}]", index),
                          std::format("with its riser and tread, \"{}\" would need {:.2f} m in plan to rise "
                                      "{:.2f} m, but its lines are {:.2f} m apart",
                                      flight.name, run, shape.rise, shape.run())));
    }

    void addLiftDoors() {
        for (int index = 0; std::cmp_less(index, scenario_.lifts.size()); ++index) {
            const Lift& lift = scenario_.lifts[index];
            const auto discharge =
                static_cast<int>(building_.portals.size() + dischargeStopOf(scenario_, lift));
            double& width = building_.liftWidths.emplace_back(HUGE_VAL);
            for (const LevelLine& stop : lift.stops) {
                const std::size_t level = levelIndex(scenario_, stop.level);
                const Plan& plan = building_.surfaces[level];
                const int number = nextLiftDoor_[level]++;
                const Threshold widest =
                    std::ranges::max(plan.thresholds, {}, [&](const Threshold& threshold) {
                        return threshold.exit == number ? length(threshold.segment) : 0;
                    });
                width = std::min(width, plan.exitWidths[number]);
                numbers_[level][number] = {static_cast<int>(building_.portals.size())};
                building_.portals.push_back(
                    {Portal::Kind::LiftDoor, static_cast<int>(level), index, widest.segment, discharge});
            }
        }
    }

    /// Each seam becomes one threshold, however many edges it runs along.
    void renumber(Plan& plan, const Numbers& numbers) const {
        const auto portalAt = [&](int number, const Segment& stretch) {
            const auto found = std::ranges::find_if(numbers[number], [&](int portal) {
                return !plan.isSeam(portal) ||
                       distance(building_.portals[portal].line, pointAt(stretch, 0.5)) < kContiguous;
            });
            return found != numbers[number].end() ? *found : kNoExit;
        };
        for (Wall& wall : plan.walls) {
            if (wall.exit != kNoExit) wall.exit = portalAt(wall.exit, wall.segment);
        }
        for (Threshold& threshold : plan.thresholds)
            threshold.exit = portalAt(threshold.exit, threshold.segment);
        std::erase_if(plan.thresholds, [&](const Threshold& threshold) {
            return threshold.exit == kNoExit || plan.isSeam(threshold.exit);
        });
        for (const std::vector<int>& portals : numbers) {
            for (const int portal : portals) {
                if (plan.isSeam(portal))
                    plan.thresholds.push_back(
                        {building_.portals[portal].line, portal, Threshold::Kind::Opening});
            }
        }
    }

    const Scenario& scenario_;
    std::vector<FlightShape> shapes_;
    std::vector<std::vector<FlightEnd>> endsOn_;  ///< by level
    std::vector<std::vector<int>> seamsOf_;       ///< by flight, the portals on its side
    std::vector<Point> origins_;                  ///< by surface
    std::vector<Numbers> numbers_;                ///< by surface
    std::vector<int> nextLiftDoor_;               ///< by level, among its own numbers
    BuildingPlan building_;
    std::vector<Problem> problems_;
};

}  // namespace

Point Portal::sill(double share) const {
    constexpr double kDepth = 2e-3;  // metres; far more than a float is off by
    return pointAt(line, share) + kDepth * leftNormal(direction(line));
}

BuildingPlan makeBuildingPlan(const Scenario& scenario, double reach) {
    if (!scenario.levels.empty()) return BuildingPlanner(scenario, reach).make();
    BuildingPlan building{.doorsOn = {std::vector<int>(scenario.doors.size())}};
    building.surfaces.push_back(makePlan(scenario));
    std::iota(building.doorsOn[0].begin(), building.doorsOn[0].end(), 0);
    for (int exit = 0; std::cmp_less(exit, building.surfaces[0].exitWidths.size()); ++exit)
        building.portals.push_back({.owner = exit});
    return building;
}

Plan joinPlans(const Scenario& scenario, const BuildingPlan& building) {
    const Plan& first = building.surfaces.front();
    Plan whole{.exitAreas = std::vector<Region>(scenario.exits.size()),
               .exitWidths = std::vector<double>(scenario.exits.size()),
               .doors = std::vector<Doorway>(scenario.doors.size()),
               .firstSeam = first.firstSeam,
               .firstLiftDoor = first.firstLiftDoor};
    const auto append = [](auto& all, const auto& some) { all.insert(all.end(), some.begin(), some.end()); };
    for (std::size_t surface = 0; surface < building.surfaces.size(); ++surface) {
        const Plan& plan = building.surfaces[surface];
        append(whole.floor, plan.floor);
        append(whole.walls, plan.walls);
        append(whole.thresholds, plan.thresholds);
        append(whole.warnings, plan.warnings);
        for (std::size_t i = 0; i < plan.doors.size(); ++i)
            whole.doors[building.doorsOn[surface][i]] = plan.doors[i];
    }
    std::vector<std::size_t> taken(scenario.levels.size());
    for (std::size_t exit = 0; exit < scenario.exits.size(); ++exit) {
        const int level = building.portals[exit].surface;
        whole.exitAreas[exit] = building.surfaces[level].exitAreas[taken[level]];
        whole.exitWidths[exit] = building.surfaces[level].exitWidths[taken[level]++];
    }
    std::vector<Zone> zones = scenario.zones;
    for (Zone& zone : zones)
        zone.area = translated(zone.area, -building.surfaces[levelIndex(scenario, zone.level)].origin);
    whole.terrain = Terrain(zones, Point::Zero());
    return whole;
}

}  // namespace throng::detail
