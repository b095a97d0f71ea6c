#include "core/models/foresight.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/assertion.hpp"
#include "core/scenario/limits.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/models/foresight.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "core/models/anticipation-inl.hpp"
#include "core/models/making_way-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace throng::detail::HWY_NAMESPACE {

class ForesightKernel : Kernel {
public:
    static constexpr float kRange = 1.25F;  // metres between centres, within which people are neighbours

    ForesightKernel(const ForesightParameters& parameters, const Situation& now, Motion& next)
        : Kernel(parameters.timeStep, now, next),
          set_(parameters),
          anticipation_(parameters, now),
          relaxation_(static_cast<float>(1 - std::exp(-parameters.timeStep / parameters.relaxationTime))),
          perKernelArea_(static_cast<float>(1 / kernelArea(parameters.sideAwareness))),
          temper_(temperAt(of(kUsualUrgency))) {}

    HWY_FLATTEN float move(Slice people) {
        for (first_ = people.begin; first_ < people.end; first_ += kLanes) {
            const Bodies selves = loadBodies(&now_.bodies[first_]);
            const Block block = blockOf(selves.heading, people.end);
            insistence_ = precedence_ = all(0);
            if (any(block.moving)) {
                walk(block, selves);
            } else {
                stand();
            }
            store({insistence_, precedence_}, next_.insistence, next_.precedence);
        }
        return overlap_;
    }

private:
    static constexpr float kShoulder = 0.1F;       // metres; keeps the repulsion finite when bodies touch
    static constexpr float kFeltWall = 0.5F;       // the gap within which a wall narrows the way
    static constexpr float kCrossingBelow = 0.5F;  // cosine between two headings
    static constexpr float kLeadersShare = 0.2F;   // of a gap, which the one in front may back into
    static constexpr float kKeepRight = 1;  // how sharply people make for the right of a narrow passage
    static constexpr float kPatience = 3;   // seconds without gaining ground

    /// Seconds without gaining ground. Keeping right can wedge an oncomer against the wall.
    static constexpr float kLongestOnTheRight = 60;

    /// What urgency changes.
    struct Temper {
        Floats perTolerance, perFollowingTime, queueGap;
    };

    /// Sums over the neighbours.
    struct Company {
        Floats crowding;
        Vecs repulsion, courtesy;
        Floats overtaking;
    };

    /// Of the nearest wall to each side, from 0 when it is out of range to 1 at one's shoulder.
    struct Sides {
        Floats left, right;
    };

    static HWY_INLINE Floats of(double parameter) { return all(static_cast<float>(parameter)); }

    HWY_INLINE void walk(const Block& block, const Bodies& selves) {
        const Vecs e = selves.heading;
        const Mask impatient = selves.heldUp > all(kPatience);
        lookRound(block, selves);
        const Company company = now_.goals.empty() ? regard<false>(e) : regard<true>(e);
        const auto [sidestep, opposition] = anticipation_.lookAhead(block, e, walls_);
        const Floats density = feltDensity(company.crowding, e);
        const Floats freedom = freedomAt(density);
        const Floats packing = packingAt(company.crowding * all(perKernelArea_));
        const Floats reserve = all(1) / packing;

        const Floats passing =
            hn::IfThenZeroElse(selves.heldUp > all(kLongestOnTheRight), passingClosely(e, opposition));
        const Floats shyness = hn::IfThenZeroElse(impatient, (all(1) - passing) * wallShyness(e, freedom));
        const Floats leftward = freedom * (all(1) - opposition) * of(set_.overtaking) * company.overtaking +
                                shyness - opposition * of(set_.rightDrift) - all(kKeepRight) * passing;
        const Vecs way = e - reserve * company.repulsion + leftward * leftOf(e) +
                         ((all(1) - passing) * of(set_.dodging)) * sidestep;
        Vecs desired = (speedAt(density) / hn::Max(norm(way), all(1))) * way -
                       (reserve * of(set_.courtesy)) * company.courtesy;
        desired = noFasterThanFree(desired);
        if (const Mask heldUp = hn::And(block.moving, own(crowd_.hindrance) > all(Claim::kHeldUp));
            any(heldUp))
            desired = choose(heldUp, makeWay(desired, e, heldUp, impatient), desired);

        // Those who stand see nothing, so they must not coast either.
        const Vecs wish = choose(block.moving, relax(desired), {all(0), all(0)});
        const Vecs velocity = keepLimits(slide(sidle(wish, packing)));
        store(wish, next_.wishX, next_.wishY);
        store(velocity, next_.vx, next_.vy);
        advance(block.position, velocity);
        const Mask still = dot(velocity, velocity) < all(kStandstill * kStandstill);
        stir(hn::And(block.moving, hn::And(still, impatient)));
    }

    HWY_INLINE void lookRound(const Block& block, const Bodies& selves) {
        walls_.gather(
            now_, block, selves,
            now_.goals.empty() ? std::max(kFeltWall, static_cast<float>(set_.wallDistance)) : kRange);
        people_.gather(now_, block);
        measure(block.position);
        if (!crowd_.urgencies.empty())
            temper_ = temperAt(hn::GatherIndex(FloatTag(), crowd_.urgencies.data(),
                                               hn::LoadU(IntTag(), &crowd_.id[first_])));
        if (now_.goals.empty()) return;
        const Ints goal = hn::LoadU(IntTag(), &now_.goals[first_]);
        const PerLane<BodyOffset>* round = people_.rounds().data();
        for (Neighbour& j : neighbours_)
            j.stranger =
                asFloatMask(hn::GatherIndex(IntTag(), now_.goals.data(), indicesOf(*round++)) != goal);
    }

    [[nodiscard]] HWY_INLINE Temper temperAt(Floats urgency) const {
        const Floats urged = (urgency - of(kUsualUrgency)) * of(1 / (1 - kUsualUrgency));
        const auto factor = [&](double whenUrged) HWY_ATTR { return all(1) + of(whenUrged - 1) * urged; };
        const Floats following = factor(set_.urgedFollowing);
        return {factor(1 / set_.urgedDensity), all(1) / (of(set_.followingTime) * following),
                of(set_.queueGap) * following};
    }

    [[nodiscard]] HWY_INLINE Floats pace() const {
        return crowd_.pace.size() > 0 ? own(crowd_.pace) : all(1);
    }

    static HWY_INLINE Floats nearnessOf(const Neighbour& j) {
        return hn::IfThenElseZero(j.seen, positive(all(1) - load(j.distance) * all(1 / kRange)));
    }

    /// The integral of `crowding` over the floor.
    static double kernelArea(double sideAwareness) {
        const double round =
            2 * (sideAwareness * std::acos(-sideAwareness) + std::sqrt(1 - sideAwareness * sideAwareness));
        return round * kRange * kRange / 6;
    }

    /// How much a neighbour adds to the density that one feels.
    [[nodiscard]] HWY_INLINE Floats crowding(Floats nearness, Floats front) const {
        return nearness * positive(front + of(set_.sideAwareness));
    }

    [[nodiscard]] HWY_INLINE Floats repulsion(Floats nearness, Floats gap) const {
        const Floats ratio = of(set_.personalSpace) / (gap + all(kShoulder));
        return nearness * (ratio * ratio);
    }

    /// Away from someone close who is ahead and heads for one's place.
    [[nodiscard]] HWY_INLINE Floats courtesy(Floats gap, Floats receding) const {
        return positive(all(1) - gap * of(1 / set_.elbowRoom)) * positive(hn::Neg(receding));
    }

    /// Leftwards, past someone in front who makes only `pace` times one's own free speed.
    static HWY_INLINE Floats overtake(Floats nearness, Floats front, Floats left, Floats pace) {
        return hn::CopySign(nearness * positive(front) * positive(all(1) - pace), hn::Neg(left));
    }

    /// The greatest speed towards someone whom one follows. It is least in line behind them.
    [[nodiscard]] HWY_INLINE Floats following(Floats gap, Floats left, Floats speedAway,
                                              Floats perTime) const {
        const Floats room = gap - temper_.queueGap + gap * of(set_.staggering) * (left * left);
        return room * perTime + of(set_.leaderTrust) * positive(speedAway);
    }

    /// The greatest speed towards anyone. The shares of a pair add up to 1, so they never overlap.
    static HWY_INLINE Floats closing(Floats gap, Floats lead) {
        return gap * (all(1 / kClosingTime) + all((0.5F - kLeadersShare) / kClosingTime) * lead);
    }

    /// Of two with the same goal, the one who is nearer to it is ahead. Also keeps the limits for `sidle`.
    template <bool Strangers>
    HWY_INLINE Company regard(const Vecs& e) {
        const Floats perFreeSpeed = all(1) / own(crowd_.freeSpeed);
        const Floats perTime = temper_.perFollowingTime * pace();
        Company sum{all(0), {all(0), all(0)}, {all(0), all(0)}, all(0)};
        for (Neighbour& j : neighbours_) {
            const Vecs n = j.direction.get();
            const Floats gap = load(j.gap);
            const Floats front = dot(n, e);
            const Floats left = cross(e, n);
            const Floats receding = dot(n, j.heading.get());
            const Floats lead = front + receding;
            const Floats nearness = nearnessOf(j);
            const Floats weight = repulsion(nearness, gap);
            // NOLINTBEGIN(misc-const-correctness): they change where there are strangers
            Mask ahead = hn::And(j.seen, lead > all(0));
            Floats away = hn::IfThenElse(ahead, weight, of(set_.rearAwareness) * weight);
            Floats crowds = crowding(nearness, all(0.5F) * lead);
            // NOLINTEND(misc-const-correctness)
            if constexpr (Strangers) {
                const Mask crossing = hn::And(j.stranger, dot(e, j.heading.get()) < all(kCrossingBelow));
                ahead = hn::AndNot(crossing, ahead);
                away = hn::IfThenElse(crossing, weight * (all(1) + front), away);
                crowds = hn::IfThenElse(crossing, of(set_.counterflowCrowding) * crowding(nearness, front),
                                        crowds);
            }
            sum.crowding += crowds;

            sum.repulsion = sum.repulsion + away * n;
            sum.courtesy = sum.courtesy + hn::IfThenElseZero(ahead, courtesy(gap, receding)) * n;
            addWhere(ahead, overtake(nearness, front, left, dot(j.velocity.get(), e) * perFreeSpeed),
                     sum.overtaking);
            save(closing(gap, lead), j.limit);
            save(hn::IfThenElse(ahead, following(gap, left, dot(j.velocity.get(), n), perTime),
                                all(kFarSquared)),
                 j.following);
        }
        return sum;
    }

    /// The nearest counts alone, so that it does not matter into how many pieces a wall is drawn.
    [[nodiscard]] HWY_INLINE Sides wallsBeside(const Vecs& e, Floats perRange) const {
        Sides sides{all(0), all(0)};
        for (const auto& [towards, gap] : walls_.contacts()) {
            const Floats nearness = hn::Clamp(all(1) - load(gap) * perRange, all(0), all(1));
            const Floats left = nearness * nearness * cross(e, towards.get());
            sides = {hn::Max(sides.left, left), hn::Max(sides.right, hn::Neg(left))};
        }
        return sides;
    }

    /// In persons/m², as people of the usual urgency would feel it.
    [[nodiscard]] HWY_INLINE Floats feltDensity(Floats crowding, const Vecs& e) const {
        const auto [left, right] = wallsBeside(e, all(1 / kFeltWall));
        return crowding * all(perKernelArea_) * temper_.perTolerance *
               (all(1) + of(set_.wallCrowding) * (left + right));
    }

    /// From 0.3 to 1, by the golden-ratio sequence of the ids. If all kept the same distance, a map would
    /// show a sharp lane.
    [[nodiscard]] HWY_INLINE Floats ownShyness() const {
        const Ints share = ((hn::LoadU(IntTag(), &crowd_.id[first_]) & each(1023)) * each(633)) & each(1023);
        return all(0.3F) + all(0.7F / 1023) * hn::ConvertTo(FloatTag(), share);
    }

    /// Leftwards.
    [[nodiscard]] HWY_INLINE Floats wallShyness(const Vecs& e, Floats freedom) const {
        if (walls_.contacts().empty()) return all(0);
        const Floats range = of(set_.wallDistance) * ownShyness() * (all(0.3F) + all(0.7F) * freedom);
        const auto [left, right] = wallsBeside(e, all(1) / range);
        return of(set_.wallShyness) * (right - left);
    }

    /// From 0 to 1, for counterflow between two walls that are both in range. There is room for one lane each
    /// way, and people take the right one.
    [[nodiscard]] HWY_INLINE Floats passingClosely(const Vecs& e, Floats opposition) const {
        if (now_.goals.empty()) return all(0);
        const auto [left, right] = wallsBeside(e, all(0));
        // On a flight, which has a pace of its own, the heading already keeps right.
        return hn::IfThenElseZero(pace() == all(1),
                                  hn::Min(left, right) * hn::Min(all(1), all(3) * opposition));
    }

    /// How free people are to choose their lane, from 1 in an empty place to 0 in a full one.
    [[nodiscard]] HWY_INLINE Floats freedomAt(Floats density) const {
        const Floats fullness = density * of(1 / set_.laneDensity);
        return all(1) / (all(1) + fullness * fullness);
    }

    /// The factor by which people give up their distance. It is next to 1 unless the crowd is dense and still
    /// moves, as it does just before a gate.
    [[nodiscard]] HWY_INLINE Floats packingAt(Floats density) const {
        constexpr float kMost = 20;
        const Floats fullness = density * of(1 / set_.packingDensity);
        const Floats moving =
            hn::Clamp((all(1) - own(crowd_.hindrance)) * of(1 / set_.packingPace), all(0), all(1));
        const Floats squared = fullness * fullness;
        return all(1) +
               hn::Min(squared * squared * squared, all(kMost)) * (moving * moving) * (moving * moving);
    }

    /// The free speed in an empty place, and in a full one what the floor to spare allows.
    [[nodiscard]] HWY_INLINE Floats speedAt(Floats density) const {
        const Floats spare = all(1) / hn::Max(density, all(1e-3F)) - of(1 / set_.jamDensity);
        const Floats allowed = pace() * hn::Max(of(set_.crowdFlow) * spare, of(set_.creepSpeed));
        const Floats free =
            own(crowd_.freeSpeed) * (crowd_.caution.size() > 0 ? own(crowd_.caution) : all(1));
        return free * allowed / hn::Sqrt(free * free + allowed * allowed);
    }

    [[nodiscard]] HWY_INLINE Vecs noFasterThanFree(const Vecs& velocity) const {
        const Floats free = own(crowd_.freeSpeed);
        return (free / hn::Max(norm(velocity), free)) * velocity;
    }

    HWY_NOINLINE HWY_FLATTEN Vecs makeWay(const Vecs& desired, const Vecs& e, Mask heldUp, Mask impatient) {
        MakingWay making(now_, first_, e);
        const Neighbour* j = neighbours_.data();
        for (const PerLane<BodyOffset>& round : people_.rounds()) {
            making.regard(*j, round, nearnessOf(*j));
            ++j;
        }
        precedence_ = hn::IfThenElseZero(heldUp, making.nextPrecedence(own(crowd_.motion.precedence)));
        insistence_ = hn::IfThenElseZero(
            heldUp,
            making.nextInsistence(own(crowd_.hindrance), norm(desired) / own(crowd_.freeSpeed), impatient));
        return noFasterThanFree(making.yield(desired, own(crowd_.freeSpeed), of(set_.passingBehind)));
    }

    [[nodiscard]] HWY_INLINE Vecs relax(const Vecs& desired) const {
        const Vecs old{own(crowd_.motion.wishX), own(crowd_.motion.wishY)};
        return old + all(relaxation_) * (desired - old);
    }

    /// Turns a blocked step along the bodies that block it. Also settles the limits.
    [[nodiscard]] HWY_INLINE Vecs sidle(const Vecs& wish, Floats packing) const {
        Vecs blocked{all(0), all(0)};
        Floats squares = all(0);
        for (Neighbour& j : neighbours_) {
            const Floats limit =
                hn::Max(hn::Min(load(j.limit), packing * load(j.following)), all(kLeastLimit));
            const Floats tooFast = positive(dot(wish, j.direction.get()) - limit);
            save(limit, j.limit);
            blocked = blocked + tooFast * j.direction.get();
            squares += tooFast * tooFast;
        }
        return wish - hn::Min(all(1), squares / hn::Max(dot(blocked, blocked), all(1e-12F))) * blocked;
    }

    const ForesightParameters& set_;
    Anticipation anticipation_;
    float relaxation_;
    float perKernelArea_;
    Temper temper_;
    Floats insistence_ = all(0);
    Floats precedence_ = all(0);
};

float moveByForesight(const ForesightParameters& parameters, const Situation& now, Slice people,
                      Motion& next) {
    return ForesightKernel(parameters, now, next).move(people);
}

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::detail {

HWY_EXPORT(moveByForesight);

double Foresight::reach(double largestRadius, double greatestSpeed) const {
    // Beyond the usual range only for large or fast people, who must see whom they could touch in one step.
    return std::max<double>(HWY_NAMESPACE::ForesightKernel::kRange,
                            2 * (largestRadius + greatestSpeed * parameters_.timeStep));
}

Habits Foresight::habits() const {
    return {.berth = parameters_.berth,
            .avoidsJams = true,
            .doorFlow = parameters_.doorFlow,
            .resolve = 4,

            .cornerMargin = parameters_.cornerMargin,
            .laneShare = parameters_.laneShare,
            .bendSlowing = parameters_.bendSlowing,

            .bendCut = parameters_.bendCut,

            .makesWay = true};
}

float Foresight::move(const Situation& now, Slice people, Motion& next) const {
    THRONG_ASSERT(people.begin % kPadding == 0 && people.end <= now.crowd->size);
    THRONG_ASSERT(now.coarsePositions.size() == now.bodies.size() && now.claims.size() == now.bodies.size());
    return HWY_DYNAMIC_DISPATCH(moveByForesight)(parameters_, now, people, next);
}

Steering Foresight::explain(const Situation& now, int person) const {
    return explainByMoving(now, person);
}

}  // namespace throng::detail
#endif
