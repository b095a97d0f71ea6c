// Included once for each instruction set, by a file that includes hwy/foreach_target.h.
#if defined(THRONG_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_LANES_INL
#undef THRONG_LANES_INL
#else
#define THRONG_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>

#include "core/crowd/crowd.hpp"
#include "core/geometry/segment_grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A person to a lane: four, eight or sixteen.
using FloatTag = hn::CappedTag<float, kPadding>;
using IntTag = hn::RebindToSigned<FloatTag>;
using ShortTag = hn::Repartition<std::int16_t, FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;
inline constexpr int kLanes = hn::MaxLanes(FloatTag());

template <typename T>
using PerLane = std::array<T, kLanes>;

/// A Vec for each lane.
struct Vecs {
    Floats x, y;
};

HWY_INLINE Floats all(float value) {
    return hn::Set(FloatTag(), value);
}

HWY_INLINE Ints each(int value) {
    return hn::Set(IntTag(), value);
}

HWY_INLINE Vecs all(const Vec& value) {
    return {all(value.x()), all(value.y())};
}

HWY_INLINE Floats load(const PerLane<float>& values) {
    return hn::LoadU(FloatTag(), values.data());
}

HWY_INLINE Floats load(const Column& column, int first) {
    return hn::LoadU(FloatTag(), column.data() + first);
}

HWY_INLINE void save(Floats values, PerLane<float>& target) {
    hn::StoreU(values, FloatTag(), target.data());
}

HWY_INLINE PerLane<int> spread(Ints values) {
    PerLane<int> lanes;  // NOLINT(*-member-init): it is written whole
    hn::StoreU(values, IntTag(), lanes.data());
    return lanes;
}

HWY_INLINE Mask asFloatMask(hn::Mask<IntTag> mask) {
    return hn::RebindMask(FloatTag(), mask);
}

HWY_INLINE hn::Mask<IntTag> asIntMask(Mask mask) {
    return hn::RebindMask(IntTag(), mask);
}

HWY_INLINE bool any(Mask mask) {
    return !hn::AllFalse(FloatTag(), mask);
}

template <typename Visit>
HWY_INLINE void forEachLane(Mask mask, const Visit& visit) {
    for (std::uint64_t pending = hn::BitsFromMask(FloatTag(), mask); pending != 0; pending &= pending - 1)
        visit(std::countr_zero(pending));
}

HWY_INLINE Floats positive(Floats value) {
    return hn::Max(value, all(0));
}

/// AVX-512 masks any operation for nothing. Elsewhere a blend costs more than adding zeros.
template <typename Where, typename Vector>
HWY_INLINE void addWhere(Where where, Vector term, Vector& sum) {
    if constexpr (kLanes == 16) {
        sum = hn::MaskedAddOr(sum, where, sum, term);
    } else {
        sum += hn::IfThenElseZero(where, term);
    }
}

HWY_INLINE Vecs operator+(const Vecs& a, const Vecs& b) {
    return {a.x + b.x, a.y + b.y};
}

HWY_INLINE Vecs operator-(const Vecs& a, const Vecs& b) {
    return {a.x - b.x, a.y - b.y};
}

HWY_INLINE Vecs operator*(Floats factor, const Vecs& a) {
    return {factor * a.x, factor * a.y};
}

HWY_INLINE Floats dot(const Vecs& a, const Vecs& b) {
    return a.x * b.x + a.y * b.y;
}

HWY_INLINE Floats cross(const Vecs& a, const Vecs& b) {
    return a.x * b.y - a.y * b.x;
}

HWY_INLINE Floats norm(const Vecs& a) {
    return hn::Sqrt(dot(a, a));
}

HWY_INLINE Vecs leftOf(const Vecs& a) {
    return {hn::Neg(a.y), a.x};
}

HWY_INLINE Vecs choose(Mask where, const Vecs& yes, const Vecs& no) {
    return {hn::IfThenElse(where, yes.x, no.x), hn::IfThenElse(where, yes.y, no.y)};
}

HWY_INLINE Mask choose(Mask where, Mask yes, Mask no) {
    return hn::Or(hn::And(where, yes), hn::AndNot(where, no));
}

/// A CoarsePosition for each lane, up to half a step off.
HWY_INLINE hn::Vec<ShortTag> coarsened(const Vecs& position) {
    const Vecs steps = all(CoarsePosition::kStepsPerMetre) * position;
    return hn::BitCast(ShortTag(),
                       (hn::NearestInt(steps.x) & each(0xFFFF)) | hn::ShiftLeft<16>(hn::NearestInt(steps.y)));
}

/// A Vec for each lane in memory.
struct alignas(sizeof(Floats)) StoredVecs {
    PerLane<float> x, y;

    [[nodiscard]] HWY_INLINE Vecs get() const { return {load(x), load(y)}; }

    HWY_INLINE void set(const Vecs& values) {
        save(values.x, x);
        save(values.y, y);
    }

    HWY_INLINE void set(int lane, const Vec& value) {
        x[lane] = value.x();
        y[lane] = value.y();
    }
};

/// Zero in the lanes that are not `wanted`.
HWY_INLINE Ints gatherWhere(Mask wanted, const std::uint32_t* values, Ints indices) {
    const hn::RebindToUnsigned<IntTag> unsigneds;
    return hn::BitCast(IntTag(),
                       hn::MaskedGatherIndex(hn::RebindMask(unsigneds, wanted), unsigneds, values, indices));
}

/// For each lane, a stretch of a SegmentGrid's entries.
struct Entries {
    Ints begin, end;
};

/// SegmentGrid::near, which is empty in the lanes that are not `wanted`.
HWY_INLINE Entries entriesNear(const SegmentGrid& grid, const Vecs& position, Mask wanted) {
    const SegmentGrid::Table table = grid.table();
    const auto cellOf = [&](Floats coordinate, int axis) HWY_ATTR {
        const Ints cell =
            hn::ConvertTo(IntTag(), (coordinate - all(table.corner[axis])) * all(table.perMetre));
        return hn::Clamp(cell, each(0), each(table.cells[axis] - 1));
    };
    const Ints cell = cellOf(position.y, 1) * each(table.cells.x()) + cellOf(position.x, 0);
    return {gatherWhere(wanted, table.starts, cell), gatherWhere(wanted, table.starts + 1, cell)};
}

/// Calls `visit(lanes, indices)` until each of the lanes that are `wanted` has had all that are near it.
template <typename Visit>
HWY_INLINE void forEachNear(const SegmentGrid& grid, const Vecs& position, Mask wanted, const Visit& visit) {
    for (Entries near = entriesNear(grid, position, wanted);; near.begin += each(1)) {
        const Mask lanes = asFloatMask(near.begin < near.end);
        if (!any(lanes)) return;
        visit(lanes, spread(gatherWhere(lanes, grid.table().entries, near.begin)));
    }
}

/// Four consecutive words of a record for each lane.
struct Four {
    Vecs front, back;
};

/// Within each block of four lanes.
HWY_INLINE Four transposed(const Four& rows) {
    const FloatTag floats;
    const Floats lowAC = hn::InterleaveLower(floats, rows.front.x, rows.back.x);
    const Floats lowBD = hn::InterleaveLower(floats, rows.front.y, rows.back.y);
    const Floats highAC = hn::InterleaveUpper(floats, rows.front.x, rows.back.x);
    const Floats highBD = hn::InterleaveUpper(floats, rows.front.y, rows.back.y);
    return {{hn::InterleaveLower(floats, lowAC, lowBD), hn::InterleaveUpper(floats, lowAC, lowBD)},
            {hn::InterleaveLower(floats, highAC, highBD), hn::InterleaveUpper(floats, highAC, highBD)}};
}

HWY_INLINE hn::Vec128<float> fourWordsAt(const void* address) {
    return hn::LoadU(hn::Full128<float>(), static_cast<const float*>(address));
}

/// Block k of the result comes from the record of `indices[4 k]`.
template <auto From, int Block = kLanes / 4 - 1, typename Record, typename Index>
HWY_INLINE Floats loadBlocks(const Record* records, const Index* indices) {
    const auto words = fourWordsAt(&(records[indices[std::ptrdiff_t{4} * Block]].*From));
    if constexpr (Block == 0) {
        return hn::ResizeBitCast(FloatTag(), words);
    } else {
        return hn::InsertBlock<Block>(loadBlocks<From, Block - 1>(records, indices), words);
    }
}

/// From the member `From` on. Loading whole records and transposing them is faster than gathering from
/// columns.
template <auto From, typename Record, typename Index>
HWY_INLINE Four loadFour(const Record* records, const Index* indices) {
    return transposed({{loadBlocks<From>(records, indices), loadBlocks<From>(records, indices + 1)},
                       {loadBlocks<From>(records, indices + 2), loadBlocks<From>(records, indices + 3)}});
}

/// A Body for each lane.
struct Bodies {
    Vecs position, heading, velocity;
    Floats radius, heldUp;
};

/// How far a body lies from the first, in bytes. Unlike an index, it costs a load no multiplication.
using BodyOffset = std::uint32_t;

HWY_INLINE Ints indicesOf(const PerLane<BodyOffset>& offsets) {
    static_assert(sizeof(Body) == 32);
    return hn::ShiftRight<5>(
        hn::BitCast(IntTag(), hn::LoadU(hn::RebindToUnsigned<IntTag>(), offsets.data())));
}

HWY_INLINE const float* wordsOf(const Body* bodies, BodyOffset offset) {
    return reinterpret_cast<const float*>(reinterpret_cast<const std::byte*>(bodies) + offset);
}

/// The body of the first lane, and with sixteen lanes that of the ninth after it.
template <typename Tag>
HWY_INLINE Floats loadRow(Tag floats, const Body* bodies, const BodyOffset* offsets) {
    if constexpr (hn::MaxLanes(Tag()) == 16) {
        const hn::Half<Tag> half;
        return hn::Combine(floats, hn::Load(half, wordsOf(bodies, offsets[8])),
                           hn::Load(half, wordsOf(bodies, offsets[0])));
    } else {
        return hn::Load(floats, wordsOf(bodies, offsets[0]));
    }
}

/// Blocks of four lanes from `a` and `b` in turn: their even ones, or else their odd ones.
template <bool Odd, typename Tag>
HWY_INLINE Floats alternateBlocks(Tag floats, Floats a, Floats b) {
    if constexpr (hn::MaxLanes(Tag()) == 16) {  // where Highway's own takes two instructions
        static constexpr std::array<int, 16> kEven{0, 1, 2, 3, 16, 17, 18, 19, 8, 9, 10, 11, 24, 25, 26, 27};
        const Ints lanes = hn::LoadU(IntTag(), kEven.data()) + each(Odd ? 4 : 0);
        return hn::TwoTablesLookupLanes(floats, a, b, hn::IndicesFromVec(floats, lanes));
    } else {
        return Odd ? hn::InterleaveOddBlocks(floats, a, b) : hn::InterleaveEvenBlocks(floats, a, b);
    }
}

template <typename Tag = FloatTag>
HWY_INLINE Bodies loadBodies(const Body* bodies, const BodyOffset* offsets) {
    const Tag floats;
    const auto rows = [&](const BodyOffset* from, BodyOffset skip) HWY_ATTR {
        const auto row = [&](int k) HWY_ATTR {
            if constexpr (hn::MaxLanes(Tag()) == 4) return hn::Load(floats, wordsOf(bodies, from[k] + skip));
            return loadRow(floats, bodies, from + k);
        };
        return transposed({{row(0), row(1)}, {row(2), row(3)}});
    };
    const Four a = rows(offsets, 0);
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        const Four b = rows(offsets, offsetof(Body, velocity));
        return {a.front, a.back, b.front, b.back.x, b.back.y};
    } else {
        const Four b = rows(offsets + 4, 0);
        const auto first = [&](const Vecs& x, const Vecs& y) HWY_ATTR {
            return Vecs{alternateBlocks<false>(floats, x.x, y.x), alternateBlocks<false>(floats, x.y, y.y)};
        };
        const auto second = [&](const Vecs& x, const Vecs& y) HWY_ATTR {
            return Vecs{alternateBlocks<true>(floats, x.x, y.x), alternateBlocks<true>(floats, x.y, y.y)};
        };
        const Vecs last = second(a.back, b.back);
        return {first(a.front, b.front), first(a.back, b.back), second(a.front, b.front), last.x, last.y};
    }
}

/// Consecutive ones.
HWY_INLINE Bodies loadBodies(const Body* first) {
    static constexpr auto kOffsets = [] {
        PerLane<BodyOffset> offsets{};
        for (std::size_t lane = 0; lane < offsets.size(); ++lane) offsets[lane] = lane * sizeof(Body);
        return offsets;
    }();
    return loadBodies(first, kOffsets.data());
}

template <auto From, int Block = kLanes / 4 - 1>
HWY_INLINE void storeBlocks(Floats blocks, Body* bodies) {
    if constexpr (Block > 0) storeBlocks<From, Block - 1>(blocks, bodies);
    hn::StoreU(hn::ExtractBlock<Block>(blocks), hn::Full128<float>(),
               (bodies[std::ptrdiff_t{4} * Block].*From).data());
}

/// Into consecutive bodies.
template <auto From>
HWY_INLINE void storeFour(const Four& values, Body* bodies) {
    const Four rows = transposed(values);
    storeBlocks<From>(rows.front.x, bodies);
    storeBlocks<From>(rows.front.y, bodies + 1);
    storeBlocks<From>(rows.back.x, bodies + 2);
    storeBlocks<From>(rows.back.y, bodies + 3);
}

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
