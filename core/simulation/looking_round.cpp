#include "core/simulation/looking_round.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace throng::detail {
namespace {

constexpr double kRayAngle = 2 * std::numbers::pi / Surroundings::kRays;

/// Ray `k` of a fan that begins at (1, 0).
const Point& spoke(std::size_t k) {
    static const auto spokes = [] {
        std::array<Point, Surroundings::kRays> all;
        for (std::size_t i = 0; i < all.size(); ++i) {
            const double angle = kRayAngle * static_cast<double>(i);
            all[i] = {std::cos(angle), std::sin(angle)};
        }
        return all;
    }();
    return spokes[k];
}

/// The ray nearest to a direction, which is given as ahead and to the left.
std::size_t sectorOf(const Point& way) {
    static_assert(Surroundings::kRays == 16);
    constexpr std::array kTangents{0.198912, 0.668179, 1.496606, 5.027339};  // between the rays of a quadrant
    std::size_t sector = 0;
    for (const double tangent : kTangents) sector += std::abs(way.y()) > tangent * std::abs(way.x()) ? 1 : 0;
    if (way.x() < 0) sector = Surroundings::kRays / 2 - sector;
    return way.y() < 0 ? (Surroundings::kRays - sector) % Surroundings::kRays : sector;
}

/// How far a ray goes until it meets the front of a barrier, or `otherwise`.
double distanceTo(const Barrier& barrier, const Point& eye, const Point& way, double otherwise) {
    const Point along = widened(barrier.along);
    const Point start = widened(barrier.from) - eye;
    const double approach = cross(way, along);
    if (approach <= 0) return otherwise;
    const double distance = cross(start, along) / approach;
    const double place = cross(start, way) / approach;
    constexpr double kJoint = 1e-4;  // metres by which rounding may part two walls
    return distance >= 0 && place >= -kJoint && place <= barrier.length + kJoint ? distance : otherwise;
}

void seeWalls(const Sight& sight, const Situation& now, int i, const Point& ahead, Surroundings& seen) {
    const Point eye = widened(now.crowd->motion.position(i));
    const std::span<const Barrier> barriers = now.scenery->barriers;
    for (std::size_t k = 0; k < seen.rays.size(); ++k) {
        const Point way = spoke(k).x() * ahead + spoke(k).y() * leftNormal(ahead);
        double nearest = Surroundings::kWallRange;
        bool leadsOut = false;
        const auto meet = [&](const Barrier& barrier) {
            const double distance = distanceTo(barrier, eye, way, nearest);
            if (distance >= nearest) return;
            nearest = distance;
            leadsOut = !barrier.isPlainWall() && !barrier.shut && barrier.concerns(now.crowd->course(i));
        };
        sight.strips().forEachNear({eye, eye + nearest * way}, StripIndex::kEntryRounding,
                                   [&](const StripIndex::Entry& wall) { meet(barriers[wall.index]); });
        for (const Barrier& gate : barriers.subspan(sight.walls().size())) {
            if (gate.shut) meet(gate);
        }
        seen.rays[k].wall = leadsOut ? Surroundings::kWallRange : nearest;
    }
}

void noteNeighbour(const Surroundings::Neighbour& neighbour, Surroundings& seen) {
    const double squared = neighbour.offset.squaredNorm();
    std::size_t place = seen.neighbourCount;
    for (; place > 0 && seen.neighbours[place - 1].offset.squaredNorm() > squared; --place) {
        if (place < seen.neighbours.size()) seen.neighbours[place] = seen.neighbours[place - 1];
    }
    if (place < seen.neighbours.size()) seen.neighbours[place] = neighbour;
    seen.neighbourCount = std::min(seen.neighbourCount + 1, seen.neighbours.size());
}

void seePeople(const Sight& sight, const Situation& now, int i, const Point& ahead, Surroundings& seen) {
    constexpr auto kRange = static_cast<float>(Surroundings::kPeopleRange);
    const Crowd& crowd = *now.crowd;
    const Vec eye = crowd.motion.position(i);
    // Only the walls that face the eye can hide anyone.
    std::vector<Wall> screens =
        sight.wallsNear(bounds(Segment{widened(eye), widened(eye)}, Surroundings::kPeopleRange));
    std::erase_if(screens, [&](const Wall& wall) {
        return wall.exit != kNoExit || side(wall.segment, widened(eye)) <= 0;
    });
    const auto regard = [&](int j) {
        const Body& other = now.bodies[j];
        if (j == i || (other.position - eye).squaredNorm() >= kRange * kRange || crowd.outflow[j] != kInside)
            return;
        const Segment look{widened(eye), widened(other.position)};
        if (std::ranges::any_of(screens, [&](const Wall& wall) {
                return side(wall.segment, look.to) < 0 && meet(wall.segment, look);
            }))
            return;
        const Point offset = look.to - look.from;
        const double distance = offset.norm();
        Surroundings::Ray& ray = seen.rays[sectorOf({ahead.dot(offset), cross(ahead, offset)})];
        ray.person = std::min(ray.person, distance);
        ++(distance < Surroundings::kNearRange ? ray.near : ray.far);
        if (distance < Surroundings::kNearRange) noteNeighbour({offset, widened(other.velocity)}, seen);
    };
    now.cells->within(kRange, Eigen::AlignedBox2f(eye), [&](Slice slice) {
        for (int j = slice.begin; j < slice.end; ++j) {
            if (crowd.surface(j) == crowd.surface(i)) regard(j);
        }
    });
    for (int k = 0; k < std::ssize(crowd.originals); ++k) {
        if (crowd.surface(crowd.originals[k]) != crowd.surface(i)) regard(crowd.firstImage() + k);
    }
}

}  // namespace

Surroundings lookRound(const RunState& run, const Situation& now, int i, const Vec& heading,
                       const PathFollower& follower, const Journeys& journeys) {
    const Crowd& crowd = run.crowd;
    const Course& course = crowd.course(i);
    Surroundings seen{.position = run.positionOf(i),
                      .surface = static_cast<std::size_t>(crowd.surface(i)),
                      .velocity = widened(now.bodies[i].velocity),
                      .freeSpeed = run.record.people[crowd.id[i]].speed};
    if (course.stage == Course::Stage::Walking || course.stage == Course::Stage::Lost) {
        const PathFollower::Target& target = follower.targets()[course.target];
        const Vec position = crowd.motion.position(i);
        seen.heading = widened(heading);
        seen.wayLeft = follower.wayLeft(course, target.aim(position, crowd.radius[i]) - position) +
                       journeys.onwardOf(crowd.id[i]);
        seen.waypoint = widened(target.from + target.length / 2 * target.along - position);
        seen.onward = widened(target.onward);
        seen.passage = 2.0 * target.room;
    }
    const Point ahead = seen.heading.isZero() ? Point::UnitX() : seen.heading;
    seeWalls(run.building().whole().sight(), now, i, ahead, seen);
    seePeople(run.building().whole().sight(), now, i, ahead, seen);
    return seen;
}

}  // namespace throng::detail
