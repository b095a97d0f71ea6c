#include "ui/render/storey_figures.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>

#include "core/phrase.hpp"
#include "core/scenario/names.hpp"
#include "ui/render/smoke_layers.hpp"

namespace throng::render {

std::uint32_t surfaceNamed(const Scenario& scenario, const std::string& name) {
    if (scenario.levels.empty()) throw detail::errorAt(Setting::ShownLevel, "this run has no levels");
    std::vector<std::string> names = surfaceNamesOf(scenario);
    names.resize(scenario.levels.size() + scenario.stairs.size());
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        throw detail::errorAt(Setting::ShownLevel, std::format("there is no level or stair \"{}\"; {}", name,
                                                               detail::suggestion(name, names)));
    }
    return static_cast<std::uint32_t>(found - names.begin());
}

std::vector<detail::Storey> storeysShown(const Scenario& scenario, const std::string& name) {
    std::vector<detail::Storey> storeys = detail::storeysOf(scenario);
    if (name.empty()) return storeys;
    const std::uint32_t surface = surfaceNamed(scenario, name);
    for (const detail::Storey& storey : std::views::reverse(storeys)) {
        if (std::ranges::count(storey.surfaces, surface) > 0) return {storey};
    }
    throw detail::errorAt(Setting::ShownLevel, std::format("\"{}\" belongs to no storey", name));
}

std::vector<detail::Storey> withoutRepeats(std::vector<detail::Storey> storeys) {
    std::set<std::uint32_t> taken;
    for (detail::Storey& storey : std::views::reverse(storeys))
        std::erase_if(storey.surfaces, [&](std::uint32_t surface) { return !taken.insert(surface).second; });
    return storeys;
}

Figure figureOf(std::shared_ptr<const RunRecord> record, const std::string& level) {
    const Scenario& scenario = record->scenario;
    Figure figure{.record = std::move(record), .gauges = scenario.gauges};
    const std::vector<detail::Storey> storeys = storeysShown(scenario, level);
    if (storeys.size() < 2) {
        figure.plan = std::make_shared<PlanDrawing>(storeys.empty() ? drawPlan(scenario)
                                                                    : drawPlan(scenario, storeys.front()));
        return figure;
    }
    // Those who are stuck on a flight that two panels show are counted on one of them.
    std::set<std::string> taken;
    figure.panels.resize(storeys.size());
    for (std::size_t i = storeys.size(); i-- > 0;) {
        auto plan = std::make_shared<PlanDrawing>(drawPlan(scenario, storeys[i]));
        for (const PlanDrawing::FlightMark& mark : plan->flights) {
            if (plan->shows(mark.flight.name) && !taken.insert(mark.flight.name).second)
                std::erase(plan->places, mark.flight.name);
        }
        figure.panels[i].plan = std::move(plan);
    }
    figure.plan = figure.panels.front().plan;
    return figure;
}

void showField(Figure& figure, const std::shared_ptr<const Fields>& fields, const FieldSpec& spec,
               const FieldStyle* style) {
    const auto shown =
        style != nullptr && isOfSmoke(style->name) && figure.record
            ? std::make_shared<const Fields>(withCellsNeverLost(*fields, figure.record->scenario))
            : fields;
    const auto drawnOn = [&](const PlanDrawing& plan) {
        return std::make_shared<const FieldDrawing>(drawField(shown, plan, spec, style));
    };
    for (Figure::Panel& panel : figure.panels) panel.field = drawnOn(*panel.plan);
    figure.field = figure.panels.empty() ? drawnOn(*figure.plan) : figure.panels.front().field;
}

}  // namespace throng::render
