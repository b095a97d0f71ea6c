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
/// width.
class NearbyPeople {
public:
    HWY_INLINE void gather(const Situation& now, const Block& block) {
        wordCount_ = 0;
        roundCount_ = 0;
        const Ints outflow = hn::LoadU(IntTag(), &now.crowd->outflow[block.first]);
        const Mask leaving = hn::And(block.moving, asFloatMask(outflow != each(kInside)));
        now.cells->around(block.extent, [&](Slice candidates) HWY_ATTR {
            for (int first = candidates.begin; first < candidates.end; first += kWordBits)
                addWord(now, block, leaving, {first, std::min(first + kWordBits, candidates.end)});
        });
        const int nobody = static_cast<int>(now.bodies.size()) - 1;
        for (std::size_t word = 0; word < wordCount_; word += kMostWords) {
            if (wordCount_ - word <= kMostWords / 2) {
                addRounds<kMostWords / 2>(word, nobody);
            } else {
                addRounds<kMostWords>(word, nobody);
            }
        }
    }

    /// Rounds of one neighbour for each lane. Lanes that have run out get the body that is far from all.
    [[nodiscard]] std::span<const PerLane<int>> rounds() const { return {rounds_.data(), roundCount_}; }

private:
    static constexpr int kWordBits = 32;
    static constexpr std::size_t kMostWords = 8;  // that are turned into rounds together

    /// For each lane, a bit for each neighbour among the people from `first` on.
    struct Word {
        PerLane<int> bits;
        int first;
    };

    /// A bit for each of `others` for whom `holds`, which is also asked of a few after them.
    template <typename Test>
    static HWY_INLINE Ints bitsOf(Slice others, const Test& holds) {
        constexpr int kGroup = 4;
        Ints bits = each(0);
        for (int j = others.begin + (others.end - others.begin - 1) / kGroup * kGroup; j >= others.begin;
             j -= kGroup) {
            Ints group = each(0);
            HWY_UNROLL(4)
            for (int k = 0; k < kGroup; ++k)
                group = hn::MaskedAddOr(group, asIntMask(holds(j + k)), group, each(1 << k));
            bits = hn::ShiftLeft<kGroup>(bits) | group;
        }
        return bits & each(static_cast<int>(UINT32_MAX >> (kWordBits - (others.end - others.begin))));
    }

    static HWY_INLINE bool anyLeaverIn(const Crowd& crowd, Slice others) {
        Ints greatest = each(kInside);
        for (int k = 0; k < kWordBits; k += kLanes)
            greatest = hn::Max(greatest, hn::LoadU(IntTag(), &crowd.outflow[others.begin + k]));
        return any(asFloatMask(greatest != each(kInside)));
    }

    /// Scenery::shareSpace for a whole block.
    static HWY_NOINLINE Ints sharingSpace(const Situation& now, const Block& block, Mask leaving,
                                          Slice others) {
        const Numbers& outflowOf = now.crowd->outflow;
        StoredVecs directions{};
        PerLane<float> offsets{};
        forEachLane(leaving, [&](int lane) HWY_ATTR {
            const Outflow& own = now.scenery->outflows[outflowOf[block.first + lane]];
            directions.set(lane, own.direction);
            offsets[lane] = own.offset;
        });
        const Vecs direction = directions.get();
        const Floats offset = hn::IfThenElse(leaving, load(offsets), all(1));
        return bitsOf(others, [&](int j) HWY_ATTR {
            if (outflowOf[j] == kInside) return dot(direction, all(now.bodies[j].position)) < offset;
            const Outflow& theirs = now.scenery->outflows[outflowOf[j]];
            const Vecs way = all(theirs.direction);
            return hn::Or(dot(way, direction) > all(kSameWay),
                          hn::AndNot(leaving, dot(way, block.position) < all(theirs.offset)));
        });
    }

    HWY_INLINE void addWord(const Situation& now, const Block& block, Mask leaving, Slice others) {
        const Floats reachSquared = all(now.cells->reach() * now.cells->reach());
        const Body* bodies = now.bodies.data();
        const Vecs position = block.position;
        Ints bits = bitsOf(others, [&](int j) HWY_ATTR {
            const Vecs offset = all(bodies[j].position) - position;
            return dot(offset, offset) < reachSquared;
        });
        if (any(leaving) || anyLeaverIn(*now.crowd, others))
            bits &= sharingSpace(now, block, leaving, others);

        const Ints self = hn::Iota(IntTag(), 0) + each(block.first - others.begin);
        const Ints place = self & each(kWordBits - 1);
        bits = hn::AndNot(hn::IfThenElseZero(self == place, each(1) << place), bits);
        if (words_.size() < wordCount_ + 2 * kMostWords) words_.resize(2 * (wordCount_ + kMostWords));
        words_[wordCount_++] = {spread(hn::IfThenElseZero(asIntMask(block.moving), bits)), others.begin};
    }

    /// Each round takes every lane's lowest bit from its first word that has any left.
    template <std::size_t Words>
    HWY_INLINE void addRounds(std::size_t firstWord, int nobody) {
        const IntTag ints;
        if (rounds_.size() < roundCount_ + Words * kWordBits)
            rounds_.resize(2 * (roundCount_ + Words * kWordBits));
        const Word* words = &words_[firstWord];
        PerLane<int>* round = &rounds_[roundCount_];
        Ints pending[Words];  // NOLINT(*-avoid-c-arrays): std::array drops a vector's attributes
        HWY_UNROLL(8)
        for (std::size_t k = 0; k < Words; ++k)
            pending[k] = hn::LoadU(ints, words[k].bits.data()) & each(firstWord + k < wordCount_ ? -1 : 0);
        for (;; ++round) {
            Ints bits = pending[0];
            Ints first = each(words[0].first);
            pending[0] &= pending[0] - each(1);
            HWY_UNROLL(8)
            for (std::size_t k = 1; k < Words; ++k) {
                const auto spent = bits == each(0);
                bits = hn::IfThenElse(spent, pending[k], bits);
                first = hn::IfThenElse(spent, each(words[k].first), first);
                pending[k] &= pending[k] + hn::VecFromMask(ints, spent);
            }
            const auto none = bits == each(0);
            if (hn::AllTrue(ints, none)) break;
            hn::StoreU(hn::IfThenElse(none, each(nobody), first + hn::TrailingZeroCount(bits)), ints,
                       round->data());
        }
        roundCount_ = round - rounds_.data();
    }

    std::vector<Word> words_;
    std::size_t wordCount_ = 0;
    std::vector<PerLane<int>> rounds_;
    std::size_t roundCount_ = 0;
};

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
