#include "core/behaviour/giving_way.hpp"

#include <numbers>

#include "core/assertion.hpp"
#include "core/scenario/levels.hpp"

namespace throng::detail {
namespace {

bool isStepping(const Crowd& crowd, int i) {
    const Course& course = crowd.course(i);
    return course.stage == Course::Stage::Yielding ||
           (course.stays() && !crowd.sidesteps.empty() && !crowd.sidesteps[crowd.id[i]].isZero(0));
}

/// The way that someone goes to let others pass, or zero if they hold nobody up. Where they cannot step
/// aside, as in a seat row, this takes them along ahead of the other.
Vec wayAside(const Situation& now, const Sight& sight, int person) {
    constexpr float kHeldUp = 3;  // seconds; so that nobody stirs for those who can walk round them
    constexpr float kTouching = 0.3F;
    constexpr float kShoulderRoom = 0.1F;
    thread_local std::vector<Slice> near;
    const Body& body = now.bodies[person];
    const auto yields = [&](int i) { return isStepping(*now.crowd, i); };
    now.cells->around(body.position, near);
    Vec way = Vec::Zero();
    for (const auto [begin, end] : near) {
        for (int j = begin; j < end; ++j) {
            const Body& other = now.bodies[j];
            const Vec offset = body.position - other.position;
            const float left = other.heading.cross(offset);
            const float bodies = body.radius + other.radius;
            const float reach = yields(person) ? now.cells->reach() : bodies + kTouching;
            const bool inTheWay = offset.dot(other.heading) > 0 && std::abs(left) < bodies + kShoulderRoom &&
                                  offset.norm() < reach;
            if (!inTheWay || now.crowd->outflow[j] != kInside) continue;
            if ((yields(person) || yields(j) || other.heldUp > kHeldUp) &&
                sight.allows({{other.position.cast<double>(), body.position.cast<double>()}}))
                way += other.heading + std::copysign(1.0F, left) * Vec(-other.heading.y(), other.heading.x());
        }
    }
    return way;
}

/// The nearest to `way` in which a body has room for a step. Someone who stays must not be driven into a gap
/// that is too narrow for them, and plug it.
Vec withRoom(const Vec& way, const Body& body, const Sight& sight, int through) {
    constexpr double kStep = 0.5;  // metres
    const Point from = body.position.cast<double>();
    for (const int eighths : {0, 1, -1, 2, -2, 3, -3, 4}) {
        const Point tried =
            Eigen::Rotation2Dd(eighths * std::numbers::pi / 4) * way.cast<double>().normalized();
        if (sight.allows({{from, from + kStep * tried}, body.radius, through})) return tried.cast<float>();
    }
    return way;
}

}  // namespace

GivingWay::GivingWay(const RunRecord& record, const Building& building, bool stayersToo)
    : record_(&record),
      building_(&building),
      sight_(&building.whole().sight()),
      stayersToo_(stayersToo),
      seamsOn_(building.surfaces()) {
    const Scenario& scenario = record.scenario;
    if (scenario.stairs.empty()) return;
    for (int number = 0; number < std::ssize(building.portals()); ++number) {
        const Portal& portal = building.portals()[number];
        if (!portal.isSeam()) continue;
        const Flight& flight = scenario.stairs[portal.owner];
        if (portal.kind == Portal::Kind::OffFlight ||
            (flight.kind != Flight::Kind::Escalator && !flight.closesAt))
            seamsOn_[portal.surface].push_back(number);
    }
    for (const Storey& storey : storeysOf(scenario)) seamsOn_[storey.level].clear();
}

/// A stairwell has too little room to step aside in, so the trapped may pass on to the next storey.
int GivingWay::seamFor(const Crowd& crowd, int i) const {
    const std::vector<int>& seams = seamsOn_[crowd.surface(i)];
    const CrowdSpec& spec = record_->scenario.crowds[record_->people[crowd.id[i]].crowd];
    if (seams.empty() || spec.mobility == Mobility::Wheelchair) return kNoExitYet;
    return std::ranges::min(seams, {}, [&](int seam) {
        return distance(building_->portals()[seam].line, widened(crowd.motion.position(i)));
    });
}

void GivingWay::askToClear(const Situation& now, std::span<const Body> spots) {
    offSpots_.clear();
    std::vector<Slice> near;
    for (const Body& spot : spots) {
        now.cells->around(spot.position, near);
        for (const auto [begin, end] : near) {
            for (int i = begin; i < std::min(end, now.crowd->size); ++i) {
                const Vec offset = now.bodies[i].position - spot.position;
                if (now.crowd->course(i).stays() && offset.norm() < now.bodies[i].radius + spot.radius)
                    offSpots_.try_emplace(i, offset.isZero(0) ? Vec::UnitX() : offset.normalized());
            }
        }
    }
}

void GivingWay::lookRound(const Situation& now, Slice slice, bool anyWaits) {
    Notes& notes = notes_[slice];
    notes.ways.clear();
    for (int i = slice.begin; (anyWaits || stayersToo_) && i < slice.end; ++i) {
        const Course& course = now.crowd->course(i);
        const bool stands =
            course.stage == Course::Stage::Trapped || course.stage == Course::Stage::Sheltered;
        if (!course.waits() && !(stayersToo_ && stands)) continue;
        Vec way = wayAside(now, *sight_, i);
        if (const auto off = offSpots_.find(i); off != offSpots_.end()) way += off->second;
        if (stands && !way.isZero()) way = withRoom(way, now.bodies[i], *sight_, seamFor(*now.crowd, i));
        if (isStepping(*now.crowd, i) || !way.isZero()) notes.ways.emplace_back(i, way);
    }
}

void GivingWay::stepAside(Crowd& crowd) const {
    for (const Notes& notes : notes_) {
        for (const auto& [i, way] : notes.ways) {
            Course& course = crowd.course(i);
            THRONG_ASSERT(course.waits() || course.stays());
            if (course.stays()) course.exit = static_cast<std::int16_t>(seamFor(crowd, i));
            if (course.waits())
                course.stage = way.isZero() ? Course::Stage::Waiting : Course::Stage::Yielding;
            course.askForReview();
            crowd.sidesteps.resize(crowd.courses.size(), Vec::Zero());
            crowd.sidesteps[crowd.id[i]] = way;
            if (way.isZero()) crowd.motion.wishX[i] = crowd.motion.wishY[i] = 0;
        }
    }
}

}  // namespace throng::detail
