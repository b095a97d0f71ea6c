#include "analysis/fields/exit_time_sums.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/fields/field_sums.hpp"
#include "core/assertion.hpp"

namespace throng::detail {

ExitTimeSums::ExitTimeSums(const FieldOptions& options, const std::vector<std::optional<double>>& exitTimes,
                           std::size_t surfaces)
    : splitter_(surfaces),
      surfaces_(std::max<std::size_t>(1, surfaces), {CellSlots(options.cell, options.origin)}) {
    exitTimes_.reserve(exitTimes.size());
    for (const std::optional<double>& time : exitTimes) exitTimes_.push_back(time.value_or(HUGE_VAL));
}

bool ExitTimeSums::anyLeft() const {
    return std::ranges::any_of(exitTimes_, [](double time) { return time < HUGE_VAL; });
}

void ExitTimeSums::add(const Frame& frame) {
    splitter_.forEachPart(frame, {}, [&](std::size_t surface, const Frame& part, Velocities /*none*/) {
        add(part, surfaces_[surface]);
    });
}

// In two loops, so that the second waits for many cells at once.
void ExitTimeSums::add(const Frame& frame, Surface& surface) {
    auto& [cells, tallies, pastExit] = surface;
    samplesOfFrame_.clear();
    for (std::size_t i = 0; i < frame.ids.size(); ++i) {
        const double exitTime = exitTimes_.at(frame.ids[i]);
        if (exitTime == HUGE_VAL) continue;
        const Slot slot = cells.of(frame.positions[i]);
        if (frame.time <= exitTime + kTimeTolerance) {
            samplesOfFrame_.push_back({slot, std::max(0.0, exitTime - frame.time)});
        } else {
            cells.fit(pastExit);
            ++pastExit[slot];
        }
    }
    cells.fit(tallies);
    for (const auto& [slot, timeToExit] : samplesOfFrame_) {
        tallies[slot].timeToExit += timeToExit;
        ++tallies[slot].samples;
    }
}

void ExitTimeSums::settle(std::size_t surface, const Grid::Cell& cell, CellSums& sums) {
    auto& [cells, tallies, pastExit] = surfaces_[surface];
    const Slot slot = cells.of(cell);
    const Tally tally = valueAt(tallies, slot);
    sums.timeToExit = tally.timeToExit;
    sums.withExitTime = tally.samples;
    sums.censored -= tally.samples + valueAt(pastExit, slot);
    THRONG_ASSERT(sums.censored >= 0);
}

}  // namespace throng::detail
