#include "core/import/plan/occupancy.hpp"

#include <algorithm>
#include <format>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/import/plan/crowds.hpp"
#include "core/import/plan/sealed_rooms.hpp"
#include "core/scenario/flight_shape.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/validation.hpp"
#include "core/simulation/world.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

/// Which floor a broad person can leave, through all levels and their stairs.
class Reach {
public:
    Reach(const ImportedPlan& plan, const std::vector<Region>& floors) : scenario_(plan.scenario) {
        for (std::size_t level = 0; level < floors.size(); ++level) {
            for (Polygon& core : Shape(floors[level]).united(doorstepsOn(level)).offset(-kHalfBody).region())
                parts_.push_back({level, {std::move(core)}, parts_.size()});
        }
        for (const Flight& flight : scenario_.stairs) {
            std::vector<std::size_t> ends =
                partsAt(flight.bottom.level, Shape(std::vector{flight.bottom.line}));
            std::ranges::copy(partsAt(flight.top.level, Shape(std::vector{flight.top.line})),
                              std::back_inserter(ends));
            for (const std::size_t end : ends) join(ends.front(), end);
        }
        for (const Exit& exit : scenario_.exits) {
            const auto* line = std::get_if<Segment>(&exit.shape);
            const Shape shape =
                line != nullptr ? Shape(std::vector{*line}) : Shape(std::get<Region>(exit.shape));
            for (const std::size_t part : partsAt(exit.level, shape)) open(part);
        }
    }

    /// A level that lacks any way out is yet to get one, and its largest part counts as open.
    [[nodiscard]] Shape floorOn(std::size_t level) {
        const auto largest = std::ranges::max_element(parts_, {}, [&](const Part& part) {
            return std::tuple(part.level == level, part.isOpen, area(part.core));
        });
        if (largest != parts_.end() && largest->level == level) open(largest - parts_.begin());
        Region cores;
        for (const Part& part : parts_) {
            if (part.level == level && part.isOpen) cores.push_back(part.core.front());
        }
        return Shape(cores).offset(kHalfBody);
    }

private:
    static constexpr double kHalfBody = 0.21;

    struct Part {
        std::size_t level = 0;
        Region core;  ///< where a body's middle can be
        std::size_t group = 0;
        bool isOpen = false;
    };

    /// The ends of flights, without which a small landing would hold nobody.
    [[nodiscard]] Shape doorstepsOn(std::size_t level) const {
        Region steps;
        for (const Flight& flight : scenario_.stairs) {
            const detail::FlightShape shape(flight);
            const auto add = [&](const LevelLine& end, const Segment& line, double way) {
                const Point depth = way * detail::leftNormal(detail::direction(line));
                if (detail::isOnLevel(scenario_, end.level, level))
                    steps.push_back({{line.from - 0.02 * depth, line.to - 0.02 * depth, line.to + 0.3 * depth,
                                      line.from + 0.3 * depth}});
            };
            add(flight.bottom, shape.bottom, 1);
            add(flight.top, shape.top, -1);
        }
        return Shape(steps);
    }

    [[nodiscard]] std::vector<std::size_t> partsAt(const std::string& name, const Shape& shape) const {
        const std::size_t level = detail::levelIndex(scenario_, name);
        const detail::Locator near(shape.grown(kHalfBody + 0.06));
        std::vector<std::size_t> found;
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            if (parts_[i].level == level && near.meets(Shape(parts_[i].core))) found.push_back(i);
        }
        return found;
    }

    void join(std::size_t one, std::size_t other) {
        const std::size_t old = parts_[other].group;
        for (Part& part : parts_) {
            if (part.group == old) part.group = parts_[one].group;
        }
    }

    void open(std::size_t member) {
        for (Part& part : parts_) part.isOpen = part.isOpen || part.group == parts_[member].group;
    }

    const Scenario& scenario_;
    std::vector<Part> parts_;
};

/// The part of a level's rooms that people can leave. Lists the rest.
Region occupiedOn(std::size_t level, const Region& floor, const Shape& reached, ImportedPlan& plan) {
    const Shape shut = Shape(floor).minus(reached).offset(-0.2).offset(0.2);
    const std::vector<std::size_t> rooms = detail::indicesOn(plan.scenario, plan.scenario.rooms, level);
    Region all = rooms.empty() ? floor : Region();
    for (const std::size_t index : rooms) {
        const Space& room = plan.scenario.rooms[index];
        all.insert(all.end(), room.area.begin(), room.area.end());
        Region sealed = Shape(room.area).intersected(shut).region();
        if (area(sealed) < 0.5) continue;
        const bool inPart = area(sealed) < area(room.area) / 2;
        plan.sealedRooms.push_back(
            {inPart ? "part of " + room.name : room.name, std::move(sealed), room.level});
    }
    Region occupied = Shape(all).intersected(reached).offset(-0.01).simplified(0.005).region();
    std::erase_if(occupied, [](const Polygon& part) { return area({part}) < 0.25; });
    return occupied;
}

std::string summaryOf(const Scenario& scenario, const std::vector<Region>& floors, std::size_t storeys) {
    Box extent;
    double covered = 0;
    for (const Region& floor : floors) {
        extent.extend(bounds(floor));
        covered += area(floor);
    }
    return std::format(
        "The building measures {:.2f} × {:.2f} m and has {:.1f} m² of floor. Storeys: {}. Landings: {}. "
        "Flights: {}. "
        "Lifts: {}. Exits: {}. Doors: {}. Rooms: {}.",
        extent.sizes().x(), extent.sizes().y(), covered, storeys, floors.size() - storeys,
        scenario.stairs.size(), scenario.lifts.size(), scenario.exits.size(), scenario.doors.size(),
        scenario.rooms.size());
}

}  // namespace

void tryOut(const Scenario& scenario, Notes& notes) {
    if (scenario.exits.empty()) return;
    try {
        const World world(scenario);
        notes.warnings.insert(notes.warnings.end(), world.warningsAsProblems().begin(),
                              world.warningsAsProblems().end());
    } catch (const InputError& error) {
        notes.warn(std::string("before it can run, mend this: ") + error.what());
    }
}

void finishBuilding(ImportedPlan& plan, const std::vector<std::string>& storeys, const PlanOptions& options,
                    Notes& notes) {
    Scenario& scenario = plan.scenario;
    if (std::vector<Problem> problems = detail::pastLimits(scenario); !problems.empty())
        throw InputError(std::move(problems));
    std::vector<Region> floors = floorsOf(scenario);
    floors.resize(scenario.levels.size());
    Reach reach(plan, floors);
    const bool hasOwnCrowds = !scenario.crowds.empty();
    std::size_t count = 0;
    for (const std::string& name : storeys) {
        const auto level = detail::findLevel(scenario, name);
        if (!level) continue;
        ++count;
        Region occupied = occupiedOn(*level, floors[*level], reach.floorOn(*level), plan);
        if (!hasOwnCrowds && !occupied.empty())
            scenario.crowds.push_back(
                {.name = "people on " + name, .density = 1, .area = std::move(occupied), .level = name});
    }
    reportShut(plan.sealedRooms, "sealed, with no way to an exit", notes);
    std::vector<double> areas;
    areas.reserve(scenario.crowds.size());
    for (const CrowdSpec& crowd : scenario.crowds)
        areas.push_back(
            area(Shape(crowd.area).intersected(Shape(floors[detail::levelIndex(scenario, crowd)])).region()));
    settleHeadCounts(scenario.crowds, areas, options, notes);
    tryOut(scenario, notes);
    plan.summary = summaryOf(scenario, floors, count);
}

}  // namespace throng::imports
