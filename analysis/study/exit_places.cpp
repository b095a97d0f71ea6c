#include "analysis/study/exit_places.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "core/geometry/planar.hpp"
#include "core/navigation/router.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "core/simulation/simulation.hpp"

namespace throng::study {
namespace {

using detail::direction;
using detail::length;

bool liesOn(const Segment& wall, const Segment& line) {
    return std::max(detail::distance(wall, line.from), detail::distance(wall, line.to)) <=
           detail::kOnWall + 1e-6;
}

/// Walls laid end to end.
class Track {
public:
    explicit Track(std::vector<Segment> walls) : walls_(std::move(walls)) {
        for (const Segment& wall : walls_) starts_.push_back(starts_.back() + length(wall));
    }

    [[nodiscard]] double total() const { return starts_.back(); }

    [[nodiscard]] std::optional<double> find(const Segment& line) const {
        for (std::size_t i = 0; i < walls_.size(); ++i) {
            if (liesOn(walls_[i], line))
                return starts_[i] + direction(walls_[i]).dot(detail::pointAt(line, 0.5) - walls_[i].from);
        }
        return {};
    }

    /// A wall that is too short may be part of a curve, so it gets the chord.
    [[nodiscard]] Candidate at(double along, double width, double spacing) const {
        const auto [wall, middle] = locate(along);
        if (length(wall) < width - 1e-6) {
            const Segment chord{pointAt(along - width / 2), pointAt(along + width / 2)};
            return {{chord, chord}, along};
        }
        const Segment line = openingIn(wall, middle, width);
        const double shifted = direction(wall).dot(detail::pointAt(line, 0.5) - wall.from);
        return {{line, partOf(wall, std::max(0.0, middle - spacing / 2),
                              std::min(length(wall), middle + spacing / 2))},
                along + shifted - middle};
    }

    [[nodiscard]] Point pointAt(double along) const {
        const auto [wall, metres] = locate(along);
        return partOf(wall, metres, metres).from;
    }

private:
    [[nodiscard]] std::pair<Segment, double> locate(double along) const {
        along -= total() * std::floor(along / total());
        const auto i = std::upper_bound(starts_.begin() + 1, starts_.end() - 1, along) - starts_.begin() - 1;
        return {walls_[i], along - starts_[i]};
    }

    std::vector<Segment> walls_;
    std::vector<double> starts_{0};
};

/// An outline also runs along partitions that grow out of it, and a door in those leads to the next room.
bool leadsOutside(const Segment& line, const detail::Shape& floor) {
    constexpr double kOutdoors = 3;  // metres without floor
    const Point middle = detail::pointAt(line, 0.5);
    const Point out = -detail::leftNormal(direction(line));
    const Region beyond =
        detail::bandAlong({middle + 2 * detail::kOnWall * out, middle + kOutdoors * out}, length(line) / 2);
    return area(floor.intersected(detail::Shape(beyond)).region()) < 1e-6;
}

/// Tells why a door or exit cannot go to a place.
class Inspector {
public:
    Inspector(const Scenario& drawn, const Opening& opening)
        : opening_(opening),
          floor_(detail::Shape(opening.walls().floor())),
          people_(Simulation(World(drawn)).record().people) {}

    /// The median distance from the outer walls' outside to the floor; 0 where they are not drawn.
    [[nodiscard]] double thicknessAlong(const Track& track) const {
        constexpr int kSamples = 101;
        std::vector<double> depths;
        for (int i = 0; i < kSamples; ++i) {
            const Point point = track.pointAt(track.total() * (i + 0.5) / kSamples);
            depths.push_back((floor_.nearest(point) - point).norm());
        }
        std::ranges::sort(depths);
        return depths[kSamples / 2];
    }

    /// Whether it would open a wall of up to `thickest` metres over all of its width.
    [[nodiscard]] bool opensWall(const Segment& line, double thickest) const {
        const detail::Reveal reveal = opening_.revealAt(line);
        if (opening_.isDoor() || !reveal.cut.empty())
            return reveal.walled > length(line) - 0.002 && reveal.left + reveal.right <= thickest;
        return opening_.walls().bordersFloor(line);
    }

    [[nodiscard]] std::string flawOf(const Segment& line) const {
        const Scenario scenario = opening_.at(line);
        if (isBlockedByStair(scenario, line)) return "a stair or lift stands against it";
        try {
            const Simulation simulation{World(scenario)};
            const Scenario flat = opening_.levelOf(scenario);
            const detail::Router router(detail::makePlan(flat));
            const std::vector<std::string> names =
                opening_.isDoor() ? detail::namesOf(flat.doors) : detail::namesOf(flat.exits);
            const auto index = static_cast<int>(std::ranges::find(names, opening_.name()) - names.begin());
            if (!opening_.isDoor() && opening_.revealAt(line).cut.empty() &&
                openLength(router.plan(), index) < length(line) - 0.01)
                return "there is no free stretch of wall";
            const auto trapped = [](const std::vector<Person>& people) {
                return std::ranges::count_if(people, &Person::trapped);
            };
            if (!isReached(router, index, simulation.record())) return "nobody can reach it";
            if (trapped(simulation.record().people) > trapped(people_))
                return "it would leave people with no way out";
        } catch (const InputError& error) {
            return error.problems().front().message;
        }
        return "";
    }

private:
    [[nodiscard]] static double openLength(const detail::Plan& plan, int exit) {
        double open = 0;
        for (const detail::Wall& wall : plan.walls) {
            if (wall.exit == exit) open += length(wall.segment);
        }
        return open;
    }

    /// Where people start on its level, or come onto it.
    [[nodiscard]] std::vector<Point> sourcesIn(const RunRecord& record) const {
        constexpr double kStepOff = 0.4;
        const Scenario& scenario = record.scenario;
        std::vector<Point> sources;
        for (const Person& person : record.people) {
            if (detail::levelIndex(scenario, scenario.crowds[person.crowd]) == opening_.level())
                sources.push_back(person.start);
        }
        const auto add = [&](const LevelLine& end) {
            const Point aside = kStepOff * detail::leftNormal(direction(end.line));
            for (const double side : {-1.0, 1.0}) {
                const Point point = detail::pointAt(end.line, 0.5) + side * aside;
                if (detail::levelIndex(scenario, end.level) == opening_.level() && floor_.contains(point))
                    sources.push_back(point);
            }
        };
        for (const Flight& flight : scenario.stairs) {
            add(flight.bottom);
            add(flight.top);
        }
        for (const Lift& lift : scenario.lifts) std::ranges::for_each(lift.stops, add);
        return sources;
    }

    /// Whether it would open onto the side of a flight, or take the place of a lift's door.
    [[nodiscard]] bool isBlockedByStair(const Scenario& scenario, const Segment& line) const {
        if (scenario.levels.empty()) return false;
        const detail::Reveal reveal = opening_.revealAt(line);
        const Region way = detail::bandAlong({detail::pointAt(line, 0.05), detail::pointAt(line, 0.95)},
                                             2 * (std::max(reveal.left, reveal.right) + 2 * detail::kOnWall));
        const detail::Locator inWay{detail::Shape(way)};
        for (const Lift& lift : scenario.lifts) {
            for (const LevelLine& stop : lift.stops) {
                if (detail::levelIndex(scenario, stop.level) == opening_.level() &&
                    inWay.meets(detail::Shape(std::vector{stop.line})))
                    return true;
            }
        }
        return inWay.meets(detail::Shape(detail::footprintsOn(scenario, opening_.level())));
    }

    [[nodiscard]] bool isReached(const detail::Router& router, int index, const RunRecord& record) const {
        const detail::Plan& plan = router.plan();
        const detail::Goal goal = opening_.isDoor()
                                      ? detail::Goal{.spot = detail::pointAt(plan.doors[index].line, 0.5)}
                                      : detail::Goal{{index}};
        const detail::RouteMap& map =
            router.routes(std::ranges::min(record.people, {}, &Person::radius).radius, goal);
        return std::ranges::any_of(sourcesIn(record), [&](const Point& source) {
            return map.search(source - plan.origin).has_value();
        });
    }

    const Opening& opening_;
    detail::Locator floor_;
    std::vector<Person> people_;  ///< as drawn
};

/// The outside of a thick wall runs on past the corners of its rooms, so a place may have to slide a little.
std::optional<Candidate> nearestOpenPlace(const Track& track, const Inspector& inspector, double along,
                                          double width, double spacing, double thickness) {
    constexpr double kStep = 0.05;
    constexpr double kThickerByChance = 0.5;  // any more is taken for something that stands against the wall
    const bool solid = thickness > detail::kOnWall;
    const double farthest = solid ? std::min(spacing / 2, width + thickness + kThickerByChance) : 0;
    for (int i = 0; kStep * std::ceil(i / 2.0) <= farthest; ++i) {
        Candidate candidate =
            track.at(along + (i % 2 == 0 ? -kStep : kStep) * std::ceil(i / 2.0), width, spacing);
        if (length(candidate.place.line) > width - 0.01 &&
            inspector.opensWall(candidate.place.line,
                                solid ? std::max(1.0, thickness + kThickerByChance) : 0))
            return candidate;
    }
    return {};
}

}  // namespace

std::vector<Candidate> placesFor(const Scenario& drawn, const Opening& opening, double width, int count,
                                 const std::optional<Segment>& stretch) {
    const detail::Shape outline = detail::outlineOf(opening.levelOf(opening.at(opening.line()))).canonical();
    Region outlines = outline.region();
    for (Polygon& polygon : outlines) polygon.holes.clear();
    const Track track(stretch ? std::vector{*stretch} : detail::edges(outlines));
    const auto own = stretch ? std::nullopt : track.find(opening.line());
    const Inspector inspector(drawn, opening);
    const double thickness = inspector.thicknessAlong(track);

    double spacing = track.total() / count;
    double first = own.value_or(spacing / 2);
    if (stretch && count > 1) {
        spacing = (track.total() - width) / (count - 1);
        first = width / 2;
    }
    std::vector<Candidate> places;
    for (int i = 0; i < count; ++i) {
        const double along = first + i * spacing;
        const bool chosen = stretch || (own && i == 0);
        const auto open = nearestOpenPlace(track, inspector, along, width, std::max(0.0, spacing),
                                           chosen ? detail::kThickestWall : thickness);
        Candidate candidate = open.value_or(track.at(along, width, spacing));
        if (!stretch) candidate.along -= first;
        const Segment& line = candidate.place.line;
        const bool repeats = std::ranges::any_of(places, [&](const Candidate& other) {
            return (other.place.line.from - line.from).norm() + (other.place.line.to - line.to).norm() < 0.02;
        });
        if (!open) {
            candidate.flaw = "the wall is too short, or a partition or obstacle stands against it";
        } else if (repeats) {
            candidate.flaw = "it would be the same as an earlier place";
        } else if (!chosen && !leadsOutside(line, outline)) {
            candidate.flaw = "floor lies within 3 m behind the wall, so it would not lead outside";
        } else {
            candidate.flaw = inspector.flawOf(line);
        }
        places.push_back(candidate);
    }
    return places;
}

}  // namespace throng::study
