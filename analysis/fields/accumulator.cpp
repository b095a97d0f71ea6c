#include "analysis/fields/accumulator.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "analysis/fields/diagnostics.hpp"
#include "analysis/fields/field_sums.hpp"
#include "core/geometry/planar.hpp"
#include "core/scenario/limits.hpp"

namespace throng {
namespace {

using detail::kTimeTolerance;

std::vector<std::optional<double>> exitTimesOf(const RunRecord& record) {
    std::vector<std::optional<double>> times;
    times.reserve(record.people.size());
    for (const Person& person : record.people) {
        times.push_back(person.departure ? std::optional(person.departure->time) : std::nullopt);
    }
    return times;
}

const Frame& without(std::uint32_t id, const Frame& frame, Frame& copy) {
    copy = frame;
    const auto at = std::ranges::find(frame.ids, id) - frame.ids.begin();
    const auto drop = [at](auto& list) {
        if (at < std::ssize(list)) list.erase(list.begin() + at);
    };
    drop(copy.ids);
    drop(copy.positions);
    drop(copy.facings);
    return copy;
}

}  // namespace

void checkFieldOptions(const FieldOptions& options, const Region& floor) {
    constexpr double kMostCells = 10'000'000;
    const detail::Range cells{0.01, 1000, "m"};
    const detail::Range coordinates{-detail::kLargestCoordinate, detail::kLargestCoordinate, "m"};
    if (!cells.contains(options.cell)) throw InputError("--cell", cells.refusal(options.cell));
    for (const double coordinate : options.origin) {
        if (!coordinates.contains(coordinate)) throw InputError("--origin", coordinates.refusal(coordinate));
    }
    if (!std::isfinite(options.from.value_or(0))) throw InputError("--from", "must be a time in seconds");
    if (!std::isfinite(options.to.value_or(0))) throw InputError("--to", "must be a time in seconds");
    if (options.from && options.to && *options.from > *options.to) {
        throw InputError("--from", std::format("{} s is after --to {} s", *options.from, *options.to));
    }
    double count = area(floor) / (options.cell * options.cell);
    for (const Segment& edge : detail::edges(floor)) count += detail::length(edge) / options.cell;
    if (count > kMostCells) {
        throw InputError(
            "--cell", std::format("{} m gives this floor about {:.0f} cells, more than the limit of {:.0f}; "
                                  "choose larger cells",
                                  options.cell, count, kMostCells));
    }
}

class FieldAccumulator::Sums {
public:
    Sums(const Region& floor, const FieldOptions& options, double frameInterval,
         const std::vector<std::optional<double>>& exitTimes)
        : sums_(floor, options, frameInterval, exitTimes) {}

    void knowRun(const RunRecord& record, const FieldOptions& options) {
        if (record.player) player_ = record.player->id;
        if (options.diagnostics) diagnostics_.emplace(record, options);
    }

    void add(const Frame& whole) {
        const Frame& frame = player_ ? without(*player_, whole, withoutPlayer_) : whole;
        if (diagnostics_) diagnostics_->add(frame, sums_.inWindow(frame.time));
        sums_.add(frame);
    }

    Fields finish() {
        if (sums_.window().frames == 0) throw InputError("--from, --to", "no frame lies in this time window");
        sums_.endTracks();
        Fields fields = tabulate(sums_.cells(), sums_.cells().grid(), sums_.window());
        if (diagnostics_) diagnostics_->fill(fields);
        return fields;
    }

private:
    detail::FieldSums sums_;
    std::optional<std::uint32_t> player_;
    Frame withoutPlayer_;
    std::optional<detail::Diagnostics> diagnostics_;
};

FieldAccumulator::FieldAccumulator(const Region& floor, const FieldOptions& options, double frameInterval,
                                   const std::vector<std::optional<double>>& exitTimes) {
    checkFieldOptions(options, floor);
    if (options.diagnostics) throw InputError("--diagnostics", "needs the bodies of a simulated run");
    sums_ = std::make_unique<Sums>(floor, options, frameInterval, exitTimes);
}

FieldAccumulator::FieldAccumulator(const RunRecord& record, const FieldOptions& options) {
    const Region floor = floorOf(record.scenario);
    checkFieldOptions(options, floor);
    sums_ = std::make_unique<Sums>(floor, options, record.frameInterval, exitTimesOf(record));
    sums_->knowRun(record, options);
}

FieldAccumulator::~FieldAccumulator() = default;

void FieldAccumulator::add(const Frame& frame) {
    sums_->add(frame);
}

Fields FieldAccumulator::finish() {
    return sums_->finish();
}

Fields FieldAccumulator::soFar() const {
    return Sums(*sums_).finish();
}

std::optional<Fields> computeFieldsUnlessStopped(HistoryReader& history, const FieldOptions& options,
                                                 const std::stop_token& stop) {
    const RunRecord& record = history.record();
    FieldAccumulator accumulator(record, options);

    if (history.frameCount() == 0)
        throw InputError("", "the history holds no frames: its run was cut off at the start");
    const double end = static_cast<double>(history.frameCount() - 1) * record.frameInterval;
    const double from = options.from.value_or(0);
    if (from > end + kTimeTolerance) {
        throw InputError("--from", std::format("{} s is after the last frame, at {:.1f} s", from, end));
    }
    // Whether someone is stuck depends on their past.
    history.seek(
        options.diagnostics ? 0 : static_cast<std::size_t>(std::max(0.0, from / record.frameInterval - 1)));
    for (Frame frame; history.next(frame);) {
        if (stop.stop_requested()) return {};
        accumulator.add(frame);
        if (frame.time > options.to.value_or(end) + kTimeTolerance) break;
    }
    return accumulator.finish();
}

Fields computeFields(HistoryReader& history, const FieldOptions& options) {
    return computeFieldsUnlessStopped(history, options, {}).value_or(Fields());
}

}  // namespace throng
