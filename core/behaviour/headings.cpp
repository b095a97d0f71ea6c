#include "core/behaviour/headings.hpp"

#include <numbers>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/behaviour/headings.cpp"
#include <hwy/foreach_target.h>
#include <hwy/cache_control.h>
#include <hwy/highway.h>
#include "core/models/lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace throng::detail::HWY_NAMESPACE {

using Stage = Course::Stage;
using Target = PathFollower::Target;

/// The first four words of a Course for each lane.
struct Status {
    Ints stage, exit, target;
    Floats leeway, since;

    [[nodiscard]] HWY_INLINE Mask is(Stage wanted) const {
        return asFloatMask(stage == each(static_cast<int>(wanted)));
    }
};

HWY_INLINE Status statusOf(const Crowd& crowd, int first) {
    static_assert(std::endian::native == std::endian::little && offsetof(Course, exit) == 2);
    const auto [words, floats] = loadFour<&Course::stage>(crowd.courses.data(), &crowd.id[first]);
    const Ints flags = hn::BitCast(IntTag(), words.x);
    return {flags & each(0xFF), hn::ShiftRight<16>(flags), hn::BitCast(IntTag(), words.y), floats.x,
            floats.y};
}

/// PathFollower::dueForReview.
HWY_INLINE Mask dueForReview(const Crowd& crowd, int first, const Vecs& position, Floats leeway) {
    const auto [anchor, halfLeg] = loadFour<&Course::anchor>(crowd.courses.data(), &crowd.id[first]);
    const Vecs moved = position - anchor;
    const Floats aside = cross(moved, halfLeg);
    const Floats strayed = all(PathFollower::kStray * PathFollower::kStray) * dot(halfLeg, halfLeg);
    return hn::And(dot(moved, moved) >= leeway,
                   hn::Or(dot(moved, moved) >= dot(halfLeg, halfLeg), aside * aside > strayed));
}

/// To Target::aim.
HWY_INLINE Vecs legTo(const Target* targets, const PerLane<int>& which, const Vecs& position, Floats radius) {
    const auto [from, along] = loadFour<&Target::from>(targets, which.data());
    const auto [lengthAndSpare, clearanceAndRoom] = loadFour<&Target::length>(targets, which.data());
    const Floats extra = hn::Min(lengthAndSpare.y, clearanceAndRoom.x - radius);
    return from + hn::Clamp(dot(along, position - from), hn::Neg(extra), lengthAndSpare.x + extra) * along -
           position;
}

/// The leg of those who are held up, turned away from the corner or jamb that all shortest routes meet at.
HWY_INLINE Vecs withBerth(const Target* targets, const PerLane<int>& which, const Vecs& leg, Floats berth) {
    const Vecs along = loadFour<&Target::from>(targets, which.data()).back;
    const auto [lengthAndSpare, clearanceAndRoom] = loadFour<&Target::length>(targets, which.data());
    const Vecs across = loadFour<&Target::across>(targets, which.data()).front;
    const Floats wanted = hn::Min(all(1), berth * clearanceAndRoom.y) * clearanceAndRoom.y;
    const Vecs atGate = hn::Clamp(dot(leg, along), hn::Neg(wanted), wanted) * along;
    // In full at a right-angled bend, and not at all for those who come along a wall to a door in it.
    const Floats length = norm(leg);
    const Floats leftward =
        hn::Clamp(all(std::numbers::sqrt2_v<float>) * cross(leg, across) / length, all(-1), all(1));
    const Vecs atCorner = leftward * hn::Min(all(1), wanted / length) * leftOf(leg);
    return leg + choose(lengthAndSpare.x > all(0), atGate, atCorner);
}

/// Along the tangent to each person's circle round a corner, where the leg would cut that circle.
struct Tangents {
    Vecs way;
    Mask cut;
    Floats slowing;
    Mask outdated;  ///< the route has gone on to another target
};

HWY_INLINE Tangents tangentsOf(const Headings& job, int first, const Vecs& position, const Vecs& leg,
                               Ints target) {
    const auto [centre, bend] = loadFour<&Bends::Bend::centre>(job.bends->bends(), &job.crowd->id[first]);
    const Mask outdated = asFloatMask(hn::BitCast(IntTag(), bend.y) != target);
    const Vecs toCentre = centre - position;
    const Floats length = norm(leg);
    const Floats ahead = dot(leg, toCentre);
    const Floats clearance = hn::CopySign(all(1), bend.x) * cross(leg, toCentre);
    const Mask beforeTarget = hn::Or(hn::Not(outdated), ahead < length * length);
    const Mask cut = hn::And(hn::And(ahead > all(0), beforeTarget),
                             hn::And(clearance > all(0), clearance < hn::Abs(bend.x) * length));
    const Floats distance = hn::Max(norm(toCentre), all(1e-3F));
    const Floats sine = hn::Clamp(bend.x / distance, all(-1), all(1));
    const Vecs way = hn::Sqrt(all(1) - sine * sine) * toCentre - sine * leftOf(toCentre);
    constexpr float kBrakingDistance = 4;  // metres before the corner
    const Floats slowing = loadFour<&Bends::Bend::slowing>(job.bends->bends(), &job.crowd->id[first]).front.x;
    const Floats near =
        positive(all(1) - positive(dot(way, toCentre)) / distance * all(1 / kBrakingDistance));
    return {(length / distance) * way, cut, slowing * near, outdated};
}

/// Those who gain no ground on their circle give it up, so that it cannot keep them from their route.
HWY_INLINE Vecs roundTheBend(const Headings& job, int first, const Vecs& position, const Vecs& leg,
                             const Status& status, Mask walking) {
    constexpr float kPatience = 5;  // seconds
    Tangents tangents = tangentsOf(job, first, position, leg, status.target);
    Mask due = hn::AndNot(tangents.cut, tangents.outdated);
    if (job.renewsLanes) due = hn::Or(due, hn::Not(tangents.outdated));
    if (due = hn::And(due, walking); any(due)) {
        forEachLane(due, [&](int lane) { job.bends->renew(*job.crowd, first + lane); });
        tangents = tangentsOf(job, first, position, leg, status.target);
    }
    hn::StoreU(all(1) - hn::IfThenElseZero(walking, tangents.slowing), FloatTag(),
               &job.crowd->caution[first]);
    return choose(hn::And(hn::And(walking, tangents.cut), all(job.time - kPatience) < status.since),
                  tangents.way, leg);
}

bool writeBodies(const Headings& job, Slice people, Body* bodies, CoarsePosition* coarse) {
    constexpr float kUnhindered = 0.15F;  // which setting off alone does not pass
    constexpr float kAboutDue = 0.05F;    // seconds; covers the rounding of times to floats
    const Crowd& crowd = *job.crowd;
    const Target* targets = job.follower->targets();
    const Vecs zero{all(0), all(0)};
    bool anyWaits = false;
    for (int first = people.begin; first < people.end; first += kLanes) {
        // Courses lie by id, so the processor cannot guess which come next.
        for (int i = first + kPadding; i < first + kPadding + kLanes; ++i)
            hwy::Prefetch(&crowd.course(i).anchor);
        const Mask used = hn::FirstN(FloatTag(), people.end - first);
        const Vecs position{load(crowd.motion.x, first), load(crowd.motion.y, first)};
        const Floats radius = load(crowd.radius, first);
        Status status = statusOf(crowd, first);
        Vecs leg = legTo(targets, spread(status.target), position, radius);

        const Mask asleep = hn::And(status.is(Stage::Waiting), all(job.time + kAboutDue) < status.since);
        const Mask unusual = hn::Or(dueForReview(crowd, first, position, status.leeway),
                                    hn::Or(asFloatMask(status.exit == each(kNoExitYet)),
                                           dot(leg, leg) <= all(PathFollower::kShortestLegSquared)));
        const Mask ordinary = hn::Or(asleep, hn::AndNot(unusual, status.is(Stage::Walking)));
        anyWaits = anyWaits || any(hn::And(used, asleep));
        leg = choose(asleep, zero, leg);
        if (const Mask special = job.attendToAll ? used : hn::AndNot(ordinary, used); any(special)) {
            StoredVecs legs{};
            forEachLane(special, [&](int lane) HWY_ATTR { legs.set(lane, job.attend(first + lane)); });
            leg = choose(special, legs.get(), leg);
            status = statusOf(crowd, first);
        }

        const Floats hindrance = load(crowd.hindrance, first) - all(kUnhindered);
        if (const Mask heldUp = hn::And(status.is(Stage::Walking), hindrance > all(0));
            job.berth > 0 && any(heldUp))
            leg = choose(heldUp, withBerth(targets, spread(status.target), leg, all(job.berth) * hindrance),
                         leg);

        if (job.bends->bends() != nullptr)
            leg = roundTheBend(job, first, position, leg, status, hn::And(used, status.is(Stage::Walking)));

        const Floats length = norm(leg);
        const Mask present = hn::AndNot(status.is(Stage::Gone), used);
        hn::StoreU(coarsened(position), ShortTag(), &coarse[first].x);
        storeFour<&Body::position>({choose(present, position, all(Body().position)),
                                    choose(length > all(0), {leg.x / length, leg.y / length}, zero)},
                                   bodies + first);
        storeFour<&Body::velocity>({{load(crowd.motion.vx, first), load(crowd.motion.vy, first)},
                                    {radius, positive(all(job.time) - status.since)}},
                                   bodies + first);
    }
    return anyWaits;
}

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::detail {

HWY_EXPORT(writeBodies);

bool Headings::write(Slice people, std::span<Body> bodies, std::span<CoarsePosition> coarse) const {
    return HWY_DYNAMIC_DISPATCH(writeBodies)(*this, people, bodies.data(), coarse.data());
}

}  // namespace throng::detail
#endif
