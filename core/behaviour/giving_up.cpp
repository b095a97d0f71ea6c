#include "core/behaviour/giving_up.hpp"

#include <format>
#include <utility>

#include "core/scenario/names.hpp"

namespace throng::detail {

/// Seconds without gaining ground. On the level, two crowds often work their way past each other in a minute.
float GivingUp::patienceOf(const Crowd& crowd, int i) const {
    constexpr float kOnFlight = 40;
    constexpr float kOnLevel = 90;
    return crowd.surface(i) >= firstFlight_ ? kOnFlight : kOnLevel;
}

/// Two with one goal are too, if one goes round a jam or needs wider doors. That shows in the way that is
/// left.
bool GivingUp::areOnOtherRoutes(const Situation& now, int one, int other) const {
    constexpr double kDetour = 3;  // metres
    const Crowd& crowd = *now.crowd;
    const auto wayOf = [&](int i) {
        return lengthVia(follower_->waypointOf(crowd.course(i)), widened(now.bodies[i].position));
    };
    if (now.goals[one] != now.goals[other]) return true;
    return other < crowd.size && crowd.course(other).stage == Course::Stage::Walking &&
           std::abs(wayOf(one) - wayOf(other)) > kDetour;
}

bool GivingUp::isLocked(const Situation& now, int person) const {
    constexpr float kFaceToFace = 0.5F;  // metres between bodies
    const Body& body = now.bodies[person];
    std::vector<Slice> near;
    now.cells->around(body.position, near);
    for (const auto [begin, end] : near) {
        for (int j = begin; j < end; ++j) {
            const Body& other = now.bodies[j];
            const Vec offset = other.position - body.position;
            if (other.heldUp > patienceOf(*now.crowd, person) / 2 && offset.dot(other.heading) < 0 &&
                body.heading.dot(other.heading) < 0 &&
                offset.norm() < body.radius + other.radius + kFaceToFace &&
                areOnOtherRoutes(now, person, j) &&
                sight_->allows({{widened(body.position), widened(other.position)}}))
                return true;
        }
    }
    return false;
}

void GivingUp::notice(const Situation& now) {
    for (int i = 0; !now.goals.empty() && i < now.crowd->size; ++i) {
        if (now.bodies[i].heldUp > patienceOf(*now.crowd, i) &&
            now.crowd->course(i).stage == Course::Stage::Walking && journeys_->hasOwnWay(now.crowd->id[i]) &&
            isLocked(now, i))
            locked_.push_back(i);
    }
}

bool GivingUp::leadsElsewhere(const Outset& outset, const Crowd& crowd, int i) const {
    constexpr double kSameAim = 0.3;      // metres between the points that two routes head for
    constexpr double kSameBearing = 0.9;  // cosine
    const Point from = widened(crowd.motion.position(i));
    const Point present = closestPoint(follower_->waypointOf(crowd.course(i)).span, from) - from;
    const Point other = closestPoint(outset.leg->map->waypoints()[outset.waypoint].span, from) - from;
    return (other - present).norm() > kSameAim && other.normalized().dot(present.normalized()) < kSameBearing;
}

void GivingUp::decide(Crowd& crowd) {
    if (locked_.empty()) return;
    const Outlook resigned{.hasGivenUp = true};
    for (const int i : std::exchange(locked_, {})) {
        if (crowd.course(i).stage != Course::Stage::Walking) continue;
        const std::optional<Outset> outset = journeys_->outsetWith(crowd, i, resigned);
        if (!outset || !leadsElsewhere(*outset, crowd, i)) continue;
        journeys_->turn(crowd.id[i], resigned);
        journeys_->parties().forEachMember(crowd.id[i], [&](int member) {
            if (crowd.courses[member].stage < Course::Stage::Leaving) givenUp_.insert(member);
        });
    }
    journeys_->updateRoutes(crowd);
}

std::optional<std::string> GivingUp::warning() const {
    if (givenUp_.empty()) return {};
    return std::format(
        "counterflow locked: {} could not get past those who came the other way, so they gave up "
        "their own way and took the nearest exit; real people might squeeze past",
        countOfPeople(givenUp_.size()));
}

}  // namespace throng::detail
