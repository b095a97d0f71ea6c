#include "core/scenario/validation.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/scenario/bodies.hpp"
#include "core/scenario/building_validation.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/people_validation.hpp"
#include "core/scenario/smoke_values.hpp"

namespace throng {
namespace {

using namespace detail;

std::size_t verticesIn(const Region& region) {
    std::size_t count = 0;
    for (const Polygon& polygon : region) {
        count += polygon.outline.size();
        for (const Ring& hole : polygon.holes) count += hole.size();
    }
    return count;
}

/// Each costs its level a new map of routes, which is kept for all runs.
constexpr std::size_t kMostDoorTimes = 1000;

std::size_t mostDoorTimesIn(const Scenario& scenario) {
    std::map<std::size_t, std::set<double>> times;
    std::size_t most = 0;
    for (const Door& door : scenario.doors) {
        for (const std::optional<double>& time : {door.opensAt, door.closesAt}) {
            if (!time) continue;
            std::set<double>& own = times[levelIndex(scenario, door.level)];
            own.insert(*time);
            most = std::max(most, own.size());
        }
    }
    return most;
}

class Validator : ValueChecks {
public:
    explicit Validator(const Scenario& scenario) : scenario_(scenario) {}

    std::vector<Problem> run() {
        if (!checkSizes()) return problems;
        checkFloor();
        checkExits();
        checkReservations();
        checkDoors();
        checkRooms();
        checkCrowds();
        checkPeople(scenario_, *this);
        checkSmoke(scenario_, *this);
        checkZones();
        std::ranges::move(problemsIn(scenario_.model, scenario_.crowds), std::back_inserter(problems));
        check("walk_on", scenario_.walkOn, kWalkOnRange);
        checkBackground();
        checkGauges();
        return problems;
    }

    std::vector<Problem> runOnFloorAndGauges() {
        if (!checkSizes()) return problems;
        checkFloor();
        checkGauges();
        return problems;
    }

    std::vector<Problem> runOnLimits() {
        if (!checkSizes()) return problems;
        const auto checkPoints = [&](const std::string& place, const Ring& points) {
            for (const Point& point : points) {
                if (!checkPoint(place, point)) break;
            }
        };
        const auto checkRings = [&](const std::string& place, const Region& region) {
            for (const Ring& ring : orientedRings(region)) checkPoints(place, ring);
        };
        if (const auto& room = scenario_.room) {
            checkPoints("room", {{room->width, room->height}, {room->exitWidth, room->exitPosition}});
        }
        checkRings("walkable", scenario_.walkable);
        for (const Region& obstacle : scenario_.obstacles) checkRings("obstacles", obstacle);
        for (const Exit& exit : scenario_.exits) {
            if (const auto* line = std::get_if<Segment>(&exit.shape)) {
                checkPoints("exits", {line->from, line->to});
            } else {
                checkRings("exits", std::get<Region>(exit.shape));
            }
        }
        for (const CrowdSpec& crowd : scenario_.crowds) {
            checkRings("crowds", crowd.area);
            checkPoints("crowds", crowd.positions);
            for (const Via& via : crowd.via) checkPoint("crowds", via.point);
        }
        for (const Door& door : scenario_.doors) checkPoints("doors", {door.line.from, door.line.to});
        for (const SmokeSource& source : scenario_.smoke) checkRings("smoke", source.area);
        for (const Space& room : scenario_.rooms) checkRings("rooms", room.area);
        for (const Zone& zone : scenario_.zones) checkRings("zones", zone.area);
        for (const CountingLine& gauge : scenario_.gauges.lines)
            checkPoints("lines", {gauge.line.from, gauge.line.to});
        for (const MeasurementArea& gauge : scenario_.gauges.areas) checkRings("areas", gauge.area);
        checkBuildingCoordinates(scenario_, *this);
        checkBackground();
        return problems;
    }

private:
    /// Comes first and alone, so that an oversized scenario is refused before any geometry is computed.
    bool checkSizes() {
        std::size_t vertices = verticesIn(scenario_.walkable);
        for (const Region& obstacle : scenario_.obstacles) vertices += verticesIn(obstacle);
        for (const Level& level : scenario_.levels) {
            vertices += verticesIn(level.walkable);
            for (const Region& obstacle : level.obstacles) vertices += verticesIn(obstacle);
        }
        for (const Refuge& refuge : scenario_.refuges) vertices += verticesIn(refuge.area);
        for (const CrowdSpec& crowd : scenario_.crowds) vertices += verticesIn(crowd.area);
        for (const Exit& exit : scenario_.exits) {
            if (const auto* region = std::get_if<Region>(&exit.shape)) vertices += verticesIn(*region);
        }
        for (const MeasurementArea& gauge : scenario_.gauges.areas) vertices += verticesIn(gauge.area);
        for (const Zone& zone : scenario_.zones) vertices += verticesIn(zone.area);
        for (const SmokeSource& source : scenario_.smoke) vertices += verticesIn(source.area);
        for (const Space& room : scenario_.rooms) vertices += verticesIn(room.area);
        const auto limit = [&](const char* place, const char* things, std::size_t count, std::size_t most) {
            if (count > most)
                report(place, std::format("{} {} are more than the limit of {}", count, things, most));
        };
        limit("walkable", "vertices in all polygons", vertices, kMostVertices);
        limit("exits", "exits", scenario_.exits.size(), kMostExits);
        limit("doors", "doors", scenario_.doors.size(), kMostDoors);
        limit("rooms", "rooms", scenario_.rooms.size(), kMostRooms);
        limit("levels", "levels", scenario_.levels.size(), kMostLevels);
        limit("stairs", "stairs", scenario_.stairs.size(), kMostFlights);
        limit("lifts", "lifts", scenario_.lifts.size(), kMostLifts);
        std::size_t stops = 0;
        for (const Lift& lift : scenario_.lifts) stops += lift.stops.size();
        limit("lifts", "stops", stops, kMostLiftStops);
        limit("refuges", "refuges", scenario_.refuges.size(), kMostRefuges);
        limit("lines", "lines", scenario_.gauges.lines.size(), kMostGauges);
        limit("areas", "areas", scenario_.gauges.areas.size(), kMostGauges);
        limit("zones", "zones", scenario_.zones.size(), kMostZones);
        limit("profiles", "profiles", scenario_.profiles.size(), kMostProfiles);
        limit("smoke", "sources of smoke", scenario_.smoke.size(), kMostSmokeSources);
        limit("crowds", "crowds", scenario_.crowds.size(), kMostCrowds);
        for (const CrowdSpec& crowd : scenario_.crowds)
            limit("crowds", "via points", crowd.via.size(), kMostVias);
        if (problems.empty())
            limit("doors", "times at which the doors of one level open or close", mostDoorTimesIn(scenario_),
                  kMostDoorTimes);
        return problems.empty();
    }

    void checkRoom(const Room& room) {
        if (!scenario_.walkable.empty() || !scenario_.exits.empty()) {
            report("room", R"(replaces "walkable" and "exits"; give one or the other)");
        }
        const Range sides{0.1, kLargestExtent, "m"};
        const bool widthFits = check("room.width", room.width, sides);
        const bool heightFits = check("room.height", room.height, sides);
        const bool upright = room.exitWall == Compass::East || room.exitWall == Compass::West;
        if (widthFits && heightFits) {
            check("room.exit_width", room.exitWidth, {0.1, upright ? room.height : room.width, "m"});
        }
        check("room.exit_position", room.exitPosition, {0, 1});
    }

    void checkFloor() {
        if (scenario_.room) {
            checkRoom(*scenario_.room);
        } else if (scenario_.walkable.empty() && scenario_.levels.empty()) {
            report("walkable", R"(missing; a scenario needs "walkable" or "room")", Problem::Kind::NoFloor);
        }
        checkWalkable("", scenario_.walkable, scenario_.obstacles);
        checkBuilding(scenario_, *this);
    }

    /// Of an exit or a door.
    template <typename Passage>
    void checkControls(const std::string& place, const Passage& passage) {
        const bool opens = check(place + ".opens_at", passage.opensAt.value_or(0), kDelayRange);
        if (opens && passage.opensAt && passage.closesAt && *passage.closesAt <= *passage.opensAt)
            report(place + ".closes_at",
                   std::format("{} s is not after opens_at, {} s", *passage.closesAt, *passage.opensAt));
        check(place + ".closes_at", passage.closesAt.value_or(0), kDelayRange);
        if (passage.flowLimit) check(place + ".flow_limit", *passage.flowLimit, kFlowLimitRange);
    }

    /// Doors share their names with exits, since one table lists both and a sweep takes either.
    void checkDoors() {
        constexpr double kLeastSine = 0.1;
        std::set<std::string> names;
        for (const Exit& exit : exitsOf(scenario_)) names.insert(exit.name);
        for (std::size_t i = 0; i < scenario_.doors.size(); ++i) {
            const Door& door = scenario_.doors[i];
            const std::string place = std::format("doors[{}]", i);
            checkName(place, door.name, names);
            checkControls(place, door);
            if (!checkOpening(place + ".line", door.name, door.line) || !door.oneWay) continue;
            if (!(std::abs(cross(direction(door.line), door.oneWay->stableNormalized())) >= kLeastSine))
                report(place + ".one_way",
                       std::format("must be a direction through \"{}\", such as {}, and not along it",
                                   door.name, describe(leftNormal(direction(door.line)))));
        }
    }

    void checkRooms() {
        std::set<std::string> names;
        for (std::size_t i = 0; i < scenario_.rooms.size(); ++i) {
            checkName(std::format("rooms[{}]", i), scenario_.rooms[i].name, names);
            checkRegion(std::format("rooms[{}].area", i), scenario_.rooms[i].area);
        }
    }

    void checkZones() {
        std::set<std::string> names;
        for (std::size_t i = 0; i < scenario_.zones.size(); ++i) {
            const auto& [name, region, factor, stair, level] = scenario_.zones[i];
            const std::string place = std::format("zones[{}]", i);
            checkName(place, name, names);
            checkRegion(place + ".area", region);
            check(place + ".speed_factor", factor, kSpeedFactorRange);
            if (!stair) continue;
            check(place + ".up_factor", stair->upFactor, kSpeedFactorRange);
            check(place + ".down_factor", stair->downFactor, kSpeedFactorRange);
            if (checkPoint(place + ".up", stair->up) && stair->up.isZero())
                report(place + ".up", "must be a direction, such as [0, 1] for north");
        }
    }

    void checkExits() {
        if (!scenario_.room && scenario_.exits.empty()) {
            report("exits",
                   R"(there is no exit; add one, such as {"name": "east", "line": [[30, 9], [30, 11]]})",
                   Problem::Kind::NoExit);
        }
        std::set<std::string> names;
        for (std::size_t i = 0; i < scenario_.exits.size(); ++i) {
            const Exit& exit = scenario_.exits[i];
            const std::string place = std::format("exits[{}]", i);
            checkName(place, exit.name, names);
            checkControls(place, exit);
            if (isExitChoice(exit.name)) {
                report(place + ".name", std::format("\"{}\" is kept for a way of choosing exits", exit.name));
            }
            if (const auto* line = std::get_if<Segment>(&exit.shape)) {
                checkOpening(place + ".line", exit.name, *line);
            } else {
                checkRegion(place + ".area", std::get<Region>(exit.shape));
            }
        }
    }

    void checkReservations() {
        for (std::size_t i = 0; i < scenario_.exits.size(); ++i) {
            const Exit& exit = scenario_.exits[i];
            const std::string place = std::format("exits[{}].crowds", i);
            for (const std::string& name : exit.crowds) {
                if (std::ranges::count(scenario_.crowds, name, &CrowdSpec::name) == 0)
                    report(place, std::format("there is no crowd named \"{}\"; {}", name,
                                              suggestion(name, namesOf(scenario_.crowds))));
            }
            for (const CrowdSpec& crowd : scenario_.crowds) {
                if (!mayTake(crowd, exit) && crowd.exit == exit.name)
                    report(place, std::format(R"("{}" is reserved for others, but "{}" is sent to it)",
                                              exit.name, crowd.name));
            }
        }
    }

    void checkRoomOf(const std::string& place, const CrowdSpec& crowd) {
        if (!crowd.area.empty() || !crowd.positions.empty()) {
            report(place, R"(takes the place of "area" and "positions"; give one of the three)");
        } else if (std::ranges::count(scenario_.rooms, crowd.room, &Space::name) == 0) {
            report(place, std::format("there is no room named \"{}\"; {}", crowd.room,
                                      suggestion(crowd.room, namesOf(scenario_.rooms))));
        }
    }

    void checkHeadCount(const std::string& place, const CrowdSpec& crowd) {
        const int ways = (crowd.count ? 1 : 0) + (crowd.density ? 1 : 0) + (crowd.areaPerPerson ? 1 : 0) +
                         (crowd.positions.empty() ? 0 : 1);
        if (ways != 1) {
            report(place,
                   std::format(
                       R"("{}" needs exactly one of "count", "density", "area_per_person" and "positions")",
                       crowd.name));
        }
        if (crowd.count && (*crowd.count < 0 || *crowd.count > kMostPeople)) {
            report(place + ".count",
                   std::format("{} is outside the allowed range of 0 to {}", *crowd.count, kMostPeople));
        }
        if (crowd.density) check(place + ".density", *crowd.density, kDensityRange);
        if (crowd.areaPerPerson) check(place + ".area_per_person", *crowd.areaPerPerson, kAreaPerPersonRange);
        if (!crowd.room.empty()) checkRoomOf(place + ".room", crowd);
        if (!crowd.area.empty()) {
            checkRegion(place + ".area", crowd.area);
            if (!crowd.positions.empty()) report(place + ".area", R"(has no meaning beside "positions")");
        }
        for (std::size_t i = 0; i < crowd.positions.size(); ++i) {
            if (!checkPoint(std::format("{}.positions[{}]", place, i), crowd.positions[i])) break;
        }
    }

    void checkCrowds() {
        if (scenario_.crowds.empty()) {
            report("crowds", R"(there is no crowd; add one, such as {"name": "visitors", "count": 100})",
                   Problem::Kind::NoCrowd);
        }
        std::set<std::string> names;
        for (std::size_t i = 0; i < scenario_.crowds.size(); ++i) {
            const CrowdSpec& crowd = scenario_.crowds[i];
            const std::string place = std::format("crowds[{}]", i);
            checkName(place, crowd.name, names);
            checkHeadCount(place, crowd);

            if (crowd.rate) check(place + ".rate", *crowd.rate, kRateRange);
            for (std::size_t k = 0; k < crowd.via.size(); ++k) {
                checkPoint(std::format("{}.via[{}]", place, k), crowd.via[k].point);
                check(std::format("{}.via[{}].radius", place, k), crowd.via[k].radius, kViaRadiusRange);
            }
        }
    }

    void checkGauges() {
        std::set<std::string> names;
        for (std::size_t i = 0; i < scenario_.gauges.lines.size(); ++i) {
            const auto& [name, line, level] = scenario_.gauges.lines[i];
            const std::string place = std::format("lines[{}]", i);
            checkName(place, name, names);
            if (checkPoint(place + ".line", line.from) && checkPoint(place + ".line", line.to) &&
                length(line) < 0.01)
                report(place + ".line", std::format("\"{}\" has no length", name));
        }
        names.clear();
        for (std::size_t i = 0; i < scenario_.gauges.areas.size(); ++i) {
            checkName(std::format("areas[{}]", i), scenario_.gauges.areas[i].name, names);
            checkRegion(std::format("areas[{}].area", i), scenario_.gauges.areas[i].area);
        }
    }

    void checkBackground() {
        if (!scenario_.background) return;
        checkPoint("background.origin", scenario_.background->origin);
        check("background.width", scenario_.background->width, kPictureWidthRange);
        check("background.opacity", scenario_.background->opacity, {0, 1});
    }

    const Scenario& scenario_;
};

}  // namespace

std::vector<Problem> validate(const Scenario& scenario) {
    return Validator(scenario).run();
}

void detail::checkFloorAndGauges(const Scenario& scenario) {
    if (auto problems = Validator(scenario).runOnFloorAndGauges(); !problems.empty())
        throw InputError(std::move(problems));
}

std::vector<Problem> detail::pastLimits(const Scenario& scenario) {
    return Validator(scenario).runOnLimits();
}

}  // namespace throng
