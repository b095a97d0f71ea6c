// Included once for each instruction set, by a model that includes hwy/foreach_target.h.
#if defined(THRONG_KERNEL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_KERNEL_INL
#undef THRONG_KERNEL_INL
#else
#define THRONG_KERNEL_INL
#endif

#include "core/models/nearby_walls-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::detail::HWY_NAMESPACE {

inline constexpr float kClosingTime = 0.2F;  // the least time in which one may close a gap to a wall
inline constexpr float kLeastLimit = 1e-6F;
inline constexpr float kFarSquared = 1e18F;  // a distance at which nobody has any effect
inline constexpr float kStandstill = 0.02F;  // m/s

/// One neighbour for each lane.
struct alignas(64) Neighbour {
    StoredVecs direction, heading, velocity;
    PerLane<float> distance, gap;
    PerLane<float> limit;      ///< the greatest speed towards them
    PerLane<float> following;  ///< for a model that gives up this part of the limit in a dense crowd
    Mask seen;
    Mask stranger;  ///< bound for another goal; only where a model has asked
};

/// What the models share that move blocks of people, a person to a lane. They see others only through their
/// bodies, so `next` may be the crowd's own motion.
class Kernel {
protected:
    Kernel(double timeStep, const Situation& now, Motion& next)
        : timeStep_(static_cast<float>(timeStep)), now_(now), crowd_(*now.crowd), next_(next) {}

    /// Kept by each thread, so that a step allocates nothing.
    template <typename Item>
    static std::span<Item> scratchFor(std::size_t count) {
        thread_local std::vector<Item> items;
        if (items.size() < count) items.resize(2 * count);
        return {items.data(), count};
    }

    [[nodiscard]] HWY_INLINE Floats own(const Column& column) const { return load(column, first_); }

    HWY_INLINE void store(const Vecs& values, Column& x, Column& y) const {
        hn::StoreU(values.x, FloatTag(), x.data() + first_);
        hn::StoreU(values.y, FloatTag(), y.data() + first_);
    }

    [[nodiscard]] HWY_INLINE Block blockOf(const Vecs& heading, int end) const {
        const FloatTag floats;
        const Vecs at{own(crowd_.motion.x), own(crowd_.motion.y)};
        const Mask moving = hn::And(hn::FirstN(floats, end - first_), dot(heading, heading) > all(0));
        return {at,
                moving,
                first_,
                {Vec(hn::MaskedReduceMin(floats, moving, at.x), hn::MaskedReduceMin(floats, moving, at.y)),
                 Vec(hn::MaskedReduceMax(floats, moving, at.x), hn::MaskedReduceMax(floats, moving, at.y))}};
    }

    /// What the other steps come to for a block in which nobody has a heading.
    HWY_INLINE void stand() const {
        store({all(0), all(0)}, next_.wishX, next_.wishY);
        store({all(0), all(0)}, next_.vx, next_.vy);
        advance({own(crowd_.motion.x), own(crowd_.motion.y)}, {all(0), all(0)});
    }

    /// Where each neighbour is. Apart from what a model makes of them, because the processor overlaps the
    /// square roots and divisions of several rounds only when the loop is short.
    HWY_INLINE void measure(const Vecs& position) {
        const auto rounds = people_.rounds();
        neighbours_ = scratchFor<Neighbour>(rounds.size());
        const Body* bodies = now_.bodies.data();
        const Floats radius = own(crowd_.radius);
        const Floats reach = all(now_.cells->reach());
        Floats deepest = all(0);
        Neighbour* j = neighbours_.data();
        for (const PerLane<BodyOffset>& round : rounds) {
            const Bodies other = loadBodies(bodies, round.data());
            const Vecs offset = other.position - position;
            const Floats squared = dot(offset, offset);
            const Floats distance =
                hn::Max(hn::Sqrt(hn::IfThenElse(squared < reach * reach, squared, all(kFarSquared))),
                        all(kLeastLimit));
            const Floats space = distance - (radius + other.radius);
            deepest = hn::Min(deepest, space);
            j->direction.set((all(1) / distance) * offset);
            j->heading.set(other.heading);
            j->velocity.set(other.velocity);
            save(distance, j->distance);
            save(positive(space), j->gap);
            j->seen = hn::Not(walls_.hides(offset));
            ++j;
        }
        if (any(deepest < all(-overlap_))) noteOverlaps();
    }

    /// Slows down until no neighbour's limit is passed.
    [[nodiscard]] HWY_INLINE Vecs keepLimits(const Vecs& velocity) const {
        Floats excess = all(1);
        for (const Neighbour& j : neighbours_)
            excess = hn::Max(excess, dot(velocity, j.direction.get()) / load(j.limit));
        return {velocity.x / excess, velocity.y / excess};
    }

    /// Among those inside only: someone who steps round the tip of an exit may meet a leaver at any depth.
    HWY_NOINLINE void noteOverlaps() {
        for (const PerLane<BodyOffset>& round : people_.rounds()) {
            for (int i = first_; i < std::min(first_ + kLanes, crowd_.size); ++i) {
                const auto body = static_cast<int>(round[i - first_] / sizeof(Body));
                const int j = crowd_.originalOf(body);
                if (j >= crowd_.size || crowd_.outflow[i] != kInside || crowd_.outflow[j] != kInside)
                    continue;
                const float distance = (now_.bodies[body].position - now_.bodies[i].position).norm();
                overlap_ = std::max(overlap_, crowd_.radius[i] + crowd_.radius[j] - distance);
            }
        }
    }

    /// Along the walls, and never into one.
    HWY_INLINE Vecs slide(Vecs velocity) {
        if (walls_.contacts().empty()) return velocity;
        for (const auto& [towards, gap] : walls_.contacts()) {
            const Floats tooFast = dot(velocity, towards.get()) - positive(load(gap)) / all(kClosingTime);
            velocity = velocity - positive(tooFast) * towards.get();
        }
        Floats excess = all(1);
        Floats narrowest = all(0);
        for (const auto& [towards, gap] : walls_.contacts()) {
            const Floats limit = hn::Max(load(gap) / all(timeStep_), all(kLeastLimit));
            excess = hn::Max(excess, dot(velocity, towards.get()) / limit);
            narrowest = hn::Min(narrowest, load(gap));
        }
        const Mask inside = asFloatMask(hn::LoadU(IntTag(), &crowd_.outflow[first_]) == each(kInside));
        overlap_ = std::max(overlap_, -hn::ReduceMin(FloatTag(), hn::IfThenElseZero(inside, narrowest)));
        return {velocity.x / excess, velocity.y / excess};
    }

    /// Kahan's summation. Without it, rounding ratchets people who lean on a slanted wall into it.
    HWY_INLINE void advance(const Vecs& position, const Vecs& velocity) const {
        const Vecs shift =
            all(timeStep_) * velocity + Vecs{own(crowd_.motion.carryX), own(crowd_.motion.carryY)};
        const Vecs moved = position + shift;
        store(moved, next_.x, next_.y);
        store(shift - (moved - position), next_.carryX, next_.carryY);
    }

    /// Gives each of these people, about twice a second, the wish to walk off in a random direction.
    HWY_INLINE void stir(Mask who) {
        constexpr float kInterval = 0.5F;
        forEachLane(who, [&](int lane) HWY_ATTR {
            const int i = first_ + lane;
            Random random = now_.random.with(crowd_.id[i]);
            if (random.uniform() >= timeStep_ / kInterval) return;
            const Vec wish = crowd_.freeSpeed[i] * random.direction().cast<float>();
            next_.wishX[i] = wish.x();
            next_.wishY[i] = wish.y();
        });
    }

    // NOLINTBEGIN(*-non-private-member-variables-in-classes): they are the state of the kernels' loops
    float timeStep_;
    const Situation& now_;
    const Crowd& crowd_;
    Motion& next_;
    NearbyWalls& walls_ = scratchFor<NearbyWalls>(1)[0];
    NearbyPeople& people_ = scratchFor<NearbyPeople>(1)[0];
    std::span<Neighbour> neighbours_;
    int first_ = 0;
    float overlap_ = 0;
    // NOLINTEND(*-non-private-member-variables-in-classes)
};

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
