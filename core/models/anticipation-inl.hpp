// Included once for each instruction set, by a model that includes hwy/foreach_target.h.
#if defined(THRONG_ANTICIPATION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_ANTICIPATION_INL
#undef THRONG_ANTICIPATION_INL
#else
#define THRONG_ANTICIPATION_INL
#endif

#include "core/models/nearby_walls-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::detail::HWY_NAMESPACE {

/// The look ahead for people on a collision course, which reaches farther than any other term. The shortest
/// routes to one goal do not cross, so it concerns only those who are bound elsewhere.
class Anticipation {
public:
    static constexpr float kRange = 4;  // metres

    Anticipation(const ForesightParameters& parameters, const Situation& now)
        : now_(now), perPassingDistance_(static_cast<float>(1 / parameters.passingDistance)) {}

    struct Outlook {
        Vecs sidestep;      ///< shorter than 1
        Floats opposition;  ///< from 0 with nobody coming to 1 in a stream
    };

    [[nodiscard]] HWY_INLINE Outlook lookAhead(const Block& block, const Vecs& heading,
                                               const NearbyWalls& walls) const {
        if (now_.goals.empty()) return {{all(0), all(0)}, all(0)};
        const auto [aside, oncoming] = sumOver(block, heading, walls);
        return {(all(1) / hn::Sqrt(all(1) + dot(aside, aside))) * aside, oncoming / (all(1) + oncoming)};
    }

private:
    static constexpr float kKeepRight = 0.02F;  // metres; settles the side for two who meet head-on
    static constexpr float kCrossing = 1;       // the squared difference of two headings 60° apart

    /// Away from the point at which the two would pass each other if both kept their heading.
    [[nodiscard]] HWY_INLINE Vecs avoidance(const Vecs& offset, const Vecs& closing) const {
        const Floats perLength = all(1) / hn::Sqrt(hn::Max(dot(closing, closing), all(kCrossing)));
        const Floats metresLeft = cross(closing, offset) * perLength + all(kKeepRight);
        const Floats onCourse = positive(all(1) - hn::Abs(metresLeft) * all(perPassingDistance_));
        const Floats soon = all(1) - dot(offset, offset) * all(1 / (kRange * kRange));
        return hn::CopySign(onCourse * soon * soon * perLength, hn::Neg(metresLeft)) * leftOf(closing);
    }

    [[nodiscard]] HWY_NOINLINE HWY_FLATTEN Outlook sumOver(const Block& block, const Vecs& heading,
                                                           const NearbyWalls& walls) const {
        const Crowd& crowd = *now_.crowd;
        const IntTag ints;
        const Ints own = hn::LoadU(ints, &now_.goals[block.first]);
        const Mask looking =
            hn::And(block.moving, asFloatMask(hn::LoadU(ints, &crowd.outflow[block.first]) == each(kInside)));
        Outlook sum{{all(0), all(0)}, all(0)};
        if (!any(looking)) return sum;
        const int someGoal = now_.goals[block.first + hn::FindKnownFirstTrue(FloatTag(), looking)];
        const bool mixed = any(hn::And(looking, asFloatMask(own != each(someGoal))));
        PerLane<int> surfaces{};
        if (!crowd.surfaces.empty())
            forEachLane(looking, [&](int lane) { surfaces[lane] = crowd.surface(block.first + lane); });

        const auto add = [&](int j) HWY_ATTR {
            const Body& other = now_.bodies[j];
            const Vecs offset = all(other.position) - block.position;
            const Vecs closing = heading - all(other.heading);
            Mask concerns =
                hn::And(hn::And(looking, dot(offset, offset) < all(kRange * kRange)),
                        hn::And(dot(offset, closing) > all(0), dot(closing, closing) > all(kCrossing)));
            if (!any(concerns) || other.stands() || crowd.outflow[j] != kInside) return;
            concerns = hn::And(
                concerns, asFloatMask(hn::And(own != each(now_.goals[j]),
                                              hn::LoadU(ints, surfaces.data()) == each(crowd.surface(j)))));
            concerns = hn::AndNot(walls.hides(offset), concerns);
            const Vecs aside = avoidance(offset, closing);
            addWhere(concerns, aside.x, sum.sidestep.x);
            addWhere(concerns, aside.y, sum.sidestep.y);
            addWhere(concerns,
                     positive(hn::Neg(dot(heading, all(other.heading)))) *
                         (all(1) - dot(offset, offset) * all(1 / (kRange * kRange))),
                     sum.opposition);
        };
        now_.cells->within(kRange, block.extent, [&](Slice others) HWY_ATTR {
            for (int first = others.begin; first < others.end; first += kLanes) {
                Mask candidates = hn::FirstN(FloatTag(), others.end - first);
                if (!mixed)
                    candidates = hn::And(candidates,
                                         asFloatMask(hn::LoadU(ints, &now_.goals[first]) != each(someGoal)));
                forEachLane(candidates, [&](int lane) HWY_ATTR { add(first + lane); });
            }
        });
        return sum;
    }

    const Situation& now_;
    float perPassingDistance_;
};

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
