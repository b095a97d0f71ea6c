// Included once for each instruction set, by a model that includes hwy/foreach_target.h.
#if defined(THRONG_NEARBY_WALLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_NEARBY_WALLS_INL
#undef THRONG_NEARBY_WALLS_INL
#else
#define THRONG_NEARBY_WALLS_INL
#endif

#include "core/models/nearby_people-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::detail::HWY_NAMESPACE {

/// The walls of a block, in rounds of one for each lane.
class NearbyWalls {
public:
    /// Walls that people are close to. A lane without one has no direction and a wide gap.
    struct Contacts {
        StoredVecs towards;  ///< unit vector
        PerLane<float> gap;  ///< between body and wall; negative where they overlap
    };

    HWY_INLINE void gather(const Situation& now, const Block& block, float contactGap) {
        contactCount_ = 0;
        screenCount_ = 0;
        if (now.scenery->barrierGrid.anyNear(block.extent)) list(now, block, contactGap);
    }

    [[nodiscard]] std::span<const Contacts> contacts() const { return {contacts_.data(), contactCount_}; }

    /// Whether a wall stands between each person and the point at `offset` from them.
    [[nodiscard]] HWY_INLINE Mask hides(const Vecs& offset) const {
        Mask hidden = hn::MaskFalse(FloatTag());
        for (const Screens& walls : std::span(screens_.data(), screenCount_)) {
            const Floats pastFrom = cross(walls.from.get(), offset);
            const Floats beforeTo = cross(offset, walls.to.get());
            const Mask beyond = pastFrom + beforeTo > load(walls.fromCrossTo);
            hidden = hn::Or(hidden, hn::And(beyond, hn::Min(pastFrom, beforeTo) >= all(0)));
        }
        return hidden;
    }

private:
    /// Walls by their ends as seen from each person. One of no length hides nothing.
    struct Screens {
        StoredVecs from, to;
        PerLane<float> fromCrossTo;
    };

    HWY_NOINLINE void list(const Situation& now, const Block& block, float contactGap) {
        forEachLane(block.moving,
                    [&](int lane) HWY_ATTR { listFor(now, block.first + lane, lane, contactGap); });
    }

    HWY_INLINE void listFor(const Situation& now, int person, int lane, float contactGap) {
        const Body& body = now.bodies[person];
        const bool inside = now.crowd->outflow[person] == kInside;
        const float reach = now.cells->reach();
        std::size_t screens = 0;
        std::size_t contacts = 0;
        for (const std::uint32_t index :
             now.scenery->barrierGrid.near(body.position.x(), body.position.y())) {
            const Barrier& wall = now.scenery->barriers[index];
            const Vec from = wall.from - body.position;
            // Inside, a wall acts from its floor's side only: the far face of a thin wall must not bar its
            // door.
            if (inside && from.x() * wall.along.y() <= from.y() * wall.along.x()) continue;
            const Vec offset =
                from + std::min(std::max(-from.dot(wall.along), 0.0F), wall.length) * wall.along;
            if (offset.squaredNorm() >= reach * reach) continue;
            if (!wall.isPlainWall() && wall.isOpenTo(inside, now.crowd->course(person))) continue;
            if (inside && !wall.gate) addScreen(screens++, lane, from, from + wall.length * wall.along);

            const float touching = body.radius + contactGap + wall.standOff;
            if (offset.squaredNorm() >= touching * touching) continue;
            const float distance = std::max(offset.norm(), 1e-6F);
            const Vec towards = offset / distance;
            const bool acrossOutflow = !inside && towards.dot(body.heading) > 0.5F;
            const float gap = distance - body.radius - wall.standOff;
            if (!acrossOutflow)
                addContact(contacts++, lane, towards, wall.shut || wall.gate ? std::max(gap, 0.0F) : gap);
        }
    }

    HWY_INLINE void addContact(std::size_t number, int lane, const Vec& towards, float gap) {
        if (number == contactCount_) {
            if (contactCount_++ == contacts_.size()) contacts_.emplace_back();
            contacts_[number].towards.set({all(0), all(0)});
            save(all(1000), contacts_[number].gap);
        }
        contacts_[number].towards.set(lane, towards);
        contacts_[number].gap[lane] = gap;
    }

    HWY_INLINE void addScreen(std::size_t number, int lane, const Vec& from, const Vec& to) {
        if (number == screenCount_) {
            if (screenCount_++ == screens_.size()) screens_.emplace_back();
            screens_[number].from.set({all(0), all(0)});
            screens_[number].to.set({all(0), all(0)});
            save(all(0), screens_[number].fromCrossTo);
        }
        screens_[number].from.set(lane, from);
        screens_[number].to.set(lane, to);
        screens_[number].fromCrossTo[lane] = from.x() * to.y() - from.y() * to.x();
    }

    std::vector<Contacts> contacts_;
    std::size_t contactCount_ = 0;
    std::vector<Screens> screens_;
    std::size_t screenCount_ = 0;
};

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
