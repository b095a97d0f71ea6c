// Included once for each instruction set, by a model that includes hwy/foreach_target.h.
#if defined(THRONG_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_LANES_INL
#undef THRONG_LANES_INL
#else
#define THRONG_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "core/models/crowd.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Vectors have four or eight lanes. More would gain little: all wait for the person with the most
/// neighbours.
inline constexpr int kMostLanes = 8;
using FloatTag = hn::CappedTag<float, kMostLanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;

template <typename T>
using PerLane = std::array<T, kMostLanes>;

HWY_INLINE Floats all(float value) {
    return hn::Set(FloatTag(), value);
}

HWY_INLINE Floats load(const PerLane<float>& values) {
    return hn::LoadU(FloatTag(), values.data());
}

HWY_INLINE void save(Floats values, PerLane<float>& target) {
    hn::StoreU(values, FloatTag(), target.data());
}

HWY_INLINE Floats dot(Floats ax, Floats ay, Floats bx, Floats by) {
    return hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by));
}

HWY_INLINE Floats cross(Floats ax, Floats ay, Floats bx, Floats by) {
    return hn::Sub(hn::Mul(ax, by), hn::Mul(ay, bx));
}

/// Four floats of a body for each lane, from the member `from` on, as four vectors.
/// Loading whole records and transposing them is faster than gathering from columns.
HWY_INLINE void loadFour(const Body* bodies, const PerLane<int>& people, Vec Body::* from, Floats& first,
                         Floats& second, Floats& third, Floats& fourth) {
    const FloatTag floats;
    const auto pair = [&](int lane) HWY_ATTR {
        return hn::OddEvenBlocks(hn::LoadDup128(floats, (bodies[people[lane + 4]].*from).data()),
                                 hn::LoadDup128(floats, (bodies[people[lane]].*from).data()));
    };
    const Floats a = pair(0);
    const Floats b = pair(1);
    const Floats c = pair(2);
    const Floats d = pair(3);
    const Floats lowAC = hn::InterleaveLower(floats, a, c);
    const Floats lowBD = hn::InterleaveLower(floats, b, d);
    const Floats highAC = hn::InterleaveUpper(floats, a, c);
    const Floats highBD = hn::InterleaveUpper(floats, b, d);
    first = hn::InterleaveLower(floats, lowAC, lowBD);
    second = hn::InterleaveUpper(floats, lowAC, lowBD);
    third = hn::InterleaveLower(floats, highAC, highBD);
    fourth = hn::InterleaveUpper(floats, highAC, highBD);
}

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
