#include "core/simulation/wayfinder.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <limits>

#include "core/geometry/planar.hpp"
#include "core/scenario/distribution.hpp"

namespace throng::detail {
namespace {

/// People share route maps by size class, in steps of 5 cm of radius up to their crowd's largest.
double sizeClass(double radius, double largest) {
    return std::min(largest, std::ceil(radius / 0.05 - 1e-9) * 0.05);
}

struct FirstLeg {
    const RouteMap* map = nullptr;
    std::optional<int> waypoint;
};

}  // namespace

void Wayfinder::route(const Scenario& scenario, std::vector<Person>& people, Crowd& crowd) {
    const std::vector<Exit> exits = exitsOf(scenario);
    std::vector<int> assigned;
    std::vector<double> largest;
    for (const CrowdSpec& spec : scenario.crowds) {
        const auto exit = std::ranges::find(exits, spec.exit, &Exit::name);
        assigned.push_back(exit == exits.end() ? kNoExit : static_cast<int>(exit - exits.begin()));
        largest.push_back(supportOf(spec.radius, kRadiusRange).max);
    }

    std::vector<FirstLeg> legs(people.size());
    const auto searchWhereMissing = [&](const auto& radiusOf) {
        for (std::size_t i = 0; i < people.size(); ++i) {
            if (!legs[i].waypoint)
                legs[i].map = &navigator_->routes(radiusOf(people[i]), assigned[people[i].crowd]);
        }
        tbb::parallel_for(0, crowd.size, [&](int i) {
            if (!legs[i].waypoint)
                legs[i].waypoint = legs[i].map->search(crowd.motion.position(i).cast<double>());
        });
    };
    searchWhereMissing([&](const Person& person) { return sizeClass(person.radius, largest[person.crowd]); });
    // Nobody is called trapped for the size of their class.
    searchWhereMissing([](const Person& person) { return person.radius; });

    for (std::size_t i = 0; i < people.size(); ++i) {
        Course& course = crowd.course[i];
        course.exit = static_cast<std::int16_t>(assigned[people[i].crowd]);
        course.closest = std::numeric_limits<float>::max();
        if (const auto waypoint = legs[i].waypoint) {
            course.target = firstTargetOf(*legs[i].map) + *waypoint;
        } else {
            course.stage = Course::Stage::Trapped;
        }
    }
    tbb::parallel_for(0, crowd.size, [&](int i) {
        if (legs[i].waypoint) anchor(crowd.course[i], crowd.motion.position(i));
    });
}

int Wayfinder::firstTargetOf(const RouteMap& map) {
    const auto [entry, added] = firstTargets_.try_emplace(&map, static_cast<int>(targets_.size()));
    if (!added) return entry->second;
    for (const Waypoint& waypoint : map.waypoints()) {
        Target target{.from = waypoint.span.from.cast<float>(),
                      .along = direction(waypoint.span).cast<float>(),
                      .onward = waypoint.onward.cast<float>(),
                      .length = static_cast<float>(length(waypoint.span)),
                      .remaining = static_cast<float>(waypoint.remaining),
                      .clearance = static_cast<float>(map.clearance()),
                      .first = entry->second,
                      .map = &map};
        if (waypoint.isGate()) {
            const Segment& threshold = navigator_->plan().thresholds[waypoint.threshold].segment;
            target.onward = -leftNormal(direction(threshold)).cast<float>();
            target.spare = static_cast<float>(
                std::min(distance(waypoint.span, threshold.from), distance(waypoint.span, threshold.to)));
        }
        targets_.push_back(target);
    }
    return entry->second;
}

void Wayfinder::review(Course& course, const Vec& position) const {
    const Target& target = targets_[course.target];
    const auto waypoint = target.map->review(position.cast<double>(), course.target - target.first);
    course.stage = waypoint ? Course::Stage::Walking : Course::Stage::Lost;
    if (waypoint) {
        course.target = target.first + *waypoint;
        anchor(course, position);
    } else {
        course.halfLeg.setZero();
        course.leeway = 0;
    }
}

void Wayfinder::anchor(Course& course, const Vec& position) const {
    const Target& target = targets_[course.target];
    const auto wall = static_cast<float>(navigator_->sight().leastWallDistance(position.cast<double>()));
    const float free = std::max(0.0F, wall - 2 * target.clearance) / 2;
    course.anchor = position;
    course.halfLeg = (target.aim(position, target.clearance) - position) / 2;
    course.leeway = free * free;
}

}  // namespace throng::detail
