// Reads a history through the accumulator and the other observers.

#include "analysis/fields/accumulator.hpp"
#include "analysis/fields/aset.hpp"
#include "analysis/fields/running_analysis.hpp"
#include "analysis/fields/side_by_side.hpp"
#include "analysis/measures/doors_and_rooms.hpp"
#include "core/scenario/validation.hpp"

namespace throng {
namespace {

using detail::framesEachWay;
using detail::kSpeedWindow;
using detail::kTimeTolerance;

/// Whether someone is stuck, or crosses a line for the first time, depends on all their past.
std::size_t firstFrameNeeded(const RunRecord& record, const FieldOptions& options, const Gauges& gauges,
                             double margin) {
    if (options.diagnostics || !gauges.lines.empty()) return 0;
    const double lead = options.from.value_or(0) - margin - record.startTime();
    return static_cast<std::size_t>(std::max(0.0, lead / record.frameInterval - 1));
}

std::optional<Analysis> readThrough(HistoryReader& history, const FieldOptions& options, const Gauges& gauges,
                                    bool watchesPlaces, const std::stop_token& stop) {
    RunRecord record = recordWith(history, gauges);
    FieldAccumulator accumulator(record, options);
    detail::checkWindowStart(options, record, history.frameCount());
    const double interval = record.frameInterval;
    const double end = record.startTime() + static_cast<double>(history.frameCount() - 1) * interval;
    const double margin =
        interval * static_cast<double>(framesEachWay(options.speedWindow.value_or(kSpeedWindow), interval));
    const std::size_t first = firstFrameNeeded(record, options, gauges, margin);
    std::optional<detail::DoorsAndRooms> places;
    std::optional<detail::StoreyWatcher> storeys;  // of tracks, which leave one whatever line they cross
    if (watchesPlaces && !record.source) places.emplace(record);
    if (watchesPlaces && record.source && !record.scenario.levels.empty()) storeys.emplace(history.record());
    const bool readsAll = places || storeys;
    std::size_t index = readsAll ? 0 : first;
    history.seek(index);
    const double last = options.to.value_or(end) + margin + kTimeTolerance;
    Frame frame;
    Frame coming;
    for (bool more = history.next(frame); more && (readsAll || frame.time <= last);
         std::swap(frame, coming), ++index) {
        if (stop.stop_requested()) return {};
        const auto add = [&] {
            if (index >= first && frame.time <= last) accumulator.add(frame);
        };
        const auto read = [&] {
            if (places) places->add(frame);
            if (storeys) storeys->add(frame);
            more = history.next(coming);
        };
        detail::sideBySide(frame, add, read);
    }
    Fields fields = accumulator.finish();
    if (const auto warning = detail::addSmokeFields(record.scenario, fields))
        record.outcome.warnings.push_back(*warning);
    Measures measures = accumulator.measures();
    if (places) places->addTo(measures);
    if (storeys) measures.storeys = storeys->measures();
    return Analysis{std::move(record), std::move(fields), std::move(measures)};
}

}  // namespace

RunRecord recordWith(HistoryReader& history, const Gauges& gauges) {
    RunRecord record = history.record();
    record.scenario.gauges = gauges;
    if (gauges != history.record().scenario.gauges) detail::checkFloorAndGauges(record.scenario);
    if (!record.source || gauges.lines.empty()) return record;
    detail::LineCounter counter(record);
    history.seek(0);
    for (Frame frame; history.next(frame);) counter.add(frame);
    for (Person& person : record.people) person.departure.reset();
    const std::vector<LineMeasure> lines = counter.measures(-HUGE_VAL, HUGE_VAL);
    for (const auto& [time, person] : lines.front().crossings) record.people[person].departure = {0, time};
    return record;
}

std::optional<Analysis> analyse(HistoryReader& history, const FieldOptions& options, const Gauges& gauges,
                                const std::stop_token& stop) {
    return readThrough(history, options, gauges, true, stop);
}

std::optional<Fields> computeFieldsUnlessStopped(HistoryReader& history, const FieldOptions& options,
                                                 const std::stop_token& stop) {
    auto analysis =
        readThrough(history, options, {.lines = history.record().scenario.gauges.lines}, false, stop);
    return analysis ? std::optional(std::move(analysis->fields)) : std::nullopt;
}

Fields computeFields(HistoryReader& history, const FieldOptions& options) {
    return computeFieldsUnlessStopped(history, options, {}).value_or(Fields());
}

}  // namespace throng
