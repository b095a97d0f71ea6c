#include "core/simulation/strides.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simulation/strides.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "core/models/lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace throng::detail::HWY_NAMESPACE {

void countStridesOfLanes(Crowd& crowd, Slice people, float seconds, const SegmentGrid& thresholds,
                         std::vector<int>& atExits) {
    constexpr float kHindranceMemory = 1.5;  // seconds
    const Motion& moved = crowd.motion;
    for (int first = people.begin; first < people.end; first += kLanes) {
        const Mask used = hn::FirstN(FloatTag(), people.end - first);
        const auto add = [&](Floats term, Column& column) HWY_ATTR {
            Floats sum = load(column, first);
            addWhere(used, term, sum);
            hn::StoreU(sum, FloatTag(), &column[first]);
        };
        const Floats speed = norm({load(moved.vx, first), load(moved.vy, first)});
        add(all(seconds) * speed, crowd.walked);
        add(all(seconds / kHindranceMemory) *
                (all(1) - speed / load(crowd.freeSpeed, first) - load(crowd.hindrance, first)),
            crowd.hindrance);

        const Entries near = entriesNear(thresholds, {load(moved.x, first), load(moved.y, first)}, used);
        const auto listed =
            hn::Or(near.begin < near.end, hn::LoadU(IntTag(), &crowd.outflow[first]) != each(kInside));
        forEachLane(hn::And(used, asFloatMask(listed)), [&](int lane) { atExits.push_back(first + lane); });
    }
}

}  // namespace throng::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::detail {

HWY_EXPORT(countStridesOfLanes);

void countStrides(Crowd& crowd, Slice people, float seconds, const SegmentGrid& thresholds,
                  std::vector<int>& atExits) {
    HWY_DYNAMIC_DISPATCH(countStridesOfLanes)(crowd, people, seconds, thresholds, atExits);
}

}  // namespace throng::detail
#endif
