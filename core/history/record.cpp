#include "core/history/record.hpp"

#include <array>

#include "core/scenario/names.hpp"

namespace throng {

std::vector<std::string> exitNamesOf(const RunRecord& record) {
    if (!record.source) return detail::namesOf(exitsOf(record.scenario));
    const std::vector<CountingLine>& lines = record.scenario.gauges.lines;
    return {lines.empty() ? "end of track" : lines.front().name};
}

std::string nameOf(Status status) {
    constexpr std::array kNames{"complete", "stalled", "time_limit", "interrupted"};
    return kNames.at(static_cast<std::size_t>(status));
}

}  // namespace throng
