// Included once for each instruction set, by a model that includes hwy/foreach_target.h.
#if defined(THRONG_SURROUNDINGS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_SURROUNDINGS_INL
#undef THRONG_SURROUNDINGS_INL
#else
#define THRONG_SURROUNDINGS_INL
#endif

#include <array>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "core/models/lanes-inl.hpp"
#include "core/models/movement_model.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::detail::HWY_NAMESPACE {

/// A wall close to a person.
struct Contact {
    Vec towards;  ///< unit vector
    float gap;    ///< between body and wall; negative where they overlap
};

/// The neighbours and walls of one block of people, a person to a lane.
/// Each person's neighbours come in the crowd's order, so sums do not depend on the vector width.
class Surroundings {
public:
    /// Lists those within reach of each person of `block`, and the walls with a gap under `contactGap`.
    /// Nothing is listed for people who stand.
    HWY_INLINE void gather(const Situation& now, Slice block, float contactGap) {
        const FloatTag floats;
        const Mask used = hn::FirstN(floats, block.end - block.begin);
        const Floats x = hn::LoadU(floats, now.crowd->motion.x.data() + block.begin);
        const Floats y = hn::LoadU(floats, now.crowd->motion.y.data() + block.begin);
        const Eigen::AlignedBox2f extent(
            Vec(hn::MaskedReduceMin(floats, used, x), hn::MaskedReduceMin(floats, used, y)),
            Vec(hn::MaskedReduceMax(floats, used, x), hn::MaskedReduceMax(floats, used, y)));

        contacts_.clear();
        screenCount_ = 0;
        if (now.scenery->barrierGrid.anyNear(extent)) {
            for (int person = block.begin; person < block.end; ++person) {
                if (!now.bodies[person].stands()) findWalls(now, person, person - block.begin, contactGap);
                contactEnds_[person - block.begin + 1] = contacts_.size();
            }
        }
        findNeighbours(now, block, extent, x, y);
    }

    /// Rounds of one neighbour for each lane. Lanes that have run out get the body that is far from all.
    [[nodiscard]] std::span<const PerLane<int>> neighbours() const { return {rounds_.data(), roundCount_}; }

    /// Whether a wall stands between each person and the point at (dx, dy) from them.
    [[nodiscard]] HWY_INLINE Mask hides(Floats dx, Floats dy) const {
        Mask hidden = hn::MaskFalse(FloatTag());
        for (const Screens& walls : std::span(screens_).first(screenCount_)) {
            const Floats pastFrom = cross(load(walls.fromX), load(walls.fromY), dx, dy);
            const Floats beforeTo = cross(dx, dy, load(walls.toX), load(walls.toY));
            const Mask beyond = hn::Gt(hn::Add(pastFrom, beforeTo), load(walls.fromCrossTo));
            hidden = hn::Or(hidden, hn::And(beyond, hn::Ge(hn::Min(pastFrom, beforeTo), all(0))));
        }
        return hidden;
    }

    [[nodiscard]] bool touchesWalls() const { return !contacts_.empty(); }

    /// Only when `touchesWalls`.
    [[nodiscard]] std::span<const Contact> contacts(int lane) const {
        return {contacts_.data() + contactEnds_[lane], contacts_.data() + contactEnds_[lane + 1]};
    }

private:
    /// A wall for each lane, by its ends as seen from the person. One of no length hides nothing.
    struct Screens {
        PerLane<float> fromX{}, fromY{}, toX{}, toY{}, fromCrossTo{};
    };

    /// Candidates are tested in batches, so that a person's neighbours among them are the bits of one word.
    static constexpr int kBatch = 64;

    HWY_INLINE void findWalls(const Situation& now, int person, int lane, float contactGap) {
        const Body& body = now.bodies[person];
        const bool inside = now.crowd->outflow[person] == kInside;
        const float reach = now.cells->reach();
        const float touching = body.radius + contactGap;
        std::size_t screens = 0;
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
            if (wall.isOpenTo(inside, now.crowd->course[person].passableExit())) continue;
            if (inside) addScreen(screens++, lane, from, from + wall.length * wall.along);

            if (offset.squaredNorm() >= touching * touching) continue;
            const float distance = std::max(offset.norm(), 1e-6F);
            const Vec towards = offset / distance;
            const bool acrossOutflow = !inside && towards.dot(body.heading) > 0.5F;
            const float gap = distance - body.radius;
            if (!acrossOutflow) contacts_.push_back({towards, wall.shut ? std::max(gap, 0.0F) : gap});
        }
    }

    HWY_INLINE void addScreen(std::size_t number, int lane, const Vec& from, const Vec& to) {
        if (number == screens_.size()) screens_.emplace_back();
        if (number == screenCount_) screens_[screenCount_++] = {};
        Screens& walls = screens_[number];
        walls.fromX[lane] = from.x();
        walls.fromY[lane] = from.y();
        walls.toX[lane] = to.x();
        walls.toY[lane] = to.y();
        walls.fromCrossTo[lane] = from.x() * to.y() - from.y() * to.x();
    }

    HWY_INLINE void findNeighbours(const Situation& now, Slice block, const Eigen::AlignedBox2f& extent,
                                   Floats x, Floats y) {
        const IntTag ints;
        const int lanes = static_cast<int>(hn::Lanes(ints));
        roundCount_ = 0;
        int count = 0;
        Ints leavers = hn::Set(ints, kInside);
        now.cells->around(now.crowd->motion, block, extent, slices_);
        for (const Slice& slice : slices_) {
            if (std::cmp_less(candidates_.size(), count + slice.end - slice.begin + kBatch + kMostLanes)) {
                candidates_.resize(2UL * (count + slice.end - slice.begin + kBatch));
            }
            for (int j = slice.begin; j < slice.end; j += lanes) {
                hn::StoreU(hn::Add(hn::Iota(ints, 0), hn::Set(ints, j)), ints,
                           &candidates_[count + j - slice.begin]);
                leavers = hn::Max(leavers, hn::LoadU(ints, &now.crowd->outflow[j]));
            }
            count += slice.end - slice.begin;
        }
        const bool anyLeaver = !hn::AllTrue(ints, hn::IsNegative(leavers));
        for (int first = 0; first < count; first += kBatch) {
            const std::span batch = std::span(candidates_).subspan(first, std::min(kBatch, count - first));
            const std::size_t split = std::min<std::size_t>(batch.size(), kBatch / 2);
            const PerLane<std::int32_t> low = withinReach(now, batch.first(split), x, y);
            const PerLane<std::int32_t> high = withinReach(now, batch.subspan(split), x, y);
            PerLane<std::uint64_t> near{};
            for (int lane = 0; lane < block.end - block.begin; ++lane) {
                if (now.bodies[block.begin + lane].stands()) continue;
                near[lane] = std::uint64_t{static_cast<std::uint32_t>(high[lane])} << 32U |
                             static_cast<std::uint32_t>(low[lane]);
                if (anyLeaver) near[lane] = sharingSpace(now, block.begin + lane, batch, near[lane]);
            }
            addRounds(near, first, static_cast<int>(now.bodies.size()) - 1);
        }
    }

    /// For each lane, a bit for each of up to 32 `others` who is within reach and not the person themselves.
    static HWY_INLINE PerLane<std::int32_t> withinReach(const Situation& now, std::span<const int> others,
                                                        Floats x, Floats y) {
        const IntTag ints;
        const Floats reachSquared = all(now.cells->reach() * now.cells->reach());
        const float* xs = now.crowd->motion.x.data();
        const float* ys = now.crowd->motion.y.data();
        Ints bits = hn::Zero(ints);
        for (std::size_t i = others.size(); i-- > 0;) {
            const Floats dx = hn::Sub(all(xs[others[i]]), x);
            const Floats dy = hn::Sub(all(ys[others[i]]), y);
            const Floats squared = dot(dx, dy, dx, dy);
            const Mask near = hn::And(hn::Lt(squared, reachSquared), hn::Gt(squared, all(0)));
            bits = hn::Sub(hn::Add(bits, bits), hn::VecFromMask(ints, hn::RebindMask(ints, near)));
        }
        PerLane<std::int32_t> words{};
        hn::StoreU(bits, ints, words.data());
        return words;
    }

    static std::uint64_t sharingSpace(const Situation& now, int person, std::span<const int> batch,
                                      std::uint64_t near) {
        for (std::uint64_t pending = near; pending != 0; pending &= pending - 1) {
            const int bit = std::countr_zero(pending);
            if (!now.scenery->shareSpace(*now.crowd, person, batch[bit])) near &= ~(std::uint64_t{1} << bit);
        }
        return near;
    }

    HWY_INLINE void addRounds(const PerLane<std::uint64_t>& near, int first, int nobody) {
        int most = 0;
        for (const std::uint64_t bits : near) most = std::max(most, std::popcount(bits));
        if (rounds_.size() < roundCount_ + most) rounds_.resize(roundCount_ + kBatch);
        // A word with no bits left points just past the batch.
        const int* batch = &candidates_[first];
        const int displaced = std::exchange(candidates_[first + kBatch], nobody);
        PerLane<std::uint64_t> pending = near;
        for (PerLane<int>& round : std::span(rounds_).subspan(roundCount_, most)) {
            HWY_UNROLL(8)
            for (int lane = 0; lane < kMostLanes; ++lane) {
                round[lane] = batch[std::countr_zero(pending[lane])];
                pending[lane] &= pending[lane] - 1;
            }
        }
        candidates_[first + kBatch] = displaced;
        roundCount_ += most;
    }

    std::vector<Slice> slices_;
    std::vector<int> candidates_;
    std::vector<PerLane<int>> rounds_;
    std::size_t roundCount_ = 0;
    std::vector<Contact> contacts_;
    std::array<std::size_t, kMostLanes + 1> contactEnds_{};
    std::vector<Screens> screens_;
    std::size_t screenCount_ = 0;
};

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
