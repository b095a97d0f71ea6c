#include "ui/render/field_figure.hpp"

#include <array>
#include <format>

#include "analysis/measures/evacuation.hpp"
#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"

namespace throng::render {

namespace {

/// An exit may be drawn far past the floor, and must not run over the page.
void trim(Exit& exit, const Box& floor) {
    const detail::Shape keep(rectangle(detail::bounds({floor.min(), floor.max()}, 0.1)));
    if (auto* region = std::get_if<Region>(&exit.shape)) {
        *region = detail::Shape(*region).intersected(keep).region();
    } else if (const auto parts =
                   detail::Shape(std::vector{std::get<Segment>(exit.shape)}).intersected(keep).segments();
               !parts.empty()) {
        exit.shape = parts.front();
    }
}

}  // namespace

std::string nameOf(FieldView view) {
    constexpr std::array kNames{"direction", "density", "time_to_exit"};
    return kNames.at(static_cast<std::size_t>(view));
}

FieldFigure makeFigure(FieldView view, const RunRecord& record, const Fields& fields) {
    const Scenario& scenario = record.scenario;
    FieldFigure figure{
        .scenarioName = scenario.name,
        .subtitle = describeOutcome(record),
        .incomplete = record.outcome.status != Status::Complete,
        .footnote = std::format(
            "Means from {:.6g} to {:.6g} s over {} m cells. Throng {}, model {}, seed {}.", fields.from,
            fields.to, fields.grid.cellSize, record.version, scenario.model.name, scenario.seed),
        .floor = floorOf(scenario),
        .exits = exitsOf(scenario),
        .stuck = record.outcome.stuck,
        .fields = &fields};
    for (Exit& exit : figure.exits) trim(exit, bounds(figure.floor));
    const auto show = [&](const char* title, const Field& heat, const char* label, ColourMap colours) {
        figure.title = title;
        figure.heat = &heat;
        figure.heatLabel = std::format("{} ({})", label, heat.unit);
        figure.colours = colours;
    };
    switch (view) {
    case FieldView::Direction:
        show("mean direction and speed", fields.speed, "Mean speed", ColourMap::Viridis);
        figure.arrows = true;
        figure.noValue = "Speed unknown";
        break;
    case FieldView::Density:
        show("mean density", fields.density, "Mean density", ColourMap::MagmaReversed);
        break;
    case FieldView::TimeToExit:
        show(figure.incomplete ? "time to exit of those who left" : "time to exit", fields.timeToExit,
             "Mean time to exit", ColourMap::PlasmaReversed);
        figure.noValue = "Nobody got out from here";
        break;
    }
    return figure;
}

}  // namespace throng::render
