#include "analysis/fields/hindsight.hpp"

#include <algorithm>

#include "analysis/fields/field_sums.hpp"

namespace throng::detail {
namespace {

std::vector<std::optional<double>> exitTimesOf(const RunRecord& record) {
    std::vector<std::optional<double>> times;
    times.reserve(record.people.size());
    for (const Person& person : record.people) {
        times.push_back(person.departure ? std::optional(person.departure->time) : std::nullopt);
    }
    return times;
}

}  // namespace

Hindsight::Hindsight(const FieldOptions& wanted, const std::vector<std::optional<double>>& exitTimes)
    : options(wanted), exitTimeSums(wanted, exitTimes) {}

Hindsight::Hindsight(const RunRecord& record, const FieldOptions& wanted)
    : options(wanted),
      exitTimeSums(wanted, exitTimesOf(record), surfacesWithFields(record.scenario)),
      lines(record) {
    if (options.diagnostics) diagnostics.emplace(record, options);
}

void Hindsight::add(const Frame& frame) {
    const bool inWindow = isInWindow(frame.time, options);
    if (inWindow) exitTimeSums.add(frame);
    if (diagnostics) diagnostics->add(frame, inWindow);
    lines.add(frame);
}

const Frame& withoutPlayer(std::optional<std::uint32_t> player, const Frame& frame, Frame& copy) {
    if (!player) return frame;  // NOLINT(*-return-const-ref-from-parameter): no caller has a temporary
    copy = frame;
    const auto at = std::ranges::find(frame.ids, *player) - frame.ids.begin();
    const auto drop = [at](auto& list) {
        if (at < std::ssize(list)) list.erase(list.begin() + at);
    };
    drop(copy.ids);
    drop(copy.positions);
    drop(copy.facings);
    drop(copy.surfaces);
    drop(copy.elevations);
    return copy;
}

}  // namespace throng::detail
