#include "tests/support/towers.hpp"

#include <algorithm>
#include <format>
#include <numeric>

#include "core/simulation/run.hpp"
#include "tests/support/scenes.hpp"

namespace throng::test {
namespace {

double leftOf(const Segment& line, const Point& point) {
    return (line.to - line.from).cross(point - line.from);
}

Point nearestOn(const Segment& line, const Point& point) {
    const Point span = line.to - line.from;
    return line.from + std::clamp(span.dot(point - line.from) / span.squaredNorm(), 0.0, 1.0) * span;
}

bool isNear(const std::vector<Segment>& lines, const Point& point, double within) {
    return std::ranges::any_of(
        lines, [&](const Segment& line) { return (nearestOn(line, point) - point).norm() <= within; });
}

class BuildingObserver {
public:
    explicit BuildingObserver(const Scenario& scenario)
        : scenario_(scenario),
          names_(surfaceNamesOf(scenario)),
          walls_(names_.size()),
          openings_(names_.size()) {
        std::size_t surface = 0;
        for (const Region& floor : floorsOf(scenario)) {
            for (const Polygon& part : floor) {
                addRing(part.outline, surface);
                for (const Ring& hole : part.holes) addRing(hole, surface);
            }
            ++surface;
        }
        for (const Exit& exit : scenario.exits) {
            if (const auto* line = std::get_if<Segment>(&exit.shape))
                openings_[numberOf(exit.level)].push_back(*line);
        }
        const auto join = [&](const std::string& name, const LevelLine& end) {
            for (const std::string& own : {name, end.level}) openings_[numberOf(own)].push_back(end.line);
        };
        for (const Flight& flight : scenario.stairs) {
            join(flight.name, flight.bottom);
            join(flight.name, flight.top);
        }
        for (const Lift& lift : scenario.lifts) {
            for (const LevelLine& stop : lift.stops) join(lift.name, stop);
        }
    }

    void watch(const Simulation& simulation) {
        const RunRecord& record = simulation.record();
        simulation.capture(frame_);
        last_.resize(record.people.size());
        for (std::size_t i = 0; i < frame_.ids.size(); ++i) {
            const Sample now{frame_.positions[i], frame_.elevations[i], frame_.surfaces[i]};
            std::optional<Sample>& last = last_[frame_.ids[i]];
            watchStep(last.value_or(now), now, frame_.ids[i], simulation);
            last = now;
        }
        std::size_t elsewhere = 0;
        for (std::size_t id = 0; id < last_.size(); ++id) {
            const Person& person = record.people[id];
            if (person.departure || (!last_[id] && scenario_.crowds[person.crowd].rate)) ++elsewhere;
        }
        if (elsewhere + frame_.ids.size() != last_.size()) note("the head count is wrong");
        watchPairs(record);
    }

    std::string faults;

private:
    struct Sample {
        Point position;
        double elevation;
        std::size_t surface;
    };

    static constexpr double kDeepest =
        0.012;  // metres by which a body may press into another, or into a wall

    [[nodiscard]] std::size_t numberOf(const std::string& name) const {
        return name.empty() ? 0 : std::ranges::find(names_, name) - names_.begin();
    }
    [[nodiscard]] bool isLift(std::size_t surface) const {
        return surface >= scenario_.levels.size() + scenario_.stairs.size();
    }

    void addRing(const Ring& ring, std::size_t surface) {
        for (std::size_t i = 0; i < ring.size(); ++i)
            walls_[surface].push_back({ring[i], ring[(i + 1) % ring.size()]});
    }

    void note(const std::string& fault) {
        if (faults.size() < 500) faults += std::format("At {:.1f} s {}. ", frame_.time, fault);
    }

    void watchStep(const Sample& from, const Sample& to, std::uint32_t id, const Simulation& simulation) {
        const Person& person = simulation.record().people[id];
        const auto complain = [&](const char* fault) {
            note(std::format("{} {} at ({:.3f}, {:.3f}) on {}", id, fault, to.position.x(), to.position.y(),
                             names_[to.surface]));
        };
        constexpr double kFastestBelt = 0.75;
        constexpr double kFastestLift = 7;
        const double stride = std::max(person.speed, kFastestBelt) * simulation.timeStep() + 1e-3;
        const Segment step{from.position, to.position};
        if ((step.to - step.from).norm() > stride) complain("jumps");
        if (std::abs(to.elevation - from.elevation) >
            (isLift(to.surface) ? kFastestLift * simulation.timeStep() : 2 * stride))
            complain("falls");
        if (from.surface != to.surface && (!isNear(openings_[from.surface], to.position, stride + 0.05) ||
                                           !isNear(openings_[to.surface], to.position, stride + 0.05)))
            complain("changes surface away from any opening");
        for (const Segment& wall : walls_[to.surface]) {
            const Point foot = nearestOn(wall, to.position);
            if ((foot - to.position).norm() > stride + person.radius) continue;
            const bool crosses = leftOf(wall, step.from) * leftOf(wall, step.to) < 0 &&
                                 leftOf(step, wall.from) * leftOf(step, wall.to) < 0;
            // A level ends a micrometre short of a stair's line, and people may stand on that line.
            const bool atLine = isNear(openings_[to.surface], step.from, 1e-5) ||
                                isNear(openings_[to.surface], step.to, 1e-5);
            if (crosses && from.surface == to.surface && !atLine) complain("passes a wall");
            if ((foot - to.position).norm() < person.radius - kDeepest &&
                !isNear(openings_[to.surface], foot, 0.11))
                complain("is in a wall");
        }
    }

    void watchPairs(const RunRecord& record) {
        std::vector<std::size_t> order(frame_.ids.size());
        std::iota(order.begin(), order.end(), 0);
        std::erase_if(order, [&](std::size_t i) { return isLift(frame_.surfaces[i]); });
        std::ranges::sort(order, {}, [&](std::size_t i) { return frame_.elevations[i]; });
        for (auto a = order.begin(); a != order.end(); ++a) {
            for (auto b = a + 1; b != order.end() && frame_.elevations[*b] - frame_.elevations[*a] < 0.6;
                 ++b) {
                const double touching =
                    record.people[frame_.ids[*a]].radius + record.people[frame_.ids[*b]].radius;
                if ((frame_.positions[*a] - frame_.positions[*b]).norm() < touching - kDeepest)
                    note(std::format("{} on {} overlaps {} on {}", frame_.ids[*a],
                                     names_[frame_.surfaces[*a]], frame_.ids[*b],
                                     names_[frame_.surfaces[*b]]));
            }
        }
    }

    const Scenario& scenario_;
    std::vector<std::string> names_;
    std::vector<std::vector<Segment>> walls_;     ///< by surface
    std::vector<std::vector<Segment>> openings_;  ///< likewise
    std::vector<std::optional<Sample>> last_;     ///< by id
    Frame frame_;
};

}  // namespace

Scenario twoLevels(double width, double run) {
    return {.exits = {lineExit("west", {0, 0}, {0, 10})},
            .levels = {{"ground", 0, box(0, 0, 20, 10)}, {"upper", 3, box(0, 0, 20, 10)}},
            .stairs = {{"stair", {"ground", upright(8, width)}, {"upper", upright(8 + run, width)}}}};
}

Scenario tower(int storeys, int peopleEach, double width, double well) {
    const double across = 2 * width + well;
    const double landing = 12.2 + std::max(1.8, width);
    const double turn = landing + 2.51;
    Scenario scenario{.exits = {lineExit("street", {12.2, 0}, {landing, 0})}};
    for (int storey = 0; storey < storeys; ++storey) {
        const std::string name = std::to_string(storey);
        scenario.levels.push_back(
            {name, 3.2 * storey, {box(0, 0, 12, 8).front(), box(12.2, 0, landing, across).front()}});
        scenario.doors.push_back(
            {.name = "door " + name, .line = upright(12.1, 1, across / 2), .level = name});
        scenario.rooms.push_back({"office " + name, box(0, 0, 12, 8), name});
        if (storey == 0) continue;
        scenario.crowds.push_back({.name = "staff " + name, .count = peopleEach, .room = "office " + name});
        const std::string half = "landing " + name;
        scenario.levels.push_back({half, 3.2 * storey - 1.6, box(turn, 0, turn + width, across)});
        scenario.stairs.push_back({"upper " + name,
                                   {half, upright(turn, width, width / 2)},
                                   {name, upright(landing, width, width / 2)}});
        scenario.stairs.push_back({"lower " + name,
                                   {std::to_string(storey - 1), upright(landing, width, across - width / 2)},
                                   {half, upright(turn, width, across - width / 2)}});
    }
    return scenario;
}

Lift liftThrough(const std::vector<std::string>& levels, double south) {
    Lift lift{.name = std::format("lift at {}", south)};
    for (const std::string& level : levels) lift.stops.push_back({level, {{0, south}, {0, south + 1.1}}});
    return lift;
}

Scenario turned(Scenario scenario, double radians, const Point& shift) {
    const Eigen::Isometry2d move = Eigen::Translation2d(shift) * Eigen::Rotation2Dd(radians);
    const auto turnLine = [&](Segment& line) { line = {move * line.from, move * line.to}; };
    const auto turnRegion = [&](Region& region) {
        for (Polygon& part : region) {
            for (Point& corner : part.outline) corner = move * corner;
        }
    };
    for (Level& level : scenario.levels) {
        turnRegion(level.walkable);
        std::ranges::for_each(level.obstacles, turnRegion);
    }
    for (Flight& flight : scenario.stairs) {
        turnLine(flight.bottom.line);
        turnLine(flight.top.line);
    }
    for (Lift& lift : scenario.lifts) {
        for (LevelLine& stop : lift.stops) turnLine(stop.line);
    }
    for (Exit& exit : scenario.exits) turnLine(std::get<Segment>(exit.shape));
    for (Door& door : scenario.doors) turnLine(door.line);
    for (Space& room : scenario.rooms) turnRegion(room.area);
    for (Refuge& refuge : scenario.refuges) turnRegion(refuge.area);
    for (CrowdSpec& crowd : scenario.crowds) {
        turnRegion(crowd.area);
        for (Point& position : crowd.positions) position = move * position;
    }
    return scenario;
}

BuildingAudit auditBuilding(const Scenario& scenario, double until) {
    Simulation simulation{World(scenario)};
    BuildingObserver observer(scenario);
    observer.watch(simulation);
    run(simulation,
        {.until = until, .afterStep = [&](const Simulation& stepped) { observer.watch(stepped); }});
    return {simulation.record(), observer.faults};
}

}  // namespace throng::test
