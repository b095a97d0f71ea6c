// Included once for each instruction set, by a model that includes hwy/foreach_target.h.
#if defined(THRONG_NEARBY_PEOPLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_NEARBY_PEOPLE_INL
#undef THRONG_NEARBY_PEOPLE_INL
#else
#define THRONG_NEARBY_PEOPLE_INL
#endif

#include <span>
#include <vector>

#include "core/models/lanes-inl.hpp"
#include "core/models/movement_model.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::detail::HWY_NAMESPACE {

/// Those who move of a run of consecutive people, a person to a lane.
struct Block {
    Vecs position;
    Mask moving;
    int first = 0;
    Eigen::AlignedBox2f extent;
};

/// The neighbours of a block. Each person's come in the crowd's order, so sums do not depend on the vector
/// width. A few are beyond reach, which the model must test.
class NearbyPeople {
public:
    HWY_INLINE void gather(const Situation& now, const Block& block) {
        wordCount_ = 0;
        roundCount_ = 0;
        const Outflows own = outflowsOf(now, block);
        now.cells->around(block.extent, [&](Slice candidates) HWY_ATTR {
            for (int first = candidates.begin; first < candidates.end; first += kWordBits)
                addWord(now, block, own, {first, std::min(first + kWordBits, candidates.end)});
        });
        const int nobody = static_cast<int>((now.bodies.size() - 1) * sizeof(Body));
        for (std::size_t word = 0; word < wordCount_; word += kMostWords) {
            if (wordCount_ - word <= 4) {
                addRounds<4>(word, nobody);
            } else if (wordCount_ - word <= 6) {
                addRounds<6>(word, nobody);
            } else {
                addRounds<kMostWords>(word, nobody);
            }
        }
    }

    /// Rounds of one neighbour for each lane. Lanes that have run out get the body that is far from all.
    [[nodiscard]] std::span<const PerLane<BodyOffset>> rounds() const {
        return {rounds_.data(), roundCount_};
    }

private:
    static constexpr int kWordBits = 32;
    static constexpr std::size_t kMostWords = 8;  // that are turned into rounds together

    /// For each lane, a bit for each neighbour among some consecutive people.
    struct alignas(sizeof(Ints)) Word {
        PerLane<int> bits;
    };

    static HWY_INLINE std::uint32_t bitsFor(Slice others) {
        return UINT32_MAX >> (kWordBits - (others.end - others.begin));
    }

    /// A bit for each of `others` for whom `holds`, which is also asked of a few after them.
    template <typename Test>
    static HWY_INLINE Ints bitsOf(Slice others, const Test& holds) {
        constexpr int kGroup = 4;
        static constexpr auto kBits = [] {
            std::array<int, kWordBits> bits{};
            for (unsigned k = 0; k < bits.size(); ++k) bits[k] = static_cast<int>(1U << k);
            return bits;
        }();
        Ints bits = each(0);
        for (std::ptrdiff_t first = 0; first < others.end - others.begin; first += kGroup) {
            HWY_UNROLL(4)
            for (std::ptrdiff_t k = 0; k < kGroup; ++k)
                addWhere(asIntMask(holds(others.begin + first + k)), each(kBits[first + k]), bits);
        }
        return bits & each(static_cast<int>(bitsFor(others)));
    }

    /// A bit for each.
    static HWY_INLINE std::uint64_t leaversIn(const Crowd& crowd, Slice others) {
        std::uint64_t leavers = 0;
        for (unsigned k = 0; k < kWordBits; k += kLanes)
            leavers |= hn::BitsFromMask(
                           IntTag(), hn::LoadU(IntTag(), &crowd.outflow[others.begin + k]) != each(kInside))
                       << k;
        return leavers & bitsFor(others);
    }

    /// The Outflow of each lane that is leaving. All is ahead of the others.
    struct Outflows {
        Mask leaving;
        Vecs direction;
        Floats offset;
    };

    static HWY_INLINE Outflows outflowsOf(const Situation& now, const Block& block) {
        const Ints outflow = hn::LoadU(IntTag(), &now.crowd->outflow[block.first]);
        const Mask leaving = hn::And(block.moving, asFloatMask(outflow != each(kInside)));
        if (!any(leaving)) return {leaving, {all(0), all(0)}, all(1)};
        const Four own = loadFour<&Outflow::direction>(now.scenery->outflows.data(),
                                                       spread(hn::Max(outflow, each(0))).data());
        return {leaving, choose(leaving, own.front, {all(0), all(0)}),
                hn::IfThenElse(leaving, own.back.x, all(1))};
    }

    /// Scenery::shareSpace for a whole block.
    static HWY_INLINE Ints sharingSpace(const Situation& now, const Block& block, const Outflows& own,
                                        Slice others, std::uint64_t leavers) {
        Ints bits = each(-1);
        if (any(own.leaving)) {
            bits = bitsOf(others, [&](std::ptrdiff_t j) HWY_ATTR {
                return dot(own.direction, all(now.bodies[j].position)) < own.offset;
            });
        }
        bits = hn::AndNot(each(static_cast<int>(leavers)), bits);
        for (; leavers != 0; leavers &= leavers - 1) {
            const int k = std::countr_zero(leavers);
            const Outflow& theirs = now.scenery->outflows[now.crowd->outflow[others.begin + k]];
            const Vecs way = all(theirs.direction);
            const Mask shared =
                hn::Or(dot(way, own.direction) > all(kSameWay),
                       hn::AndNot(own.leaving, dot(way, block.position) < all(theirs.offset)));
            addWhere(asIntMask(shared), each(static_cast<int>(1U << static_cast<unsigned>(k))), bits);
        }
        return bits;
    }

    HWY_INLINE void addWord(const Situation& now, const Block& block, const Outflows& own, Slice others) {
        const float reach = now.cells->reach() * CoarsePosition::kStepsPerMetre + 2;
        const Ints reachSquared = each(static_cast<int>(reach * reach));
        const CoarsePosition* positions = now.coarsePositions.data();
        const auto selves = hn::LoadU(ShortTag(), &positions[block.first].x);
        Ints bits = bitsOf(others, [&](std::ptrdiff_t j) HWY_ATTR {
            const auto offset = hn::BitCast(ShortTag(), each(std::bit_cast<int>(positions[j]))) - selves;
            return asFloatMask(hn::WidenMulPairwiseAdd(IntTag(), offset, offset) < reachSquared);
        });
        if (const std::uint64_t leavers = leaversIn(*now.crowd, others); leavers != 0 || any(own.leaving))
            bits &= sharingSpace(now, block, own, others, leavers);

        const Ints self = hn::Iota(IntTag(), 0) + each(block.first - others.begin);
        const Ints place = self & each(kWordBits - 1);
        bits = hn::AndNot(hn::IfThenElseZero(self == place, each(1) << place), bits);
        if (words_.size() < wordCount_ + 2 * kMostWords) {
            words_.resize(2 * (wordCount_ + kMostWords));
            starts_.resize(words_.size() / kMostWords);
        }
        starts_[wordCount_ / kMostWords][wordCount_ % kMostWords] =
            (others.begin - 127) * static_cast<int>(sizeof(Body));
        words_[wordCount_++] = {spread(hn::IfThenElseZero(asIntMask(block.moving), bits))};
    }

    /// The number of the one bit that is set, plus 127, times the size of a body.
    static HWY_INLINE Ints biasedOffsetOf(Ints bit) {
        static_assert(sizeof(Body) == 32);
        const Ints exponent = hn::ShiftRight<23 - 5>(hn::BitCast(IntTag(), hn::ConvertTo(FloatTag(), bit)));
        return exponent & each(0xFF << 5);
    }

    static HWY_INLINE Ints lookUp(const std::array<int, kPadding>& table, Ints which) {
        const IntTag ints;
        if constexpr (kLanes < kMostWords) return hn::GatherIndex(ints, table.data(), which);
        return hn::TableLookupLanes(hn::LoadU(ints, table.data()), hn::IndicesFromVec(ints, which));
    }

    /// Each lane has a queue of its words that hold any bits, with their numbers in the digits of another. A
    /// round takes the lowest bit of each lane's first word.
    template <std::size_t Words>
    HWY_INLINE void addRounds(std::size_t firstWord, int nobody) {
        const IntTag ints;
        if (rounds_.size() < roundCount_ + Words * kWordBits)
            rounds_.resize(2 * (roundCount_ + Words * kWordBits));
        const Word* words = &words_[firstWord];
        Ints queue[Words];  // NOLINT(*-avoid-c-arrays): std::array drops a vector's attributes
        Ints numbers = each(0);
        HWY_UNROLL(8)
        for (std::size_t queued = 0; queued < Words; ++queued) {
            const std::size_t k = Words - 1 - queued;
            const Ints bits =
                hn::LoadU(ints, words[k].bits.data()) & each(firstWord + k < wordCount_ ? -1 : 0);
            const auto empty = bits == each(0);
            queue[queued] = each(0);
            HWY_UNROLL(8)
            for (std::size_t place = queued; place > 0; --place)
                queue[place] = hn::IfThenElse(empty, queue[place], queue[place - 1]);
            queue[0] = hn::IfThenElse(empty, queue[0], bits);
            numbers = hn::IfThenElse(empty, numbers, hn::ShiftLeft<4>(numbers) | each(static_cast<int>(k)));
        }
        const std::array<int, kPadding>& starts = starts_[firstWord / kMostWords];
        PerLane<BodyOffset>* round = &rounds_[roundCount_];
        for (;; ++round) {
            const auto none = queue[0] == each(0);
            if (hn::AllTrue(ints, none)) break;
            const Ints rest = queue[0] & (queue[0] - each(1));
            const Ints offsets =
                lookUp(starts, numbers & each(kMostWords - 1)) + biasedOffsetOf(queue[0] ^ rest);
            const hn::RebindToUnsigned<IntTag> unsigneds;
            hn::StoreU(hn::BitCast(unsigneds, hn::IfThenElse(none, each(nobody), offsets)), unsigneds,
                       round->data());
            const auto spent = rest == each(0);
            queue[0] = rest;
            HWY_UNROLL(8)
            for (std::size_t k = 0; k + 1 < Words; ++k)
                queue[k] = hn::IfThenElse(spent, queue[k + 1], queue[k]);
            queue[Words - 1] = hn::IfThenZeroElse(spent, queue[Words - 1]);
            numbers = hn::IfThenElse(spent, hn::ShiftRight<4>(numbers), numbers);
        }
        roundCount_ = round - rounds_.data();
    }

    std::vector<Word> words_;
    std::vector<std::array<int, kPadding>>
        starts_;  ///< of each kMostWords words: what `biasedOffsetOf` lacks
    std::size_t wordCount_ = 0;
    std::vector<PerLane<BodyOffset>> rounds_;
    std::size_t roundCount_ = 0;
};

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
