#include "analysis/fields/exit_time_sums.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/fields/field_sums.hpp"
#include "core/assertion.hpp"

namespace throng::detail {

ExitTimeSums::ExitTimeSums(const FieldOptions& options, const std::vector<std::optional<double>>& exitTimes)
    : slots_(options.cell, options.origin) {
    exitTimes_.reserve(exitTimes.size());
    for (const std::optional<double>& time : exitTimes) exitTimes_.push_back(time.value_or(HUGE_VAL));
}

bool ExitTimeSums::anyLeft() const {
    return std::ranges::any_of(exitTimes_, [](double time) { return time < HUGE_VAL; });
}

// In two loops, so that the second waits for many cells at once.
void ExitTimeSums::add(const Frame& frame) {
    samplesOfFrame_.clear();
    for (std::size_t i = 0; i < frame.ids.size(); ++i) {
        const double exitTime = exitTimes_.at(frame.ids[i]);
        if (exitTime == HUGE_VAL) continue;
        const Slot slot = slots_.of(frame.positions[i]);
        if (frame.time <= exitTime + kTimeTolerance) {
            samplesOfFrame_.push_back({slot, std::max(0.0, exitTime - frame.time)});
        } else {
            slots_.fit(pastExit_);
            ++pastExit_[slot];
        }
    }
    slots_.fit(tallies_);
    for (const auto& [slot, timeToExit] : samplesOfFrame_) {
        tallies_[slot].timeToExit += timeToExit;
        ++tallies_[slot].samples;
    }
}

void ExitTimeSums::settle(const Grid::Cell& cell, CellSums& sums) {
    const Slot slot = slots_.of(cell);
    const Tally tally = valueAt(tallies_, slot);
    sums.timeToExit = tally.timeToExit;
    sums.withExitTime = tally.samples;
    sums.censored -= tally.samples + valueAt(pastExit_, slot);
    THRONG_ASSERT(sums.censored >= 0);
}

}  // namespace throng::detail
