#include "analysis/study/stair_widener.hpp"

#include <format>
#include <numbers>
#include <set>

#include "core/phrase.hpp"
#include "core/scenario/flight_shape.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/solid_walls.hpp"
#include "core/simulation/simulation.hpp"

namespace throng::study {
namespace {

using detail::FlightShape;
using detail::Shape;

constexpr double kOwnWall = 0.3;  // metres round a stairwell that move with it
constexpr double kNewWall = 0.2;
constexpr double kDeepestLanding = 4;
constexpr double kNoChange = 0.005;

Box boxIn(const detail::LineFrame& frame, const Ring& ring) {
    Box box;
    for (const Point& point : ring) box.extend(frame.local(point));
    return box;
}

Box padded(const Box& box, double margin) {
    return detail::bounds({box.min(), box.max()}, margin);
}

/// Where a flight meets a level, and the way that leads off it.
struct FlightEnd {
    std::size_t level = 0;
    Segment line;
    Point off;
};

std::array<FlightEnd, 2> endsOf(const Scenario& scenario, const Flight& flight) {
    const FlightShape shape(flight);
    return {{{detail::levelIndex(scenario, flight.bottom.level), shape.bottom, -shape.up()},
             {detail::levelIndex(scenario, flight.top.level), shape.top, shape.up()}}};
}

/// The length of it that has no floor before it.
double blockedLength(const FlightEnd& end, const Region& floor) {
    const Point step = 0.25 * end.off;
    double blocked = 0;
    for (const Segment& part : Shape(std::vector<Segment>{{end.line.from + step, end.line.to + step}})
                                   .minus(Shape(floor))
                                   .segments())
        blocked += detail::length(part);
    return blocked;
}

/// With all doors shut.
std::ptrdiff_t roomsOn(const Scenario& scenario, std::size_t level) {
    constexpr double kSmallestRoom = 0.5;
    const detail::SolidWalls walls(detail::scenarioOfLevel(scenario, level));
    const Shape floor = Shape(walls.smoothFloor()).minus(Shape(detail::footprintsOn(scenario, level)));
    return std::ranges::count_if(floor.offset(-detail::kOnWall).region(),
                                 [](const Polygon& part) { return area(Region{part}) > kSmallestRoom; });
}

const std::string& compassOf(const Point& way) {
    return detail::compassNames()[(std::lround(std::atan2(way.y(), way.x()) * 2 / std::numbers::pi) + 4) % 4];
}

/// Such as "0.30 m to the east and 0.30 m to the west".
std::string describeGrowth(const detail::LineFrame& frame, const Box& before, const Box& after) {
    std::vector<std::string> parts;
    for (const int axis : {0, 1}) {
        const Point way = frame.world(Point::Unit(axis)) - frame.world(Point::Zero());
        if (const double gain = after.max()[axis] - before.max()[axis]; gain > kNoChange)
            parts.push_back(std::format("{:.2f} m to the {}", gain, compassOf(way)));
        if (const double gain = before.min()[axis] - after.min()[axis]; gain > kNoChange)
            parts.push_back(std::format("{:.2f} m to the {}", gain, compassOf(-way)));
    }
    return detail::joined(parts, " and ");
}

}  // namespace

detail::Stairwell stairwellNamed(const Scenario& scenario, const std::string& name) {
    const std::vector<detail::Stairwell> stairwells = detail::stairwellsOf(scenario);
    if (stairwells.empty())
        throw detail::errorAt(Setting::Opening, "needs a scenario with levels and stairs");
    if (const auto found = std::ranges::find(stairwells, name, &detail::Stairwell::name);
        found != stairwells.end())
        return *found;
    for (const detail::Stairwell& stairwell : stairwells) {
        if (std::ranges::any_of(stairwell.flights,
                                [&](std::size_t i) { return scenario.stairs[i].name == name; }))
            return stairwell;
    }
    throw detail::errorAt(Setting::Opening,
                          std::format("there is no stairwell or flight named \"{}\"; {}", name,
                                      detail::suggestion(name, detail::namesOf(stairwells))));
}

StairWidener::StairWidener(Scenario scenario, detail::Stairwell stairwell)
    : drawn_(std::move(scenario)),
      stairwell_(std::move(stairwell)),
      frame_(FlightShape(drawn_.stairs[stairwell_.flights.front()]).bottom),
      floors_(floorsOf(drawn_)),
      census_(censusOf(drawn_)) {
    for (const std::size_t index : stairwell_.flights) {
        const FlightShape shape(drawn_.stairs[index]);
        const Box box = boxIn(frame_, shape.outline());
        if (area(shape.footprint()) < 0.97 * box.volume()) {
            throw detail::errorAt(
                Setting::Opening,
                std::format(
                    "the flight \"{}\" is no rectangle, or is askew to the others; draw this stair at each "
                    "width, and compare the layouts",
                    drawn_.stairs[index].name));
        }
        flights_.push_back(
            {index, box, std::abs(detail::direction(frame_.local(shape.bottom)).x()) > 0.5 ? 0 : 1});
    }
    std::ranges::stable_sort(flights_, {}, &FlightBox::width);
    findLandings();
    for (const FlightBox& flight : flights_) {
        const auto ends = endsOf(drawn_, drawn_.stairs[flight.index]);
        Box shaft = flight.box;
        for (const FlightEnd& end : ends) {
            if (landings_.contains(end.level)) shaft.extend(landings_.at(end.level));
        }
        for (const FlightEnd& end : ends) shafts_[end.level].extend(shaft);
        whole_.extend(shaft);
    }
}

StairWidener::Census StairWidener::censusOf(const Scenario& scenario) {
    const Simulation simulation{World(scenario)};
    Census census{std::vector<std::int64_t>(scenario.crowds.size())};
    for (const Person& person : simulation.record().people) {
        ++census.people[person.crowd];
        census.trapped += person.trapped ? 1 : 0;
    }
    return census;
}

void StairWidener::findLandings() {
    std::set<std::size_t> storeys;
    for (const detail::Storey& storey : detail::storeysOf(drawn_)) storeys.insert(storey.level);
    for (const FlightBox& flight : flights_) {
        for (const FlightEnd& end : endsOf(drawn_, drawn_.stairs[flight.index])) {
            if (storeys.contains(end.level)) continue;
            for (const Polygon& part : floors_[end.level]) {
                const Box box = boxIn(frame_, part.outline);
                if (box.intersects(padded(flight.box, 2 * detail::kOnWall))) landings_[end.level].extend(box);
            }
        }
    }
}

/// Of the landings on which the stair turns back, which lie at an end of the stairwell.
std::array<AxisStretch, 2> StairWidener::deepening(const Stretch& ofFlights, double width) const {
    std::array<AxisStretch, 2> deeper;
    for (const int axis : {0, 1}) {
        deeper.at(axis).fixed = flights_.front().box.center()[axis];
        for (const auto& [level, box] : landings_) {
            const double from = box.min()[axis];
            const double to = box.max()[axis];
            const bool atEnd = std::min(from - whole_.min()[axis], whole_.max()[axis] - to) < kOwnWall;
            const bool besideFlight = std::ranges::any_of(flights_, [&](const FlightBox& flight) {
                return std::min(to, flight.box.max()[axis]) - std::max(from, flight.box.min()[axis]) >
                       detail::kOnWall;
            });
            const double gain = width - std::max(flights_.front().width(), ofFlights(box).sizes()[axis]);
            if (atEnd && !besideFlight) deeper.at(axis).lengthen(from, to, to - from + gain);
        }
    }
    return deeper;
}

std::vector<StairWidener::Growth> StairWidener::growthsFor(double width) const {
    std::array<AxisStretch, 2> wider;
    for (const FlightBox& flight : flights_)
        wider.at(flight.across)
            .lengthen(flight.box.min()[flight.across], flight.box.max()[flight.across], width);
    const auto anchorsOn = [&](int axis) {
        std::vector anchors{whole_.center()[axis], whole_.min()[axis], whole_.max()[axis]};
        if (wider.at(axis).spans.empty()) anchors.resize(1);
        return anchors;
    };
    Region ground;
    for (const auto& [level, shaft] : shafts_) {
        for (const Polygon& part : drawn_.levels[level].walkable) ground.push_back({part.outline});
    }
    const Shape building =
        Shape(ground).united(Shape(Stretch{frame_}.regionOf(padded(whole_, detail::kOnWall))));
    std::multimap<long, Growth> byBulge;
    for (const double x : anchorsOn(0)) {
        for (const double y : anchorsOn(1)) {
            wider[0].fixed = x;
            wider[1].fixed = y;
            const Stretch ofFlights{frame_, {wider}};
            const double bulge = area(Shape(ofFlights.regionOf(ofFlights(whole_))).minus(building).region());
            byBulge.emplace(std::lround(10 * bulge),
                            Growth{ofFlights, {frame_, {wider, deepening(ofFlights, width)}}});
        }
    }
    std::vector<Growth> growths;
    growths.reserve(byBulge.size());
    for (const auto& [bulge, growth] : byBulge) growths.push_back(growth);
    return growths;
}

/// As far as the stairwell's side walls go on, and through the wall across them if there is one.
Box StairWidener::withFloorInFront(std::size_t level, Box shaft, double width) const {
    constexpr double kStep = 0.05;
    std::vector<Segment> walls =
        detail::edges(detail::SolidWalls(detail::scenarioOfLevel(drawn_, level)).smoothFloor());
    for (Segment& wall : walls) wall = frame_.local(wall);
    const auto meetsWall = [&](const Point& from, const Point& to) {
        return std::ranges::any_of(walls,
                                   [&](const Segment& wall) { return detail::meet(wall, {from, to}); });
    };
    const Box sides = padded(shaft, kOwnWall);
    for (const FlightBox& flight : flights_) {
        for (const FlightEnd& end : endsOf(drawn_, drawn_.stairs[flight.index])) {
            if (end.level != level) continue;
            const Point start = frame_.local(detail::pointAt(end.line, 0.5));
            const Point off = frame_.local(Point(detail::pointAt(end.line, 0.5) + end.off)) - start;
            double walled = 0;
            for (int i = 2; i * kStep < kDeepestLanding; ++i) {
                const double depth = (i + 0.5) * kStep;
                Segment across{start + depth * off, start + depth * off};
                if (meetsWall(start + 2 * kStep * off, across.from)) break;
                across.from[flight.across] = sides.min()[flight.across];
                across.to[flight.across] = sides.max()[flight.across];
                if (meetsWall(across.from, across.to)) walled = depth;
            }
            const bool isCorridor = walled > kDeepestLanding - kStep;
            shaft.extend(Point(start + (isCorridor ? width : walled) * off));
        }
    }
    return shaft;
}

LevelPatch StairWidener::patchOn(std::size_t level, const Growth& growth, double width) const {
    const Box& shaft = shafts_.at(level);
    if (landings_.contains(level)) return {level, growth.ofAll, padded(shaft, kOwnWall)};
    LevelPatch patch{level, growth.ofFlights, padded(withFloorInFront(level, shaft, width), kOwnWall)};
    // The deeper half landings take their room from the storey too.
    const Box wide = growth.ofFlights(shaft);
    const Box deep = growth.ofAll(shaft);
    for (const int axis : {0, 1}) {
        Box low = padded(deep, kNewWall);
        Box high = low;
        low.max()[axis] = wide.min()[axis];
        high.min()[axis] = wide.max()[axis];
        for (const Box& strip : {low, high}) {
            if (strip.sizes()[axis] > kNewWall + kNoChange)
                patch.lost.push_back(patch.stretch.regionOf(strip).front());
        }
    }
    return patch;
}

/// One that is too wide keeps the side next to the stairwell's middle, and the rest of it becomes wall.
void StairWidener::setFlight(const FlightBox& flight, const Stretch& stretch, double width,
                             Scenario& scenario) const {
    const int across = flight.across;
    const Box room = stretch(flight.box);
    Flight& own = scenario.stairs[flight.index];
    if (room.sizes()[1 - across] > flight.box.sizes()[1 - across] + detail::kOnWall)
        throw InputError("", std::format("it would lengthen the flight \"{}\"", own.name));
    Box box = room;
    box.min()[across] = std::max(room.min()[across], std::min(stretch(whole_).center()[across] - width / 2,
                                                              room.max()[across] - width));
    box.max()[across] = box.min()[across] + width;
    for (LevelLine* end : {&own.bottom, &own.top}) {
        Segment line{stretch.inFrame(frame_.local(end->line.from)),
                     stretch.inFrame(frame_.local(end->line.to))};
        const bool rises = line.to[across] > line.from[across];
        line.from[across] = (rises ? box.min() : box.max())[across];
        line.to[across] = (rises ? box.max() : box.min())[across];
        end->line = {stretch.toWorld(line.from), stretch.toWorld(line.to)};
        if (room.sizes()[across] < width + kNoChange) continue;
        Region& walkable = scenario.levels[detail::levelIndex(scenario, end->level)].walkable;
        walkable = without(walkable, stretch.regionOf(room));
    }
}

void StairWidener::checkFloors(const Scenario& scenario) const {
    const std::vector<Region> floors = floorsOf(scenario);
    for (const FlightBox& flight : flights_) {
        const auto before = endsOf(drawn_, drawn_.stairs[flight.index]);
        const auto after = endsOf(scenario, scenario.stairs[flight.index]);
        for (const int i : {0, 1}) {
            const std::size_t level = after.at(i).level;
            if (blockedLength(after.at(i), floors[level]) >
                blockedLength(before.at(i), floors_[level]) + detail::kOnWall)
                throw InputError("",
                                 std::format(R"(on "{}" a wall would stand before the flight "{}")",
                                             drawn_.levels[level].name, drawn_.stairs[flight.index].name));
        }
    }
    for (const auto& [level, shaft] : shafts_) {
        if (roomsOn(scenario, level) != roomsOn(drawn_, level))
            throw InputError(
                "", std::format("on \"{}\" it would break through a wall, or swallow or divide a room",
                                drawn_.levels[level].name));
    }
}

/// A crowd that is given by its density keeps its head count, though its room shrinks.
void StairWidener::keepPeople(Scenario& scenario) const {
    const Census census = censusOf(scenario);
    if (census.trapped > census_.trapped) throw InputError("", "it would leave people with no way out");
    for (std::size_t i = 0; i < scenario.crowds.size(); ++i) {
        if (census.people[i] == census_.people[i]) continue;
        scenario.crowds[i].count = census_.people[i];
        scenario.crowds[i].density = scenario.crowds[i].areaPerPerson = std::nullopt;
    }
}

Scenario StairWidener::grown(const Growth& growth, double width) const {
    Scenario scenario = drawn_;
    for (const auto& [level, shaft] : shafts_) {
        const LevelPatch patch = patchOn(level, growth, width);
        for (std::size_t i = 0; i < drawn_.stairs.size(); ++i) {
            const Flight& other = drawn_.stairs[i];
            if (std::ranges::count(stairwell_.flights, i) == 0 &&
                std::ranges::count(endsOf(drawn_, other), level, &FlightEnd::level) > 0)
                patch.requireClearOf(FlightShape(other).outline(),
                                     std::format("the flight \"{}\"", other.name));
        }
        patch.applyTo(scenario);
    }
    for (const FlightBox& flight : flights_) setFlight(flight, growth.ofFlights, width, scenario);
    // So that they stay one stairwell, however near they come to another.
    for (const std::size_t flight : stairwell_.flights) scenario.stairs[flight].stairwell = stairwell_.name;
    if (auto problems = validate(scenario); !problems.empty()) throw InputError(std::move(problems));
    checkFloors(scenario);
    keepPeople(scenario);
    return scenario;
}

std::string StairWidener::accountOf(const Scenario& scenario, const Growth& growth, double width) const {
    const double least = flights_.front().width();
    const double most = flights_.back().width();
    std::string account =
        std::format("At {} m, {} of “{}” {} from {:.2f}{} m. ", width,
                    flights_.size() == 1 ? "the flight" : std::format("the {} flights", flights_.size()),
                    stairwell_.name, flights_.size() == 1 ? "changes" : "change", least,
                    most > least + kNoChange ? std::format(" to {:.2f}", most) : "");
    const std::string wider = describeGrowth(frame_, whole_, growth.ofFlights(whole_));
    if (wider.empty())
        return account + "What is given up becomes wall, and landings and doors stay as drawn.";
    account += std::format("The stairwell grows {}, with its landings and walls", wider);
    if (const std::string deeper = describeGrowth(frame_, growth.ofFlights(whole_), growth.ofAll(whole_));
        !deeper.empty())
        account += std::format(", and its half landings {} as well", deeper);
    account +=
        ". Rooms beside it shrink and keep their people, and landings on the storeys keep their depth.";

    std::map<std::size_t, Box> patches;
    for (const auto& [level, shaft] : shafts_)
        patches[level] = growth.ofFlights(patchOn(level, growth, width).box);
    std::pair<double, std::string> narrowest{width - kNoChange, ""};
    const auto note = [&](const auto& passage, const Segment& line) {
        const auto patch = patches.find(detail::levelIndex(scenario, passage.level));
        if (patch != patches.end() && patch->second.contains(frame_.local(detail::pointAt(line, 0.5))) &&
            detail::length(line) < narrowest.first - 1e-3)
            narrowest = {detail::length(line), passage.name};
    };
    for (const Door& door : scenario.doors) note(door, door.line);
    for (const Exit& exit : scenario.exits) {
        if (const auto* line = std::get_if<Segment>(&exit.shape)) note(exit, *line);
    }
    if (narrowest.second.empty()) return account;
    return account +
           std::format(" Its doors and exits keep their widths, and may limit the gain: “{}” has {:.2f} m.",
                       narrowest.second, narrowest.first);
}

WidenedStair StairWidener::at(double width) const {
    if (std::max(width - flights_.front().width(), flights_.back().width() - width) < kNoChange)
        return {drawn_, std::format("At {} m, “{}” is as drawn.", width, stairwell_.name)};
    std::vector<std::string> causes;
    for (const Growth& growth : growthsFor(width)) {
        try {
            const Scenario scenario = grown(growth, width);
            return {scenario, accountOf(scenario, growth, width)};
        } catch (const InputError& error) {
            const std::string way = describeGrowth(frame_, whole_, growth.ofFlights(whole_));
            const Problem& problem = error.problems().front();
            causes.push_back(std::format("{}{}{}", way.empty() ? "" : "grown " + way + ", ",
                                         problem.place.empty() ? "" : problem.place + ": ", problem.message));
        }
    }
    throw detail::errorAt(Setting::Widths, std::format("the stairwell \"{}\" does not fit at {} m: {}",
                                                       stairwell_.name, width, detail::joined(causes, "; ")));
}

}  // namespace throng::study
