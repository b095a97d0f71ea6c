// Included once for each instruction set, by a model that includes hwy/foreach_target.h.
#if defined(THRONG_MAKING_WAY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_MAKING_WAY_INL
#undef THRONG_MAKING_WAY_INL
#else
#define THRONG_MAKING_WAY_INL
#endif

#include "core/models/kernel-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::detail::HWY_NAMESPACE {

/// What those who are held up do about the claims of their neighbours.
class MakingWay {
public:
    /// `opposition` is that of Anticipation.
    HWY_INLINE MakingWay(const Situation& now, int first, const Vecs& heading, Floats opposition)
        : claims_(now.claims.data()),
          anyStrangers_(!now.goals.empty()),
          heading_(heading),
          rank_(loadFour<&Claim::push>(claims_, spread(hn::Iota(IntTag(), first)).data()).back.x),
          leastCarry_(hn::Clamp(all(4) * opposition, all(0.1F), all(1))) {}

    /// `nearness` is 1 at one's own centre, and 0 for someone out of range or sight.
    HWY_INLINE void regard(const Neighbour& j, const PerLane<BodyOffset>& round, Floats nearness) {
        const auto [push, other] = loadFour<&Claim::push>(claims_, spread(indicesOf(round)).data());
        const Mask outranks = hn::And(j.seen, other.x > rank_);
        if (const Mask asking = hn::And(outranks, dot(push, push) > all(0));
            any(hn::And(asking, load(j.gap) < all(kRange)))) {
            const Vecs n = j.direction.get();
            const Floats asks = hn::IfThenElseZero(asking, request(push, n, load(j.gap)));
            retreat_ = retreat_ - asks * (n + all(kBackwards) * heading_);
            asked_ = hn::Max(asked_, asks);
            highest_ = hn::IfThenElse(asks > all(kPassedOnFrom), hn::Max(highest_, other.x), highest_);
        }
        if (!anyStrangers_) return;
        addWhere(j.stranger, nearness * (all(1) - dot(heading_, j.heading.get())), against_);
        addWhere(hn::And(j.stranger, outranks), nearness * cross(j.heading.get(), heading_), behindThem_);
        around_ += nearness;
    }

    /// Round the back of strangers who outrank one, and away from whoever asks for room.
    [[nodiscard]] HWY_INLINE Vecs yield(const Vecs& desired, Floats freeSpeed, Floats passingBehind) const {
        const Floats speed = hn::Min(freeSpeed, all(kBackingSpeed));
        const Vecs round = desired + (hn::Min(speed, all(kSidestepSpeed)) *
                                      hn::Clamp(passingBehind * behindThem_, all(-1), all(1))) *
                                         leftOf(heading_);
        const Floats degree = hn::Min(all(2) * asked_, all(1));
        return (all(1) - degree) * round +
               (degree * speed / hn::Max(norm(retreat_), all(kLeastLimit))) * retreat_;
    }

    /// That of the one yielded to, so that a request passes on through a jam, or else that of being
    /// outnumbered.
    [[nodiscard]] HWY_INLINE Floats nextPrecedence(Floats precedence) const {
        const Floats inherited = highest_ - all(kLostPerPerson) - (rank_ - precedence);
        return hn::Max(inherited, all(kAloneAgainstAStream / 2) * against_ / around_);
    }

private:
    static constexpr float kRange = 0.35F;            // the gap over which a full claim carries
    static constexpr float kBeside = 0.6F;            // how much it asks of someone at the claimant's side
    static constexpr float kBackwards = 0.4F;         // how far a retreat is turned against one's route
    static constexpr float kBackingSpeed = 0.7F;      // m/s
    static constexpr float kSidestepSpeed = 0.4F;     // m/s
    static constexpr float kPassedOnFrom = 0.25F;     // of a request
    static constexpr float kLostPerPerson = 0.1F;     // metres of rank
    static constexpr float kAloneAgainstAStream = 6;  // metres of precedence

    /// A weak claim carries only to those who nearly touch, so that a queue stays dense; in counterflow all
    /// carry.
    [[nodiscard]] HWY_INLINE Floats request(const Vecs& push, const Vecs& n, Floats gap) const {
        const Floats strength = norm(push);
        const Floats near = positive(all(1) - gap / (all(kRange) * hn::Max(strength, leastCarry_)));
        return near * positive(all(kBeside) * strength - dot(push, n)) / hn::Max(strength, all(0.2F));
    }

    const Claim* claims_;
    bool anyStrangers_;
    Vecs heading_;
    Floats rank_;
    Floats leastCarry_;
    Vecs retreat_{all(0), all(0)};
    Floats asked_ = all(0);
    Floats highest_ = all(-kFarSquared);
    Floats against_ = all(0);
    Floats behindThem_ = all(0);
    Floats around_ = all(kLeastLimit);
};

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
