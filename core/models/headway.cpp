#include "core/models/headway.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/models/headway.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "core/models/surroundings-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace throng::detail::HWY_NAMESPACE {

constexpr float kSteeringRange = 1.25F;
constexpr float kRepulsionOffset = 0.10F;  // keeps the repulsion finite when bodies touch

constexpr float kOpposingBelow = -0.5F;  // cosine between two headings
constexpr float kPassingBias =
    0.1F;  // metres to the right within which an oncomer is still passed on the right
constexpr float kRetreat = 6;
constexpr float kLaneWidth = 0.56F;  // metres to the side within which someone ahead is in one's lane
constexpr float kPacked = 3.6F;      // the summed nearness at which there is no lane to pull out into

constexpr float kBrushing = 0.35F;    // the gap within which people veer from a wall
constexpr float kClosingTime = 0.2F;  // the least time in which a gap to a person or wall may be closed
constexpr float kWallRange = 0.5F;
constexpr float kLeastLimit = 1e-6F;
constexpr float kStandstill = 0.02F;  // m/s
constexpr float kPatience = 20;       // seconds without gaining ground
constexpr float kNudgeInterval = 0.5F;

/// Moves blocks of people, a person to a lane. Vectors are passed as arguments and never kept in members,
/// which scalable instruction sets do not allow.
class HeadwayKernel {
public:
    HeadwayKernel(const HeadwayParameters& parameters, const Situation& now, Motion& next)
        : set_(parameters),
          timeStep_(static_cast<float>(parameters.timeStep)),
          perTimeGap_(static_cast<float>(1 / parameters.timeGap)),
          standstillGap_(static_cast<float>(parameters.standstillGap)),
          repulsionLength_(static_cast<float>(parameters.repulsionLength)),
          smoothing_(static_cast<float>(1 - std::exp(-parameters.timeStep / parameters.smoothingTime))),
          now_(now),
          crowd_(*now.crowd),
          next_(next) {}

    float move(Slice people) {
        for (first_ = people.begin; first_ < people.end; first_ += lanes()) {
            const Slice block{first_, std::min(first_ + lanes(), people.end)};
            surroundings_.gather(now_, block, kWallRange);
            measure();
            Floats ux = all(0);
            Floats uy = all(0);
            steer(ux, uy);
            smooth(ux, uy);
            slide(block);
            keepHeadway();
            nudge(block);
        }
        return overlap_;
    }

private:
    static int lanes() { return static_cast<int>(hn::Lanes(FloatTag())); }

    [[nodiscard]] HWY_INLINE Floats own(const Column& column) const {
        return hn::LoadU(FloatTag(), column.data() + first_);
    }

    [[nodiscard]] HWY_INLINE PerLane<int> selves() const {
        PerLane<int> people{};
        std::iota(people.begin(), people.end(), first_);
        return people;
    }

    HWY_INLINE void store(Floats values, Column& column) const {
        hn::StoreU(values, FloatTag(), column.data() + first_);
    }

    static HWY_INLINE Floats positive(Floats value) { return hn::Max(value, all(0)); }

    static HWY_INLINE void addWhere(Mask where, Floats term, Floats& sum) {
        sum = hn::Add(sum, hn::IfThenElseZero(where, term));
    }

    /// w of step 1.
    [[nodiscard]] HWY_INLINE Floats repulsion(Floats nearness, Floats gap) const {
        const Floats ratio = hn::Div(all(repulsionLength_), hn::Add(gap, all(kRepulsionOffset)));
        return hn::Mul(nearness, hn::Mul(ratio, ratio));
    }

    /// Leftwards, away from an oncomer; one who comes head-on is passed on the right.
    static HWY_INLINE Floats dodge(Floats inFront, Floats metresLeft) {
        return hn::IfThenElse(hn::Gt(metresLeft, all(-kPassingBias)), hn::Neg(inFront), inFront);
    }

    /// Leftwards, past someone ahead who makes only `pace` times one's own free speed.
    static HWY_INLINE Floats overtake(Floats left, Floats pace) {
        const Floats urge = positive(hn::Sub(all(1), pace));
        return hn::IfThenElse(hn::Lt(left, all(0)), urge, hn::Neg(urge));
    }

    /// 1 for someone straight ahead, however far, and 0 for someone in another lane.
    static HWY_INLINE Floats inLane(Floats front, Floats metresLeft) {
        return hn::Mul(positive(front),
                       positive(hn::Sub(all(1), hn::Mul(hn::Abs(metresLeft), all(1 / kLaneWidth)))));
    }

    /// The part of a gap that one walks into. It is least behind someone close who goes the same way.
    [[nodiscard]] HWY_INLINE Floats room(Floats gap, Floats left, Floats agreement) const {
        const Floats beside = hn::Mul(all(set_.sideShare), hn::Mul(left, left));
        const Floats merging = hn::Mul(all(set_.mergingShare), hn::Sub(all(1), agreement));
        const Floats open = hn::Mul(all(set_.openShare), hn::Mul(gap, gap));
        return hn::Add(hn::Mul(all(set_.inLineShare), hn::Sub(gap, all(standstillGap_))),
                       hn::Mul(gap, hn::Add(hn::Add(beside, merging), open)));
    }

    /// Step 5's greatest speed towards a neighbour.
    [[nodiscard]] HWY_INLINE Floats speedLimit(Floats gap, Mask ahead, Floats roomSpeed,
                                               Floats speedAway) const {
        const Floats closing = hn::Mul(gap, all(1 / kClosingTime));
        const Floats following = hn::Add(roomSpeed, hn::Mul(all(set_.anticipation), positive(speedAway)));
        return hn::Max(hn::IfThenElse(ahead, hn::Min(following, closing), closing), all(kLeastLimit));
    }

    /// Leftwards, away from the walls at one's side.
    [[nodiscard]] HWY_INLINE Floats offWalls() const {
        if (!surroundings_.touchesWalls()) return all(0);
        PerLane<float> leftward{};
        for (int lane = 0; lane < std::min(lanes(), crowd_.size - first_); ++lane) {
            for (const auto& [towards, gap] : surroundings_.contacts(lane)) {
                const float nearness = std::clamp(1 - gap / kBrushing, 0.0F, 1.0F);
                leftward[lane] -= nearness * nearness * now_.bodies[first_ + lane].heading.cross(towards);
            }
        }
        return load(leftward);
    }

    /// Where each neighbour is. Apart from `steer`, because the processor overlaps the square roots and
    /// divisions of several rounds only when the loop is short.
    HWY_INLINE void measure() {
        const FloatTag floats;
        const auto rounds = surroundings_.neighbours();
        if (scratch_.neighbours.size() < rounds.size()) scratch_.neighbours.resize(2 * rounds.size());
        neighbours_ = std::span(scratch_.neighbours).first(rounds.size());
        const Floats x = own(crowd_.motion.x);
        const Floats y = own(crowd_.motion.y);
        const Floats radius = own(crowd_.radius);
        Floats deepest = all(0);
        for (std::size_t k = 0; k < rounds.size(); ++k) {
            Neighbour& j = neighbours_[k];
            Floats xj, yj, ejx, ejy, vjx, vjy, radiusJ, unused;
            loadFour(now_.bodies.data(), rounds[k], &Body::position, xj, yj, ejx, ejy);
            loadFour(now_.bodies.data(), rounds[k], &Body::velocity, vjx, vjy, radiusJ, unused);
            const Floats dx = hn::Sub(xj, x);
            const Floats dy = hn::Sub(yj, y);
            const Floats distance = hn::Sqrt(dot(dx, dy, dx, dy));
            const Floats perDistance = hn::Div(all(1), distance);
            const Floats space = hn::Sub(distance, hn::Add(radius, radiusJ));
            deepest = hn::Min(deepest, space);
            save(hn::Mul(dx, perDistance), j.nx);
            save(hn::Mul(dy, perDistance), j.ny);
            save(distance, j.distance);
            save(positive(space), j.gap);
            save(hn::VecFromMask(floats, hn::Not(surroundings_.hides(dx, dy))), j.seen);
            save(ejx, j.headingX);
            save(ejy, j.headingY);
            save(vjx, j.vx);
            save(vjy, j.vy);
        }
        if (-hn::ReduceMin(floats, deepest) > overlap_) noteOverlaps();
    }

    /// Among those inside only: someone who steps round the tip of an exit may meet a leaver at any depth.
    void noteOverlaps() {
        for (const PerLane<int>& round : surroundings_.neighbours()) {
            for (int i = first_; i < std::min(first_ + lanes(), crowd_.size); ++i) {
                const int j = round[i - first_];
                if (j >= crowd_.size || crowd_.outflow[i] != kInside || crowd_.outflow[j] != kInside)
                    continue;
                const float distance = (crowd_.motion.position(j) - crowd_.motion.position(i)).norm();
                overlap_ = std::max(overlap_, crowd_.radius[i] + crowd_.radius[j] - distance);
            }
        }
    }

    /// Steps 1 and 2. Also keeps the limits for step 5.
    HWY_INLINE void steer(Floats& ux, Floats& uy) {
        Floats x, y, ex, ey;
        loadFour(now_.bodies.data(), selves(), &Body::position, x, y, ex, ey);
        const Floats perFreeSpeed = hn::Div(all(1), own(crowd_.freeSpeed));
        const Floats perTimeGap = hn::Mul(all(perTimeGap_), own(crowd_.pace));
        const Floats offWall = offWalls();
        const Floats divide = hn::Mul(all(set_.wallBias), offWall);

        Floats awayX = all(0);
        Floats awayY = all(0);
        Floats dodging = all(0);
        Floats overtaking = all(0);
        Floats pullingOut = all(0);
        Floats crowding = all(0);
        Floats inTheWay = all(0);
        Mask counterflow = hn::MaskFalse(FloatTag());

        for (Neighbour& j : neighbours_) {
            const Floats nx = load(j.nx);
            const Floats ny = load(j.ny);
            const Floats ejx = load(j.headingX);
            const Floats ejy = load(j.headingY);
            const Floats distance = load(j.distance);
            const Floats gap = load(j.gap);
            const Floats front = dot(nx, ny, ex, ey);
            const Floats left = cross(ex, ey, nx, ny);
            const Floats receding = dot(nx, ny, ejx, ejy);
            const Mask seen = hn::MaskFromVec(load(j.seen));
            const Floats agreement = dot(ex, ey, ejx, ejy);
            const Mask opposing = hn::And(seen, hn::Lt(agreement, all(kOpposingBelow)));
            const Mask ahead = hn::AndNot(opposing, hn::And(seen, hn::Gt(hn::Add(front, receding), all(0))));
            const Mask notBehind = hn::Or(ahead, opposing);

            const Floats nearness = positive(hn::Sub(all(1), hn::Mul(distance, all(1 / kSteeringRange))));
            const Floats weight = repulsion(nearness, gap);
            const Floats push = hn::IfThenElse(notBehind, weight, hn::Mul(weight, all(set_.weightBehind)));
            const Floats inFront = hn::Mul(nearness, positive(front));
            const Floats pace = hn::Mul(dot(load(j.vx), load(j.vy), ex, ey), perFreeSpeed);
            addWhere(seen, hn::Mul(push, nx), awayX);
            addWhere(seen, hn::Mul(push, ny), awayY);
            const Floats metresLeft = hn::Mul(distance, left);
            const Floats urge = hn::IfThenElseZero(ahead, overtake(hn::Sub(metresLeft, divide), pace));
            addWhere(opposing, dodge(inFront, metresLeft), dodging);
            addWhere(seen, nearness, crowding);
            overtaking = hn::Add(overtaking, hn::Mul(inFront, urge));
            pullingOut = hn::Add(pullingOut, hn::Mul(inLane(front, metresLeft), urge));
            addWhere(notBehind, hn::Mul(weight, positive(hn::Neg(receding))), inTheWay);
            counterflow = hn::Or(counterflow, hn::And(opposing, hn::Gt(inFront, all(0))));

            const Floats limit = speedLimit(gap, ahead, hn::Mul(room(gap, left, agreement), perTimeGap),
                                            dot(load(j.vx), load(j.vy), nx, ny));
            save(hn::Div(all(1), limit), j.perLimit);
        }

        const Floats freedom = positive(hn::Sub(all(1), hn::Mul(crowding, all(1 / kPacked))));
        const Floats passing =
            dot(all(set_.overtaking), hn::Mul(all(set_.pullingOut), freedom), overtaking, pullingOut);
        const Floats leftward =
            hn::Add(hn::Add(dodging, hn::IfThenElse(counterflow, all(-set_.keepRight), passing)),
                    hn::Mul(all(set_.wallRepulsion), offWall));
        ux = hn::Sub(hn::Sub(ex, awayX), hn::Mul(leftward, ey));
        uy = hn::Add(hn::Sub(ey, awayY), hn::Mul(leftward, ex));
        const Floats excessRetreat =
            positive(hn::Sub(hn::Mul(all(-kRetreat), inTheWay), dot(ux, uy, ex, ey)));
        ux = hn::Add(ux, hn::Mul(excessRetreat, ex));
        uy = hn::Add(uy, hn::Mul(excessRetreat, ey));
    }

    /// Step 3. The velocity starts as the wish.
    HWY_INLINE void smooth(Floats ux, Floats uy) {
        const Floats scale =
            hn::Div(own(crowd_.freeSpeed), hn::Max(hn::Sqrt(dot(ux, uy, ux, uy)), all(set_.leastDrive)));
        const Floats oldX = own(crowd_.motion.wishX);
        const Floats oldY = own(crowd_.motion.wishY);
        const Floats wishX = hn::Add(oldX, hn::Mul(all(smoothing_), hn::Sub(hn::Mul(scale, ux), oldX)));
        const Floats wishY = hn::Add(oldY, hn::Mul(all(smoothing_), hn::Sub(hn::Mul(scale, uy), oldY)));
        store(wishX, next_.wishX);
        store(wishY, next_.wishY);
        store(wishX, next_.vx);
        store(wishY, next_.vy);
    }

    /// Step 4, and the walls' part of step 5.
    HWY_INLINE void slide(Slice block) {
        if (!surroundings_.touchesWalls()) return;
        for (int i = block.begin; i < block.end; ++i) {
            const std::span<const Contact> walls = surroundings_.contacts(i - block.begin);
            if (walls.empty()) continue;
            Vec velocity(next_.vx[i], next_.vy[i]);
            for (const auto& [towards, gap] : walls) {
                velocity -=
                    std::max(0.0F, velocity.dot(towards) - std::max(0.0F, gap) / kClosingTime) * towards;
            }
            float excess = 1;
            for (const auto& [towards, gap] : walls) {
                excess = std::max(excess, velocity.dot(towards) / std::max(gap / timeStep_, kLeastLimit));
                if (crowd_.outflow[i] == kInside) overlap_ = std::max(overlap_, -gap);
            }
            next_.vx[i] = velocity.x() / excess;
            next_.vy[i] = velocity.y() / excess;
        }
    }

    /// Step 5.
    HWY_INLINE void keepHeadway() {
        Floats vx = own(next_.vx);
        Floats vy = own(next_.vy);
        Floats excess = all(1);
        for (const Neighbour& j : neighbours_) {
            excess = hn::Max(excess, hn::Mul(dot(vx, vy, load(j.nx), load(j.ny)), load(j.perLimit)));
        }
        vx = hn::Div(vx, excess);
        vy = hn::Div(vy, excess);
        store(vx, next_.vx);
        store(vy, next_.vy);
        advance(own(crowd_.motion.x), own(crowd_.motion.carryX), vx, next_.x, next_.carryX);
        advance(own(crowd_.motion.y), own(crowd_.motion.carryY), vy, next_.y, next_.carryY);
    }

    /// Kahan's summation. Without it, rounding ratchets people who lean on a slanted wall into it.
    HWY_INLINE void advance(Floats position, Floats carry, Floats speed, Column& positions,
                            Column& carries) const {
        const Floats shift = hn::Add(hn::Mul(speed, all(timeStep_)), carry);
        const Floats moved = hn::Add(position, shift);
        store(moved, positions);
        store(hn::Sub(shift, hn::Sub(moved, position)), carries);
    }

    /// Step 6: breaks the arches that would otherwise clog narrow doors. Two people can also jitter in front
    /// of a gap for ever without standing still, so those who have long gained no ground are nudged too.
    HWY_INLINE void nudge(Slice block) {
        const Floats vx = own(next_.vx);
        const Floats vy = own(next_.vy);
        Floats oldVx, oldVy, radius, heldUp;
        loadFour(now_.bodies.data(), selves(), &Body::velocity, oldVx, oldVy, radius, heldUp);
        const Mask still = hn::Or(hn::Lt(dot(vx, vy, vx, vy), all(kStandstill * kStandstill)),
                                  hn::Gt(heldUp, all(kPatience)));
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(FloatTag(), hn::And(still, hn::FirstN(FloatTag(), block.end - block.begin)),
                          bits.data());
        for (unsigned pending = bits[0]; pending != 0; pending &= pending - 1) {
            const int i = block.begin + std::countr_zero(pending);
            if (now_.bodies[i].stands()) continue;
            Random random = now_.random.with(crowd_.id[i]);
            if (random.uniform() >= timeStep_ / kNudgeInterval) continue;
            const Vec wish = crowd_.freeSpeed[i] * random.direction().cast<float>();
            next_.wishX[i] = wish.x();
            next_.wishY[i] = wish.y();
        }
    }

    /// One neighbour for each lane.
    struct alignas(32) Neighbour {
        PerLane<float> nx, ny, distance, gap, seen, headingX, headingY, vx, vy;
        PerLane<float> perLimit;  ///< 1 over the greatest speed towards them
    };

    struct Scratch {
        Surroundings surroundings;
        std::vector<Neighbour> neighbours;
    };

    /// Kept by each thread, so that a step allocates nothing.
    static Scratch& scratch() {
        thread_local Scratch buffers;
        return buffers;
    }

    HeadwayParameters set_;
    float timeStep_;
    float perTimeGap_;
    float standstillGap_;
    float repulsionLength_;
    float smoothing_;
    const Situation& now_;
    const Crowd& crowd_;
    Motion& next_;
    Scratch& scratch_ = scratch();
    Surroundings& surroundings_ = scratch_.surroundings;
    std::span<Neighbour> neighbours_;
    int first_ = 0;

    float overlap_ = 0;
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
    return HWY_DYNAMIC_DISPATCH(moveByHeadway)(parameters_, now, people, next);
}

// The smoothed wish has a memory, so it is no sum of the present terms.
Steering Headway::explain(const Situation& now, int person, Motion& scratch) const {
    if (now.bodies[person].stands()) return {};
    const int first = person / kPadding * kPadding;
    move(now, {first, std::min(first + kPadding, now.crowd->size)}, scratch);
    const Point route = (now.crowd->freeSpeed[person] * now.bodies[person].heading).cast<double>();
    return {.wishes = {{"destination", route, route}},
            .merged = {scratch.wishX[person], scratch.wishY[person]}};
}

}  // namespace throng::detail
#endif
