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

    HWY_INLINE void gather(const Situation& now, const Block& block, const Bodies& selves, float contactGap) {
        contactCount_ = 0;
        screenCount_ = 0;
        if (now.scenery->barrierGrid.anyNear(block.extent)) list(now, block, selves, contactGap);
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

    /// A Barrier for each lane.
    struct Barriers {
        Vecs from, along;
        Floats length, standOff;
        Mask plain, shut, gate;
    };

    static HWY_INLINE Barriers barriersOf(const Scenery& scenery, const PerLane<int>& which) {
        static_assert(std::endian::native == std::endian::little && offsetof(Barrier, shut) == 24 &&
                      offsetof(Barrier, gate) == 25 && offsetof(Barrier, standOff) == 28);
        const auto [from, along] = loadFour<&Barrier::from>(scenery.barriers.data(), which.data());
        const auto [lengthAndExit, flagsAndStandOff] =
            loadFour<&Barrier::length>(scenery.barriers.data(), which.data());
        const Ints flags = hn::BitCast(IntTag(), flagsAndStandOff.x);
        const Mask gate = asFloatMask(hn::TestBit(flags, each(0x100)));
        const Mask noExit = asFloatMask(hn::BitCast(IntTag(), lengthAndExit.y) == each(kNoExit));
        return {from,
                along,
                lengthAndExit.x,
                flagsAndStandOff.y,
                hn::AndNot(gate, noExit),
                asFloatMask(hn::TestBit(flags, each(1))),
                gate};
    }

    /// Of those who are inside and ask about an opening or a gate.
    static HWY_INLINE Mask mayPass(const Situation& now, int first, Mask asking, const PerLane<int>& which) {
        std::uint64_t open = 0;
        forEachLane(asking, [&](int lane) HWY_ATTR {
            const bool passes = now.scenery->barriers[which[lane]].isOpenTo(*now.crowd, first + lane);
            open |= static_cast<std::uint64_t>(passes) << static_cast<unsigned>(lane);
        });
        return asFloatMask(hn::TestBit(each(static_cast<int>(open)), each(1) << hn::Iota(IntTag(), 0)));
    }

    HWY_NOINLINE HWY_FLATTEN void list(const Situation& now, const Block& block, const Bodies& selves,
                                       float contactGap) {
        const Mask inside =
            asFloatMask(hn::LoadU(IntTag(), &now.crowd->outflow[block.first]) == each(kInside));
        const Floats reach = all(now.cells->reach());
        Ints screens = each(0);
        Ints contacts = each(0);
        forEachNear(
            now.scenery->barrierGrid, selves.position, block.moving,
            [&](Mask lanes, const PerLane<int>& which) HWY_ATTR {
                const Barriers wall = barriersOf(*now.scenery, which);
                const Vecs from = wall.from - selves.position;
                const Vecs offset =
                    from + hn::Min(positive(hn::Neg(dot(from, wall.along))), wall.length) * wall.along;
                const Floats squared = dot(offset, offset);
                // Inside, a wall acts from its floor's side only: the far face of a thin wall must not bar
                // its door.
                const Mask acts = choose(inside, from.x * wall.along.y > from.y * wall.along.x, wall.plain);
                Mask near = hn::And(hn::And(lanes, acts), squared < reach * reach);
                if (const Mask asking = hn::AndNot(wall.plain, near); any(asking))
                    near = hn::AndNot(mayPass(now, block.first, asking, which), near);
                if (!any(near)) return;
                addScreens(hn::AndNot(wall.gate, hn::And(near, inside)), screens, from,
                           from + wall.length * wall.along);

                const Floats touching = selves.radius + all(contactGap) + wall.standOff;
                const Floats distance = hn::Max(hn::Sqrt(squared), all(1e-6F));
                const Vecs towards{offset.x / distance, offset.y / distance};
                const Mask acrossOutflow = hn::AndNot(inside, dot(towards, selves.heading) > all(0.5F));
                const Floats gap = distance - selves.radius - wall.standOff;
                addContacts(hn::AndNot(acrossOutflow, hn::And(near, squared < touching * touching)), contacts,
                            towards, hn::IfThenElse(hn::Or(wall.shut, wall.gate), positive(gap), gap));
            });
    }

    /// Calls `put(round, lanes)` so that each of `lanes` gets the first round that it lacks by its count, and
    /// starts a `blank` round if need be.
    template <typename Round, typename Put>
    static HWY_INLINE void append(Mask lanes, Ints& counts, std::vector<Round>& rounds, std::size_t& used,
                                  const Round& blank, const Put& put) {
        if (any(hn::And(lanes, asFloatMask(counts == each(static_cast<int>(used)))))) {
            if (used == rounds.size()) rounds.emplace_back();
            rounds[used++] = blank;
        }
        for (std::size_t number = 0; number < used; ++number)
            put(rounds[number], hn::And(lanes, asFloatMask(counts == each(static_cast<int>(number)))));
        addWhere(asIntMask(lanes), each(1), counts);
    }

    HWY_INLINE void addContacts(Mask lanes, Ints& counts, const Vecs& towards, Floats gap) {
        Contacts blank{};
        save(all(1000), blank.gap);
        append(lanes, counts, contacts_, contactCount_, blank, [&](Contacts& round, Mask these) HWY_ATTR {
            round.towards.set(choose(these, towards, round.towards.get()));
            save(hn::IfThenElse(these, gap, load(round.gap)), round.gap);
        });
    }

    HWY_INLINE void addScreens(Mask lanes, Ints& counts, const Vecs& from, const Vecs& to) {
        static constexpr Screens kBlank{};
        append(lanes, counts, screens_, screenCount_, kBlank, [&](Screens& round, Mask these) HWY_ATTR {
            round.from.set(choose(these, from, round.from.get()));
            round.to.set(choose(these, to, round.to.get()));
            save(hn::IfThenElse(these, cross(from, to), load(round.fromCrossTo)), round.fromCrossTo);
        });
    }

    std::vector<Contacts> contacts_;
    std::size_t contactCount_ = 0;
    std::vector<Screens> screens_;
    std::size_t screenCount_ = 0;
};

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
