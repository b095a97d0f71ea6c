#include <algorithm>
#include <cmath>
#include <utility>

#include "core/environment/level_slices.hpp"
#include "core/environment/smoke.hpp"

namespace throng::detail {
namespace {

/// Fresh air, in those quantities that the given air has.
Air beforeFilling(Air air) {
    const Air fresh{0, 0, 0, 20.9, 20};
    for (const auto member : kAirMembers) {
        if (air.*member) air.*member = fresh.*member;
    }
    return air;
}

}  // namespace

SmokeCursor::SmokeCursor(std::shared_ptr<const Smoke> smoke, std::optional<std::size_t> only)
    : smoke_(std::move(smoke)), frames_(smoke_->sources_.size()) {
    for (std::size_t source = 0; source < frames_.size(); ++source) {
        const auto& slices = smoke_->sources_[source].slices;
        if (!slices || (only && std::ranges::count(smoke_->sourcesOn(*only), source) == 0)) continue;
        for (const SlicePatch& patch : slices->patches)
            frames_[source].resize(frames_[source].size() + patch.series.size());
    }
    moveTo(0);
}

void SmokeCursor::moveTo(double time) {
    time_ = time;
    const auto turnTo = [time](const SliceSeries& series, Frames& frames) {
        const std::vector<double>& times = series.file.times();
        const std::size_t later = std::ranges::upper_bound(times, time) - times.begin();
        const std::array wanted{std::max<std::size_t>(later, 1) - 1, std::min(later, times.size() - 1)};
        if (wanted != frames.numbers && (frames.numbers[1] == wanted[0] || frames.numbers[0] == wanted[1])) {
            std::swap(frames.numbers[0], frames.numbers[1]);
            std::swap(frames.values[0], frames.values[1]);
        }
        for (const int side : {0, 1}) {
            if (frames.numbers[side] == wanted[side]) continue;
            frames.numbers[side] = SIZE_MAX;  // in case the reading fails
            series.read(wanted[side], frames.values[side]);
            frames.numbers[side] = wanted[side];
        }
        frames.share =
            wanted[0] == wanted[1] ? 0 : (time - times[wanted[0]]) / (times[wanted[1]] - times[wanted[0]]);
    };
    for (std::size_t source = 0; source < frames_.size(); ++source) {
        if (frames_[source].empty()) continue;
        auto frames = frames_[source].begin();
        for (const SlicePatch& patch : smoke_->sources_[source].slices->patches) {
            for (const SliceSeries& series : patch.series) turnTo(series, *frames++);
        }
    }
}

Air SmokeCursor::inSlices(std::size_t source, const Point& point) const {
    Air air;
    std::array<double, kAirMembers.size()> nearest{};
    nearest.fill(HUGE_VAL);
    const Smoke::Source& own = smoke_->sources_[source];
    for (const int index : own.patches.near(point)) {
        const SlicePatch& patch = own.slices->patches[index];
        const Frames* frames = &frames_[source][own.firstSeries[index]];
        const auto spot = patch.grid.locate(point);
        if (!spot) continue;
        for (std::size_t k = 0; k < patch.series.size(); ++k) {
            const auto quantity = static_cast<int>(patch.series[k].quantity);
            if (spot->distance >= nearest[quantity]) continue;
            const double before = patch.grid.valueAt(*spot, frames[k].values[0]);
            const double value =
                before + frames[k].share * (patch.grid.valueAt(*spot, frames[k].values[1]) - before);
            if (!std::isfinite(value)) continue;
            nearest[quantity] = spot->distance;
            air.*kAirMembers[quantity] = value;
        }
    }
    return air;
}

Air SmokeCursor::at(std::size_t surface, const Point& point) const {
    Air air;
    if (!smoke_->hasSourceOn(surface)) return air;
    for (const int place : smoke_->extentsOn_[surface].near(point)) {
        const std::size_t index = smoke_->sourcesOn_[surface][place];
        const Smoke::Source& source = smoke_->sources_[index];
        if (source.slices) {
            air = worseOf(air, inSlices(index, point));
        } else if (source.holds(point)) {
            air = worseOf(air, time_ >= source.from - 1e-9 ? source.air : beforeFilling(source.air));
        }
    }
    return air;
}

}  // namespace throng::detail
