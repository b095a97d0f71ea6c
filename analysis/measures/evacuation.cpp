#include "analysis/measures/evacuation.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "core/scenario/names.hpp"

namespace throng {

std::optional<double> flowOf(std::vector<double> crossingTimes) {
    if (crossingTimes.empty()) return {};
    std::ranges::sort(crossingTimes);
    const std::size_t first = (crossingTimes.size() + 9) / 10;
    const std::size_t last = (9 * crossingTimes.size() + 9) / 10;
    const double duration = crossingTimes[last - 1] - crossingTimes[first - 1];
    if (duration <= 0) return {};
    return static_cast<double>(last - first) / duration;
}

Evacuation summarise(const RunRecord& record) {
    const std::vector<std::string> exits = exitNamesOf(record);
    std::vector<std::vector<double>> times(exits.size());
    Evacuation evacuation{.people = record.people.size()};
    double latest = 0;
    for (const Person& person : record.people) {
        if (person.departure) {
            ++evacuation.evacuated;
            times.at(person.departure->exit).push_back(person.departure->time);
            latest = std::max(latest, person.departure->time);
        } else {
            ++evacuation.remaining;
            if (person.trapped) ++evacuation.trapped;
        }
    }
    evacuation.sheltered = record.outcome.sheltered.size();
    for (const Sheltered& one : record.outcome.sheltered) latest = std::max(latest, one.time);
    if (evacuation.remaining == evacuation.sheltered) evacuation.time = latest;
    for (std::size_t i = 0; i < exits.size(); ++i) {
        evacuation.exits.push_back({exits[i], times[i].size(), flowOf(std::move(times[i]))});
    }
    return evacuation;
}

std::string describeOutcome(const RunRecord& record) {
    const Evacuation evacuation = summarise(record);
    if (record.source) {
        const std::vector<CountingLine>& lines = record.scenario.gauges.lines;
        return std::format(
            "{} tracked from {:.1f} to {:.1f} s{}.",
            detail::countOf(evacuation.people, "person is", "people are"), record.startTime(),
            record.outcome.endTime,
            lines.empty() ? ""
                          : std::format(", and {} cross “{}”", evacuation.evacuated, lines.front().name));
    }
    if (evacuation.time && evacuation.sheltered > 0)
        return std::format(
            "{} of {} people are out after {:.1f} s, and {} in a refuge.", evacuation.evacuated,
            evacuation.people, *evacuation.time,
            evacuation.sheltered == 1 ? "one waits" : std::format("{} wait", evacuation.sheltered));
    if (evacuation.time) {
        return evacuation.people == 1 ? std::format("The one person is out after {:.1f} s.", *evacuation.time)
                                      : std::format("All {} people are out after {:.1f} s.",
                                                    evacuation.people, *evacuation.time);
    }
    const char* ending = "Interrupted";
    if (record.outcome.status == Status::Stalled) ending = "Stalled";
    if (record.outcome.status == Status::TimeLimit) ending = "Stopped by the time limit";
    return std::format(
        "{} at {:.1f} s with {} of {} people inside{}{}.", ending, record.outcome.endTime,
        evacuation.remaining, evacuation.people,
        evacuation.trapped > 0 ? std::format(", {} of them trapped", evacuation.trapped) : "",
        evacuation.sheltered > 0 ? std::format(", {} of them in a refuge", evacuation.sheltered) : "");
}

}  // namespace throng
