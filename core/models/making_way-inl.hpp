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
    HWY_INLINE MakingWay(const Situation& now, int first, const Vecs& heading)
        : claims_(now.claims.data()),
          anyStrangers_(!now.goals.empty()),
          heading_(heading),
          rank_(loadFour<&Claim::push>(claims_, spread(hn::Iota(IntTag(), first)).data()).back.x) {}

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
            const Mask heeded = asks > all(kPassedOnFrom);
            highest_ = hn::IfThenElse(heeded, hn::Max(highest_, other.x), highest_);
            hardest_ = hn::Max(hardest_, hn::IfThenElseZero(heeded, dot(push, push)));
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
    /// outnumbered. A request echoes among neighbours until its rank is spent, so a high one fades faster.
    [[nodiscard]] HWY_INLINE Floats nextPrecedence(Floats precedence) const {
        const Floats lost =
            all(kLostPerPerson) + all(kLostOfPrivilege) * positive(highest_ - all(kPrivileged));
        const Floats inherited = highest_ - lost - (rank_ - precedence);
        return hn::Max(inherited, all(kAloneAgainstAStream / 2) * against_ / around_);
    }

    /// In a queue it is pointless to ask for much room unless the way beyond is free, which shows in the
    /// share of the free speed that one wishes. A request is passed on weakly there, so that the queue stays
    /// dense.
    [[nodiscard]] HWY_INLINE Floats nextInsistence(Floats hindrance, Floats wishedShare,
                                                   Mask impatient) const {
        const auto ramp = [](Floats value) HWY_ATTR { return hn::Clamp(all(10) * value, all(0), all(1)); };
        const Floats inQueue =
            hn::Max(ramp(wishedShare - all(kFreeBeyond)), hn::IfThenElseZero(impatient, all(kWeak)));
        const Floats own = ramp(hindrance - all(kBlockedFrom)) *
                           hn::IfThenElse(against_ > all(kOpposed) * around_, all(Claim::kPressing), inQueue);
        const Floats passedOn =
            hn::IfThenElse(hardest_ > all(Claim::kPressing), all(Claim::kPressing), all(kWeak));
        return hn::IfThenElse(hardest_ > all(0), passedOn, own);
    }

private:
    static constexpr float kBlockedFrom = 0.85F;  // of hindrance
    static constexpr float kFreeBeyond = 0.25F;
    static constexpr float kWeak = 0.15F;
    static constexpr float kOpposed =
        0.1F;  // the mean of 1 − cosine to strangers' headings, over all neighbours
    static constexpr float kRange = 0.35F;         // the gap over which a full claim carries
    static constexpr float kBeside = 0.6F;         // how much it asks of someone at the claimant's side
    static constexpr float kBackwards = 0.4F;      // how far a retreat is turned against one's route
    static constexpr float kBackingSpeed = 0.7F;   // m/s
    static constexpr float kSidestepSpeed = 0.4F;  // m/s
    static constexpr float kPassedOnFrom = 0.25F;  // of a request
    static constexpr float kLostPerPerson = 0.1F;  // metres of rank
    static constexpr float kPrivileged = 15;       // metres of rank, which no ordinary walker reaches
    static constexpr float kLostOfPrivilege = 0.1F;
    static constexpr float kAloneAgainstAStream = 6;  // metres of precedence

    /// A weak claim carries only to those who nearly touch.
    static HWY_INLINE Floats request(const Vecs& push, const Vecs& n, Floats gap) {
        const Floats strength = norm(push);
        const Floats near = positive(all(1) - gap / (all(kRange) * hn::Clamp(strength, all(0.1F), all(1))));
        return near * positive(all(kBeside) * strength - dot(push, n)) / hn::Max(strength, all(0.2F));
    }

    const Claim* claims_;
    bool anyStrangers_;
    Vecs heading_;
    Floats rank_;
    Vecs retreat_{all(0), all(0)};
    Floats asked_ = all(0);
    Floats hardest_ = all(0);  ///< the squared length of the longest push that is heeded
    Floats highest_ = all(-kFarSquared);
    Floats against_ = all(0);
    Floats behindThem_ = all(0);
    Floats around_ = all(kLeastLimit);
};

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
