#include "core/crowd/grouping.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/geometry/planar.hpp"
#include "core/geometry/point_hash.hpp"
#include "core/scenario/distribution.hpp"
#include "core/scenario/levels.hpp"

namespace throng::detail {
namespace {

using Members = std::vector<std::uint32_t>;

/// The last takes those who are left.
std::vector<std::size_t> drawGroupSizes(const Distribution& size, std::size_t people, const Random& random) {
    std::vector<std::size_t> sizes;
    for (; people > 0; people -= sizes.back())
        sizes.push_back(std::min<std::size_t>(
            people, std::lround(draw(size, kGroupSizeRange, random.with(sizes.size())))));
    return sizes;
}

std::vector<Members> groupInTurn(const Members& ids, const std::vector<std::size_t>& sizes) {
    std::vector<Members> groups;
    groups.reserve(sizes.size());
    for (std::size_t first = 0; const std::size_t size : sizes) {
        const auto part = std::span(ids).subspan(first, size);
        groups.emplace_back(part.begin(), part.end());
        first += size;
    }
    return groups;
}

/// Sweeps along the crowd, so that nobody is left over far from the rest.
std::vector<Members> groupNeighbours(Members ids, const std::vector<std::size_t>& sizes,
                                     std::span<const Person> people, const Sight& walls) {
    constexpr double kBehindWall = 10;  // metres that count as added
    Box extent;
    for (const std::uint32_t id : ids) extent.extend(people[id].start);
    const int axis = extent.sizes().x() >= extent.sizes().y() ? 0 : 1;
    std::ranges::stable_sort(ids, {}, [&](std::uint32_t id) { return people[id].start[axis]; });
    std::vector<bool> taken(ids.size());
    std::vector<Members> groups;
    groups.reserve(sizes.size());
    for (std::size_t first = 0; const std::size_t size : sizes) {
        while (taken[first]) ++first;
        const Point& from = people[ids[first]].start;
        std::vector<std::pair<double, std::size_t>> nearest{{0, first}};
        for (std::size_t k = first + 1; k < ids.size(); ++k) {
            const Point& to = people[ids[k]].start;
            const double farthest = nearest.size() < size ? HUGE_VAL : nearest.back().first;
            if (to[axis] - from[axis] >= farthest) break;
            const double apart = (to - from).norm();
            if (taken[k] || apart >= farthest) continue;
            const std::pair entry(apart + (walls.allows({{from, to}}) ? 0 : kBehindWall), k);
            nearest.insert(std::ranges::upper_bound(nearest, entry), entry);
            if (nearest.size() > size) nearest.pop_back();
        }
        Members& group = groups.emplace_back();
        for (const auto& [apart, k] : nearest) {
            taken[k] = true;
            group.push_back(ids[k]);
        }
    }
    return groups;
}

/// Moves the members of a group to free spots round its middle one.
class Gathering {
public:
    Gathering(std::span<Person> people, const Scenario& scenario)
        : people_(people), scenario_(scenario), hash_(2 * kRadiusRange.max + kElbowRoom, people.size()) {
        for (std::uint32_t id = 0; id < people.size(); ++id) note(id);
    }

    /// `area` is empty for all the floor.
    void gather(const Members& group, const Sight& walls, const std::vector<Segment>& area) {
        Point middle = Point::Zero();
        for (const std::uint32_t id : group) middle += people_[id].start / static_cast<double>(group.size());
        const std::uint32_t host = std::ranges::min(
            group, {}, [&](std::uint32_t id) { return (people_[id].start - middle).norm(); });
        for (const std::uint32_t id : group) {
            if (id != host) join(id, people_[host], group, walls, area);
        }
    }

private:
    static constexpr double kElbowRoom = 0.1;  // metres

    [[nodiscard]] bool arrives(std::uint32_t id) const {
        return scenario_.crowds[people_[id].crowd].rate.has_value();
    }

    void note(std::uint32_t id) {
        if (arrives(id)) return;
        hash_.add(people_[id].start);
        owners_.push_back(id);
    }

    [[nodiscard]] bool isFree(const Point& spot, std::uint32_t id, const Members& group) const {
        const auto isInTheWay = [&](std::uint32_t other) {
            return other != id && (people_[other].start - spot).norm() <
                                      people_[other].radius + people_[id].radius + kElbowRoom;
        };
        return std::ranges::none_of(group, isInTheWay) &&
               !hash_.anyNear(spot, [&](std::size_t entry) { return isInTheWay(owners_[entry]); });
    }

    void join(std::uint32_t id, const Person& host, const Members& group, const Sight& walls,
              const std::vector<Segment>& area) {
        constexpr int kRings = 6;
        constexpr double kSizeClass = 0.05;  // routes may take a body for this much larger
        Person& person = people_[id];
        const double clearance = clearanceFor(person.radius + kSizeClass);
        const Point way = person.start - host.start;
        const double apart = walls.allows({{host.start, person.start}}) ? way.norm() : HUGE_VAL;
        const double step = host.radius + person.radius + 2 * kElbowRoom;
        for (int ring = 1; ring <= kRings && ring * step < apart; ++ring) {
            for (int k = 0; k < 8 * ring; ++k) {
                const Point spot = host.start + Eigen::Rotation2Dd(k * std::numbers::pi / (4 * ring)) *
                                                    Point(ring * step * way.normalized());
                if (!isFree(spot, id, group) || walls.anyWallWithin(spot, clearance) ||
                    !walls.allows({{host.start, spot}, clearance}) || !(area.empty() || encloses(area, spot)))
                    continue;
                person.start = spot;
                return note(id);
            }
        }
    }

    std::span<Person> people_;
    const Scenario& scenario_;
    PointHash hash_;
    Members owners_;  ///< of the hash's points, which stay when someone moves
};

}  // namespace

Grouping::Grouping(const Scenario& scenario, const Building& building)
    : scenario_(&scenario), building_(&building) {
    for (const CrowdSpec& crowd : scenario.crowds) {
        const std::size_t level = levelIndex(scenario, crowd);
        if (!crowd.groupSize || walls_.contains(level)) continue;
        std::vector<Wall> walls;
        for (const Segment& edge : edges(building.routerOf(level).plan().rooms)) walls.push_back({edge});
        walls_.try_emplace(level, std::move(walls));
    }
}

std::vector<std::uint32_t> Grouping::form(std::span<Person> people, std::uint64_t seed) const {
    if (walls_.empty()) return {};
    std::vector<Members> idsIn(scenario_->crowds.size());
    for (std::uint32_t id = 0; id < people.size(); ++id) idsIn[people[id].crowd].push_back(id);
    std::vector<std::uint32_t> groups(people.size());  // at first, the id of the first member
    std::iota(groups.begin(), groups.end(), 0);
    Gathering gathering(people, *scenario_);
    for (std::size_t crowd = 0; crowd < idsIn.size(); ++crowd) {
        const CrowdSpec& spec = scenario_->crowds[crowd];
        if (!spec.groupSize) continue;
        const std::size_t level = levelIndex(*scenario_, spec);
        const Sight& walls = walls_.at(level);
        const std::vector<Segment> area =
            edges(translated(areaOf(*scenario_, spec), -building_->originOf(level)));
        const std::vector<std::size_t> sizes =
            drawGroupSizes(*spec.groupSize, idsIn[crowd].size(), Random(seed).with(spec.name).with("groups"));
        for (const Members& group : spec.rate ? groupInTurn(idsIn[crowd], sizes)
                                              : groupNeighbours(idsIn[crowd], sizes, people, walls)) {
            if (spec.positions.empty()) gathering.gather(group, walls, area);
            double delay = 0;
            for (const std::uint32_t id : group) delay = std::max(delay, people[id].delay);
            for (const std::uint32_t id : group) {
                people[id].delay = delay;
                groups[id] = std::ranges::min(group);
            }
        }
    }
    for (std::uint32_t id = 0, count = 0; id < groups.size(); ++id)
        groups[id] = groups[id] == id ? count++ : groups[groups[id]];
    return groups;
}

}  // namespace throng::detail
