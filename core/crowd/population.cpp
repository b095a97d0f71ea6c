#include "core/crowd/population.hpp"

#include <cmath>
#include <format>
#include <numbers>
#include <ranges>
#include <utility>

#include "core/crowd/packing.hpp"
#include "core/crowd/poisson_disk.hpp"
#include "core/geometry/planar.hpp"
#include "core/geometry/point_hash.hpp"
#include "core/navigation/router.hpp"
#include "core/phrase.hpp"
#include "core/scenario/distribution.hpp"

namespace throng::detail {
namespace {

/// So that bodies typed in as exactly touching are accepted.
constexpr double kTouching = 1e-6;

/// Where a centre can be. Drops nooks: scraps that only a slit joins to a larger part of the same floor.
/// A whole room behind too narrow a door is kept, so that its people are reported as trapped.
Region standingRoom(const Region& floor, double clearance) {
    constexpr double kLargestNook = 1;  // m²
    Region room;
    for (const Polygon& polygon : floor) {
        const Region parts = Shape(Region{polygon}).shrunk(clearance).region();
        const auto spacious = [](const Polygon& part) { return area({part}) > kLargestNook; };
        const bool allSmall = std::ranges::none_of(parts, spacious);
        std::ranges::copy_if(parts, std::back_inserter(room),
                             [&](const Polygon& part) { return allSmall || spacious(part); });
    }
    return room;
}

/// The share of their ground past which bodies are refused without an attempt to place them. A few may fall
/// into a lattice, but many jam at random, and even a short attempt takes seconds for a very large crowd.
double densestCover(std::size_t people) {
    constexpr double kLattice = 0.907;
    constexpr double kRandomJam = 0.85;
    return people > 10'000 ? kRandomJam : kLattice;
}

std::string placeOfCrowd(std::size_t crowd) {
    return std::format("crowds[{}]", crowd);
}

}  // namespace

void checkHeadCount(std::int64_t people) {
    if (people > kMostPeople)
        throw InputError("crowds",
                         std::format("{} people are more than the limit of {}", people, kMostPeople));
}

Population::Population(const Scenario& scenario, const Plan& plan, const Sight& sight)
    : crowds_(scenario.crowds),
      origin_(plan.origin),
      floor_(plan.rooms),
      hull_(Shape(plan.unobstructed).convexHull().canonical().region()) {
    std::vector<Problem> problems;
    const Shape floor(floor_);
    checkRooms(scenario, floor, problems);
    if (!problems.empty()) throw InputError(std::move(problems));
    std::int64_t total = 0;
    for (std::size_t crowd = 0; crowd < crowds_.size(); ++crowd) {
        crowds_[crowd].area = areaOf(scenario, scenario.crowds[crowd]);
        countHeads(crowd, floor, problems);
        const CrowdSpec& spec = crowds_[crowd];
        total += spec.count.value_or(0);
        if (const double seconds = static_cast<double>(spec.count.value_or(0)) / spec.rate.value_or(HUGE_VAL);
            seconds > kDelayRange.max)
            problems.push_back({placeOfCrowd(crowd) + ".rate",
                                std::format("\"{}\" would take {:.0f} s to arrive, and the limit is {} s",
                                            spec.name, seconds, kDelayRange.max)});
    }
    checkHeadCount(total);
    headCount_ = total;
    placeSeats(Locator(Shape(plan.floor)), sight, problems);
    if (problems.empty()) shareRoomBetweenSeats(problems);
    if (!problems.empty()) throw InputError(std::move(problems));
}

void Population::checkRooms(const Scenario& scenario, const Shape& floor,
                            std::vector<Problem>& problems) const {
    if (scenario.rooms.empty()) return;
    const Locator onFloor(floor);
    for (std::size_t i = 0; i < scenario.rooms.size(); ++i) {
        const auto& [name, region, level] = scenario.rooms[i];
        const Shape room(translated(region, -origin_));
        // Intersecting takes as long as the whole floor has vertices.
        if (!region.empty() && onFloor.contains(room.innerPoint())) continue;
        if (room.intersected(floor).region().empty())
            problems.push_back(
                {std::format("rooms[{}].area", i), std::format("\"{}\" lies outside the floor", name)});
    }
}

void Population::countHeads(std::size_t crowd, const Shape& floor, std::vector<Problem>& problems) {
    CrowdSpec& spec = crowds_[crowd];
    if (!spec.positions.empty()) {
        spec.count = std::ssize(spec.positions);
        return;
    }
    spec.area = translated(std::move(spec.area), -origin_);
    const double floorArea = area(spec.area.empty() ? floor_ : Shape(spec.area).intersected(floor).region());
    if (floorArea == 0) {
        problems.push_back(
            {placeOfCrowd(crowd) + ".area", std::format("\"{}\" lies outside the floor", spec.name)});
    } else if (spec.areaPerPerson) {
        constexpr double kRounding = 0.01;  // of a person, so that a rounded coordinate adds nobody
        spec.count = std::llround(std::max(1.0, std::ceil(floorArea / *spec.areaPerPerson - kRounding)));
    } else if (spec.density) {
        spec.count = std::llround(*spec.density * floorArea);
        if (spec.count == 0) {
            warnings_.push_back(
                warningAt(placeOfCrowd(crowd),
                          std::format("\"{}\" is empty: {} persons/m² on {:.2f} m² round to nobody",
                                      spec.name, *spec.density, floorArea)));
        }
    }
}

void Population::placeSeats(const Locator& floor, const Sight& sight, std::vector<Problem>& problems) {
    for (std::size_t crowd = 0; crowd < crowds_.size(); ++crowd) {
        const CrowdSpec& spec = crowds_[crowd];
        const double least = supportOf(spec.radius, kRadiusRange).min;
        for (std::size_t i = 0; i < spec.positions.size(); ++i) {
            const Point position = spec.positions[i] - origin_;
            const double room = sight.wallDistance(position);
            seats_.push_back({crowd, i, position, least, std::max(room, least)});
            const bool onFloor = floor.contains(position);
            if (onFloor && room >= least - kTouching) continue;
            problems.push_back(
                {.place = std::format("{}.positions[{}]", placeOfCrowd(crowd), i),
                 .message = std::format(
                     "{} of \"{}\" {}", describe(spec.positions[i]), spec.name,
                     onFloor ? std::format("is {:.3f} m from a wall, less than a radius of {} m", room, least)
                             : std::format("lies {:.2f} m outside the floor", room)),
                 .point = spec.positions[i]});
        }
    }
}

// Whether given positions are accepted must not depend on the seed, so radii shrink to fit as far as their
// distribution allows.
void Population::shareRoomBetweenSeats(std::vector<Problem>& problems) {
    PointHash hash(2 * kRadiusRange.max, seats_.size());
    for (Seat& seat : seats_) {
        const bool clash = !crowds_[seat.crowd].rate && hash.anyNear(seat.position, [&](std::size_t earlier) {
            Seat& other = seats_[earlier];
            if (crowds_[other.crowd].rate) return false;
            const double apart = (seat.position - other.position).norm();
            const double spare = apart - seat.leastRadius - other.leastRadius;
            if (spare < -kTouching) {
                problems.push_back(
                    {.place = std::format("{}.positions[{}]", placeOfCrowd(seat.crowd), seat.number),
                     .message = std::format(
                         "{} of \"{}\" is {:.3f} m from {}.positions[{}], but two bodies need {:.2f} m",
                         describe(seat.position + origin_), crowds_[seat.crowd].name, apart,
                         placeOfCrowd(other.crowd), other.number, seat.leastRadius + other.leastRadius),
                     .point = Point(seat.position + origin_)});
                return true;
            }
            seat.room = std::min(seat.room, seat.leastRadius + std::max(0.0, spare / 2));
            other.room = std::min(other.room, other.leastRadius + std::max(0.0, spare / 2));
            return false;
        });
        if (clash) return;
        hash.add(seat.position);
    }
}

Population::Ground Population::groundOf(std::size_t crowd, double largestRadius,
                                        std::map<double, Shape>& roomByClearance) const {
    const CrowdSpec& spec = crowds_[crowd];
    const double bound = supportOf(spec.radius, kRadiusRange).max;
    const double clearance = clearanceFor(bound < kRadiusRange.max ? bound : largestRadius);
    if (!roomByClearance.contains(clearance))
        roomByClearance.emplace(clearance, standingRoom(floor_, clearance));
    const auto withinArea = [&](const Shape& room) {
        return (spec.area.empty() ? room : room.intersected(Shape(spec.area))).canonical().region();
    };
    Ground ground{withinArea(roomByClearance.at(clearance)), withinArea(Shape(hull_).shrunk(clearance))};
    if (area(ground.region) < 1e-6) {
        throw InputError(placeOfCrowd(crowd),
                         std::format("\"{}\" has no place to stand: all of its area is in a nook, "
                                     "or within a body's radius of a wall",
                                     spec.name));
    }
    return ground;
}

void Population::giveStarts(std::uint32_t crowd, std::span<Person> members, const Ground& ground,
                            const Random& random) const {
    const CrowdSpec& spec = crowds_[crowd];
    const std::size_t count = members.size();
    double bodyArea = 0;
    for (const Person& person : members) bodyArea += std::numbers::pi * person.radius * person.radius;
    const double largest = std::ranges::max(members, {}, &Person::radius).radius;
    // Bodies reach beyond the ground of their centres, but it is slow to find how far.
    double available = area(ground.region);
    if (bodyArea > densestCover(count) * available)
        available = area(Shape(ground.region).grown(largest).region());
    if (!spec.rate && count > 1 && bodyArea > densestCover(count) * available) {
        throw InputError(
            placeOfCrowd(crowd),
            std::format(
                "the {} people of \"{}\" do not fit: their bodies cover {:.1f} m², and they have {:.1f} m²",
                count, spec.name, bodyArea, available));
    }
    const std::vector<Point> starts = spec.rate ? scatter(ground.region, count, random)
                                                : spreadStably(ground.region, ground.frame, count, random);
    for (std::size_t i = 0; i < count; ++i) members[i].start = starts[i];
}

void Population::separatePresent(std::vector<Person>& people,
                                 const std::vector<std::optional<Locator>>& grounds) const {
    const auto isPresent = [&](const Person& person) { return !crowds_[person.crowd].rate; };
    const bool allPresent = std::ranges::all_of(people, isPresent);
    std::vector<Person> some;
    if (!allPresent) std::ranges::copy_if(people, std::back_inserter(some), isPresent);
    std::vector<Person>& present = allPresent ? people : some;
    if (const auto jam = present.empty() ? std::nullopt : separate(present, grounds)) {
        const Person& person = present[jam->person];
        const CrowdSpec& spec = crowds_[person.crowd];
        const Point point = person.start + origin_;
        const Problem problem{
            .place = placeOfCrowd(person.crowd),
            .message = std::format("the {} people of \"{}\" do not fit: bodies still overlap near {}; use "
                                   "fewer people or a larger area",
                                   spec.count.value_or(0), spec.name, describe(point)),
            .point = point};
        throw InputError(std::vector{problem});
    }
    auto places = std::views::filter(people, isPresent);
    std::ranges::copy(some, places.begin());
}

std::vector<Person> Population::spawn(std::uint64_t seed) const {
    std::vector<Person> people;
    std::vector<std::optional<Locator>> grounds(crowds_.size());
    std::map<double, Shape> roomByClearance;
    auto seat = seats_.begin();
    for (std::uint32_t crowd = 0; crowd < crowds_.size(); ++crowd) {
        const CrowdSpec& spec = crowds_[crowd];
        const Random random = Random(seed).with(spec.name);
        const auto count = static_cast<std::size_t>(spec.count.value_or(0));
        people.resize(people.size() + count);
        const std::span members = std::span(people).last(count);
        for (std::size_t i = 0; i < count; ++i) {
            members[i] = {.crowd = crowd,
                          .speed = draw(spec.speed, kSpeedRange, random.with(i).with("speed")),
                          .radius = draw(spec.radius, kRadiusRange, random.with(i).with("radius")),
                          .delay = draw(spec.delay, kDelayRange, random.with(i).with("delay"))};
            if (spec.rate) members[i].delay += static_cast<double>(i) / *spec.rate;
        }
        if (!spec.positions.empty()) {
            for (Person& person : members) {
                person.start = seat->position;
                person.radius = std::min(person.radius, (seat++)->room);
            }
        } else if (count > 0) {
            const double largest = std::ranges::max(members, {}, &Person::radius).radius;
            const Ground ground = groundOf(crowd, largest, roomByClearance);
            giveStarts(crowd, members, ground, random.with("starts"));
            grounds[crowd].emplace(Shape(ground.region));
        }
    }
    separatePresent(people, grounds);
    return people;
}

}  // namespace throng::detail
