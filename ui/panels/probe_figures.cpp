#include "ui/panels/probe_figures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "analysis/fields/crowding.hpp"
#include "core/scenario/names.hpp"

namespace throng::gui {
namespace {

using ProbeFigures = std::vector<ProbeFigure>;

std::string quantityOf(std::optional<double> value, int decimals, const std::string& unit = {}) {
    return value ? std::format("{:.{}f}{}{}", *value, decimals, unit.empty() ? "" : " ", unit) : "–";
}

std::optional<double> valueNow(const std::optional<detail::TimeSeries>& series, const Results& results) {
    return series ? series->at(results.time()) : std::nullopt;
}

std::string letterOf(double level) {
    return {static_cast<char>('A' + static_cast<int>(level) - 1)};
}

ProbeFigures groupAndDoseOf(const RunRecord& record, std::uint32_t person) {
    ProbeFigures figures;
    if (person < record.groups.size()) {
        const std::uint32_t group = record.groups[person];
        const auto size = std::ranges::count(record.groups, group);
        figures.push_back({"Group", size > 1 ? std::format("{} ({} people)", group, size) : "alone"});
    }
    if (person < record.outcome.doses.size()) {
        const auto textOf = [](double value) {
            return std::isnan(value) ? "unknown" : std::format("{:.4f}", value);
        };
        const Dose& dose = record.outcome.doses[person];
        figures.push_back({"Whole dose of gases", textOf(dose.gases)});
        figures.push_back({"Whole dose of heat", textOf(dose.heat)});
    }
    return figures;
}

ProbeFigures personFigures(std::uint32_t id, const Probe& probe, const Results& results) {
    const RunRecord& record = *results.recording()->record;
    const Person& person = record.people.at(id);
    const auto& departure = person.departure;
    const double window =
        2 * record.frameInterval *
        static_cast<double>(detail::framesEachWay(probe.subject().window, record.frameInterval));
    ProbeFigures figures{
        {"Person " + (record.source ? record.source->ids.at(id) : std::to_string(id))},
        {std::format("Speed now, over {:.3g} s", window),
         quantityOf(valueNow(probe.curves().speed, results), 2, "m/s")},
        {"Free speed", quantityOf(record.source ? std::nullopt : std::optional(person.speed), 2, "m/s")},
        {"Delay", quantityOf(person.delay, 1, "s")},
        {"Out after", quantityOf(departure ? std::optional(departure->time) : std::nullopt, 1, "s")},
        {"Walked", quantityOf(person.distance, 1, "m")}};
    std::ranges::move(groupAndDoseOf(record, id), std::back_inserter(figures));
    return figures;
}

ProbeFigures doorFigures(const DoorMeasure& door, const Probe::Curves& curves, const Results& results) {
    constexpr std::array kKinds{"Door", "Exit", "Stair", "Lift"};
    return {{std::format("{} “{}”", kKinds.at(static_cast<std::size_t>(door.kind)), door.name)},
            {"Queue now", quantityOf(valueNow(curves.queue, results), 0)},
            {"Through so far", quantityOf(valueNow(curves.passes, results), 0)},
            {"Longest queue", std::to_string(door.maxQueue)},
            {"Through in all", std::to_string(door.count)},
            {"Mean wait", quantityOf(door.meanWait, 1, "s")},
            {"Flow", quantityOf(door.flow, 2, "persons/s")},
            {"First pass", quantityOf(door.first, 1, "s")},
            {"Last pass", quantityOf(door.last, 1, "s")},
            {"Clear width", quantityOf(door.width, 2, "m")}};
}

ProbeFigures roomFigures(const RoomMeasure& room, const Probe::Curves& curves, const Results& results) {
    return {{std::format("Room “{}”", room.name)},
            {"Inside now", quantityOf(valueNow(curves.inside, results), 0)},
            {"At the start", std::to_string(room.peopleAtStart)},
            {"Clear after", room.cleared ? quantityOf(room.cleared, 1, "s") : "never"},
            {"Floor", quantityOf(room.size, 1, "m²")}};
}

std::string fieldValueOf(const Fields& fields, const render::FieldStyle& style, Eigen::Index cell) {
    const Field& field = fields.*style.field;
    const double value = field.values[cell];
    if (render::isNeverLost(field, cell)) return "no limit passed";
    if (!field.hasData[cell]) return "–";
    if (style.field == &Fields::levelOfService) return letterOf(value);
    if (style.field == &Fields::congested) return value > 0 ? "yes" : "no";
    if (style.field == &Fields::samples || style.field == &Fields::censoredSamples)
        return quantityOf(value, 0);
    return quantityOf(value, field.unit == "s" ? 1 : style.field == &Fields::overlap ? 3 : 2, field.unit);
}

ProbeFigures cellFigures(const Fields& fields, Eigen::Index cell, const Probe::Curves& curves,
                         const Results& results) {
    const Point centre = fields.grid.centre(cell);
    const std::optional<double> density = valueNow(curves.density, results);
    const ServiceScale scale = results.inspection().fields.serviceScale;
    ProbeFigures figures{{std::format("Cell at ({:.2f}, {:.2f}) m", centre.x(), centre.y())},
                         {"Live density", quantityOf(density, 2, "persons/m²")},
                         {"Live level of service",
                          density ? std::format("{} ({})", letterOf(detail::levelOfService(*density, scale)),
                                                serviceScaleNames()[static_cast<std::size_t>(scale)])
                                  : "–"}};
    for (const render::FieldStyle& style : render::fieldStyles()) {
        // The name differs for the styles that only borrow a field.
        if ((fields.*style.field).name == style.name)
            figures.push_back({detail::capitalised(style.title), fieldValueOf(fields, style, cell)});
    }
    return figures;
}

}  // namespace

std::vector<ProbeFigure> probeFigures(const Probe& probe, const Results& results) {
    if (!results.isFinished()) return {};
    const Probe::Subject& subject = probe.subject();
    const Measures none;
    const Measures& measures = results.measures() ? *results.measures() : none;
    if (subject.person) return personFigures(*subject.person, probe, results);
    if (subject.door && *subject.door < measures.doors.size())
        return doorFigures(measures.doors[*subject.door], probe.curves(), results);
    ProbeFigures figures;
    if (subject.room && *subject.room < measures.rooms.size())
        figures = roomFigures(measures.rooms[*subject.room], probe.curves(), results);
    if (subject.cell)
        std::ranges::move(cellFigures(*subject.fields, *subject.cell, probe.curves(), results),
                          std::back_inserter(figures));
    return figures;
}

std::vector<render::Chart> probeCharts(const Probe& probe, const Results& results) {
    std::vector<render::Chart> charts;
    const auto add = [&](const std::optional<detail::TimeSeries>& series, std::string title, bool counts) {
        if (series)
            charts.push_back(
                {std::move(title), series->times, {{"", series->values}}, results.recording()->end, counts});
    };
    const Probe::Curves& curves = probe.curves();
    const double window = probe.subject().window;
    add(curves.speed, "Speed (m/s)", false);
    add(curves.queue, "People queuing", true);
    add(curves.passes, "People through", true);
    add(curves.inside, "People in the room", true);
    add(curves.density,
        window > 0 ? std::format("Cell's density, last {:g} s (persons/m²)", window)
                   : "Cell's density (persons/m²)",
        false);
    return charts;
}

}  // namespace throng::gui
