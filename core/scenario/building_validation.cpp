#include "core/scenario/building_validation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <numbers>
#include <numeric>

#include "core/geometry/planar.hpp"
#include "core/scenario/flight_shape.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/names.hpp"

namespace throng::detail {
namespace {

/// In the order of Flight::Kind.
constexpr std::array<Range, 3> kSlopes{{{5, 60, "°"}, {0, 20, "°"}, {0, 50, "°"}}};

constexpr double kShortestRun = 0.2;  // metres
constexpr double kWidestCar = 6;      // metres between a lift's doors, in plan

class BuildingValidator {
public:
    BuildingValidator(const Scenario& scenario, ValueChecks& checks) : scenario_(scenario), checks_(checks) {}

    void run() {
        const std::size_t before = checks_.problems.size();
        checkLevels();
        for (std::size_t i = 0; i < scenario_.stairs.size(); ++i)
            checkFlight(std::format("stairs[{}]", i), scenario_.stairs[i]);
        for (std::size_t i = 0; i < scenario_.lifts.size(); ++i)
            checkLift(std::format("lifts[{}]", i), scenario_.lifts[i]);
        checkLevelsOf("exits", scenario_.exits);
        if (checks_.problems.size() == before && !scenario_.levels.empty() && !scenario_.exits.empty())
            checkJoins();
        checkLevelsOf("doors", scenario_.doors);
        checkLevelsOf("rooms", scenario_.rooms);
        checkLevelsOf("zones", scenario_.zones);
        checkLevelsOf("lines", scenario_.gauges.lines);
        checkLevelsOf("areas", scenario_.gauges.areas);
        checkLevelsOf("refuges", scenario_.refuges);
        checkCrowds();
        checkRefuges();
    }

private:
    bool checkLevel(const std::string& place, const std::string& name) {
        if (findLevel(scenario_, name)) return true;
        checks_.report(place,
                       std::format("there is no level named \"{}\"; {}", name,
                                   scenario_.levels.empty() ? R"(this scenario has no "levels")"
                                                            : suggestion(name, namesOf(scenario_.levels))));
        return false;
    }

    template <typename Items>
    void checkLevelsOf(const std::string& list, const Items& items) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (!items[i].level.empty()) checkLevel(std::format("{}[{}].level", list, i), items[i].level);
        }
    }

    void checkLevels() {
        if (!scenario_.levels.empty() &&
            (scenario_.room || !scenario_.walkable.empty() || !scenario_.obstacles.empty()))
            checks_.report("levels",
                           R"(replaces "room", "walkable" and "obstacles"; move those into a level)");
        for (std::size_t i = 0; i < scenario_.levels.size(); ++i) {
            const Level& level = scenario_.levels[i];
            const std::string place = std::format("levels[{}]", i);
            checks_.checkName(place, level.name, surfaceNames_);
            checks_.check(place + ".elevation", level.elevation, kElevationRange);
            if (level.walkable.empty())
                checks_.report(place + ".walkable",
                               std::format(R"(missing; "{}" needs "walkable")", level.name),
                               Problem::Kind::NoFloor);
            checks_.checkWalkable(place + ".", level.walkable, level.obstacles);
        }
    }

    bool checkEnd(const std::string& place, const std::string& name, const LevelLine& end) {
        const bool onLevel = checkLevel(place + ".level", end.level);
        return checks_.checkOpening(place + ".line", name, end.line) && onLevel;
    }

    void checkSlope(const std::string& place, const Flight& flight, const FlightShape& shape) {
        const auto kind = static_cast<std::size_t>(flight.kind);
        const double degrees = std::atan2(shape.rise, shape.run()) * 180 / std::numbers::pi;
        if (shape.rise < 0) {
            checks_.report(
                place,
                std::format(
                    R"(the top of "{}" lies {:.2f} m below its bottom; exchange the two, or mend the elevations)",
                    flight.name, -shape.rise));
        } else if (!kSlopes[kind].contains(std::round(degrees * 10) / 10)) {
            checks_.report(
                place,
                std::format(
                    R"("{}" rises {:.2f} m over {:.2f} m, a slope of {:.1f}°, which is impossible for the kind "{}": that takes {}° to {}°)",
                    flight.name, shape.rise, shape.run(), degrees, flightKindNames()[kind], kSlopes[kind].min,
                    kSlopes[kind].max));
        }
    }

    void checkFlight(const std::string& place, const Flight& flight) {
        checks_.checkName(place, flight.name, surfaceNames_);
        if (flight.riser) checks_.check(place + ".riser", *flight.riser, kRiserRange);
        if (flight.tread) checks_.check(place + ".tread", *flight.tread, kTreadRange);
        if (flight.riser.has_value() != flight.tread.has_value())
            checks_.report(place,
                           std::format(R"("{}" takes both "riser" and "tread", or neither)", flight.name));
        checks_.check(place + ".speed", flight.speed, kEscalatorSpeedRange);
        checks_.check(place + ".closes_at", flight.closesAt.value_or(0), kDelayRange);
        const bool bottomFits = checkEnd(place + ".bottom", flight.name, flight.bottom);
        if (!checkEnd(place + ".top", flight.name, flight.top) || !bottomFits) return;
        const FlightShape shape(scenario_, flight);
        if (levelIndex(scenario_, flight.bottom.level) == levelIndex(scenario_, flight.top.level)) {
            checks_.report(place, std::format("\"{}\" begins and ends on the same level, and must join two",
                                              flight.name));
        } else if (!shape.isConvex() || shape.run() < kShortestRun || shape.run() > kLargestExtent) {
            checks_.report(place, std::format("the lines of \"{}\" must face each other, {} to {} m apart in "
                                              "plan, as the two ends of a "
                                              "flight do; where a stair turns, it needs a landing",
                                              flight.name, kShortestRun, kLargestExtent));
        } else {
            checkSlope(place, flight, shape);
        }
    }

    void checkStops(const std::string& place, const Lift& lift) {
        if (lift.stops.size() < 2)
            checks_.report(place + ".stops",
                           std::format("\"{}\" needs stops on two levels or more", lift.name));
        std::set<std::size_t> levels;
        for (std::size_t i = 0; i < lift.stops.size(); ++i) {
            const LevelLine& stop = lift.stops[i];
            const std::string own = std::format("{}.stops[{}]", place, i);
            if (!checkEnd(own, lift.name, stop)) continue;
            if (!levels.insert(levelIndex(scenario_, stop.level)).second)
                checks_.report(own + ".level",
                               std::format("\"{}\" has a stop on this level already", lift.name));
            if (const double apart = (pointAt(stop.line, 0.5) - pointAt(lift.stops[0].line, 0.5)).norm();
                apart > kWidestCar)
                checks_.report(
                    own + ".line",
                    std::format(
                        "lies {:.1f} m in plan from the first stop of \"{}\", and a car spans at most {} m",
                        apart, lift.name, kWidestCar));
        }
        if (!lift.discharge.empty() && checkLevel(place + ".discharge", lift.discharge) &&
            !levels.contains(levelIndex(scenario_, lift.discharge)))
            checks_.report(place + ".discharge",
                           std::format(R"("{}" has no stop on "{}")", lift.name, lift.discharge));
    }

    void checkLift(const std::string& place, const Lift& lift) {
        checks_.checkName(place, lift.name, surfaceNames_);
        checks_.check(place + ".capacity", static_cast<double>(lift.capacity), kLiftCapacityRange);
        checks_.check(place + ".speed", lift.speed, kLiftSpeedRange);
        checks_.check(place + ".acceleration", lift.acceleration, kLiftAccelerationRange);
        checks_.check(place + ".opening_time", lift.openingTime, kLiftTimeRange);
        checks_.check(place + ".closing_time", lift.closingTime, kLiftTimeRange);
        checks_.check(place + ".trip_delay", lift.tripDelay, kLiftTimeRange);
        checks_.check(place + ".transfer_time", lift.transferTime, kLiftTimeRange);
        checkStops(place, lift);
    }

    /// A level with an exit of its own needs no stair.
    void checkJoins() {
        std::vector<std::size_t> groups(scenario_.levels.size());
        std::iota(groups.begin(), groups.end(), 0);
        const auto join = [&](const std::string& one, const std::string& other) {
            const auto [low, high] =
                std::minmax({groups[levelIndex(scenario_, one)], groups[levelIndex(scenario_, other)]});
            if (low != high) std::ranges::replace(groups, high, low);
        };
        for (const Flight& flight : scenario_.stairs) join(flight.bottom.level, flight.top.level);
        for (const Lift& lift : scenario_.lifts) {
            for (const LevelLine& stop : lift.stops) join(stop.level, lift.stops[0].level);
        }
        for (const Exit& exit : scenario_.exits) join(exit.level, scenario_.exits[0].level);
        const std::size_t withExits = groups[levelIndex(scenario_, scenario_.exits[0].level)];
        for (std::size_t i = 0; i < groups.size(); ++i) {
            if (groups[i] != i || i == withExits) continue;
            const auto others = std::ranges::count(groups, i) - 1;
            checks_.report(std::format("levels[{}]", i),
                           std::format("no stair or lift joins \"{}\"{} to a level with an exit",
                                       scenario_.levels[i].name,
                                       others > 0 ? std::format(", or the {} joined to it,", others) : ""));
        }
    }

    void checkCrowds() {
        for (std::size_t i = 0; i < scenario_.crowds.size(); ++i) {
            const CrowdSpec& crowd = scenario_.crowds[i];
            const std::string place = std::format("crowds[{}]", i);
            checkLevelsOf(place + ".via", crowd.via);
            if (crowd.level.empty() || !checkLevel(place + ".level", crowd.level)) continue;
            const auto room = std::ranges::find(scenario_.rooms, crowd.room, &Space::name);
            if (room != scenario_.rooms.end() &&
                levelIndex(scenario_, room->level) != levelIndex(scenario_, crowd.level))
                checks_.report(place + ".level",
                               std::format(R"(the room "{}" is on the level "{}")", crowd.room,
                                           levelName(scenario_, levelIndex(scenario_, room->level))));
        }
    }

    /// They share their names with exits, since a crowd may be sent to either.
    void checkRefuges() {
        std::set<std::string> names{"nearest", "quickest"};
        for (const Exit& exit : exitsOf(scenario_)) names.insert(exit.name);
        for (std::size_t i = 0; i < scenario_.refuges.size(); ++i) {
            const Refuge& refuge = scenario_.refuges[i];
            const std::string place = std::format("refuges[{}]", i);
            checks_.checkName(place, refuge.name, names);
            checks_.checkRegion(place + ".area", refuge.area);
            checks_.check(place + ".capacity", static_cast<double>(refuge.capacity.value_or(1)),
                          {1, kMostPeople, "persons"});
        }
    }

    const Scenario& scenario_;
    ValueChecks& checks_;
    std::set<std::string> surfaceNames_;  ///< one column of the results holds any of them
};

}  // namespace

void checkBuilding(const Scenario& scenario, ValueChecks& checks) {
    BuildingValidator(scenario, checks).run();
}

void checkBuildingCoordinates(const Scenario& scenario, ValueChecks& checks) {
    const auto checkRings = [&](const char* place, const Region& region) {
        for (const Ring& ring : orientedRings(region)) {
            if (!std::ranges::all_of(ring,
                                     [&](const Point& point) { return checks.checkPoint(place, point); }))
                return;
        }
    };
    const auto checkLine = [&](const char* place, const LevelLine& end) {
        if (checks.checkPoint(place, end.line.from)) checks.checkPoint(place, end.line.to);
    };
    for (const Level& level : scenario.levels) {
        checks.check("levels", level.elevation, kElevationRange);
        checkRings("levels", level.walkable);
        for (const Region& obstacle : level.obstacles) checkRings("levels", obstacle);
    }
    for (const Flight& flight : scenario.stairs) {
        checkLine("stairs", flight.bottom);
        checkLine("stairs", flight.top);
    }
    for (const Lift& lift : scenario.lifts) {
        for (const LevelLine& stop : lift.stops) checkLine("lifts", stop);
    }
    for (const Refuge& refuge : scenario.refuges) checkRings("refuges", refuge.area);
}

}  // namespace throng::detail
