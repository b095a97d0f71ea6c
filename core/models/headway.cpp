#include "core/models/headway.hpp"

#include <algorithm>
#include <cmath>

#include "core/assertion.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/models/headway.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "core/models/kernel-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace throng::detail::HWY_NAMESPACE {

constexpr float kSteeringRange = 1.25F;
constexpr float kRepulsionOffset = 0.10F;  // keeps the repulsion finite when bodies touch

constexpr float kOpposingBelow = -0.5F;  // cosine between two headings
constexpr float kPassingBias = 0.1F;     // metres to the right within which one still keeps right
constexpr float kRetreat = 6;
constexpr float kYieldingWeightBehind = 0.3F;
constexpr float kLaneWidth = 0.56F;  // metres to the side within which someone ahead is in one's lane
constexpr float kPacked = 3.6F;      // the summed nearness at which there is no lane to pull out into

constexpr float kBrushing = 0.35F;  // the gap within which people veer from a wall
constexpr float kWallRange = 0.5F;
constexpr float kPatience = 20;  // seconds without gaining ground

class HeadwayKernel : Kernel {
public:
    HeadwayKernel(const HeadwayParameters& parameters, const Situation& now, Motion& next)
        : Kernel(parameters.timeStep, now, next),
          set_(parameters),
          perTimeGap_(static_cast<float>(1 / parameters.timeGap)),
          standstillGap_(static_cast<float>(parameters.standstillGap)),
          repulsionLength_(static_cast<float>(parameters.repulsionLength)),
          smoothing_(static_cast<float>(1 - std::exp(-parameters.timeStep / parameters.smoothingTime))) {}

    HWY_FLATTEN float move(Slice people) {
        for (first_ = people.begin; first_ < people.end; first_ += kLanes) {
            const Bodies selves = loadBodies(&now_.bodies[first_]);
            const Vecs heading = selves.heading;
            const Block block = blockOf(heading, people.end);
            if (!any(block.moving)) {
                stand();
                continue;
            }
            walls_.gather(now_, block, selves, kWallRange);
            people_.gather(now_, block);
            measure(block.position);
            const Floats heldUp = selves.heldUp;
            // Those who stand see nothing, so they must not coast either.
            const Vecs wish = choose(block.moving, smooth(steer(heading, heldUp > all(set_.yieldsAfter))),
                                     {all(0), all(0)});
            const Vecs velocity = keepLimits(slide(wish));
            store(wish, next_.wishX, next_.wishY);
            store(velocity, next_.vx, next_.vy);
            advance(block.position, velocity);
            nudge(block.moving, velocity, heldUp);
        }
        return overlap_;
    }

private:
    /// w of step 1.
    [[nodiscard]] HWY_INLINE Floats repulsion(Floats nearness, Floats gap) const {
        const Floats ratio = all(repulsionLength_) / (gap + all(kRepulsionOffset));
        return nearness * (ratio * ratio);
    }

    /// Leftwards, away from an oncomer; one who comes head-on is passed on the right.
    static HWY_INLINE Floats dodge(Floats inFront, Floats metresLeft) {
        return hn::IfThenElse(metresLeft > all(-kPassingBias), hn::Neg(inFront), inFront);
    }

    /// Leftwards, past someone ahead who makes only `pace` times one's own free speed.
    static HWY_INLINE Floats overtake(Mask onTheRight, Floats pace) {
        const Floats urge = positive(all(1) - pace);
        return hn::IfThenElse(onTheRight, urge, hn::Neg(urge));
    }

    /// 1 for someone straight ahead, however far, and 0 for someone in another lane.
    static HWY_INLINE Floats inLane(Floats front, Floats metresLeft) {
        return positive(front) * positive(all(1) - hn::Abs(metresLeft) * all(1 / kLaneWidth));
    }

    /// The part of a gap that one walks into. It is least behind someone close who goes the same way.
    [[nodiscard]] HWY_INLINE Floats room(Floats gap, Floats left, Floats agreement) const {
        const Floats beside = all(set_.sideShare) * (left * left);
        const Floats merging = all(set_.mergingShare) * (all(1) - agreement);
        const Floats open = all(set_.openShare) * (gap * gap);
        return all(set_.inLineShare) * (gap - all(standstillGap_)) + gap * (beside + merging + open);
    }

    /// Step 5's greatest speed towards a neighbour.
    [[nodiscard]] HWY_INLINE Floats speedLimit(Floats gap, Mask ahead, Floats roomSpeed,
                                               Floats speedAway) const {
        const Floats closing = gap * all(1 / kClosingTime);
        const Floats following = roomSpeed + all(set_.anticipation) * positive(speedAway);
        return hn::Max(hn::IfThenElse(ahead, hn::Min(following, closing), closing), all(kLeastLimit));
    }

    /// Leftwards, away from the walls at one's side.
    [[nodiscard]] HWY_INLINE Floats offWalls(const Vecs& heading) const {
        Floats leftward = all(0);
        for (const auto& [towards, gap] : walls_.contacts()) {
            const Floats nearness = hn::Clamp(all(1) - load(gap) / all(kBrushing), all(0), all(1));
            leftward -= nearness * nearness * cross(heading, towards.get());
        }
        return leftward;
    }

    /// Steps 1 and 2. Also keeps the limits for step 5. Those who are `yielding` stop passing on the pressure
    /// from behind and back off freely, which loosens two crowds that have wedged each other.
    HWY_INLINE Vecs steer(const Vecs& e, Mask yielding) {
        const Floats weightBehind =
            hn::IfThenElse(yielding, all(kYieldingWeightBehind), all(set_.weightBehind));
        const Floats perFreeSpeed = all(1) / own(crowd_.freeSpeed);
        const Floats perTimeGap = all(perTimeGap_) * (crowd_.pace.size() > 0 ? own(crowd_.pace) : all(1));
        const Floats offWall = offWalls(e);
        const Floats divide = all(set_.wallBias) * offWall;

        Vecs away{all(0), all(0)};
        Floats dodging = all(0);
        Floats overtaking = all(0);
        Floats pullingOut = all(0);
        Floats crowding = all(0);
        Floats inTheWay = all(0);
        Mask counterflow = hn::MaskFalse(FloatTag());

        for (Neighbour& j : neighbours_) {
            const Vecs n = j.direction.get();
            const Floats distance = load(j.distance);
            const Floats gap = load(j.gap);
            const Floats front = dot(n, e);
            const Floats left = cross(e, n);
            const Floats receding = dot(n, j.heading.get());
            const Floats agreement = dot(e, j.heading.get());
            const Mask opposing = hn::And(j.seen, agreement < all(kOpposingBelow));
            const Mask ahead = hn::AndNot(opposing, hn::And(j.seen, front + receding > all(0)));
            const Mask notBehind = hn::Or(ahead, opposing);

            const Floats nearness =
                hn::IfThenElseZero(j.seen, positive(all(1) - distance * all(1 / kSteeringRange)));
            const Floats weight = repulsion(nearness, gap);
            const Floats inFront = nearness * positive(front);
            const Floats metresLeft = distance * left;
            const Floats pace = dot(j.velocity.get(), e) * perFreeSpeed;
            // The far body that fills up a round is in the lane of anyone who heads exactly north-east.
            const Mask aheadInRange = hn::And(ahead, nearness > all(0));
            const Floats urge = hn::IfThenElseZero(aheadInRange, overtake(metresLeft < divide, pace));
            away = away + hn::IfThenElse(notBehind, weight, weight * weightBehind) * n;
            addWhere(opposing, dodge(inFront, metresLeft), dodging);
            crowding += nearness;
            overtaking += inFront * urge;
            pullingOut += inLane(front, metresLeft) * urge;
            addWhere(notBehind, weight * positive(hn::Neg(receding)), inTheWay);
            counterflow = hn::Or(counterflow, hn::And(opposing, inFront > all(0)));

            const Floats roomSpeed = room(gap, left, agreement) * perTimeGap;
            save(speedLimit(gap, ahead, roomSpeed, dot(j.velocity.get(), n)), j.limit);
        }

        const Floats freedom = positive(all(1) - crowding * all(1 / kPacked));
        const Floats passing =
            all(set_.overtaking) * overtaking + all(set_.pullingOut) * freedom * pullingOut;
        const Floats leftward = dodging + hn::IfThenElse(counterflow, all(-set_.keepRight), passing) +
                                all(set_.wallRepulsion) * offWall;
        const Vecs u = e - away + leftward * leftOf(e);
        return u + hn::IfThenZeroElse(yielding, positive(all(-kRetreat) * inTheWay - dot(u, e))) * e;
    }

    /// Step 3.
    [[nodiscard]] HWY_INLINE Vecs smooth(const Vecs& u) const {
        const Floats scale = own(crowd_.freeSpeed) / hn::Max(norm(u), all(set_.leastDrive));
        const Vecs old{own(crowd_.motion.wishX), own(crowd_.motion.wishY)};
        return old + all(smoothing_) * (scale * u - old);
    }

    /// Step 6: breaks the arches that would otherwise clog narrow doors. Two people can also jitter in front
    /// of a gap for ever without standing still, so those who have long gained no ground are nudged too.
    HWY_INLINE void nudge(Mask moving, const Vecs& velocity, Floats heldUp) {
        const Floats least =
            now_.hasSmoke ? hn::Min(all(kStandstill), all(0.2F) * own(crowd_.freeSpeed)) : all(kStandstill);
        const Mask still = hn::Or(dot(velocity, velocity) < least * least, heldUp > all(kPatience));
        stir(hn::And(moving, still));
    }

    HeadwayParameters set_;
    float perTimeGap_;
    float standstillGap_;
    float repulsionLength_;
    float smoothing_;
};

float moveByHeadway(const HeadwayParameters& parameters, const Situation& now, Slice people, Motion& next) {
    return HeadwayKernel(parameters, now, next).move(people);
}

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::detail {

HWY_EXPORT(moveByHeadway);

double Headway::reach(double largestRadius, double greatestSpeed) const {
    // Beyond the steering range only for large or fast people, who must see whom they could touch in one
    // step.
    return std::max<double>(HWY_NAMESPACE::kSteeringRange,
                            2 * (largestRadius + greatestSpeed * parameters_.timeStep));
}

float Headway::move(const Situation& now, Slice people, Motion& next) const {
    THRONG_ASSERT(people.begin % kPadding == 0 && people.end <= now.crowd->size);
    THRONG_ASSERT(now.coarsePositions.size() == now.bodies.size());
    return HWY_DYNAMIC_DISPATCH(moveByHeadway)(parameters_, now, people, next);
}

Steering Headway::explain(const Situation& now, int person) const {
    return explainByMoving(now, person);
}

}  // namespace throng::detail
#endif
