// Included once for each instruction set, by a model that includes hwy/foreach_target.h.
#if defined(THRONG_SURROUNDINGS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_SURROUNDINGS_INL
#undef THRONG_SURROUNDINGS_INL
#else
#define THRONG_SURROUNDINGS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "core/models/movement_model.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Wider blocks gain little: all lanes wait for the person with the most neighbours.
inline constexpr int kMostLanes = 8;
using FloatTag = hn::CappedTag<float, kMostLanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;

HWY_INLINE Floats all(float value) {
    return hn::Set(FloatTag(), value);
}

HWY_INLINE Floats dot(Floats ax, Floats ay, Floats bx, Floats by) {
    return hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by));
}

HWY_INLINE Floats cross(Floats ax, Floats ay, Floats bx, Floats by) {
    return hn::Sub(hn::Mul(ax, by), hn::Mul(ay, bx));
}

/// A wall close to a person.
struct Contact {
    Vec towards;  ///< unit vector
    float gap;    ///< between body and wall; negative where they overlap
};

/// The neighbours and walls of one block of people, a person to a lane.
/// Each person's neighbours are listed in the crowd's order, so sums do not depend on the vector width.
class Surroundings {
public:
    /// Lists those within reach of each person of `block`, and the walls with a gap under `contactGap`.
    /// Nothing is listed for people who stand.
    HWY_INLINE void gather(const Situation& now, Slice block, float contactGap) {
        listed_ = 0;
        contacts_.clear();
        counts_.fill(0);
        for (int lane = 0; lane < kMostLanes; ++lane) {
            const int person = block.begin + lane;
            firsts_[lane] = listed_;
            if (person < block.end && !now.crowd->stands(person)) {
                findWalls(now, person, contactGap);
                findNeighbours(now, person);
                counts_[lane] = listed_ - firsts_[lane];
            }
            contactEnds_[lane + 1] = contacts_.size();
        }
    }

    [[nodiscard]] HWY_INLINE int mostNeighbours() const { return *std::ranges::max_element(counts_); }

    /// Each lane's neighbour number `k`. Lanes that have fewer are not `present`, and read person 0.
    [[nodiscard]] HWY_INLINE Ints neighbour(int k, Mask& present, Mask& hidden) const {
        const IntTag ints;
        const auto listed = hn::Lt(hn::Set(ints, k), hn::LoadU(ints, counts_.data()));
        const Ints slot =
            hn::IfThenElseZero(listed, hn::Add(hn::LoadU(ints, firsts_.data()), hn::Set(ints, k)));
        const Ints entry = hn::IfThenElseZero(listed, hn::GatherIndex(ints, entries_.data(), slot));
        present = hn::RebindMask(FloatTag(), listed);
        hidden = hn::RebindMask(FloatTag(), hn::IsNegative(entry));
        return hn::AndNot(hn::SignBit(ints), entry);
    }

    [[nodiscard]] bool touchesWalls() const { return !contacts_.empty(); }

    [[nodiscard]] std::span<const Contact> contacts(int lane) const {
        return {contacts_.data() + contactEnds_[lane], contacts_.data() + contactEnds_[lane + 1]};
    }

private:
    /// A wall's ends as seen from the person.
    struct Screen {
        Vec from;
        Vec to;
    };

    HWY_INLINE void findWalls(const Situation& now, int person, float contactGap) {
        const Crowd& crowd = *now.crowd;
        const Vec position = crowd.motion.position(person);
        const bool inside = crowd.outflow[person] == kInside;
        const float reach = now.cells->reach();
        screens_.clear();
        for (const std::uint32_t index : now.scenery->barrierGrid.near(position.x(), position.y())) {
            const Barrier& wall = now.scenery->barriers[index];
            const Vec from = wall.from - position;
            // Inside, a wall acts from its floor's side only: the far face of a thin wall must not bar its
            // door.
            if (inside && from.x() * wall.along.y() <= from.y() * wall.along.x()) continue;
            const Vec offset = from + std::clamp(-from.dot(wall.along), 0.0F, wall.length) * wall.along;
            if (offset.squaredNorm() >= reach * reach) continue;
            if (wall.exit != kNoExit) {
                const int allowed = crowd.course[person].exit;
                if (!inside || allowed == kNoExit || allowed == wall.exit) continue;
            }
            if (inside) screens_.push_back({from, from + wall.length * wall.along});

            const float touching = crowd.radius[person] + contactGap;
            if (offset.squaredNorm() >= touching * touching) continue;
            const float distance = std::max(offset.norm(), 1e-6F);
            const Vec towards = offset / distance;
            const bool acrossOutflow = !inside && towards.dot(crowd.heading(person)) > 0.5F;
            if (!acrossOutflow) contacts_.push_back({towards, distance - crowd.radius[person]});
        }
    }

    [[nodiscard]] HWY_INLINE Mask behindWalls(Floats dx, Floats dy) const {
        Mask hidden = hn::MaskFalse(FloatTag());
        const Floats zero = all(0);
        for (const Screen& wall : screens_) {
            const Floats ax = all(wall.from.x());
            const Floats ay = all(wall.from.y());
            const Floats bx = all(wall.to.x());
            const Floats by = all(wall.to.y());
            const Floats pastFrom = cross(ax, ay, dx, dy);
            const Floats beforeTo = cross(dx, dy, bx, by);
            const Mask beyond = hn::Gt(hn::Add(pastFrom, beforeTo), cross(ax, ay, bx, by));
            hidden = hn::Or(hidden, hn::And(beyond, hn::Ge(hn::Min(pastFrom, beforeTo), zero)));
        }
        return hidden;
    }

    HWY_INLINE void findNeighbours(const Situation& now, int person) {
        const FloatTag floats;
        const IntTag ints;
        const int lanes = static_cast<int>(hn::Lanes(floats));
        const Crowd& crowd = *now.crowd;
        const Vec position = crowd.motion.position(person);
        const int row = now.cells->rowOf(position.y());
        const std::array<Slice, 3> slices{now.cells->around(row - 1, position.x()),
                                          now.cells->around(row, position.x()),
                                          now.cells->around(row + 1, position.x())};
        std::size_t room = listed_ + kMostLanes;
        for (const Slice& slice : slices) room += slice.end - slice.begin;
        if (room > entries_.size()) entries_.resize(2 * room);

        const Floats reachSquared = all(now.cells->reach() * now.cells->reach());
        const float* xs = crowd.motion.x.data();
        const float* ys = crowd.motion.y.data();
        const std::int32_t* outflows = crowd.outflow.data();
        std::int32_t* const first = entries_.data() + listed_;
        std::int32_t* last = first;
        Ints leavers = hn::Set(ints, kInside);
        for (const Slice& slice : slices) {
            for (int j = slice.begin; j < slice.end; j += lanes) {
                const Floats dx = hn::Sub(hn::LoadU(floats, xs + j), all(position.x()));
                const Floats dy = hn::Sub(hn::LoadU(floats, ys + j), all(position.y()));
                const Ints index = hn::Add(hn::Iota(ints, 0), hn::Set(ints, j));
                const auto other =
                    hn::And(hn::Lt(index, hn::Set(ints, slice.end)), hn::Ne(index, hn::Set(ints, person)));
                const auto near =
                    hn::And(other, hn::RebindMask(ints, hn::Lt(dot(dx, dy, dx, dy), reachSquared)));
                const Ints flag =
                    hn::IfThenElseZero(hn::RebindMask(ints, behindWalls(dx, dy)), hn::SignBit(ints));
                last += hn::CompressStore(hn::Or(index, flag), near, ints, last);
                leavers = hn::Max(leavers, hn::LoadU(ints, outflows + j));
            }
        }
        if (!hn::AllTrue(ints, hn::IsNegative(leavers))) {
            last = std::remove_if(first, last, [&](std::int32_t entry) {
                const int other = entry & INT32_MAX;
                const bool bothInside = outflows[person] == kInside && outflows[other] == kInside;
                return !bothInside && !now.scenery->shareSpace(crowd, person, other);
            });
        }
        listed_ += static_cast<int>(last - first);
    }

    std::vector<std::int32_t> entries_;  ///< people's indices; the sign bit marks those behind a wall
    int listed_ = 0;
    std::array<std::int32_t, kMostLanes> firsts_{};
    std::array<std::int32_t, kMostLanes> counts_{};
    std::vector<Contact> contacts_;
    std::array<std::size_t, kMostLanes + 1> contactEnds_{};
    std::vector<Screen> screens_;
};

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
