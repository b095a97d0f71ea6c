#include "ui/render/pair_fields.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>

#include "analysis/fields/accumulator.hpp"
#include "core/phrase.hpp"
#include "core/scenario/levels.hpp"

namespace throng::render {
namespace {

std::vector<std::string> storeyNamesOf(const Scenario& scenario) {
    std::vector<std::string> names;
    for (const detail::Storey& storey : detail::storeysOf(scenario))
        names.push_back(scenario.levels[storey.level].name);
    return names;
}

Box footprintOf(const Scenario& scenario) {
    Box extent = bounds(floorOf(scenario));
    for (const Level& level : scenario.levels) extent.extend(bounds(level.walkable));
    return extent;
}

double lastFrameTimeOf(const HistoryReader& history) {
    const RunRecord& record = history.record();
    return record.startTime() + (static_cast<double>(history.frameCount()) - 1) * record.frameInterval;
}

/// Those of a settled run's last frame who wait in a refuge.
Frame stayersIn(const Frame& last, const RunRecord& record) {
    Frame frame;
    for (std::size_t i = 0; i < last.ids.size(); ++i) {
        if (record.people[last.ids[i]].departure) continue;
        frame.ids.push_back(last.ids[i]);
        frame.positions.push_back(last.positions[i]);
        if (!last.facings.empty()) frame.facings.push_back(last.facings[i]);
        if (!last.surfaces.empty()) frame.surfaces.push_back(last.surfaces[i]);
        if (!last.elevations.empty()) frame.elevations.push_back(last.elevations[i]);
    }
    return frame;
}

/// It holds the text that its style points to.
struct DifferenceStyle {
    std::string label;
    FieldStyle style;
};

std::map<std::string, DifferenceStyle> differenceStyles() {
    constexpr Colour kNotInBoth =
        0xb4bf9e;  // unlike the grey of a run's own gaps, and both ends of the scale
    std::map<std::string, DifferenceStyle> styles;
    for (const FieldStyle& own : fieldStyles()) {
        DifferenceStyle& made = styles[own.name];
        made.label = std::string(own.label) + ", A minus B";
        made.style = {"",         own.field, own.title, made.label.c_str(), ColourMap::BlueRed, "Not in both",
                      kNotInBoth, own.live};
    }
    return styles;
}

}  // namespace

std::vector<std::string> sharedStoreys(const Scenario& first, const Scenario& second) {
    std::vector<std::string> names = storeyNamesOf(first);
    const std::vector<std::string> others = storeyNamesOf(second);
    std::erase_if(names, [&](const std::string& name) { return std::ranges::count(others, name) == 0; });
    return names;
}

void checkPair(const Scenario& first, const Scenario& second) {
    const auto refuse = [](const char* why) { throw detail::errorAt(Setting::RunBeside, why); };
    if (!footprintOf(first).intersects(footprintOf(second)))
        refuse("the two floors do not overlap; give both runs the same coordinates");
    if (first.levels.empty() != second.levels.empty()) refuse("one run has levels and the other has none");
    if (!first.levels.empty() && sharedStoreys(first, second).empty())
        refuse("levels are matched by name, and the two runs have none in common");
}

bool isSettled(const RunRecord& record) {
    return !record.source && record.outcome.status == Status::Complete;
}

FieldOptions withCommonWindow(FieldOptions options, const HistoryReader& first, const HistoryReader& second) {
    double from = options.from.value_or(-HUGE_VAL);
    double to =
        std::min(options.to.value_or(HUGE_VAL), std::max(lastFrameTimeOf(first), lastFrameTimeOf(second)));
    for (const HistoryReader* history : {&first, &second}) {
        from = std::max(from, history->record().startTime());
        if (!isSettled(history->record())) to = std::min(to, lastFrameTimeOf(*history));
    }
    if (first.frameCount() == 0 || second.frameCount() == 0)
        throw detail::errorAt(Setting::RunBeside, "one of the histories holds no frames");
    if (from > to) {
        throw detail::errorAt(
            options.from ? Setting::WindowStart : Setting::RunBeside,
            std::format(
                "the runs can be compared only up to {:.1f} s, and the time window starts at {:.1f} s", to,
                from));
    }
    options.from = from;
    options.to = to;
    return options;
}

std::optional<Fields> fieldsOver(HistoryReader& history, const FieldOptions& window,
                                 const std::stop_token& stop) {
    const RunRecord& record = history.record();
    const double end = window.to.value_or(0) + 1e-6;
    if (!isSettled(record) || end < lastFrameTimeOf(history) + record.frameInterval)
        return computeFieldsUnlessStopped(history, window, stop);
    FieldAccumulator sums(record, window);
    Frame last;
    history.seek(0);
    for (Frame frame; !stop.stop_requested() && history.next(frame); std::swap(last, frame)) sums.add(frame);
    Frame after = stayersIn(last, record);
    for (std::size_t number = history.frameCount(); !stop.stop_requested(); ++number) {
        after.time = record.startTime() + static_cast<double>(number) * record.frameInterval;
        if (after.time > end) return sums.finish();
        sums.add(after);
    }
    return {};
}

const FieldStyle* differenceStyleOf(const std::string& name) {
    static const std::map<std::string, DifferenceStyle> styles = differenceStyles();
    static const std::map<std::string, std::string> standIns{{"direction", "speed"},
                                                             {"level_of_service", "peak_density"},
                                                             {"live_level_of_service", "live_density"},
                                                             {"congested", "time_above_s"},
                                                             {"samples", "occupied_s"},
                                                             {"walkable_fraction", ""}};
    const auto standIn = standIns.find(name);
    const auto found = styles.find(standIn == standIns.end() ? name : standIn->second);
    return found == styles.end() ? nullptr : &found->second.style;
}

}  // namespace throng::render
